import { joined } from '../facts/facts.js';
import type { FactIndex, Field } from '../facts/facts.js';
import { kept, keptForNow, remembered } from '../memory.js';
import type { Scene } from '../facts/scene.js';
import { dayNumber, DAY_MINUTES, momentsOf } from '../read/moments.js';
import type { Day } from '../read/moments.js';
import { plain } from '../read/normalise.js';
import type { TextEvidence } from '../types.js';
import { KEYS } from '../words/keys.js';
import type { Lexicon } from '../words/lexicon.js';

/** The dates and times that one value gives. */
export interface Times {
  days: Day[];
  minutes: number[];
  weekdays: number[];
  /** Minutes since 1970, where the value fixes its zone. */
  instant?: number;
  /** Whether it is in UTC, which an answer is likely to convert. */
  isUniversal?: boolean;
}

export interface Stamp extends Times {
  origin: 'result' | 'input' | TextEvidence['source'];
  /** Set for a result and for an argument. */
  field?: Field;
}

const ISO = /^(\d{4})-(\d\d)-(\d\d)(?:[t ](\d\d):(\d\d)(?::\d\d(?:\.\d+)?)? ?(z|utc|[+-]\d\d:?\d\d)?)?$/i;
const NONE: Times = { days: [], minutes: [], weekdays: [] };

const timesInText = remembered((text: string, lexicon: Lexicon): Times => {
  const iso = ISO.exec(text);
  if (iso) {
    const [year = 0, month = 0, day = 0, hour = 0, minute = 0] = iso.slice(1, 6).map(Number);
    const times = {
      ...NONE,
      days: [{ year, month, day }],
      minutes: iso[4] ? [(hour * 60 + minute) % DAY_MINUTES] : [],
    };
    const zone = iso[6];
    if (zone === undefined) return times;
    const offset = /\d/.test(zone)
      ? Number(`${zone[0]}1`) * (Number(zone.slice(1, 3)) * 60 + Number(zone.slice(-2)))
      : 0;
    const instant = dayNumber(year, month, day) * DAY_MINUTES + hour * 60 + minute - offset;
    return { ...times, instant, isUniversal: offset === 0 };
  }
  const moments = momentsOf(plain(text), lexicon);
  if (moments.length === 0) return NONE;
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
export function timesOf(value: unknown, lexicon: Lexicon): Times {
  if (typeof value === 'string') return timesInText(value, lexicon);
  if (typeof value !== 'number') return NONE;
  const seconds = [value, value / 1000].find((each) => each > 1e9 && each < 2.5e9);
  return seconds === undefined ? NONE : timesInText(new Date(seconds * 1000).toISOString(), lexicon);
}

function stampOf(value: unknown, origin: Stamp['origin'], lexicon: Lexicon, field?: Field): Stamp[] {
  const times = timesOf(value, lexicon);
  const { days, minutes, weekdays, instant, isUniversal } = times;
  return times === NONE ? [] : [{ days, minutes, weekdays, instant, isUniversal, origin, field }];
}

function stampsOfField(field: Field, lexicon: Lexicon): Stamp[] {
  const { path, value } = field.source;
  if (path.startsWith('input')) return stampOf(value, 'input', lexicon, field);
  // A calendar may keep its dates in its keys, which then belong to no one field.
  if (!KEYS.dated.test(path)) return stampOf(value, 'result', lexicon, field);
  const keys = path.split(/[.[]/).filter((key) => KEYS.dated.test(key));
  return [...stampOf(value, 'result', lexicon, field), ...keys.flatMap((key) => stampOf(key, 'ui', lexicon))];
}

const stampsOfResult = kept(({ fields }: FactIndex, lexicon: Lexicon) =>
  joined(fields.map((field) => stampsOfField(field, lexicon))),
);
const stampsOfInput = kept(({ inputs }: FactIndex, lexicon: Lexicon) =>
  joined(inputs.map((field) => stampsOfField(field, lexicon))),
);

const timesInLines = remembered((text: string, lexicon: Lexicon): Times[] =>
  text.split('\n').flatMap((line) => stampOf(line, 'ui', lexicon)),
);

/** Every date and time in the evidence. Earlier answers are left out, as they prove nothing. */
export const stampsOf = keptForNow(({ parts, evidence, reading: { lexicon } }: Scene): Stamp[] =>
  joined([
    ...parts.map((part) => stampsOfResult(part, lexicon)),
    ...parts.map((part) => stampsOfInput(part, lexicon)),
    ...evidence.texts.map(({ source: origin, text }) =>
      origin === 'assistant'
        ? []
        : timesInLines(text, lexicon).map(({ days, minutes, weekdays, instant, isUniversal }) => ({
            days,
            minutes,
            weekdays,
            instant,
            isUniversal,
            origin,
            field: undefined,
          })),
    ),
  ]),
);

/** The dates and times in the agent's earlier answers. */
export function earlierTimes({ evidence, reading }: Scene): Times[] {
  return evidence.texts.flatMap(({ source, text }) =>
    source === 'assistant' ? timesInLines(text, reading.lexicon) : [],
  );
}

/** Minutes since 1970 on the value's own clock; since midnight if it has no date. */
export function wallTime({ days: [day], minutes: [minute = 0] }: Times): number {
  return minute + (day ? dayNumber(day.year ?? 2000, day.month, day.day) * DAY_MINUTES : 0);
}
