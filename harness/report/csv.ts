import { stringify } from 'csv-stringify/sync';
import { clip } from '../base/text.js';
import type { StepDigest } from '../checks/digest.js';
import type { AttemptRecord } from '../checks/record.js';
import type { Format } from './format.js';
import { isPartial } from './summary.js';
import { inert } from './words.js';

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

/** The byte-order mark is what makes Excel read UTF-8, and so Chinese. */
export const csv: Format = ({ records }) =>
  stringify(
    records.map((record) => Object.values(COLUMNS).map((column) => cell(column(record)))),
    {
      header: true,
      columns: Object.keys(COLUMNS),
      bom: true,
      escape_formulas: true,
      record_delimiter: 'windows',
      quoted_string: true,
    },
  );

/** Some spreadsheets skip leading white space before they look for a formula, so none is left. */
function cell(value: string | number | null): string | number | null {
  return typeof value === 'string' ? clip(inert(value).trimStart(), LONGEST_CELL) : value;
}
