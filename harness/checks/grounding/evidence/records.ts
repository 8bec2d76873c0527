import { isList } from '../../../base/json.js';
import { memoizeByObject, memoizeByText } from '../../../language/cache.js';
import { weekdayOf } from '../../../language/read/moments.js';
import { plain, spellOut } from '../../../language/read/normalise.js';
import { timesOf, type Times } from '../../../language/read/timestamps.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import { KEYS } from './keys.js';
import type { Node } from './nodes.js';

/** A value by which an answer may refer to a record: its title, id, date or any short text. */
interface Name {
  /** Normalised text, or a moment or a number as the functions below spell it. */
  text: string;
  /** Names of one category exclude each other, as two titles or two dates do. */
  category: string;
  /** Whether it distinguishes its record from the others in the same list. */
  identifies: boolean;
}

/** One object of a result, linked to the record that contains it. */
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

/** Whether a key is data, as in `{ "Green Motion": 59 }`, rather than a field's name. */
export function isDataKey(key: string): boolean {
  return /^[A-Z\d]|[ .\u0080-\uffff]|\d\d/.test(key);
}

const recordsIn = memoizeByObject((parent: Node): Node[] =>
  parent.children.filter(({ children }) => children.length > 0).slice(0, 50),
);

/** The names that an object's own fields give it. */
export function namesOf(node: Node, lexicon: Lexicon): Name[] {
  const { children, parent, value } = node;
  // A text in a list names itself.
  if (children.length === 0) return isList(parent?.value) ? [...valueNames(node.key, value, lexicon)] : [];
  if (isList(value)) return [];
  const siblings = parent ? recordsIn(parent) : [];
  const names: Name[] = [];
  for (const [at, field] of children.entries()) {
    if (isDescription(field)) {
      for (const inner of field.children)
        for (const name of valueNames(`${field.key} ${inner.key}`, inner.value, lexicon))
          names.push(inner.key === 'name' ? identifying(name) : name);
    }
    // In `{ name, value }`, the name is that of a field.
    if (
      field.children.length > 0 ||
      (KEYS.pairName.test(field.key) && children.some(({ key }) => key === field.value))
    )
      continue;
    const isShared = ({ children: other }: Node): boolean =>
      other !== children && other[at]?.key === field.key && other[at].value === field.value;
    for (const name of valueNames(field.key, field.value, lexicon)) {
      // A record with no siblings is identified only by its title or id. A call's input always identifies.
      const identifies =
        siblings.length < 2
          ? node.path === 'input' || name.category === 'name' || KEYS.identifier.test(name.category)
          : !siblings.some(isShared);
      names.push(identifies && name.category !== 'clock' ? identifying(name) : name);
    }
  }
  // A list that grew by `push` has spare room, which adds up over many records.
  return names.slice();
}

const identifying = ({ text, category }: Name): Name => ({ text, category, identifies: true });

/** `airline: { name }` names the flight. An object with figures of its own is a record by itself. */
function isDescription({ key, value, children }: Node): boolean {
  const isWords = (inner: Node): boolean =>
    inner.key === 'id' || (inner.children.length === 0 && !/^[\d$.,-]+$/.test(String(inner.value)));
  return children.length > 0 && !isList(value) && !isDataKey(key) && children.every(isWords);
}

export function keyNames(key: string, lexicon: Lexicon): Name[] {
  return valueNames('name', key, lexicon).map((name) =>
    name.category === 'clock' ? name : identifying(name),
  );
}

function valueNames(key: string, value: unknown, lexicon: Lexicon): readonly Name[] {
  const isShort = typeof value === 'number' || (typeof value === 'string' && value.length <= LONGEST_NAME);
  return isShort ? namesIn(`${spellOut(key).trim()}\n${String(value).trim()}`, lexicon) : [];
}

/** `entry` is a spelt-out key and, on the next line, its value. Only dates are marked as identifying here. */
const namesIn = memoizeByText((entry: string, lexicon: Lexicon): Name[] => {
  const [words = '', text = ''] = entry.split('\n');
  if (text === '') return [];
  const category = KEYS.title.test(words) || words === '' ? 'name' : words;
  if (/^-?[\d.,]+$/.test(text)) {
    const isName = KEYS.identifier.test(words) || category === 'name' || words === 'date';
    return isName
      ? [
          {
            text: numberName(Number(text)),
            category: words === 'date' ? 'year' : category,
            identifies: false,
          },
        ]
      : [];
  }
  const times = text.length <= 35 ? timesOf(text, lexicon) : undefined;
  const isMoment =
    !/[a-z]{4}.*[a-z]{4}.*[a-z]{4}/i.test(text) && (category !== 'name' || /^[\d\W]+$|^\w+$/.test(text));
  if (times && isMoment) return momentNames(times);
  return [
    { text: plain(/^[a-z_]+$/i.test(text) ? text.replaceAll('_', ' ') : text), category, identifies: false },
  ];
});

function momentNames({ days, minutes, weekdays }: Times): Name[] {
  const dated = days.flatMap((day) => (day.year === undefined ? [] : [weekdayOf(day, day.year)]));
  return [
    ...days.map((day) => ({ text: dateName(day), category: 'date', identifies: true })),
    ...days.flatMap(({ year, month }) =>
      year
        ? [
            { text: numberName(year), category: 'year', identifies: true },
            { text: monthName(year, month), category: 'month', identifies: true },
          ]
        : [],
    ),
    ...[...weekdays, ...dated].map((day) => ({
      text: weekdayName(day),
      category: 'weekday',
      identifies: true,
    })),
    ...minutes.map((minute) => ({ text: clockName(minute), category: 'clock', identifies: false })),
  ];
}
