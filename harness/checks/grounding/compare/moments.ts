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
import { clauseAt, type Sentence, type Span } from '../../../language/read/passages.js';
import { EVERY_OFFSET, hasMoment, timesAt, wallTime, type Times } from '../../../language/read/timestamps.js';
import { offsetOf, zonesIn } from '../../../language/read/zones.js';
import { align } from '../align.js';
import { sentenceAt, stanceOf, type Answer } from '../answer/answer.js';
import { contextOf } from '../answer/context.js';
import { mentionsOfMoment } from '../answer/mentions.js';
import type { Timed } from '../evidence/facts.js';
import { KEYS } from '../evidence/keys.js';
import { spansOf } from '../numbers/operands.js';
import { contradicted, inconsistent, supported, unchecked, unverified } from '../rulings.js';
import type { Ruling } from '../types.js';

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

export function checkMoments(answer: Answer): [Span, Ruling][] {
  const { known, reading } = answer;
  const { lexicon } = reading;
  if (answer.moments.length === 0) return [];
  const readingsOf = zoneReadings(answer);
  const claims = answer.moments.flatMap((moment) => {
    const sentence = sentenceAt(answer, moment.start);
    if (!sentence) return [];
    const lead = leadOf(moment, sentence, answer);
    // Chinese puts the verb after the time.
    const verb = /^[\u3400-\u9fff]{2}/.exec(reading.text.slice(moment.end, moment.end + 2))?.[0] ?? '';
    const own = contextOf(answer, sentence, moment, `${lead} ${verb}`);
    // A time is said of its day, but a day is said of nothing that the same words give.
    const isKept = ({ sorts }: { sorts: readonly string[] }): boolean =>
      !sorts.some(
        (sort) =>
          /^(?:clock|year|month)$/.test(sort) || (moment.kind !== 'clock' && /^(?:date|weekday)$/.test(sort)),
      );
    const context = { ...own, names: own.names.filter(isKept) };
    const facts = known.times.filter(({ times }) => hasKind(times, moment));
    const alignment = align(context, facts, known, () => true);
    const holders = facts.filter((fact) =>
      readingsOf(fact, sentence).some((times) => hasMoment(times, moment)),
    );
    const holder =
      holders.find((each) => alignment.targets.includes(each)) ??
      holders.find((each) => !alignment.rulesOut(each));
    return [{ moment, sentence, lead, alignment, holders, holder }];
  });
  return claims.flatMap(({ moment, sentence, lead, alignment, holders, holder }): [Span, Ruling][] => {
    const rule = (): Ruling | undefined => {
      const weekday = moment.kind === 'weekday' ? checkWeekday(moment, answer) : undefined;
      if (weekday) return weekday;
      if (holder) return supported('copied', holder);
      const stance = stanceOf(answer, sentence, moment);
      const isLoose =
        lexicon.words('times', 'loose').closing(lead) !== undefined ||
        lexicon
          .words('times', 'looseAfter')
          .opening(reading.text.slice(moment.end, moment.end + 12).trimStart()) !== undefined;
      if (
        moment.kind === 'date' &&
        moment.isBare &&
        lexicon.words('times', 'dateCues').closing(lead) === undefined
      )
        return undefined;
      if (stance === 'aside' || isLoose) return unchecked('aside');
      if (mentionsOfMoment(moment).some(({ name }) => known.older.has(name))) return supported('older');
      // "01:30" may be a length of time.
      if (
        moment.kind === 'clock' &&
        moment.minutes.some((minutes) => minutes < 360 && spansOf(answer).includes(60 * minutes))
      )
        return supported('time between');
      const isPinned = alignment.record !== 'unsure';
      const isNamed = alignment.field === 'named' && isPinned;
      if (
        !(isPinned && holders.length > 0 && known.isSmall) &&
        isDerived(moment, answer, alignment.targets, isNamed)
      )
        return supported('derived');
      if (known.repeated().some(({ times }) => times.some((each) => hasMoment(each.times, moment))))
        return unchecked('repeated');
      const told = claims.filter(
        (other) => other.moment.kind === moment.kind && (!isPinned || other.sentence.line === sentence.line),
      );
      const rivals = alignment.targets.filter(
        (target) =>
          told.filter((other) => other.holders.includes(target) && other.holder).length <
          countOf(target.times, moment),
      );
      const [rival] = rivals;
      const canFail = rival && stance === 'stated' && (isPinned || !known.isCut);
      const exclusion = holders[0] && alignment.rulesOut(holders[0]);
      const isSwap =
        exclusion &&
        (exclusion.by === 'field'
          ? known.isFresh(exclusion.rival) && moment.kind !== 'weekday'
          : holders.some(({ field }) => field === exclusion.rival.field));
      if (canFail && isSwap) return contradicted(`other ${exclusion.by}`, exclusion.rival);
      if (
        canFail &&
        holders.length === 0 &&
        (alignment.field === 'named' ||
          (isPinned && !KEYS.written.test(rival.field.words) && (known.isSmall || isNear(moment, rival))))
      )
        return contradicted(isNamed ? 'named field' : isPinned ? 'likely field' : 'no record has it', rival);
      return moment.kind === 'weekday' && !rival
        ? unchecked('weekday')
        : unverified('not found', isPinned ? rival : undefined);
    };
    const ruling = rule();
    return ruling ? [[moment, ruling]] : [];
  });
}

/** Whether a moment may be a wrong copy of a record's own. */
function isNear(moment: Moment, { times }: Timed): boolean {
  if (moment.kind === 'clock')
    return times.minutes.some((own) => moment.minutes.some((said) => Math.abs(said - own) <= 180));
  return (
    moment.kind === 'date' &&
    times.days.some((own) => moment.days.some(({ month, day }) => month === own.month || day === own.day))
  );
}

function countOf({ days, minutes }: Times, { kind }: Moment): number {
  return Math.max(1, kind === 'clock' ? minutes.length : days.length);
}

function hasKind({ days, minutes, weekdays }: Times, { kind }: Moment): boolean {
  return (
    (kind === 'clock' ? minutes : kind === 'date' ? days : [...weekdays, ...days.filter(({ year }) => year)])
      .length > 0
  );
}

/** The words before a moment, back to the last one of its kind. */
function leadOf(
  moment: Moment,
  sentence: Sentence,
  { moments, unnamed, reading: { lexicon } }: Answer,
): string {
  const previous = moments.findLast((other) => other.kind === moment.kind && other.end <= moment.start);
  const lead = unnamed.slice(
    Math.max(clauseAt(sentence, moment.start).start, previous?.end ?? 0, moment.start - 50),
    moment.start,
  );
  // After another moment, the first two Chinese characters are its verb.
  return previous && lexicon.words('times', 'until').whole(lead.trim())
    ? ''
    : previous?.end === moment.start - lead.length
      ? lead.replace(/^[\u3400-\u9fff]{2}/, '')
      : lead;
}

/** Each way to tell a timestamp: as written, and in any zone that the answer or the evidence names. */
function zoneReadings({
  known,
  moments,
  reading: { lexicon, text },
}: Answer): (fact: Timed, sentence: Sentence) => Times[] {
  if (!known.times.some(({ times }) => times.instant !== undefined)) return ({ times }) => [times];
  const given = [
    ...known.values
      .filter(({ field }) => KEYS.zone.test(field.words))
      .slice(0, 20)
      .map(({ node }) => String(node.value)),
    ...known.evidence.texts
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
    // A time that is said to be in another zone must have been converted.
    if (
      named.length > 0 &&
      moments.filter(({ kind, start }) => kind === 'clock' && start >= sentence.start && start < sentence.end)
        .length === 1
    )
      return [...named, { ...times, minutes: [] }];
    const offsets = isAnywhere ? EVERY_OFFSET : zones.map((zone) => offsetOf(zone, instant));
    return [times, ...offsets.map((offset) => timesAt(instant + offset))];
  };
}

/** A weekday that stands beside a date is held against the calendar. */
function checkWeekday(
  weekday: Moment & { kind: 'weekday' },
  { moments, known, reading: { text, lexicon } }: Answer,
): Ruling | undefined {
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
  const days = known.times.flatMap(({ times }) => times.days);
  const yearsOf = ({ year, month, day }: Day): number[] =>
    year === undefined
      ? days.flatMap((other) => (other.month === month && Math.abs(other.day - day) < 8 && other.year) || [])
      : [year];
  const actual = dates.flatMap((date) => yearsOf(date).map((year) => weekdayOf(date, year)));
  if (actual[0] === undefined) return dates.length > 0 ? unchecked('weekday') : undefined;
  if (actual.includes(weekday.weekday)) return supported('calendar');
  const isCopied = known.times.some(
    ({ times }) =>
      times.weekdays.includes(weekday.weekday) &&
      dates.some(({ month, day }) => times.days.some((other) => other.month === month && other.day === day)),
  );
  return isCopied ? supported('copied') : inconsistent('calendar', `that date is a ${WEEKDAYS[actual[0]]}`);
}

/** Whether a moment is another one plus a length of time, lies within a range of days, or is counted from today. */
function isDerived(
  moment: Moment,
  { known, quantities, moments, reading, question }: Answer,
  targets: Timed[],
  isNamed: boolean,
): boolean {
  const { lexicon } = reading;
  const lengths = [
    ...quantities,
    ...known.amounts.filter(({ origin }) => 'tool' in origin || origin.source === 'user').slice(0, 200),
  ].flatMap(({ unit, value }) => (unit?.dimension === 'duration' ? [(value * unit.size) / 60] : []));
  const firm = known.times.filter(({ origin }) => 'tool' in origin || origin.source !== 'ui');
  const starts = (
    firm.length <= 16
      ? firm
      : firm.filter(({ times }) => moments.some((other) => other !== moment && hasMoment(times, other)))
  )
    .filter((each) => !isNamed || !targets.includes(each))
    .slice(0, 100);
  const isToday = ({ field, origin }: Timed): boolean =>
    KEYS.now.test(field.words) || ('source' in origin && origin.source === 'system');
  const isRelative = lexicon.words('times', 'relative').test(`${question} ${reading.text}`);
  // A night flight lands the day after its date.
  const isAfterClock = moments.some(
    (other) => other.kind === 'clock' && other.end <= moment.start && moment.start - other.end < 10,
  );
  if (isAfterClock || lexicon.words('times', 'overnight').test(reading.text)) lengths.push(DAY_MINUTES);
  const shifts = [...new Set(lengths)]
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
      if (
        day &&
        Number.isInteger(months) &&
        hasMoment(
          {
            days: [dayOf(dayNumber(day.year ?? 2000, day.month + months, day.day))],
            minutes: [],
            weekdays: [],
          },
          moment,
        )
      )
        return true;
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
