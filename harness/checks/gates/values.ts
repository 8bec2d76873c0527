import { isObject, leaves, own, valueAt } from '../../base/json.js';
import { escapeRegExp } from '../../base/text.js';
import { isLeftOut } from '../../suite/value-pattern.js';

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

/** One argument of a call, by its name or a dotted path. */
export function argumentOf(input: unknown, name: string): unknown {
  return isObject(input) ? (own(input, name) ?? valueAt(input, name)) : undefined;
}

/** The plain values in an argument. */
export function valuesOf(argument: unknown): unknown[] {
  return [...leaves(argument)].map(([, value]) => value).filter((value) => !isLeftOut(value));
}

/** What a field is called, without its case, its signs, or the path before it: `order[bag_count]` is `bagcount`. */
export function plainName(name: string): string {
  const last = name.split(/[.[\]]/).findLast((part) => /\D/.test(part)) ?? '';
  return last.replace(/[^\p{L}\d]/gu, '').toLowerCase();
}
