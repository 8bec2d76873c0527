// React's Flight format, as far as an action's arguments and value need it. React's own client is no use here: it
// loads the page's modules, and its production build refuses the replies of a dev server.
import { mapStrings, parseJson, valueAt } from '../../../base/json.js';

/** A row of one of these types gives its length in hex, and no newline ends it. `T` is text; the rest are binary. */
const ROW_HEAD = /^([\da-f]*):(?:([TAOoUSsLlGgMmVb])([\da-f]+),)?/;
const MAX_REFERENCES = 10_000;

/** Text that is no reference, though it may start with `$`. */
class Text {
  constructor(readonly text: string) {}
}

/** The rows that hold a value or an error, by id. */
export function readRows(bytes: Buffer): Map<string, unknown> {
  const rows = new Map<string, unknown>();
  for (let at = 0; at < bytes.length;) {
    const [head, id = '', type, length] = ROW_HEAD.exec(bytes.toString('latin1', at, at + 40)) ?? [];
    if (head === undefined) break;
    const start = at + head.length;
    const newline = bytes.indexOf('\n', start);
    const end = length === undefined ? (newline < 0 ? bytes.length : newline) : start + parseInt(length, 16);
    const text = bytes.toString('utf8', start, end);
    at = length === undefined ? end + 1 : end;
    const error = type === undefined && text.startsWith('E') ? parseJson(text.slice(1)) : undefined;
    // A production server hides an error's message.
    if (error) rows.set(id, { error: valueAt(error, 'message') ?? 'The action threw.' });
    const value = type === undefined ? parseJson(text) : new Text(type === 'T' ? text : '[binary data]');
    if (value !== undefined) rows.set(id, value);
  }
  return rows;
}

/** A row's value, with its references to other rows and its `$` escapes replaced. */
export function resolveRow(id: string, rows: ReadonlyMap<string, unknown>): unknown {
  let references = 0;
  const resolve = (row: unknown): unknown => (row instanceof Text ? row.text : mapStrings(row, resolveText));
  const resolveText = (text: string): unknown => {
    if (!text.startsWith('$')) return text;
    if (text === '$undefined') return undefined;
    if (text.startsWith('$$')) return text.slice(1);
    // A date or a big integer.
    if (/^\$[Dn]/.test(text)) return text.slice(2);
    if (text.startsWith('$K')) return rows.get(text.slice(1)) ?? {};
    const [, target, path = ''] = /^\$[@QW]?([\da-f]+)((?::.+)?)$/.exec(text) ?? [];
    if (target === undefined || !rows.has(target)) return text;
    if (++references > MAX_REFERENCES) throw new RangeError('The value is too large, or contains itself.');
    const row = rows.get(target);
    return resolve(path === '' ? row : valueAt(row, path.slice(1).replaceAll(':', '.')));
  };
  return resolve(rows.get(id));
}
