import { isObject } from '../../base/json.js';
import { escapeRegExp, show } from '../../base/text.js';
import type { Gate } from '../../suite/schema.js';
import type { Field, Sight } from '../../trace/events.js';
import { pageShows } from '../grounding/index.js';
import { argumentOf, mentions, sameValue, valuesOf } from './values.js';

const MOMENT = /^\d{4}-\d\d-\d\d(?:$|[T ])|^\d\d:\d\d/;
/** Numbers that count nothing: dates, times and steps. */
const OTHER_NUMBERS =
  /\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?\/\d\d?\/\d{2,4}|\d+\s*月\s*\d+\s*[日號号]|\d\d?:\d\d|\bstep \d+(?: of |\/)\d+|第\s*\d+\s*步/gi;

/** How a confirmation fails to show what was prepared, if it does. */
export function wrongValues(gate: Gate, input: unknown, shows: Sight): string | undefined {
  const names = isObject(input) ? Object.keys(input) : [];
  for (const name of names) {
    const named = fieldsNamed(shows, name);
    const held = named.flatMap((field) => field.values);
    const wanted = valuesOf(argumentOf(input, name));
    const holds = (value: unknown): boolean =>
      held.some((each) => sameValue(each, value)) || (value === false && held.length === 0);
    if (named.length > 0 && !wanted.every(holds)) {
      return `The form's field \`${name}\` should hold ${wanted.map((each) => show(each)).join(', ')}, but holds ${show(held[0])}.`;
    }
  }
  for (const name of gate.displays ?? []) {
    const argument = argumentOf(input, name);
    const others = valuesOf(input).filter((value) => !valuesOf(argument).includes(value));
    const absent = valuesOf(argument).find(
      (value) =>
        !displays(shows, value, others) || (value === argument && isMislabelled(shows, name, value, others)),
    );
    if (absent !== undefined)
      return `The confirmation should show \`${name}\`: ${show(absent)}, but reads ${show(shows.text)}.`;
  }
  return undefined;
}

export function fieldsNamed({ fields = [] }: Sight, name: string): Field[] {
  return fields.filter((field) => field.type !== 'hidden' && field.name.replace(/\[\]$/, '') === name);
}

/** The 2 in "2 Elm Road", where that is one of the `others`, doesn't show that there are 2 bags. */
export function displays({ text = '', fields = [] }: Sight, value: unknown, others: unknown[] = []): boolean {
  const held = fields.filter(({ type }) => type !== 'hidden').flatMap(({ values }) => values);
  if (held.some((each) => sameValue(each, value))) return true;
  if (typeof value === 'number')
    return mentions(withoutTexts(text, others).replace(OTHER_NUMBERS, ' '), value);
  return mentions(text, value) || (MOMENT.test(String(value)) && pageShows(text, value) === true);
}

/** Whether each label that is the argument's name stands before another number, or another argument's value. */
function isMislabelled({ text = '' }: Sight, name: string, value: unknown, others: unknown[]): boolean {
  const words = (name.split('.').at(-1) ?? '').replace(/s$/, '').split(/[_\s-]+|(?<=[a-z])(?=[A-Z])/);
  const label = new RegExp(`(?<![a-z])${words.map(escapeRegExp).join(' ?')}s? ?[:：] ?(?=(.{1,200}))`, 'gi');
  const labelled = Array.from(text.matchAll(label), ([, rest = '']) => rest);
  const opensWith = (rest: string, each: unknown): boolean =>
    typeof each === 'number'
      ? sameValue(/^[\d,]*\d(?:\.\d+)?/.exec(rest)?.[0], each)
      : rest.toLowerCase().startsWith(String(each).toLowerCase());
  // "Minutes: 1 h 30" and "Weight: 1.5 kg" give the value in another unit.
  const isAnother = (rest: string): boolean =>
    typeof value === 'number'
      ? /^\d+(?![\d.,:/-]| ?(?:[×x%]|[a-z]{1,3}\b))/.test(rest)
      : others.some((other) => typeof other === 'string' && other.length > 1 && opensWith(rest, other));
  return labelled.length > 0 && labelled.every((rest) => !opensWith(rest, value) && isAnother(rest));
}

function withoutTexts(text: string, values: unknown[]): string {
  return values
    .filter((value): value is string => typeof value === 'string' && /\d/.test(value) && /\D/.test(value))
    .reduce((rest, value) => rest.replaceAll(value, ' '), text);
}
