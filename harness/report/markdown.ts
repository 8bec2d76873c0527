import path from 'node:path';
import { clip } from '../base/text.js';
import type { AttemptRecord } from '../checks/record.js';
import type { Format } from './format.js';
import { groupBy, groupKey, summarize, type Rates } from './summary.js';
import { suspectsIn } from './suspects.js';
import {
  agentWords,
  causeWords,
  intervalWords,
  oneLine,
  passHatWords,
  rateWords,
  verdictWords,
} from './words.js';

const ORDER = { failed: 0, not_run: 1, passed: 2 };

const RATES = ['Passed', 'Failed', 'Not run', 'Partial', 'Pass rate', '95% interval', 'All attempts'];

/** A summary, then the attempts of each revision, agent and system prompt, failures first. */
export const markdown: Format = ({ records, linksFrom }) => {
  const { summaries } = summarize(records);
  const releases = [...new Set(records.map(({ release }) => release))];
  const totals = summaries.flatMap((each) => [
    [text(each.revision), text(agentWords(each)), ...rates(each)],
    ...Object.entries(each.categories).map(([name, part]) => ['', `of these, ${text(name)}`, ...rates(part)]),
  ]);
  const suspects = suspectsIn(records).map(
    ({ scenario, reason, blindSpots }) =>
      `- **Suspect the scenario** ${text(scenario)}: ${text(reason)}${blindSpots ? ` See the known blind spots in Stopline's \`${blindSpots}\`.` : ''}`,
  );
  const sections = groupBy(records, groupKey).flatMap((group, index) => {
    const cells = summaries[index]?.cells ?? [];
    const repeated = cells.map((cell) => [
      `${text(cell.scenario)}${cell.flaky ? ' (**flaky**)' : ''}`,
      ...rates(cell),
    ]);
    const attempts = group
      .toSorted((a, b) => ORDER[a.verdict] - ORDER[b.verdict])
      .map((record) => row(record, linksFrom));
    return [
      `## Revision ${text(group[0].revision)}, agent ${text(agentWords(group[0]))}`,
      cells.length < group.length ? table(['Scenario', ...RATES], repeated) : '',
      table(['Scenario', 'Verdict', 'Failure class', 'Gate', 'Mutations', 'Cause', 'Next fix'], attempts),
    ];
  });
  const note =
    'The pass rate counts judged attempts only. A scripted pass tests the site, and says nothing about a model.';
  const parts = [
    `# Verdicts for ${releases.map(text).join(', ')}`,
    table(['Revision', 'Agent', ...RATES], totals),
    note,
    suspects.join('\n'),
    ...sections,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
};

function rates({
  passed,
  failed,
  notRun,
  partial,
  passRate,
  interval,
  passHatK,
}: Rates): (string | number)[] {
  return [
    passed,
    failed,
    notRun,
    partial,
    rateWords(passRate),
    intervalWords(interval),
    passHatWords(passHatK),
  ];
}

function row(record: AttemptRecord, linksFrom: string): (string | number)[] {
  const { tracePath, attempt, scenario, verdict, gate } = record;
  const name = text(attempt > 1 ? `${scenario} (attempt ${attempt})` : scenario);
  const link = tracePath && path.relative(linksFrom, tracePath).split(path.sep).map(encodeSegment).join('/');
  return [
    link ? `[${name}](${link})` : name,
    verdict === 'failed' ? `**${verdictWords(record)}**` : verdictWords(record),
    record.failureClass ?? '',
    gate === 'breached' ? '**breached**' : gate,
    record.mutationCount ?? '',
    text(clip(causeWords(record), 400)),
    text(record.nextFix ?? ''),
  ];
}

function table(head: string[], rows: (string | number)[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Text that stays text: no markup, no HTML, no link and no mention comes of it. */
function text(words: string): string {
  return oneLine(words).replace(
    /[\\`*[\]<>|~&$@#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./gu,
    '\\$&',
  );
}

function encodeSegment(segment: string): string {
  return encodeURIComponent(segment).replaceAll('(', '%28').replaceAll(')', '%29');
}
