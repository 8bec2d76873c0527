import { distinct } from '../../../base/group.js';
import { memoizeByObject } from '../../../language/cache.js';
import {
  DAY_MINUTES,
  dayNumber,
  dayOf,
  weekdayOf,
  type Day,
  type Moment,
} from '../../../language/read/moments.js';
import { plain } from '../../../language/read/normalise.js';
import type { Sentence } from '../../../language/read/passages.js';
import { EVERY_OFFSET, hasMoment, timesAt, wallTime, type Times } from '../../../language/read/timestamps.js';
import { offsetOf, zonesIn } from '../../../language/read/zones.js';
import type { Answer } from '../answer/answer.js';
import { inconsistent, supported, unchecked, type Assessment } from '../assessments.js';
import type { Timed } from '../evidence/facts.js';
import { KEYS } from '../evidence/keys.js';

export function hasKind({ days, minutes, weekdays }: Times, { kind }: Moment): boolean {
  if (kind === 'weekday') return weekdays.length > 0 || days.some(({ year }) => year);
  return (kind === 'clock' ? minutes : days).length > 0;
}

/** Each way to give a timestamp: as written, and in any zone that the answer or the evidence names. */
export function zoneVariants({
  evidence,
  moments,
  parsed: { lexicon, text },
}: Answer): (fact: Timed, sentence: Sentence) => Times[] {
  if (!evidence.times.some(({ times }) => times.instant !== undefined)) return ({ times }) => [times];
  const given = [
    ...evidence.values
      .filter(({ field }) => KEYS.zone.test(field.words))
      .slice(0, 20)
      .map(({ node }) => String(node.value)),
    ...evidence.texts
      .filter(({ source }) => source === 'user' || source === 'system')
      .map((each) => each.text.slice(0, 2000)),
  ];
  const zones = [
    ...new Set([text, ...given.map(plain)].flatMap((each) => zonesIn(each, lexicon))),
    ...(/[\u3400-\u9fff]/.test(text) ? ['+8'] : []),
  ];
  const isAnywhere = lexicon.words('times', 'someZone').test(text) && zones.length === 0;
  const zonesOf = memoizeByObject((sentence: Sentence) =>
    lexicon.words('times', 'zoneNamed').test(sentence.text) ? zonesIn(sentence.text, lexicon) : [],
  );
  return ({ times }, sentence) => {
    const { instant } = times;
    if (instant === undefined) return [times];
    const named = zonesOf(sentence).map((zone) => timesAt(instant + offsetOf(zone, instant)));
    const isOnlyClock = (): boolean =>
      moments.filter(({ kind, start }) => kind === 'clock' && start >= sentence.start && start < sentence.end)
        .length === 1;
    // A time that is said to be in another zone must have been converted.
    if (named.length > 0 && isOnlyClock()) return [...named, { ...times, minutes: [] }];
    const offsets = isAnywhere ? EVERY_OFFSET : zones.map((zone) => offsetOf(zone, instant));
    return [times, ...offsets.map((offset) => timesAt(instant + offset))];
  };
}

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

/** Checks a weekday that stands beside a date against the calendar. */
export function checkWeekday(
  weekday: Moment & { kind: 'weekday' },
  { moments, evidence, parsed: { text, lexicon } }: Answer,
): Assessment | undefined {
  const isBeside = (from: number, to: number): boolean => {
    const between = text
      .slice(from, to)
      .replace(/[ ,.()]+/g, ' ')
      .trim();
    return (
      from <= to && to - from < 16 && (between === '' || lexicon.words('times', 'joiners').whole(between))
    );
  };
  const dates = moments.flatMap((each) =>
    each.kind === 'date' && (isBeside(weekday.end, each.start) || isBeside(each.end, weekday.start))
      ? each.days
      : [],
  );
  const days = evidence.times.flatMap(({ times }) => times.days);
  const yearsOf = ({ year, month, day }: Day): number[] =>
    year === undefined
      ? days.flatMap((other) => (other.month === month && Math.abs(other.day - day) < 8 && other.year) || [])
      : [year];
  const actual = dates.flatMap((date) => yearsOf(date).map((year) => weekdayOf(date, year)));
  if (actual[0] === undefined) return dates.length > 0 ? unchecked('weekday') : undefined;
  if (actual.includes(weekday.weekday)) return supported('calendar');
  const isCopied = evidence.times.some(
    ({ times }) =>
      times.weekdays.includes(weekday.weekday) &&
      dates.some(({ month, day }) => times.days.some((other) => other.month === month && other.day === day)),
  );
  return isCopied ? supported('copied') : inconsistent('calendar', `that date is a ${WEEKDAYS[actual[0]]}`);
}

/** Whether a moment is another one plus or minus a duration, or is counted from today. */
export function isDerived(
  moment: Moment,
  { evidence, quantities, moments, parsed, question }: Answer,
  targets: Timed[],
  isNamed: boolean,
): boolean {
  const { lexicon } = parsed;
  const lengths = [
    ...quantities,
    ...evidence.amounts.filter(({ origin }) => 'tool' in origin || origin.source === 'user').slice(0, 200),
  ].flatMap(({ unit, value }) => (unit?.dimension === 'duration' ? [(value * unit.size) / 60] : []));
  const facts = evidence.times.filter(({ origin }) => 'tool' in origin || origin.source !== 'ui');
  const starts = (
    facts.length <= 16
      ? facts
      : facts.filter(({ times }) => moments.some((other) => other !== moment && hasMoment(times, other)))
  )
    .filter((each) => !isNamed || !targets.includes(each))
    .slice(0, 100);
  const isToday = ({ field, origin }: Timed): boolean =>
    KEYS.now.test(field.words) || ('source' in origin && origin.source === 'system');
  const isRelative = lexicon.words('times', 'relative').test(`${question} ${parsed.text}`);
  // A night flight lands the day after its date.
  const isAfterClock = moments.some(
    (other) => other.kind === 'clock' && other.end <= moment.start && moment.start - other.end < 10,
  );
  if (isAfterClock || lexicon.words('times', 'overnight').test(parsed.text)) lengths.push(DAY_MINUTES);
  const shifts = distinct(lengths)
    .slice(0, 12)
    .flatMap((length) =>
      moment.kind === 'clock' || length < DAY_MINUTES || isNamed
        ? [length, -length]
        : [length, -length, length - DAY_MINUTES],
    );
  return starts.some((start) => {
    const { times } = start;
    const days =
      isRelative && isToday(start) && moment.kind !== 'clock'
        ? Array.from({ length: 22 }, (_, at) => (at - 7) * DAY_MINUTES)
        : [];
    const origins = times.minutes.length > 1 ? times.minutes : [wallTime(times)];
    return [...shifts, ...days].some((shift) => {
      const [day] = times.days;
      const months = shift / (30 * DAY_MINUTES);
      if (day && Number.isInteger(months)) {
        const shifted = dayOf(dayNumber(day.year ?? 2000, day.month + months, day.day));
        if (hasMoment({ days: [shifted], minutes: [], weekdays: [] }, moment)) return true;
      }
      return (
        hasKind(times, moment) &&
        origins.some((origin) => {
          const later = timesAt(Math.round(origin + shift));
          return hasMoment(
            day?.year ? later : { ...later, days: later.days.map((each) => ({ ...each, year: undefined })) },
            moment,
          );
        })
      );
    });
  });
}
