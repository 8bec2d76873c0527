import type { Scene } from '../facts/scene.js';
import { dayNumber, dayOf, DAY_MINUTES, isSameDay, weekdayOf } from '../read/moments.js';
import type { Moment } from '../read/moments.js';
import { HAN, plain } from '../read/normalise.js';
import { KEYS } from '../words/keys.js';
import type { TimeClaim } from './claims.js';
import { wallTime } from './stamps.js';
import type { Stamp, Times } from './stamps.js';
import { offsetOf, zonesIn } from './zones.js';

const EVERY_OFFSET = Array.from({ length: 53 }, (_, index) => (index - 24) * 30);

export function holds({ days, minutes, weekdays }: Times, claim: Moment): boolean {
  if (claim.kind === 'clock') return claim.minutes.some((minute) => minutes.includes(minute));
  if (claim.kind === 'date') return claim.days.some((day) => days.some((other) => isSameDay(day, other)));
  return (
    weekdays.includes(claim.weekday) ||
    days.some((day) => day.year !== undefined && weekdayOf(day, day.year) === claim.weekday)
  );
}

/** The times at a count of minutes since 1970. */
export function timesAt(minute: number): Times {
  const day = Math.floor(minute / DAY_MINUTES);
  return { days: [dayOf(day)], minutes: [minute - day * DAY_MINUTES], weekdays: [] };
}

export function shifted(stamp: Times, by: number): Times {
  const { days, minutes } = timesAt(wallTime(stamp) + by);
  return {
    days: stamp.days.length > 0 ? days.map((day) => ({ ...day, year: stamp.days[0]?.year && day.year })) : [],
    minutes: stamp.minutes.length > 0 ? minutes : [],
    weekdays: [],
  };
}

/** The zones that the words right beside a time give it. */
export function zonesOf(claim: TimeClaim, { reading: { lexicon } }: Scene): string[] {
  const [before, after] = [claim.before.slice(-24), claim.after.slice(0, 24)];
  const label =
    lexicon.words('times', 'zoneAfter').opening(after) ??
    lexicon.words('times', 'zoneBefore').closing(before);
  return claim.kind === 'clock' && label !== undefined ? zonesIn(label, lexicon) : [];
}

/** The stamps that the claim tells in another zone: one that it names, or failing that any in the evidence. */
export function convertedFrom(claim: TimeClaim, stamps: readonly Stamp[], scene: Scene): Stamp[] {
  const { reading, evidence, index } = scene;
  const { lexicon } = reading;
  const timed = stamps.filter(({ minutes }) => minutes.length > 0);
  const named = zonesOf(claim, scene);
  const isUnnamed = named.length === 0 && lexicon.words('times', 'someZone').test(claim.sentence.text);
  if (named.length === 0 && !isUnnamed && timed.every(({ instant }) => instant === undefined)) return [];
  const told = evidence.texts
    .filter(({ source }) => source === 'user' || source === 'system')
    .map(({ text }) => text);
  const given = index.fields.filter(({ key }) => KEYS.zone.test(key)).map(({ text }) => text);
  const known = zonesIn(plain([...told, ...new Set(given), reading.text].join('\n')), lexicon);
  return timed.filter((stamp) => {
    const { instant } = stamp;
    if (instant === undefined) {
      const at = stamp.days.length > 0 ? wallTime(stamp) : undefined;
      // With no date, a zone's offset may be that of either season.
      const seasons =
        at === undefined
          ? [dayNumber(2030, 1, 15), dayNumber(2030, 7, 15)].map((day) => day * DAY_MINUTES)
          : [at];
      const shifts = (isUnnamed ? known : named).flatMap((to) =>
        known.flatMap((from) => seasons.map((when) => offsetOf(to, when) - offsetOf(from, when))),
      );
      return shifts.some((shift) => holds(shifted(stamp, shift), claim));
    }
    const implied = stamp.isUniversal && HAN.test(claim.sentence.text) ? ['+8'] : [];
    const zones = named.length > 0 ? named : [...known, ...implied];
    const isAny = isUnnamed && stamp.isUniversal && zones.every((zone) => zone === '+0');
    const offsets = isAny ? EVERY_OFFSET : zones.map((zone) => offsetOf(zone, instant));
    return offsets.some((offset) => holds(timesAt(instant + offset), claim));
  });
}
