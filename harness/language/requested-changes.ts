import { displays } from './displays.js';
import { HAN, spellOut } from './read/normalise.js';
import { parseText } from './read/passages.js';
import { quantitiesOf } from './read/quantities.js';
import { termsOf } from './read/terms.js';
import type { Lexicon } from './words/lexicon.js';

/** A reply this short is all about the one value in it. */
const FEW_WORDS = /^\S+(?: \S+){0,2}$/;

/**
 * Whether a message gives this value for the field at a path. A number must stand beside the field's word. With `bare`,
 * it only must not count something else.
 */
export function namesValue(
  message: string,
  path: string,
  value: unknown,
  bare: boolean,
  lexicon: Lexicon,
): boolean {
  const text = affirmedPart(message, lexicon);
  if (typeof value === 'boolean') return speaksOf(text, path, lexicon) && asksForChange(message, lexicon);
  if (typeof value === 'string' && !/^\d+(?:\.\d+)?$/.test(value)) return namesText(text, value, lexicon);
  if (typeof value !== 'string' && typeof value !== 'number') return false;
  const field = termsOfPath(path, lexicon);
  if (field.some((term) => /^(?:night|day)/.test(term)) && daysIn(text) === Number(value)) return true;
  const loose = bare && (FEW_WORDS.test(text) || asksForChange(message, lexicon));
  return numbersOf(text, lexicon).some((number) => {
    if (Math.abs(number.value - Number(value)) > 1e-9) return false;
    return number.terms.some((term) => field.includes(term)) || (loose && number.counts.length === 0);
  });
}

/**
 * Whether a message asks for a change without naming the new value: "one more night", "the cheaper room". If the
 * message already names a value for another field (`spent`), it must mention this field too.
 */
export function asksToChange(
  message: string,
  path: string,
  to: unknown,
  spent: boolean,
  lexicon: Lexicon,
): boolean {
  if (!asksForChange(message, lexicon)) return false;
  const text = affirmedPart(message, lexicon);
  const field = termsOfPath(path, lexicon);
  const numbers = numbersOf(text, lexicon);
  const isRelative = lexicon.words('dialogue', 'relative').test(text);
  // "Make it three nights" does not ask for four.
  const namesAnother =
    typeof to === 'number' &&
    !isRelative &&
    numbers.some(({ terms }) => terms.some((term) => field.includes(term)));
  return !namesAnother && (speaksOf(text, path, lexicon) || !spent);
}

/** Whether each change that a message requests is about one of these fields, or about a side matter such as a card. */
export function changesOnly(message: string, paths: string[], lexicon: Lexicon): boolean {
  return parseText(message, lexicon)
    .sentences.flatMap(({ clauses }) => clauses)
    .filter(({ text }) => asksForChange(text, lexicon))
    .every(
      ({ text }) =>
        lexicon.words('dialogue', 'sideMatters').test(text) ||
        paths.some((path) => speaksOf(text, path, lexicon)),
    );
}

const WEEKS = /\b(a|one|two|[12]) weeks?\b|\b(fortnight)\b|([一两二12])个?(?:周|星期|礼拜)/;

function daysIn(text: string): number | undefined {
  const weeks = WEEKS.exec(text)?.slice(1).find(Boolean);
  return weeks === undefined ? undefined : /two|2|两|二|fortnight/.test(weeks) ? 14 : 7;
}

function asksForChange(message: string, lexicon: Lexicon): boolean {
  const text = affirmedPart(message, lexicon);
  return (['change', 'relative'] as const).some((words) => lexicon.words('dialogue', words).test(text));
}

/** A message without its clauses that deny: "don't change the room". */
function affirmedPart(message: string, lexicon: Lexicon): string {
  return parseText(message, lexicon)
    .sentences.flatMap(({ clauses }) => clauses.map(({ text }) => text))
    .filter((clause) => !lexicon.words('dialogue', 'keep').test(clause))
    .join(' ');
}

function namesText(text: string, value: string, lexicon: Lexicon): boolean {
  if (/^\d{4}-\d\d-\d\d|^\d\d?:\d\d/.test(value)) return displays(text, value, lexicon) === true;
  const [wanted, words] = [value, text].map(
    (each) =>
      ` ${spellOut(each)
        .replace(/[^\p{L}\p{N}]+/gu, ' ')
        .trim()} `,
  );
  if (!wanted || !words || wanted.trim().length < 2) return false;
  return words.includes(HAN.test(wanted) ? wanted.trim() : wanted);
}

function termsOfPath(path: string, lexicon: Lexicon): string[] {
  return termsOf(spellOut(path).replace(/\b(?:id|code|number)\b/g, ''), lexicon).filter(
    (term) => term !== '',
  );
}

function speaksOf(text: string, path: string, lexicon: Lexicon): boolean {
  const field = termsOfPath(path, lexicon);
  return termsOf(text, lexicon).some((term) => field.includes(term));
}

/** A message's numbers, each with what it counts, and with the label before it. */
function numbersOf(text: string, lexicon: Lexicon): { value: number; counts: string[]; terms: string[] }[] {
  const parsed = parseText(text, lexicon);
  return parsed.sentences
    .flatMap((sentence) => quantitiesOf(parsed, sentence))
    .map(({ value, start, end, unit, before, after }) => {
      const written = parsed.text.slice(start, end);
      const measure = lexicon.words('times', 'nights').test(written) ? 'night' : written;
      const counts = unit ? termsOf(measure, lexicon).slice(-1) : termsOf(after, lexicon).slice(0, 1);
      return { value, counts, terms: [...counts, ...termsOf(before, lexicon).slice(-2)] };
    });
}
