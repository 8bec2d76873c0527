import { isObject, leaves, ownValue, valueAt } from '../../base/json.js';
import { escapeRegExp } from '../../base/text.js';
import { isLeftOut } from '../../suite/patterns/value-pattern.js';

/** Pages trim, change case, and write phone numbers, amounts and times in their own way. None of that changes a value. */
export function sameValue(a: unknown, b: unknown): boolean {
  const [x, y] = [a, b].map((value) => withoutZeroTime(plain(value).trim())) as [string, string];
  if (x === y) return true;
  const [signs, otherSigns] = [x, y].map((text) => /\p{Sc}/u.exec(text)?.[0]);
  if (signs && otherSigns && signs !== otherSigns) return false;
  return amountOf(x) === amountOf(y) || isSamePhoneNumber(x, y) || isSamePhoneNumber(y, x);
}

/** Compares phone numbers, in any grouping and with or without the country code. */
function isSamePhoneNumber(one: string, other: string): boolean {
  if (![one, other].every((text) => /^\+?[\d ()-]{7,}$/.test(text))) return false;
  const [digits = '', local = ''] = [one, other].map((text) => text.replace(/\D/g, ''));
  return (
    digits === local ||
    (one.startsWith('+') && new RegExp(`^\\d{1,3}${local.replace(/^0/, '')}$`).test(digits))
  );
}

/** NaN for a postcode with a leading zero, and for an account number that a float would round. */
function amountOf(text: string): number {
  const bare = text.replace(/^(?:[a-z]{0,3}\p{Sc}|[a-z]{3} ) ?(?=\d)/u, '');
  return bare === '' || /^0\d{3}|^\d{16}/.test(bare) ? Number.NaN : Number(bare);
}

function withoutZeroTime(text: string): string {
  return text
    .replace(/^((?:\d{4}-\d\d-\d\d[t ])?\d\d:\d\d):00(?:\.0+)?/, '$1')
    .replace(/^(\d{4}-\d\d-\d\d)[t ]00:00z?$/, '$1');
}

function plain(value: unknown): string {
  return String(value)
    .normalize('NFKC')
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, '')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .toLowerCase();
}

/** Whether a text has a value as a whole word: "Mei" is not in "Meiling", nor 2 in 12. */
export function mentions(text: string, value: unknown): boolean {
  const wanted = plain(value).trim();
  const isNumber = typeof value === 'number' || /^\d{1,6}\.\d+$/.test(wanted);
  // Phone and account numbers are shown in groups, and `next_day` as "Next day".
  const source =
    !isNumber && /^\+?[a-z]{0,2}\d[\da-z ()-]{6,}$/.test(wanted) && /\d{4}/.test(wanted)
      ? (wanted.match(/[\da-z]/g) ?? []).join('[ ().-]{0,2}')
      : escapeRegExp(wanted)
          .replace(/(?<=[a-z])[_-](?=[a-z])/g, '[ _-]')
          .replace(/(?<=\d)(?=[a-z])/g, ' ?');
  const before = /^\+?\d/.test(wanted)
    ? '(?<!\\d[.,]?)'
    : /^[a-z]/.test(wanted)
      ? '(?<![a-z\\d]|\\w\\.)'
      : '';
  const zeros = isNumber && wanted.includes('.') ? '0*' : '(?:\\.0+)?';
  const after = /\d$/.test(wanted)
    ? `${zeros}(?![.,]?\\d)`
    : /[a-z]$/.test(wanted)
      ? '(?:e?s)?(?![a-z\\d])'
      : '';
  const pattern = new RegExp(before + source + after);
  // Many countries write 1.250,00.
  const continental = text.replace(/\d{1,3}(?:[.\s]\d{3})*,\d\d?(?!\d)/g, (amount) =>
    amount.replace(/[.\s]/g, '').replace(',', '.'),
  );
  return pattern.test(plain(text)) || (isNumber && pattern.test(plain(continental)));
}

/** One argument of a call, by its name or a dotted path. */
export function argumentOf(input: unknown, name: string): unknown {
  return isObject(input) ? (ownValue(input, name) ?? valueAt(input, name)) : undefined;
}

/** The scalar values in an argument, without the empty ones. */
export function valuesOf(argument: unknown): unknown[] {
  return leaves(argument)
    .map(([, value]) => value)
    .filter((value) => !isLeftOut(value));
}

/** A field's name without case, punctuation or parent path: `order[bag_count]` gives `bagcount`. */
export function plainName(name: string): string {
  const last = name.split(/[.[\]]/).findLast((part) => /\D/.test(part)) ?? '';
  return last.replace(/[^\p{L}\d]/gu, '').toLowerCase();
}

/** Whether two normalized names mean the same: `qty` and `quantity`, or `bags`, `bagcount` and `bagids`. */
export function areAlike(one: string, other: string): boolean {
  const stem = (name: string): string =>
    name
      .replace(/^(?:numberof|num)(?=.{3})|(?<=.{3})(?:count|qty|quantity|ids?|(?:in)?cents|minor)$/, '')
      .replace(/s$/, '');
  const abbreviates = (short: string, long: string): boolean =>
    /^[a-z][^aeiou\d]{2,3}$/.test(short) &&
    new RegExp(`^${short.split('').join('.*?')}$`, 'u').test(long.slice(0, 40));
  return stem(one) === stem(other) || abbreviates(one, other) || abbreviates(other, one);
}
