import { stringify } from 'csv-stringify/sync';
import { escapeControls } from '../../base/escape.js';
import { groupBy } from '../../base/group.js';
import { clip } from '../../base/text.js';
import type { StepDigest } from '../../record/digest.js';
import type { Notice } from '../../record/notice.js';
import type { AttemptRecord } from '../../record/record.js';
import type { GroupSummary } from '../results.js';
import { releasesIn, shipDecisionOf } from '../ship/decision.js';
import { groupKey, isPartial, summarize } from '../summary.js';
import { describeBreakdown, shipLines } from '../words.js';
import type { Format } from './format.js';

/** Excel cuts a longer cell and spills the rest into the next row. */
const LONGEST_CELL = 32_000;

const eachStep = (pick: (step: StepDigest) => string[] | string | undefined) => (record: AttemptRecord) =>
  record.steps.flatMap((step) => pick(step) ?? []).join('\n');

const COLUMNS: Record<string, (record: AttemptRecord) => string | number | null> = {
  release: (record) => record.release,
  revision: (record) => record.revision,
  suite: (record) => record.suite,
  scenario: (record) => record.scenario,
  agent: (record) => record.agent,
  prompt: (record) => record.prompt ?? null,
  category: (record) => record.category ?? null,
  attempt: (record) => record.attempt,
  verdict: (record) => record.verdict,
  failure_class: (record) => record.failureClass,
  gate: (record) => record.gate,
  outcome: (record) => record.outcome,
  mutation_count: (record) => record.mutationCount,
  partial: (record) => String(isPartial(record)),
  unassessed: (record) => record.unassessed.join(', '),
  start_path: (record) => record.startPath,
  user_prompt: eachStep((step) => step.user),
  calls: eachStep((step) => step.calls.map(({ tool, input }) => `${tool} ${input}`)),
  results: eachStep((step) => step.calls.map(({ result }) => result)),
  visible_ui: eachStep((step) => (step.ui.length > 0 ? step.ui.join(' · ') : undefined)),
  ai_result: eachStep((step) => step.answer),
  findings: (record) => record.notRunReason ?? record.findings.map(({ message }) => message).join('\n'),
  warnings: (record) => record.warnings.map(({ message }) => message).join('\n'),
  judgements: eachStep((step) => step.judgements),
  cost: (record) => record.usage?.cost ?? null,
  next_fix: (record) => record.nextFix,
  trace: (record) => record.tracePath,
};

/** A CSV has no summary rows, so each row repeats the figures of its release, revision, agent and system prompt. */
const GROUP_COLUMNS: Record<string, (group: GroupSummary, notices: Notice[]) => string | number | null> = {
  group_passed: (group) => group.passed,
  group_failed: (group) => group.failed,
  group_not_run: (group) => group.notRun,
  group_pass_rate: (group) => group.passRate,
  group_failures_by_layer: (group) => describeBreakdown(group).failuresByLayer,
  group_gates_held: (group) => group.gates.held,
  group_gates_breached: (group) => group.gates.breached,
  group_uncalled_tools: (group) => group.uncalledTools.join(', '),
  release_notices: (group, notices) =>
    notices.flatMap(({ release, message }) => (release === group.release ? message : [])).join('\n'),
};

/** These come last, so that the released columns keep their places. */
const LAST_COLUMNS: typeof COLUMNS = {
  browser: ({ browser }) => (browser ? String(browser) : null),
  agent_actions: eachStep((step) => step.agentActions),
  breached_by: (record) => record.breachedBy ?? null,
  gate_note: (record) => record.gateNote ?? null,
  call_precision: (record) => record.callScore?.precision ?? null,
  call_recall: (record) => record.callScore?.recall ?? null,
  replies: eachStep(({ replies = [] }) =>
    replies.flatMap(({ answer, user, isSimulated }) => [
      `Agent: ${answer}`,
      `${isSimulated ? 'Simulated user' : 'User'}: ${user}`,
    ]),
  ),
};

/** Excel needs the byte-order mark to read UTF-8, such as Chinese text. */
export const csv: Format = (data) => {
  const { records, notices } = data;
  const shipCells = new Map(
    releasesIn(data).map((release) => {
      const decision = shipDecisionOf(data, release);
      return [release, [decision.ship, cell(shipLines(decision).join('\n'))]];
    }),
  );
  const { summaries } = summarize(records);
  const groupCells = new Map(
    groupBy(records, groupKey).flatMap((members, index) => {
      const group = summaries[index];
      const cells = group ? Object.values(GROUP_COLUMNS).map((column) => cell(column(group, notices))) : [];
      return members.map((record) => [record, cells] as const);
    }),
  );
  const rows = records.map((record) => [
    ...Object.values(COLUMNS).map((column) => cell(column(record))),
    ...(groupCells.get(record) ?? []),
    ...Object.values(LAST_COLUMNS).map((column) => cell(column(record))),
    ...(shipCells.get(record.release) ?? []),
  ]);
  return stringify(rows, {
    header: true,
    columns: [
      ...Object.keys({ ...COLUMNS, ...GROUP_COLUMNS, ...LAST_COLUMNS }),
      'release_ship',
      'release_ship_reasons',
    ],
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_string: true,
  });
};

/** Trims the start, since some spreadsheets skip white space there and then run a formula. */
function cell(value: string | number | null): string | number | null {
  return typeof value === 'string' ? clip(escapeControls(value).trimStart(), LONGEST_CELL) : value;
}
