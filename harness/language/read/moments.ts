import type { Lexicon } from '../words/lexicon.js';
import { numeralsOf } from './numerals.js';
import { spanOf, type Span } from './passages.js';

export interface Day {
  year: number | undefined;
  month: number;
  day: number;
}

/** A date, a time of day or a weekday, with each way that it can be read. */
export type Moment = Span &
  (
    | { kind: 'date'; days: Day[]; isBare: boolean }
    | { kind: 'clock'; minutes: number[] }
    | { kind: 'weekday'; weekday: number }
  );

type Groups = Record<string, string | undefined>;

export const DAY_MINUTES = 1440;

const DATES = [
  /(?<![\d.a-z-])(?<year>(?:19|20)\d\d)(?<mark>[-/.])(?<month>\d\d?)\k<mark>(?<day>\d\d?)(?!\d|-\d{3})/g,
  /(?<![\w.$/])(?<day>\d\d?)(?<mark>[/.-])(?<month>\d\d?)\k<mark>(?<year>(?:19|20)\d\d)(?!\d)(?<either>)/g,
  /(?<![\w.$/])(?<month>\d\d?)\/(?<day>\d\d?)(?:\/\d\d)?(?![\w/]|\.\d)(?<either>)(?<bare>)/g,
];
/** Not the offset of a timestamp, which follows its seconds or its minutes. */
const CLOCK =
  /(?<![\d:.]|t\d\d:\d\d[+-]|:\d\d:\d\d[+-]|\.\d{3}[+-]|(?:utc|gmt) ?[+-])(?<hour>\d\d?):(?<minute>[0-5]\d)(?::\d\d)?(?!\d)/g;

/** The dates, times and weekdays in normalised text, in order. */
export function momentsOf(text: string, lexicon: Lexicon): Moment[] {
  const { dates, clocks, weekdays } = lexicon.times;
  // Most sentences and values have no moment, and one search for a hint is faster than one for each shape.
  if (!lexicon.words('times', 'hints').test(text) && !lexicon.words('times', 'weekdays').test(text))
    return [];
  const found: Moment[] = [];
  const taken = new Uint8Array(text.length);
  const scan = (shapes: readonly RegExp[], make: (groups: Groups, span: Span) => Moment[]): void => {
    for (const shape of shapes) {
      shape.lastIndex = 0;
      for (let match = shape.exec(text); match; match = shape.exec(text)) {
        const span = spanOf(match);
        if (taken[span.start] || taken[span.end - 1]) continue;
        const moments = make(match.groups ?? {}, span);
        if (moments.length > 0) taken.fill(1, span.start, span.end);
        found.push(...moments);
      }
    }
  };
  if (/[\d\u3400-\u9fff]/.test(text))
    scan([...DATES.slice(0, 2), ...dates, ...DATES.slice(2)], (groups, span) =>
      datesOf(groups, span, lexicon),
    );
  scan([...clocks, CLOCK], (groups, span) => {
    const minutes = minutesOf(groups, lexicon);
    return minutes.length > 0 ? [{ ...span, kind: 'clock', minutes }] : [];
  });
  for (const match of lexicon.words('times', 'weekdays').all(text)) {
    const rest = text.slice(match.index, match.index + 20);
    const weekday = weekdays.findIndex((name) => name.starts(rest));
    found.push({ ...spanOf(match), kind: 'weekday', weekday });
  }
  return found.sort((a, b) => a.start - b.start);
}

function valueOf(numeral: string | undefined): number | undefined {
  if (numeral === undefined) return undefined;
  if (/^\d+$/.test(numeral)) return Number(numeral);
  // A year is read out a digit at a time.
  if (/^[^a-z十]{4}$/.test(numeral)) return Number(numeral.replace(/./g, (digit) => String(valueOf(digit))));
  return numeralsOf(numeral)[0]?.value;
}

function datesOf(groups: Groups, span: Span, { times }: Lexicon): Moment[] {
  const name = groups['month'] ?? '';
  const month = valueOf(name) ?? times.months.findIndex((each) => each.test(name)) + 1;
  const era = valueOf(groups['era']);
  const year = era === undefined ? valueOf(groups['year']) : era + times.eraStart;
  return [groups['day'], groups['lastDay']].flatMap((numeral): Moment[] => {
    const day = valueOf(numeral);
    if (day === undefined) return [];
    const variants = [{ year, month, day }];
    if (groups['either'] !== undefined) variants.push({ year, month: day, day: month });
    const days = variants.filter(
      (each) => each.month >= 1 && each.month <= 12 && each.day >= 1 && each.day <= 31,
    );
    return days.length > 0 ? [{ ...span, kind: 'date', days, isBare: groups['bare'] !== undefined }] : [];
  });
}

function minutesOf(groups: Groups, lexicon: Lexicon): number[] {
  const { part, hour: written } = groups;
  const is = (list: 'morning' | 'afternoon' | 'night' | 'noon' | 'midnight'): boolean =>
    part !== undefined && lexicon.words('times', list).test(part);
  if (written === undefined) return is('midnight') ? [0, DAY_MINUTES - 1] : [720];
  const said = groups['minute'] ?? groups['minute2'] ?? groups['minute3'] ?? groups['minute4'];
  const minute = lexicon.times.fractions[said ?? ''] ?? valueOf(said) ?? 0;
  const hour = valueOf(written) ?? Infinity;
  if (hour > 24 || minute > 59) return [];
  const past = groups['short'] === undefined ? minute : DAY_MINUTES - minute;
  const at = (...hours: number[]): number[] => hours.map((each) => (each * 60 + past) % DAY_MINUTES);
  if (hour > 12 || hour === 0) return at(hour);
  if (is('noon')) return at(hour < 4 ? hour + 12 : hour);
  if (is('morning')) return at(hour % 12);
  if (is('afternoon')) return at((hour % 12) + 12);
  if (is('night')) return at(hour < 5 ? hour : hour + 12);
  return written.startsWith('0') ? at(hour) : at(hour, hour + 12);
}

/** Days since 1970. */
export function dayNumber(year: number, month: number, day: number): number {
  return Date.UTC(year, month - 1, day) / 86_400_000;
}

export function dayOf(number: number): Day & { year: number } {
  const date = new Date(number * 86_400_000);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

export function weekdayOf({ month, day }: Day, year: number): number {
  return new Date(Date.UTC(year, month - 1, day)).getUTCDay();
}

export function isSameDay(a: Day, b: Day): boolean {
  return a.month === b.month && a.day === b.day && (a.year ?? b.year) === (b.year ?? a.year);
}
