import { collapseSpaces } from '../base/text.js';
import { momentsOf } from './read/moments.js';
import { HAN, plain, spellOut } from './read/normalise.js';
import { quantitiesIn } from './read/quantities.js';
import { finderOf } from './read/references.js';
import { isInState, isNegated, statesNamed } from './read/states.js';
import { EVERY_OFFSET, hasMoment, timesAt, timesOf, type Times } from './read/timestamps.js';
import type { Lexicon } from './words/lexicon.js';

export const NUMERIC = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/;

/** For a number with no unit: the sizes of the units that it may be stored in. */
const STORED_SIZES: Record<string, number[]> = {
  duration: [1, 60, 3600, 86_400, 0.001],
  distance: [1, 1000],
  weight: [1, 1000],
  data: [1],
};

/** Whether a piece of page text displays a value; `undefined` if that can't be decided. */
export function displays(shown: string, value: unknown, lexicon: Lexicon): boolean | undefined {
  const text = collapseSpaces(plain(shown));
  if (Array.isArray(value)) {
    const each = value.map((item) => displays(shown, item, lexicon));
    return each.includes(false) ? false : (each.length > 0 && each.every(Boolean)) || undefined;
  }
  if (typeof value === 'boolean') return showsBoolean(text, value, lexicon);
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  if (text === '') return value === '' || value === 0 ? undefined : false;
  const times = timesOf(value, lexicon);
  const isTime =
    times !== undefined &&
    times.days.length + times.minutes.length > 0 &&
    !/[a-z]{4}.*[a-z]{4}.*[a-z]{4}/i.test(String(value));
  const asTime = isTime ? showsTime(text, times, lexicon) : undefined;
  if (asTime !== undefined) return asTime;
  if (typeof value === 'number' || NUMERIC.test(value)) return showsNumber(shown, Number(value), lexicon);
  return isTime ? undefined : showsText(text, value, lexicon);
}

function showsNumber(shown: string, value: number, lexicon: Lexicon): boolean | undefined {
  const text = plain(shown);
  const size = Math.abs(value);
  // Pages in many countries write 1.234,50 or 1 234,50.
  const continental = shown
    .replace(/(?<=\d)[.\s](?=\d{3}(?!\d))/g, '')
    .replace(/(?<=\d),(?=\d\d?(?!\d))/g, '.');
  const numbers = [shown, continental].flatMap((each) =>
    each.split('\n').flatMap((line) => quantitiesIn(line, lexicon)),
  );
  const written = (text.replace(/(?<=\d),(?=\d{3})/g, '').match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
  const isShown = numbers.some(({ value: seen, unit: measure, step }) => {
    const { dimension, size: unit = 1 } = measure ?? {};
    const variants = [size, ...(STORED_SIZES[dimension ?? ''] ?? []).map((base) => (size * base) / unit)];
    if (dimension === 'percent' && size <= 1) variants.push(size * 100);
    const isCents =
      Number.isInteger(value) &&
      (dimension === 'money' || step < 1) &&
      Math.abs(seen * unit * 100 - size) < 1e-6;
    return isCents || variants.some((variant) => Math.abs(variant - seen) <= step / 2 + 1e-9);
  });
  if (
    isShown ||
    (numbers.length === 0 && written.includes(size)) ||
    new RegExp(`(?:^|[\\s#(])${size}(?:/|$)`).test(text)
  )
    return true;
  if (numbers.length > 0 || written.length > 0)
    return /\d\+/.test(text) && written.some((seen) => seen < size) ? undefined : false;
  const isNone = lexicon.states.some(
    ({ name, said }) => (name === 'free' || name === 'gone') && said.test(text),
  );
  return isNone ? value === 0 : undefined;
}

function showsTime(text: string, times: Times, lexicon: Lexicon): boolean | undefined {
  const moments = momentsOf(text, lexicon);
  const kinds = [times.days.length > 0 && 'date', times.minutes.length > 0 && 'clock'].filter((kind) =>
    moments.some((moment) => moment.kind === kind),
  );
  if (kinds.length === 0) return undefined;
  const agrees = (variant: Times): boolean =>
    kinds.every((kind) => moments.some((moment) => moment.kind === kind && hasMoment(variant, moment)));
  if (agrees(times)) return true;
  // A page may show an instant in the browser's zone, which the text needn't name.
  const { instant } = times;
  const isElsewhere =
    instant !== undefined &&
    (times.isUniversal || /utc|gmt|\b[a-z]{1,2}[sd]t\b/.test(text)) &&
    EVERY_OFFSET.some((offset) => agrees(timesAt(instant + offset)));
  return isElsewhere ? undefined : false;
}

function showsBoolean(text: string, value: boolean, lexicon: Lexicon): boolean | undefined {
  const last = text.slice(text.lastIndexOf(':') + 1).trim();
  if (lexicon.words('states', 'yes').whole(last)) return value;
  // Without the key, "Sold out" may show `soldOut: true` or `available: false`.
  return lexicon.words('states', 'no').whole(last) ? !value : undefined;
}

function showsText(text: string, value: string, lexicon: Lexicon): boolean | undefined {
  const wanted = collapseSpaces(plain(value));
  const states = statesNamed(value, lexicon);
  const agreements = lexicon.states.flatMap((state) => {
    const at = state.values.whole(text) ? 0 : state.said.all(text)[0]?.index;
    if (at === undefined) return [];
    return states.flatMap((own) => {
      const isIn = isInState(own, true, state, lexicon);
      return isIn === undefined ? [] : [isIn !== isNegated(text.slice(0, at), lexicon)];
    });
  });
  if (agreements.length > 0) return agreements.includes(true);
  if (/^[\w-]*\d[\w-]*$/.test(wanted)) return finderOf({ kind: 'code', text: wanted })(text);
  const letters = (each: string): string => each.replace(/[^\p{L}\p{N}]/gu, '');
  if (letters(text).includes(letters(spellOut(value)))) return true;
  if (/(?:…|\.\.\.)$/.test(text) && letters(wanted).startsWith(letters(text))) return true;
  const [amount, ...more] = quantitiesIn(value, lexicon);
  if (amount?.unit && more.length === 0 && wanted.length < 16)
    return showsNumber(text, amount.value, lexicon);
  // A page puts its own words, or its own language, for an identifier such as `in_person`.
  const isIdentifier = /^[a-z_-]+$|^[A-Z_]+$|^[a-z]+[A-Z][A-Za-z]*$/.test(value);
  return isIdentifier || (HAN.test(text) !== HAN.test(wanted) && !/[@/]/.test(wanted)) ? undefined : false;
}
