// Which fields of a confirmation stand for an argument, and what they hold.
import { escapeRegExp } from '../../base/text.js';
import { readerFor } from '../../language/reader.js';
import { visibleFields } from '../../trace/element-state.js';
import type { ElementState, Field } from '../../trace/events.js';
import { plainName, sameValue, valuesOf } from './values.js';

export const MOMENT = /^\d{4}-\d\d-\d\d(?:$|[T ])|^\d\d:\d\d/;

export function isBox({ type }: Field): boolean {
  return type === 'checkbox' || type === 'radio';
}

export function fieldsNamed(shows: ElementState, name: string): Field[] {
  return visibleFields(shows).filter((field) => field.name.replace(/\[\]$/, '') === name);
}

/** The fields that are called as an argument is. `isSure` is false if their labels only have its words among others. */
export function fieldsFor(shows: ElementState, name: string): { own: Field[]; isSure: boolean } {
  const where = (holds: (field: Field) => boolean): Field[] => visibleFields(shows).filter(holds);
  const labelled = (pattern: string): Field[][] =>
    (['label', 'group'] as const).map((key) =>
      where((field) => new RegExp(pattern, 'iu').test(field[key] ?? '')),
    );
  const first = (...tries: Field[][]): Field[] | undefined => tries.find((found) => found.length > 0);
  const isAlike = (other = ''): boolean => plainName(other) === plainName(name);
  const sure = first(
    fieldsNamed(shows, name),
    where((field) => isAlike(field.name)),
    ...labelled(`^${labelOf(name)}[^\\p{L}\\d]*$`),
    where(({ type, option }) => type === 'checkbox' && isAlike(option)),
  );
  const own = sure ?? first(...labelled(`^${labelOf(name)}`), ...labelled(labelOf(name))) ?? [];
  return { own, isSure: sure !== undefined };
}

/** The fields' values. A box that is ticked also holds the words of its label. */
export function heldBy(fields: Field[]): string[] {
  return fields.flatMap((field) =>
    isBox(field) && field.values.length > 0 && field.label ? [...field.values, field.label] : field.values,
  );
}

/** Whether the fields hold every value of an argument. */
export function hold(fields: Field[], argument: unknown): boolean {
  const held = heldBy(fields);
  return valuesOf(argument).every((value) =>
    typeof value === 'boolean'
      ? (stateOf(fields) ?? (held.length > 0 ? undefined : false)) === value
      : held.some((each) => sameValue(each, value) || showsMoment(each, value)),
  );
}

/** The yes or no that a flag's fields give: by a checkbox, or by the choice that is made. */
export function stateOf(fields: Field[], name?: string): boolean | undefined {
  const says = ({ label = '' }: Field, before = '', after = ''): boolean =>
    name !== undefined && new RegExp(before + labelOf(name) + after, 'i').test(label);
  const box = fields.find((field) => field.type === 'checkbox' || (field.type === 'radio' && says(field)));
  if (box)
    return box.values.length > 0 !== says(box, '\\b(?:no|without|skip|(?:don.t|do not)(?: \\w+)?) ', '\\W*$');
  // A radio button with no value of its own sends `on`.
  const words = fields.flatMap((field) =>
    heldBy([field]).filter((each) => field.type !== 'radio' || each !== 'on'),
  );
  return words
    .map((each) => (/^[01]$/.test(each) ? each === '1' : flagIn(each, true)))
    .findLast((each) => each !== undefined);
}

/** The yes or no at the start of a text. Unless it is sure to be a value, "No hidden fees" and "On orders" are neither. */
export function flagIn(text: string, isValue: boolean): boolean | undefined {
  const [, yes, no] =
    /^(?:((?:yes|true|on)\b|[✓是有])|((?:no|none|false|off)\b|[✗否無无]))/i.exec(text) ?? [];
  const word = yes ?? no;
  if (word === undefined) return undefined;
  const goesOn = /^(?:-\w| (?!thanks)[a-z])/.test(text.slice(word.length));
  return goesOn && !isValue ? undefined : yes !== undefined;
}

export function showsMoment(text: string, value: unknown): boolean {
  return MOMENT.test(String(value)) && readerFor().pageShows(text, value) === true;
}

/** A regular expression for an argument's name as a page writes it. */
export function labelOf(name: string): string {
  const words = (name.split('.').at(-1) ?? '').replace(/s$/, '').split(/[_\s-]+|(?<=[a-z])(?=[A-Z])/);
  return `(?<![a-z])${words.map(escapeRegExp).join('[ -]?')}s?(?![a-z])`;
}
