import { memoizeByText } from '../cache.js';
import type { Lexicon } from '../words/lexicon.js';
import {
  DAY_MINUTES,
  dayNumber,
  dayOf,
  isSameDay,
  momentsOf,
  weekdayOf,
  type Day,
  type Moment,
} from './moments.js';
import { plain } from './normalise.js';

/** The dates and times that one value of a result gives. */
export interface Times {
  days: Day[];
  minutes: number[];
  weekdays: number[];
  /** Minutes since 1970, where the value fixes its zone. */
  instant?: number;
  /** Whether it is in UTC, which an answer is likely to convert. */
  isUniversal?: boolean;
}

/** Each whole and half hour from UTC, in minutes. */
export const EVERY_OFFSET = Array.from({ length: 53 }, (_, index) => (index - 24) * 30);

const ISO = /^(\d{4})-(\d\d)-(\d\d)(?:[t ](\d\d):(\d\d)(?::\d\d(?:\.\d+)?)? ?(z|utc|[+-]\d\d:?\d\d)?)?$/i;

const timesInText = memoizeByText((text: string, lexicon: Lexicon): Times | null => {
  const iso = ISO.exec(text);
  if (iso) {
    const [year = 0, month = 0, day = 0, hour = 0, minute = 0] = iso.slice(1, 6).map(Number);
    const minutes = iso[4] ? [(hour * 60 + minute) % DAY_MINUTES] : [];
    const times = { days: [{ year, month, day }], minutes, weekdays: [] };
    const zone = iso[6];
    if (zone === undefined) return times;
    const offset = /\d/.test(zone)
      ? Number(`${zone[0]}1`) * (Number(zone.slice(1, 3)) * 60 + Number(zone.slice(-2)))
      : 0;
    const instant = dayNumber(year, month, day) * DAY_MINUTES + hour * 60 + minute - offset;
    return { ...times, instant, isUniversal: offset === 0 };
  }
  const moments = momentsOf(plain(text), lexicon);
  if (moments.length === 0) return null;
  // Data that has only digits uses the 24-hour clock.
  const isData = /^[\d:~ +,-]+$/.test(text);
  return {
    days: moments.flatMap((moment) => (moment.kind === 'date' ? moment.days : [])),
    minutes: moments.flatMap((moment) =>
      moment.kind === 'clock' ? moment.minutes.slice(0, isData ? 1 : 2) : [],
    ),
    weekdays: moments.flatMap((moment) => (moment.kind === 'weekday' ? [moment.weekday] : [])),
  };
});

/** The times in a value. A number is one only if it is a plausible count of seconds or milliseconds since 1970. */
export function timesOf(value: unknown, lexicon: Lexicon): Times | undefined {
  if (typeof value === 'string') return timesInText(value, lexicon) ?? undefined;
  if (typeof value !== 'number') return undefined;
  const seconds = [value, value / 1000].find((each) => each > 1e9 && each < 2.5e9);
  return seconds === undefined ? undefined : timesOf(new Date(seconds * 1000).toISOString(), lexicon);
}

/** What the calendar and the clock show, so many minutes after 1970. */
export function timesAt(minutes: number): Times {
  const day = Math.floor(minutes / DAY_MINUTES);
  return { days: [dayOf(day)], minutes: [minutes - day * DAY_MINUTES], weekdays: [] };
}

/** Minutes since 1970 on the value's own clock; since midnight if it has no date. */
export function wallTime({ days: [day], minutes: [minute = 0] }: Times): number {
  return minute + (day ? dayNumber(day.year ?? 2000, day.month, day.day) * DAY_MINUTES : 0);
}

export function hasMoment({ days, minutes, weekdays }: Times, moment: Moment): boolean {
  if (moment.kind === 'clock') return moment.minutes.some((minute) => minutes.includes(minute));
  if (moment.kind === 'date') return moment.days.some((day) => days.some((other) => isSameDay(day, other)));
  return (
    weekdays.includes(moment.weekday) ||
    days.some((day) => day.year !== undefined && weekdayOf(day, day.year) === moment.weekday)
  );
}
