import { parse, type Info } from 'csv-parse/sync';
import { firstLineOf, UserError } from '../../base/errors.js';
import { readText } from '../../base/read-text.js';

const DELIMITERS = [',', ';', '\t'];

export interface Row {
  cells: [column: string, cell: string][];
  /** Its file and line, for messages. */
  place: string;
}

/** Reads a CSV as spreadsheets save it. `name` is its name in errors. */
export function readTable(file: string, name: string): { columns: string[]; headPlace: string; rows: Row[] } {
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
  const filled = body.map(({ record, info }) => rowOf(columns, record, `${name}:${info.lines}`));
  return { columns, headPlace: `${name}:${head.info.lines}`, rows: filled };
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
