import type { Entity } from '../facts/facts.js';
import type { Scene } from '../facts/scene.js';
import { dayNumber, dayOf, DAY_MINUTES } from '../read/moments.js';
import { quantitiesOf } from '../read/quantities.js';
import { KEYS, LENGTHS } from '../words/keys.js';
import type { TimeClaim } from './claims.js';
import { holds, shifted } from './readings.js';
import { rolesOf } from './roles.js';
import { wallTime } from './stamps.js';
import type { Stamp } from './stamps.js';

/** With enough moments and durations any time can be reached. */
const MOST_DURATIONS = 8;
const MOST_STAMPS = 12;

interface Shift {
  minutes: number;
  /** The record whose moments it may move; any, if it is unset. */
  entity?: Entity;
  /** Whether it may count its first day: three days from the 1st end on the 3rd. */
  isInclusive?: boolean;
}

function shiftsFor(claim: TimeClaim, { reading, index }: Scene): Shift[] {
  const said = reading.sentences
    .filter(({ start }) => Math.abs(start - claim.start) < 400)
    .flatMap((sentence) => quantitiesOf(reading, sentence))
    .filter(({ dimension }) => dimension === 'duration')
    .slice(0, MOST_DURATIONS)
    .flatMap(({ value, size }) =>
      [1, -1].map((sign) => ({ minutes: (sign * value * size) / 60, isInclusive: size === 86_400 })),
    );
  const given = index.facts.flatMap(({ value, dimension, size, terms, key, origin, entity }): Shift[] => {
    const isLength = !dimension && terms.some((term) => LENGTHS.includes(term));
    const units = dimension === 'duration' && size ? [size / 60] : isLength ? [1, 60, DAY_MINUTES] : [];
    const signs = origin !== 'field' || KEYS.countsBack.test(key) ? [1, -1] : [1];
    return units.flatMap((unit) =>
      signs.map((sign) => ({ minutes: sign * value * unit, entity: entity.parent && entity })),
    );
  });
  const isOvernight = reading.lexicon.words('times', 'overnight').test(claim.sentence.line.text);
  const overnight = isOvernight ? [{ minutes: DAY_MINUTES }, { minutes: -DAY_MINUTES }] : [];
  return [
    ...said,
    ...given.slice(0, MOST_DURATIONS),
    ...given.slice(MOST_DURATIONS).slice(-2 * MOST_DURATIONS),
    ...overnight,
  ];
}

/** Whether the claim is a known moment moved by a known duration: a start and a length give an end. */
export function isReckoned(claim: TimeClaim, stamps: readonly Stamp[], scene: Scene): boolean {
  const shifts = shiftsFor(claim, scene);
  const recent = stamps.filter(({ origin }) => origin === 'result').slice(-2 * MOST_STAMPS);
  const told = stamps.filter(({ origin }) => origin !== 'result' && origin !== 'ui').slice(-MOST_STAMPS);
  return [...recent, ...told].some((stamp) =>
    shifts.some(({ minutes, entity, isInclusive }) => {
      if (entity && stamp.field?.entity.parent && stamp.field.entity !== entity) return false;
      if (holds(shifted(stamp, minutes), claim)) return true;
      const [day] = stamp.days;
      if (!day || claim.kind === 'clock' || minutes % DAY_MINUTES !== 0) return false;
      if (isInclusive && minutes > DAY_MINUTES && holds(shifted(stamp, minutes - DAY_MINUTES), claim))
        return true;
      // A month is as long as the calendar makes it.
      const months = minutes / (30 * DAY_MINUTES);
      if (!Number.isInteger(months)) return false;
      const later = dayOf(dayNumber(day.year ?? 2000, day.month + months, day.day));
      return holds({ days: [{ ...later, year: day.year && later.year }], minutes: [], weekdays: [] }, claim);
    }),
  );
}

/** Whether a sentence gives a true date, and then speaks of the day beside it or of a day within its stay. */
export function isDayNearby(
  claim: TimeClaim,
  kin: readonly TimeClaim[],
  stamps: readonly Stamp[],
  { reading: { lexicon } }: Scene,
): boolean {
  const isRangeEnd =
    lexicon.words('times', 'until').closing(claim.before) !== undefined ||
    lexicon.words('times', 'until').opening(claim.after.trimStart()) !== undefined;
  if (
    claim.kind !== 'date' ||
    isRangeEnd ||
    kin.some((other) => other !== claim && other.start === claim.start) ||
    rolesOf(claim, lexicon).length > 0
  )
    return false;
  const anchors = stamps.filter(
    (stamp) => stamp.origin === 'result' && kin.some((other) => holds(stamp, other)),
  );
  return anchors.slice(0, MOST_STAMPS).some((anchor) => {
    const end = stamps.find(
      (other) => other.field?.entity === anchor.field?.entity && wallTime(other) > wallTime(anchor),
    );
    const length = end ? Math.min(31, (wallTime(end) - wallTime(anchor)) / DAY_MINUTES) : 0;
    const offsets = [-1, 1, ...Array.from({ length }, (_, at) => at + 1)];
    return offsets.some((days) => holds(shifted(anchor, days * DAY_MINUTES), claim));
  });
}
