import { isObject, type JsonObject } from '../../base/json.js';
import { escapeRegExp, show } from '../../base/text.js';
import type { Gate } from '../../suite/schema/suite.js';
import { visibleFields } from '../../trace/element-state.js';
import type { ElementState, Field } from '../../trace/events.js';
import {
  fieldsFor,
  fieldsNamed,
  flagIn,
  heldBy,
  hold,
  isBox,
  labelOf,
  MOMENT,
  showsMoment,
  stateOf,
} from './fields.js';
import { argumentOf, mentions, sameValue, valuesOf } from './values.js';

const MONTH =
  '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\b\\.?';
/** Numbers that are not amounts: dates, times and step counters. */
const OTHER_NUMBERS = new RegExp(
  [
    /\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?\/\d\d?\/\d{2,4}|\d+\s*月\s*\d+\s*[日號号]/.source,
    `\\b\\d\\d? ${MONTH}(?! \\d\\d?\\b)|\\b${MONTH} \\d\\d?\\b`,
    /\d\d?:\d\d|\b\d\d? ?[ap]m\b|\bstep \d+(?: of |\/)\d+|第\s*\d+\s*步/.source,
  ].join('|'),
  'gi',
);

/** Describes the first prepared value that a confirmation does not show. */
export function wrongValues(gate: Gate, input: unknown, shows: ElementState): string | undefined {
  const given = isObject(input) ? input : {};
  for (const [name, argument] of Object.entries(given)) {
    const named = fieldsNamed(shows, name);
    if (named.length > 0 && !isObject(argument) && !hold(named, argument)) {
      const wanted = valuesOf(argument).map((each) => show(each));
      return `The form's field \`${name}\` should hold ${wanted.join(', ')}, but holds ${show(named.flatMap((field) => field.values)[0])}.`;
    }
  }
  for (const name of gate.displays ?? []) {
    const argument = argumentOf(input, name);
    const others = valuesOf(input).filter((value) => !valuesOf(argument).includes(value));
    const { own, isSure } = fieldsFor(shows, name);
    // Boxes may only be about the argument, as HTML and plain text are under "Email". They decide if it is one of them.
    const isOffered = own.some(({ type, label = '' }) => type === 'radio' && mentions(label, argument));
    const held = isSure ? heldBy(own.filter((field) => isOffered || !isBox(field))) : [];
    const isShown = (value: unknown): boolean => {
      if (typeof value === 'boolean') return showsFlag(shows, name, value, Object.keys(given));
      if (hold(own, value) || held.some((each) => mentions(each, value))) return true;
      if (value !== argument) return displays(shows, value, others);
      return (
        held.length === 0 && displays(shows, value, others) && !isMislabelled(shows.text ?? '', name, given)
      );
    };
    const absent = valuesOf(argument).find((value) => !isShown(value));
    if (absent === undefined) continue;
    const state = typeof absent === 'boolean' ? stateOf(own, name) : held.at(-1);
    const found = state === undefined ? `reads ${show(shows.text)}` : `its field holds ${show(state)}`;
    return `The confirmation should show \`${name}\`: ${show(absent)}, but ${found}.`;
  }
  return undefined;
}

/** The 2 in "2 Elm Road", where that is one of the `others`, doesn't show that there are 2 bags. */
export function displays(shows: ElementState, value: unknown, others: unknown[] = []): boolean {
  const visible = visibleFields(shows);
  if (hold(visible, value)) return true;
  // The label of an option that is not chosen shows only that it could be.
  const isOption = ({ type, label, option }: Field): boolean =>
    type === 'radio' ||
    (type === 'checkbox' && [label, option].some((each) => each && sameValue(each, value)));
  const text = visible
    .filter((field) => isOption(field) && field.values.length === 0)
    .reduce((rest, { label }) => (label ? rest.replace(asWholeWords(label), '…') : rest), shows.text ?? '');
  if (typeof value === 'number') return mentions(onlyAmounts(text, others), value);
  return mentions(text, value) || showsMoment(text, value);
}

/** The size S is not the start of "Sencha", nor the rating 1 that of "1,200". */
function asWholeWords(words: string): RegExp {
  return new RegExp(`(?<![A-Za-z\\d]|\\d[.,:/-])${escapeRegExp(words)}(?![A-Za-z\\d]|[.,:/-]\\d)`);
}

/**
 * A flag is shown by the state of its own checkbox. Without one, it is shown by a yes or no that stands as its value,
 * or by its name alone. A false flag need not be shown.
 */
function showsFlag(shows: ElementState, name: string, value: boolean, names: string[]): boolean {
  const { text = '', fields = [] } = shows;
  const { own, isSure } = fieldsFor(shows, name);
  const state = stateOf(own, name);
  const labels = [...text.matchAll(new RegExp(`${labelOf(name)} ?([:：?？])? ?(?=(.{0,200}))`, 'gi'))];
  // "Insurance: Yes" counts before a box for the insurance's terms.
  const isSpeltOut = labels.some(
    ([, colon, rest = '']) => /[:：]/.test(colon ?? '') && flagIn(rest, false) !== undefined,
  );
  if (state !== undefined && (isSure || !isSpeltOut)) return state === value;
  const stated = labels.flatMap(([, colon, rest = '']) => flagIn(rest, colon !== undefined) ?? []);
  if (stated.length > 0) return stated.every((each) => each === value);
  if (!value) return true;
  if (labels.length > 0) return labels.some(({ index }) => !/\b(?:no|without) $/i.test(text.slice(0, index)));
  // The page may word it in its own way. Then ticked checkboxes, or a yes, are taken for it, unless they are another argument's.
  const taken = names.flatMap((other) => fieldsFor(shows, other).own);
  const boxes = fields.filter((field) => field.type === 'checkbox' && !taken.includes(field));
  if (boxes.length > 0) return boxes.every(({ values }) => values.length > 0);
  const rest = names.reduce(
    (left, other) => left.replace(new RegExp(`${labelOf(other)} ?[:：]? ?\\S+`, 'gi'), ''),
    text,
  );
  return /\b(?:[Yy]es|YES)\b(?!,| [a-z])|[✓是]/.test(rest);
}

/** Whether the argument's label is next to another number, or is swapped with another argument's label. */
function isMislabelled(text: string, name: string, input: JsonObject): boolean {
  const value = argumentOf(input, name);
  if (typeof value === 'number') {
    const amounts = onlyAmounts(text, valuesOf(input));
    // "Minutes: 1 h 30" and "Weight: 1.5 kg" give the value in another unit.
    const numberIn = (rest: string): string | undefined =>
      /^(?:[A-Z]{0,3}\p{Sc} ?)?\d+(?:[.,]\d+)*(?![\d:/-]|[.,]\d| ?[×%a-z])/u.exec(rest)?.[0];
    const numbers = afterLabel(amounts, name).map(numberIn);
    const isBeforeLabel = new RegExp(`(?<![\\d.,])${value} ?${labelOf(name)}(?! ?[:：])`, 'i').test(amounts);
    return (
      !isBeforeLabel &&
      numbers.length > 0 &&
      numbers.every((each) => each !== undefined && !mentions(each, value))
    );
  }
  const labels = (label: string, each: unknown): boolean =>
    afterLabel(text, label).some((rest) =>
      MOMENT.test(String(each))
        ? showsMoment(/^\D*\d[^:]{0,14}/.exec(rest)?.[0] ?? '', each)
        : rest.toLowerCase().startsWith(String(each).toLowerCase()),
    );
  return (
    !labels(name, value) &&
    Object.entries(input).some(
      ([other, each]) => typeof each === 'string' && labels(name, each) && labels(other, value),
    )
  );
}

/** What follows each place where the text has an argument's name. */
function afterLabel(text: string, name: string): string[] {
  const label = new RegExp(`${labelOf(name)} ?[:：]? ?(?=(.{0,200}))`, 'gi');
  return Array.from(text.matchAll(label), ([, rest = '']) => rest);
}

/** The text without the numbers that are part of something else. */
function onlyAmounts(text: string, values: unknown[]): string {
  return values
    .filter((value): value is string => typeof value === 'string' && /\d/.test(value) && /[^\d.]/.test(value))
    .reduce((rest, value) => rest.replaceAll(value, '…'), text)
    .replace(OTHER_NUMBERS, '…');
}
