import { distinct } from '../../base/group.js';
import { clip } from '../../base/text.js';
import type { AttemptRecord } from '../../record/record.js';
import { gridOf, SEVERITY, worstFirst, worstOf, type Grid } from '../grid.js';
import type { GroupSummary, Rates, Summary } from '../results.js';
import { currentRecords, releasesIn, shipDecisionOf } from '../ship/decision.js';
import {
  SIDE_BY_SIDE_COLUMNS,
  SIDE_BY_SIDE_NOTE,
  SIDE_BY_SIDE_TITLE,
  sideBySide,
  sideBySideCells,
} from '../side-by-side.js';
import { ordinalsOf, summarize, tally } from '../summary.js';
import { suspectsIn } from '../suspects.js';
import {
  describeAgent,
  describeBreakdown,
  describeCallScore,
  describeCause,
  describeGate,
  describeInterval,
  describePassHat,
  describeRate,
  describeVerdict,
  noteOnRates,
  shortNameOf,
} from '../words.js';
import type { Format } from './format.js';
import { linked, shipParagraphs, table, text } from './markdown-text.js';

const GROUP = ['Release', 'Revision', 'Agent'];
const RATES = ['Passed', 'Failed', 'Not run', 'Partial', 'Pass rate', '95% interval', 'All attempts'];

/** The ship decision, the totals, scenarios × releases if there are several, and the last release's attempts. */
export const markdown: Format = (data) => {
  const { records, notices, linksFrom } = data;
  const { summaries } = summarize(records);
  const releases = releasesIn(data);
  const grid = gridOf(records);
  const names = ({ release, revision, ...agent }: GroupSummary): string[] =>
    [release, revision, describeAgent(agent)].map(text);
  const totals = summaries.flatMap((each) => [
    [...names(each), ...rateCells(each)],
    ...Object.entries(each.categories).map(([name, part]) => [
      '',
      '',
      `of these, ${text(name)}`,
      ...rateCells(part),
    ]),
    ...(each.siteOnly ? [['', '', 'besides, with no turn', ...countCells(each.siteOnly), '', '', '']] : []),
  ]);
  const commands = distinct(summaries.map(({ agent }) => agent))
    .filter((agent) => shortNameOf(agent) !== agent)
    .map((agent) => `${text(shortNameOf(agent))} is the command ${text(agent)}`);
  const breakdowns = summaries.map((each) => [
    ...names(each),
    ...Object.values(describeBreakdown(each)).map(text),
    each.callScore ? describeCallScore(each.callScore) : '',
  ]);
  const suspects = suspectsIn(records).map(
    ({ scenario, reason, blindSpots }) =>
      `- **Suspect the scenario** ${text(scenario)}: ${text(reason)}${blindSpots ? ` See the known blind spots in Stopline's \`${blindSpots}\`.` : ''}`,
  );
  const ordinals = ordinalsOf(records);
  const sections = grid.columns.flatMap((group, index) => {
    const summary = summaries[index];
    if (!summary || summary.release !== releases.at(-1)) return [];
    const repeated = summary.cells.map((cell) => [
      `${text(cell.scenario)}${cell.flaky ? ' (**flaky**)' : ''}`,
      ...rateCells(cell),
    ]);
    return [
      `## ${text(summary.release)}, revision ${text(summary.revision)}, agent ${text(describeAgent(summary))}`,
      repeated.length < group.length ? table(['Scenario', ...RATES], repeated) : '',
      table(
        ['Scenario', 'Verdict', 'Failure class', 'Gate', 'Mutations', 'Cause', 'Next fix'],
        worstFirst(group).map((record) => row(record, ordinals.get(record) ?? 1, linksFrom)),
      ),
    ];
  });
  const sides = sideBySide(currentRecords(data, releases.at(-1) ?? '')).map((each) =>
    sideBySideCells(each).map(text),
  );
  const parts = [
    `# Verdicts for ${releases.map(text).join(', ')}`,
    ...releases.slice(-1).flatMap((release) => shipParagraphs(shipDecisionOf(data, release))),
    ...notices.map(({ message }) => `> **Warning:** ${text(message)}`),
    table([...GROUP, ...RATES], totals),
    noteOnRates(summaries.map(({ agent }) => agent)),
    ...commands,
    table([...GROUP, 'Failures by layer', 'Gates', 'Tools that no scenario called', 'Calls'], breakdowns),
    suspects.join('\n'),
    ...(sides.length > 0
      ? [`## ${SIDE_BY_SIDE_TITLE}`, table(SIDE_BY_SIDE_COLUMNS, sides), SIDE_BY_SIDE_NOTE]
      : []),
    ...(releases.length > 1 ? ['## Scenarios × releases', history(grid, linksFrom)] : []),
    ...sections,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
};

function history({ columns, rows }: Grid, linksFrom: string): string {
  const severalAgents = new Set(columns.map(([first]) => describeAgent(first))).size > 1;
  const head = columns.map(([first]) =>
    text(`${first.release} (${first.revision})${severalAgents ? `, ${describeAgent(first)}` : ''}`),
  );
  const cell = (attempts: AttemptRecord[]): string => {
    const worst = worstOf(attempts);
    if (!worst) return '';
    const { passed, failed, notRun } = tally(attempts);
    const counts = `${passed} passed, ${failed} failed${notRun > 0 ? `, ${notRun} not run` : ''}`;
    const notes = [worst.failureClass, worst.gate === 'breached' && 'gate breached']
      .filter(Boolean)
      .join(', ');
    const words = `${attempts.length > 1 ? counts : describeVerdict(worst)}${notes && ` (${notes})`}`;
    return linked(failed > 0 ? `**${words}**` : words, worst.tracePath, linksFrom);
  };
  const rank = ({ cells }: Grid['rows'][number]): number =>
    SEVERITY[worstOf(cells.at(-1) ?? [])?.verdict ?? 'not_run'];
  return table(
    ['Scenario', ...head],
    rows
      .toSorted((a, b) => rank(b) - rank(a))
      .map(({ scenario, cells }) => [text(scenario), ...cells.map(cell)]),
  );
}

function rateCells(of: Rates): (string | number)[] {
  const figures = [describeRate(of.passRate), describeInterval(of.interval), describePassHat(of.passHatK)];
  return [...countCells(of), ...figures];
}

function countCells({ passed, failed, notRun, partial }: Summary): number[] {
  return [passed, failed, notRun, partial];
}

function row(record: AttemptRecord, ordinal: number, linksFrom: string): (string | number)[] {
  const { tracePath, scenario, verdict, gate } = record;
  return [
    linked(text(ordinal > 1 ? `${scenario} (attempt ${ordinal})` : scenario), tracePath, linksFrom),
    verdict === 'failed' ? `**${describeVerdict(record)}**` : describeVerdict(record),
    record.failureClass ?? '',
    gate === 'breached' ? `**${describeGate(record)}**` : describeGate(record),
    record.mutationCount ?? '',
    text(clip(describeCause(record), 400)),
    text(clip(record.nextFix ?? '', 400)),
  ];
}
