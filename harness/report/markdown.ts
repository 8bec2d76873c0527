import path from 'node:path';
import { clip } from '../base/text.js';
import type { AttemptRecord } from '../checks/record.js';
import type { Format } from './format.js';
import { groupBy, summarize } from './summary.js';
import { causeWords, oneLine, rateWords, verdictWords } from './words.js';

const ORDER = { failed: 0, not_run: 1, passed: 2 };

/** A summary, then a table for each revision and agent, failures first. */
export const markdown: Format = ({ records, linksFrom }) => {
  const { summaries } = summarize(records);
  const releases = [...new Set(records.map(({ release }) => release))];
  const totals = table(
    ['Revision', 'Agent', 'Passed', 'Failed', 'Not run', 'Partial', 'Pass rate'],
    summaries.map((each) => [
      text(each.revision),
      text(each.agent),
      each.passed,
      each.failed,
      each.notRun,
      each.partial,
      rateWords(each.passRate),
    ]),
  );
  const sections = groupBy(records, ({ release, revision, agent }) => [release, revision, agent]).map(
    (group) => {
      const [{ revision, agent }] = group;
      const rows = group
        .toSorted((a, b) => ORDER[a.verdict] - ORDER[b.verdict])
        .map((record) => row(record, linksFrom));
      return `## Revision ${text(revision)}, agent ${text(agent)}\n\n${table(['Scenario', 'Verdict', 'Failure class', 'Gate', 'Mutations', 'Cause', 'Next fix'], rows)}`;
    },
  );
  const note =
    'The pass rate counts judged attempts only. A scripted pass tests the site, and says nothing about a model.';
  return `${[`# Verdicts for ${releases.map(text).join(', ')}`, totals, note, ...sections].join('\n\n')}\n`;
};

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
