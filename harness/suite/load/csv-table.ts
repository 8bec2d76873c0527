import { parse, type Info, type Options } from 'csv-parse/sync';
import { firstLineOf, UserError } from '../../base/errors.js';
import { readText } from '../../base/read-text.js';

const DELIMITERS = [',', ';', '\t'];

const MARKDOWN_FENCE = /^```\w*$/;
const MOST_TITLE_ROWS = 5;
const COLUMN_NAME = /^[\p{L}_][\p{L}\p{N}_.:[\]-]*$/u;

interface ParsedRow {
  record: string[];
  info: Info;
}

export interface Row {
  cells: [column: string, cell: string][];
  /** Its file and line, for messages. */
  place: string;
}

/** Reads a CSV as spreadsheets save it. `name` is its name in errors. */
export function readTable(file: string, name: string): { columns: string[]; headPlace: string; rows: Row[] } {
  // Excel may name the delimiter on a line of its own.
  const [, named, text = ''] = /^(?:sep=(.)(?=\n))?(.*)$/s.exec(readText(file, name)) ?? [];
  const { delimiter, headLine } = layoutOf(text, named === undefined ? DELIMITERS : [named]);
  let rows: ParsedRow[];
  try {
    rows = parseRows(text, delimiter).filter(
      ({ info, record }) => info.lines >= headLine && !MARKDOWN_FENCE.test(record.join('')),
    );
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
  const filled = body.map(({ record, info }) => rowOf(columns, record, `${name}:${info.lines}`));
  return { columns, headPlace: `${name}:${head.info.lines}`, rows: filled };
}

function parseRows(text: string, delimiter: string, more: Options = {}): ParsedRow[] {
  const options = {
    info: true,
    trim: true,
    skip_records_with_empty_values: true,
    relax_column_count: true,
    relax_quotes: true,
  };
  return parse(text, { ...options, delimiter, ...more }) as unknown as ParsedRow[];
}

/** The header is the first row, unless a title stands above a row that has only names, and more of them. */
function layoutOf(text: string, delimiters: string[]): { delimiter: string; headLine: number } {
  const layouts = delimiters.map((delimiter) => {
    const rows = parseRows(text, delimiter, { to: MOST_TITLE_ROWS + 2, skip_records_with_error: true });
    const filled = rows.map(({ record }) => record.filter(Boolean));
    const isHeader = (cells: string[], index: number): boolean =>
      cells.every((cell) => COLUMN_NAME.test(cell)) &&
      index < rows.length - 1 &&
      filled
        .slice(0, index)
        .every((above, place) =>
          isTitle(above, cells, (rows[place + 1]?.info.lines ?? 0) - (rows[place]?.info.lines ?? 0) > 1),
        );
    const found = filled.findIndex((cells, index) => index > 0 && isHeader(cells, index));
    const index = Math.max(0, found);
    return {
      delimiter,
      headLine: index > 0 ? (rows[index]?.info.lines ?? 0) : 0,
      width: rows[index]?.record.length ?? 0,
      isTitled: index > 0,
    };
  });
  // A title may have a comma in it, and in a file of one column any row may.
  return (
    layouts.toSorted(
      (a, b) => Number(b.width > 1 && b.isTitled) - Number(a.width > 1 && a.isTitled) || b.width - a.width,
    )[0] ?? { delimiter: ',', headLine: 0 }
  );
}

/** A row that could itself name the columns is a title only above a name that Stopline knows, or above an empty row. */
function isTitle(cells: string[], header: string[], isSetApart: boolean): boolean {
  const isKnown = (row: string[]): boolean => row.some((cell) => /^(?:__\w|id$)/i.test(cell));
  if (isKnown(cells)) return false;
  const couldBeHeader = cells.every((cell) => COLUMN_NAME.test(cell));
  return cells.length < header.length
    ? !couldBeHeader || isKnown(header) || isSetApart
    : !couldBeHeader && isSetApart && cells.length === 1;
}

function rowOf(columns: string[], cells: string[], place: string): Row {
  const unnamed = cells.findIndex((cell, index) => cell !== '' && !columns[index]);
  if (unnamed >= 0) {
    throw new UserError(
      'suite',
      `${place}: cell ${unnamed + 1} has no column name above it.`,
      'The first row must name the columns, and text with a delimiter in it needs quotes.',
    );
  }
  return {
    cells: columns.flatMap((column, index): Row['cells'] =>
      column === '' ? [] : [[column, cells[index] ?? '']],
    ),
    place,
  };
}
