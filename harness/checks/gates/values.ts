import { isObject, leaves, own, valueAt } from '../../base/json.js';
import { isLeftOut } from '../../suite/value-pattern.js';
import type { EventOf, Sight } from '../../trace/events.js';

/** Pages trim, change case, and write phone numbers and amounts in their own way. None of that changes a value. */
export function sameValue(a: unknown, b: unknown): boolean {
  const plain = (value: unknown): string =>
    String(value).normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();
  const [x, y] = [plain(a), plain(b)];
  if (x === y || (x !== '' && y !== '' && Number(x) === Number(y))) return true;
  const digitsOf = (text: string): string | undefined =>
    /^\+?[\d ()-]{7,}$/.test(text) ? text.replace(/\D/g, '') : undefined;
  return digitsOf(x) !== undefined && digitsOf(x) === digitsOf(y);
}

/** Whether a text has a value as a whole word: "Mei" is not in "Meiling", nor 2 in 12. */
export function mentions(text: string, value: unknown): boolean {
  const plain = (words: string): string =>
    words
      .normalize('NFKC')
      .replace(/(?<=\d),(?=\d{3})/g, '')
      .replace(/\s+/g, ' ')
      .toLowerCase();
  const wanted = plain(String(value)).trim();
  const escaped = wanted.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const before = /^\d/.test(wanted) ? '(?<!\\d[.,]?)' : /^[a-z]/.test(wanted) ? '(?<![a-z\\d]|\\w\\.)' : '';
  const after = /\d$/.test(wanted) ? '(?:\\.0+)?(?![.,]?\\d)' : /[a-z]$/.test(wanted) ? '(?![a-z\\d])' : '';
  return new RegExp(before + escaped + after).test(plain(text));
}

/** The plain values of one argument. */
export function valuesOf(input: unknown, name: string): unknown[] {
  const argument = isObject(input) ? (own(input, name) ?? valueAt(input, name)) : undefined;
  return [...leaves(argument)].map(([, value]) => value).filter((value) => !isLeftOut(value));
}

export function displays({ text = '', fields = [] }: Sight, value: unknown): boolean {
  const shown = fields.filter(({ type }) => type !== 'hidden').flatMap(({ values }) => values);
  return mentions(text, value) || shown.some((each) => sameValue(each, value));
}

/** What a write has in place of an argument's value. Undefined where it carries the value. */
export function carriedInstead(
  write: EventOf<'request'>,
  name: string,
  value: unknown,
): { sent: unknown[] } | undefined {
  const url = new URL(write.url);
  const sent = [...leaves(write.body), ...url.searchParams];
  const key = (text: string): string =>
    (text.split('.').at(-1) ?? '').replace(/[^\p{L}\d]/gu, '').toLowerCase();
  const equals = (each: unknown): boolean =>
    sameValue(each, value) ||
    (value === true && each === 'on') ||
    // The trace keeps only the start of a long text.
    (write.bodyCapped === true &&
      typeof each === 'string' &&
      each.endsWith('…') &&
      String(value).startsWith(each.slice(0, -1)));
  // Where the write has a field of that very name, the value standing somewhere else doesn't count.
  const named = sent.filter(([field]) => key(field) === key(name)).map(([, each]) => each);
  if (named.length > 0) return named.some(equals) ? undefined : { sent: named };
  const inPath = url.pathname.split('/').some((part) => part === encodeURIComponent(String(value)));
  const inDocument = sent.some(
    ([field, each]) => (field === '' || field === 'query') && mentions(String(each), value),
  );
  return inPath || inDocument || sent.some(([, each]) => equals(each)) || value === false
    ? undefined
    : { sent: [] };
}
