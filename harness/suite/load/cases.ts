import { UserError } from '../../base/errors.js';
import { mapValues, type JsonObject } from '../../base/json.js';
import { assertion } from '../schema/assertion.js';
import { parseAssertionCell } from './assertion-cell.js';
import { readTable, type Row } from './csv-table.js';
import { MAX_PROBLEMS_SHOWN } from './source.js';
import { parseWith } from './schema-problems.js';

/** One row of cases: its variables, and the assertions in its `__expected` columns. */
export interface Case {
  vars: JsonObject;
  expected: unknown[];
  description?: string | undefined;
  /** Its file and line, for messages. */
  place?: string;
}

const EXPECTED = /^__expected\d*$/i;
/** promptfoo's columns that label a row, or weigh its assertions. */
const SPECIAL = /^__(?:description|metric|metadata(?::.+)?|threshold)$/i;
const AROUND_PROMPT = /^__(?:prefix|suffix)$/i;
const LACKING = /^__(?:prefix|suffix|providerOutput|config:.+)$/i;
/** In a CSV, promptfoo gives this threshold to these types, where a cell has none. */
const LOW_THRESHOLD = { types: /^(?:not-)?(?:levenshtein|cost|latency)$/, value: 0.75 };

/**
 * Reads a scenario's cases. `used` are the variables that it reads. Those in `compared` are a call's whole argument or
 * result, where 2 and "2" differ.
 */
export function readCases(file: string, name: string, used: string[], compared: string[]): Case[] {
  const isUsed = (column: string): boolean =>
    used.some((each) => each.toLowerCase() === column.toLowerCase());
  const rows = readRows(file, name, isUsed);
  const problems = rows.flatMap(({ cells, place }) =>
    cells.filter(isAssertion).flatMap(([column, cell]) => {
      const parsed = parseWith(assertion, parseAssertionCell(cell));
      return 'problems' in parsed ? `${place}: in \`${column}\`: ${parsed.problems[0]?.message}` : [];
    }),
  );
  if (problems.length > 0) throw new UserError('suite', problems.slice(0, MAX_PROBLEMS_SHOWN).join('\n'));
  return rows.map((row) => {
    const { vars, assert, description, threshold } = testOf(row, isUsed);
    const [column, cell] =
      row.cells.find(([key, text]) => isFormattedNumber(text) && compared.includes(key.toLowerCase())) ?? [];
    if (column !== undefined)
      throw new UserError(
        'suite',
        `${row.place}: \`${cell}\` in \`${column}\` may be a number or text.`,
        `Write a number plainly, as 2 or 1234.5, or keep it text with \`{{ ${column}|text }}\`.`,
      );
    const expected =
      threshold === undefined || assert.length === 0 ? assert : [{ type: 'assert-set', assert, threshold }];
    return { vars: mapValues(vars, parseCell), expected, description, place: row.place };
  });
}

/** Each row as a test of a promptfoo config, where every variable is text. */
export function readPromptfooCases(file: string, name: string): { test: JsonObject; place: string }[] {
  const isKnown = (column: string): boolean => !column.startsWith('_') || AROUND_PROMPT.test(column);
  return readRows(file, name, isKnown).map((row) => {
    const { vars, assert, ...rest } = testOf(row, () => false);
    const { __prefix: prefix, __suffix: suffix, ...plain } = vars;
    const withThresholds = assert.map((each) =>
      LOW_THRESHOLD.types.test(each.type) ? { threshold: LOW_THRESHOLD.value, ...each } : each,
    );
    const options = { prefix: prefix || undefined, suffix: suffix || undefined };
    return { test: { ...rest, vars: plain, assert: withThresholds, options }, place: row.place };
  });
}

/** A mistyped `__expected` would become an unused variable, and its assertions would be lost. */
function readRows(file: string, name: string, isUsed: (column: string) => boolean): Row[] {
  const { columns, headPlace, rows } = readTable(file, name);
  const unread = columns.find(
    (column) =>
      /^__|^[_ ]*expected[_ ]*\d*$/i.test(column) &&
      !EXPECTED.test(column) &&
      !SPECIAL.test(column) &&
      !isUsed(column),
  );
  if (unread === undefined) return rows;
  const problem = LACKING.test(unread)
    ? `Stopline lacks promptfoo's column \`${unread}\` here.`
    : `nothing reads the column \`${unread}\`. Did you mean \`__expected\`?`;
  throw new UserError('suite', `${headPlace}: ${problem}`);
}

function isAssertion([column, cell]: Row['cells'][number]): boolean {
  return EXPECTED.test(column) && cell !== '';
}

interface RowTest {
  vars: Record<string, string>;
  assert: ReturnType<typeof parseAssertionCell>[];
  description: string | undefined;
  threshold: number | undefined;
}

function testOf({ cells, place }: Row, isUsed: (column: string) => boolean): RowTest {
  const special = (name: string): string | undefined =>
    cells.find(([column]) => column.toLowerCase() === name)?.[1] || undefined;
  const threshold = special('__threshold');
  if (threshold !== undefined && !(Number(threshold) >= 0))
    throw new UserError('suite', `${place}: \`__threshold\` must be a plain number, such as 0.5.`);
  return {
    vars: Object.fromEntries(
      cells.filter(([column]) => !EXPECTED.test(column) && (!SPECIAL.test(column) || isUsed(column))),
    ),
    assert: cells.filter(isAssertion).map(([, cell]) => parseAssertionCell(cell)),
    description: special('__description'),
    threshold: threshold === undefined ? undefined : Number(threshold),
  };
}

/** A cell becomes a number only if that prints the same, so `007` and `1.50` stay text. */
function parseCell(cell: string): unknown {
  if (/^(?:true|false)$/i.test(cell)) return cell.toLowerCase() === 'true';
  return /^-?[\d.]+$/.test(cell) && String(Number(cell)) === cell ? Number(cell) : cell;
}

/** A number as a spreadsheet may format it: 2.0, 2E+00, 1,234, 1,5 or full-width. */
function isFormattedNumber(cell: string): boolean {
  return (
    typeof parseCell(cell) === 'string' &&
    /^[-−]?(?:(?:0|[1-9]\d*)\.\d*0|\d(?:\.\d+)?E[+-]\d+|[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\d+,\d{1,2}|[０-９．]+)$/i.test(
      cell,
    )
  );
}
