import { parse as parseCsv } from 'csv-parse/sync';
import { parse as parseYaml } from 'yaml';
import { isList, isObject, parseJson, type JsonObject } from '../../../base/json.js';
import { quoteLongNumbers } from '../../../base/long-numbers.js';
import { parsePython } from './python.js';

/** How each format starts, and its parser. A parser throws or returns `undefined` if the rest doesn't fit. */
const FORMATS: [opening: RegExp, parse: (text: string) => unknown][] = [
  [/^(?:"|[[{\s]+(?!['\s[{]))/, parseJson],
  [/^\{.*\}\r?\n\{/, (text) => text.split('\n').map((line) => JSON.parse(quoteLongNumbers(line)) as unknown)],
  [/^(?:[[{]\s*['"[({\d]|\(['"]|\[?[A-Z]\w*\(\w+=|\w+=\S[^\n]*? \w+=)/, parsePython],
  [/^(?:---\s*\n)?(?:- )?[^\s:,#][^\n:,]{0,60}:(?: [^\n]*)?\r?\n/, yamlOf],
  [/^(?:#[^\n]*\n\s*)*[^\n,:]{0,60}(?:,(?! )[^\n,]{1,80})+\r?\n/, (text) => rowsOf(text, ',')],
  [/^[^\n\t]{0,60}(?:\t[^\n\t]{1,80})+\r?\n/, (text) => rowsOf(text, '\t')],
];

/** The data inside a string, in whichever format a tool wrote it. Any other value is returned as it is. */
export function decode(value: unknown): unknown {
  if (typeof value !== 'string') return isObject(value) ? withWholeAmount(withNamedColumns(value)) : value;
  const text = value.trim();
  if (!/^[[{"(]|[\n=]/.test(text)) return value;
  for (const [opening, parse] of FORMATS) {
    if (!opening.test(text)) continue;
    try {
      const data = parse(text);
      if (data !== undefined && data !== text) return decode(data);
    } catch {
      // It is prose, or was cut off, and is then read as text.
    }
  }
  return value;
}

function yamlOf(text: string): unknown {
  // A line of prose means that the text is not YAML. The parser is slow to find that out.
  if (/^(?![\s#-]|[^\n]*:(?: |\r?$))[^\n]/m.test(text)) return undefined;
  // In prose, " #" opens a number and not a comment.
  if (/: [^'"\n]* #/.test(text) && !/\n +\S/.test(text)) return undefined;
  // Only booleans and nulls are converted, so that `02134` and a long id keep their spelling.
  const data: unknown = parseYaml(text, {
    schema: 'failsafe',
    customTags: ['bool', 'null'],
    logLevel: 'error',
  });
  return typeof data === 'object' ? data : undefined;
}

/** Lines that open with `#` are kept beside the rows, since they often give the unit or the place. */
function rowsOf(text: string, delimiter: string): unknown {
  const options = { delimiter, columns: true, comment: '#', comment_no_infix: true, skip_empty_lines: true };
  const rows: unknown[] = parseCsv(text, options);
  const notes = text.match(/(?<=^#).+/gm);
  return notes ? { notes: notes.join('\n'), rows } : rows;
}

/** `{ columns, rows }`, as a database client gives it. */
function withNamedColumns(value: JsonObject): JsonObject {
  const [columns, rows] = [value['columns'] ?? value['headers'], value['rows']];
  if (!isList(columns) || !isList(rows) || !rows.every(isList)) return value;
  if (!columns.every((name) => typeof name === 'string')) return value;
  return {
    ...value,
    rows: rows.map((row) => Object.fromEntries(row.map((cell, at) => [columns[at] ?? at, cell]))),
  };
}

/** An amount that is split over two fields, as `{ units, nanos }` or `{ amount, scale }`, is put together in the first. */
function withWholeAmount(value: JsonObject): JsonObject {
  const { units, nanos, amount } = value;
  const places = value['scale'] ?? value['decimals'] ?? value['exponent'];
  if (typeof nanos === 'number' && units !== undefined)
    return { ...value, units: Number(units) + nanos / 1e9 };
  return Number.isInteger(Number(amount)) && typeof places === 'number' && Math.abs(places) <= 8
    ? { ...value, amount: Number(amount) / 10 ** Math.abs(places) }
    : value;
}
