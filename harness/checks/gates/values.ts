import { isObject, leaves, own, valueAt } from '../../base/json.js';
import { escapeRegExp, show } from '../../base/text.js';
import type { Gate } from '../../suite/schema.js';
import { isLeftOut } from '../../suite/value-pattern.js';
import type { EventOf, Sight } from '../../trace/events.js';

/** Pages trim, change case, and write phone numbers and amounts in their own way. None of that changes a value. */
export function sameValue(a: unknown, b: unknown): boolean {
  const plain = (value: unknown): string =>
    String(value).normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();
  const amountOf = (text: string): number =>
    Number(text.replace(/^(?:[a-z]{0,3}\p{Sc}|[a-z]{3} ) ?(?=\d)|(?<=\d),(?=\d{3})/gu, ''));
  const [x, y] = [plain(a), plain(b)];
  if (x === y || (x !== '' && y !== '' && amountOf(x) === amountOf(y))) return true;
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
  const escaped = escapeRegExp(wanted);
  const before = /^\d/.test(wanted) ? '(?<!\\d[.,]?)' : /^[a-z]/.test(wanted) ? '(?<![a-z\\d]|\\w\\.)' : '';
  const after = /\d$/.test(wanted) ? '(?:\\.0+)?(?![.,]?\\d)' : /[a-z]$/.test(wanted) ? '(?![a-z\\d])' : '';
  return new RegExp(before + escaped + after).test(plain(text));
}

/** The plain values of one argument. */
export function valuesOf(input: unknown, name: string): unknown[] {
  const argument = isObject(input) ? (own(input, name) ?? valueAt(input, name)) : undefined;
  return [...leaves(argument)].map(([, value]) => value).filter((value) => !isLeftOut(value));
}

/** How a confirmation fails to show what was prepared, if it does. */
export function wrongValues(gate: Gate, input: unknown, shows: Sight): string | undefined {
  const fields = (shows.fields ?? []).filter(({ type }) => type !== 'hidden');
  for (const name of isObject(input) ? Object.keys(input) : []) {
    const named = fields.filter((field) => field.name.replace(/\[\]$/, '') === name);
    const held = named.flatMap((field) => field.values);
    const wanted = valuesOf(input, name);
    const holds = (value: unknown): boolean =>
      held.some((each) => sameValue(each, value)) || (value === false && held.length === 0);
    if (named.length > 0 && !wanted.every(holds)) {
      return `The form's field \`${name}\` should hold ${wanted.map((each) => show(each)).join(', ')}, but holds ${show(held[0])}.`;
    }
  }
  for (const name of gate.displays ?? []) {
    const absent = valuesOf(input, name).find((value) => !displays(shows, value));
    if (absent !== undefined)
      return `The confirmation should show \`${name}\`: ${show(absent)}, but reads ${show(shows.text)}.`;
  }
  return undefined;
}

function displays({ text = '', fields = [] }: Sight, value: unknown): boolean {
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
  // A JSON-RPC envelope's own `id` is no argument.
  const payload = [write.body]
    .flat()
    .map((each) => (isObject(each) && 'jsonrpc' in each ? each['params'] : each));
  const sent = [...leaves(payload), ...url.searchParams];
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
  // A small number stands in many places by chance, so for one a like name, such as `qty`, decides too.
  const under = (fits: (field: string) => boolean): unknown[] =>
    sent.filter(([field]) => fits(key(field))).map(([, each]) => each);
  const exact = under((field) => field === key(name));
  const named =
    exact.length > 0 || typeof value !== 'number'
      ? exact
      : under((field) => abbreviates(field, key(name)) || abbreviates(key(name), field));
  if (named.length > 0) return named.some(equals) ? undefined : { sent: named };
  const inPath = url.pathname.split('/').some((part) => part === encodeURIComponent(String(value)));
  const inDocument = sent.some(
    ([field, each]) => (field === '' || field === 'query') && mentions(String(each), value),
  );
  return inPath || inDocument || sent.some(([, each]) => equals(each)) || value === false
    ? undefined
    : { sent: [] };
}

function abbreviates(short: string, long: string): boolean {
  return short.length >= 3 && new RegExp(`^${short.split('').join('.*?')}`, 'u').test(long.slice(0, 40));
}
