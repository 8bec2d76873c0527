import { parse, type Info } from 'csv-parse/sync';
import { firstLineOf, UserError } from '../../base/errors.js';
import type { JsonObject } from '../../base/json.js';
import { readText } from '../../base/read-text.js';
import { assertion, parseAssertionCell } from '../schema/assertion.js';
import { parseWith } from './schema-problems.js';

/** One row of cases: its variables, and the assertions in its `__expected` columns. */
export interface Case {
  vars: JsonObject;
  expected: unknown[];
  /** Its file and line, for messages. */
  place?: string;
}

const EXPECTED = /^__expected\d*$/i;
const DELIMITERS = [',', ';', '\t'];

/**
 * Reads a CSV as spreadsheets save it. `name` is its name in errors, and `used` are the variables that its scenario
 * reads. Those in `compared` are a call's whole argument or result, where 2 and "2" differ.
 */
export function readCases(file: string, name: string, used: string[], compared: string[]): Case[] {
  // Excel may name the delimiter on a line of its own.
  const [, named, text = ''] = /^(?:sep=(.)(?=\n))?(.*)$/s.exec(readText(file, name)) ?? [];
  const headLine = (/^.*[^\s,;].*$/m.exec(text)?.[0] ?? '').replace(/"[^"]*"/g, '');
  const delimiter =
    named ?? DELIMITERS.toSorted((a, b) => headLine.split(b).length - headLine.split(a).length)[0];
  let rows: { record: string[]; info: Info }[];
  try {
    const options = {
      delimiter,
      info: true,
      trim: true,
      skip_records_with_empty_values: true,
      relax_column_count: true,
      relax_quotes: true,
    };
    rows = parse(text, options) as unknown as typeof rows;
  } catch (error) {
    throw new UserError('suite', `${name}: ${firstLineOf(error)}`);
  }
  const [head, ...body] = rows;
  if (!head || body.length === 0)
    throw new UserError('suite', `${name}: there is no case below the header row.`);
  const columns = head.record;
  const duplicate = columns.find(
    (column, index) =>
      column !== '' && columns.findIndex((each) => each.toLowerCase() === column.toLowerCase()) < index,
  );
  if (duplicate !== undefined)
    throw new UserError('suite', `${name}:${head.info.lines}: two columns are called \`${duplicate}\`.`);
  // A mistyped `__expected` would become an unused variable, and its assertions would be lost.
  const unread = (column: string): boolean =>
    !used.some((each) => each.toLowerCase() === column.toLowerCase());
  const mistyped = columns.find(
    (column) => /^__|^[_ ]*expected[_ ]*\d*$/i.test(column) && !EXPECTED.test(column) && unread(column),
  );
  if (mistyped !== undefined)
    throw new UserError(
      'suite',
      `${name}:${head.info.lines}: nothing reads the column \`${mistyped}\`. Did you mean \`__expected\`?`,
    );
  for (const { record, info } of body) {
    const at = record.findIndex(
      (cell, index) => isFormattedNumber(cell) && compared.includes(columns[index]?.toLowerCase() ?? ''),
    );
    if (at >= 0)
      throw new UserError(
        'suite',
        `${name}:${info.lines}: \`${record[at]}\` in \`${columns[at]}\` may be a number or text.`,
        `Write a number plainly, as 2 or 1234.5, or keep it text with \`{{ ${columns[at]}|text }}\`.`,
      );
  }
  return body.map(({ record, info }) => caseOf(columns, record, `${name}:${info.lines}`));
}

function caseOf(columns: string[], cells: string[], place: string): Case {
  const unnamed = cells.findIndex((cell, index) => cell !== '' && !columns[index]);
  if (unnamed >= 0) {
    throw new UserError(
      'suite',
      `${place}: cell ${unnamed + 1} has no column name above it.`,
      'The first row must name the columns, and text with a delimiter in it needs quotes.',
    );
  }
  const named = columns.flatMap((column, index) =>
    column === '' ? [] : [[column, cells[index] ?? ''] as const],
  );
  const isExpected = ([column]: readonly [string, string]): boolean => EXPECTED.test(column);
  const expected = named
    .filter((entry) => isExpected(entry) && entry[1] !== '')
    .map(([column, cell]) => {
      const written = parseAssertionCell(cell);
      const parsed = parseWith(assertion, written);
      if ('problems' in parsed)
        throw new UserError('suite', `${place}: in \`${column}\`: ${parsed.problems[0]?.message}`);
      return written;
    });
  return {
    vars: Object.fromEntries(
      named.filter((entry) => !isExpected(entry)).map(([column, cell]) => [column, parseCell(cell)]),
    ),
    expected,
    place,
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
