import type { Field } from '../facts/facts.js';
import type { Scene } from '../facts/scene.js';
import { DAY_MINUTES } from '../read/moments.js';
import { spellOut } from '../read/normalise.js';
import { clauseAt } from '../read/passages.js';
import type { Quantity } from '../read/quantities.js';
import { isClose } from '../numbers/agreement.js';
import { KEYS } from '../words/keys.js';
import type { Lexicon } from '../words/lexicon.js';
import { timeClaims } from './claims.js';
import { holds } from './readings.js';
import { stampsOf, wallTime } from './stamps.js';
import type { Stamp } from './stamps.js';

/** With more moments than these, some two of them are any duration apart. */
const MOST_MOMENTS = 10;

/** Two fields, and the time from one to the other. */
export interface Interval {
  from: Field;
  to: Field;
}

/** Whether a duration is the time between two moments of the evidence; if plainly not, the two that it should span. */
export function spanOf(claim: Quantity, scene: Scene): 'right' | Interval | undefined {
  const { lexicon } = scene.reading;
  const inDays = claim.size >= 86_400;
  const all = stampsOf(scene).filter(({ days, minutes }) => (inDays ? days : minutes).length > 0);
  const results = all.filter(({ origin }) => origin === 'result');
  const told = timeClaims(scene).filter(({ kind }) => kind === (inDays ? 'date' : 'clock'));
  const near = told
    .toSorted((a, b) => Math.abs(a.start - claim.start) - Math.abs(b.start - claim.start))
    .slice(0, 6);
  const isFew = results.length <= MOST_MOMENTS;
  const fields = isFew ? results : results.filter((stamp) => near.some((moment) => holds(stamp, moment)));
  const moments = [
    ...fields.slice(-2 * MOST_MOMENTS),
    ...all.filter(({ origin }) => origin !== 'result').slice(-4),
  ].flatMap((stamp) => (stamp.instant === undefined ? apart(stamp, inDays) : [stamp]));
  const mayCrossZones = fields.some(({ field }) =>
    lexicon.words('times', 'journey').test(spellOut(`${field?.call.tool} ${field?.source.path}`)),
  );

  const fits = (minutes: number): boolean => isClose(claim, (minutes * 60) / claim.size);
  let total = 0;
  for (const [at, a] of moments.entries()) {
    for (const b of moments.slice(at + 1)) {
      const gaps = gapsBetween(a, b, inDays, claim, lexicon);
      if (gaps.some(fits)) return 'right';
      const isOneLeg =
        mayCrossZones && !inDays && a.instant === undefined && a.field?.entity === b.field?.entity;
      if (isOneLeg && gaps.some((gap) => ((claim.value * claim.size) / 60 - gap) % 60 === 0))
        return undefined;
      if (a.field && a.field.entity === b.field?.entity) total += gaps[0] ?? 0;
    }
  }
  if (total > 0 && fits(total)) return 'right';

  const [from, to] = [fields[0]?.field, fields.length > 2 ? fields[2]?.field : fields[1]?.field];
  const words = `${clauseAt(claim.sentence, claim.start).text}`;
  const isSpan = lexicon.words('times', 'span').test(words) && !lexicon.words('times', 'margin').test(words);
  // "Three days left" counts from a today that the evidence may not give.
  const needsNow =
    lexicon.words('times', 'fromNow').test(words) &&
    !all.some(({ field, origin }) => origin === 'system' || KEYS.now.test(field?.key ?? ''));
  const isOneColumn = fields.every(({ field }) => field?.key === from?.key);
  if (!isSpan || needsNow || isOneColumn || fields.length > 4 || !from || !to) return undefined;
  return { from: fields.length > 2 ? (fields[1]?.field ?? from) : from, to };
}

/** The minutes between the moments of the evidence, where it has only a few. */
export function gapsOf(scene: Scene): number[] {
  const stamps = stampsOf(scene).filter(({ days, minutes }) => days.length + minutes.length > 0);
  const moments = [
    ...new Set(stamps.flatMap((stamp) => apart(stamp, stamp.minutes.length === 0)).map(wallTime)),
  ];
  return moments.length > 4
    ? []
    : moments
        .flatMap((a) => moments.flatMap((b) => (a > b ? [a - b] : [])))
        .filter((gap) => gap < 400 * DAY_MINUTES);
}

/** A text such as "9:00-17:00" holds several moments. */
function apart(stamp: Stamp, inDays: boolean): Stamp[] {
  if (inDays) return stamp.days.slice(0, 4).map((day) => ({ ...stamp, days: [day] }));
  return stamp.minutes.slice(0, 4).map((minute) => ({ ...stamp, minutes: [minute] }));
}

function gapsBetween(a: Stamp, b: Stamp, inDays: boolean, claim: Quantity, lexicon: Lexicon): number[] {
  if (inDays) {
    const year = a.days[0]?.year ?? b.days[0]?.year;
    const midnight = ({ days }: Stamp): number =>
      wallTime({ days: days.map((day) => ({ ...day, year: day.year ?? year })), minutes: [], weekdays: [] });
    const gap = Math.abs(midnight(a) - midnight(b));
    const isNights = lexicon
      .words('times', 'nights')
      .test(claim.sentence.text.slice(claim.start - claim.sentence.start, claim.end - claim.sentence.start));
    // Days may be counted with both ends; nights never are.
    return isNights ? [gap] : [gap, gap + DAY_MINUTES, Math.abs(wallTime(a) - wallTime(b))];
  }
  if (a.instant !== undefined && b.instant !== undefined) return [Math.abs(a.instant - b.instant)];
  if (a.days.length > 0 && b.days.length > 0) return [Math.abs(wallTime(a) - wallTime(b))];
  const gap = Math.abs((a.minutes[0] ?? 0) - (b.minutes[0] ?? 0));
  return [gap, DAY_MINUTES - gap];
}
