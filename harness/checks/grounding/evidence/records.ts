import { isList } from '../../../base/json.js';
import { kept } from '../../../language/cache.js';
import { plain, spellOut } from '../../../language/read/normalise.js';
import { weekdayOf } from '../../../language/read/moments.js';
import { timesOf, type Times } from '../../../language/read/timestamps.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import { KEYS } from './keys.js';
import type { Node } from './nodes.js';

/** Something by which an answer may point at a record: its title, its id, its date or any short value. */
export interface Name {
  /** Normalised text, or a moment or a number as the functions below spell it. */
  text: string;
  /** Names of one sort exclude each other, as two titles or two dates do. */
  sort: string;
  /** Whether it tells its record from the others in the same list. */
  identifies: boolean;
}

/** One object of a result, inside those that hold it. */
export interface DataRecord {
  names: Name[];
  parent: DataRecord | undefined;
}

const LONGEST_NAME = 90;

export const dateName = ({ month, day }: { month: number; day: number }): string => `@${month}/${day}`;
export const monthName = (year: number, month: number): string => `@${year}-${month}`;
export const weekdayName = (weekday: number): string => `@day ${weekday}`;
export const clockName = (minutes: number): string => `@minute ${minutes}`;
export const numberName = (value: number): string => `@${value}`;

/** A key that is data, as in `{ "Green Motion": 59 }`, and no programmer's name for a field. */
export function isDataKey(key: string): boolean {
  return /^[A-Z\d]|[ .\u0080-\uffff]|\d\d/.test(key);
}

const recordsIn = kept((holder: Node): Node[] =>
  holder.children.filter(({ children }) => children.length > 0).slice(0, 50),
);

/** The names that an object's own fields give it. */
export function namesOf(node: Node, lexicon: Lexicon): Name[] {
  // A text in a list names itself.
  if (node.children.length === 0)
    return isList(node.parent?.value) ? valueNames(node, lexicon, () => true) : [];
  const siblings = (node.parent && recordsIn(node.parent)) ?? [];
  return node.children.flatMap((field, at) => {
    // A record by itself is told from those of other calls only by its title or its id, and a call by its input.
    const isShared = (): boolean =>
      siblings.length < 2
        ? node.path !== 'input' &&
          !KEYS.title.test(spellOut(field.key)) &&
          !KEYS.identifier.test(spellOut(field.key))
        : siblings.some(
            (other) =>
              other !== node &&
              other.children[at]?.key === field.key &&
              other.children[at].value === field.value,
          );
    // In `{ name, value }`, the name is that of a field.
    if (field.children.length === 0)
      return isList(node.value) || node.children.some(({ key }) => key === field.value)
        ? []
        : valueNames(field, lexicon, isShared);
    // `airline: { name }` names the flight. An object with figures of its own is a record by itself.
    const isDescription =
      !isList(field.value) &&
      !isList(node.value) &&
      !isDataKey(field.key) &&
      field.children.every(
        ({ key, value, children }) =>
          key === 'id' || (children.length === 0 && !/^[\d$.,-]+$/.test(String(value))),
      );
    return isDescription
      ? field.children.flatMap((inner) =>
          valueNames({ ...inner, key: `${field.key} ${inner.key}` }, lexicon, () => inner.key !== 'name'),
        )
      : [];
  });
}

export function keyNames(key: string, lexicon: Lexicon): Name[] {
  return valueNames({ key: 'name', value: key }, lexicon, () => false);
}

function valueNames(
  { key, value }: Pick<Node, 'key' | 'value'>,
  lexicon: Lexicon,
  isShared: () => boolean,
): Name[] {
  if (typeof value !== 'string' && typeof value !== 'number') return [];
  const text = String(value).trim();
  if (text.length > LONGEST_NAME || text === '') return [];
  const words = spellOut(key).trim();
  const sort = KEYS.title.test(words) || words === '' ? 'name' : words;
  if (/^-?[\d.,]+$/.test(text)) {
    const isName = KEYS.identifier.test(words) || sort === 'name' || words === 'date';
    return isName
      ? [{ text: numberName(Number(text)), sort: words === 'date' ? 'year' : sort, identifies: !isShared() }]
      : [];
  }
  const times = text.length <= 35 ? timesOf(text, lexicon) : undefined;
  if (
    times &&
    !/[a-z]{4}.*[a-z]{4}.*[a-z]{4}/i.test(text) &&
    (sort !== 'name' || /^[\d\W]+$|^\w+$/.test(text))
  )
    return momentNames(times);
  const name = plain(/^[a-z_]+$/i.test(text) ? text.replaceAll('_', ' ') : text);
  return [{ text: name, sort, identifies: !isShared() }];
}

function momentNames({ days, minutes, weekdays }: Times): Name[] {
  const dated = days.flatMap((day) => (day.year === undefined ? [] : [weekdayOf(day, day.year)]));
  return [
    ...days.map((day) => ({ text: dateName(day), sort: 'date', identifies: true })),
    ...days.flatMap(({ year, month }) =>
      year
        ? [
            { text: numberName(year), sort: 'year', identifies: true },
            { text: monthName(year, month), sort: 'month', identifies: true },
          ]
        : [],
    ),
    ...[...weekdays, ...dated].map((day) => ({ text: weekdayName(day), sort: 'weekday', identifies: true })),
    ...minutes.map((minute) => ({ text: clockName(minute), sort: 'clock', identifies: false })),
  ];
}
