import type { Moment } from '../../../language/read/moments.js';
import { clauseAt, type Sentence } from '../../../language/read/passages.js';
import { hasMoment, type Times } from '../../../language/read/timestamps.js';
import { align, type Alignment } from '../align.js';
import { framingOf, sentenceAt, type Answer } from '../answer/answer.js';
import { contextOf } from '../answer/context.js';
import { mentionsOfMoment } from '../answer/mentions.js';
import {
  contradicted,
  supported,
  unchecked,
  unverified,
  type Assessed,
  type Assessment,
} from '../assessments.js';
import type { Timed } from '../evidence/facts.js';
import { KEYS } from '../evidence/keys.js';
import { spansOf } from '../numbers/operands.js';
import { checkWeekday, hasKind, isDerived, zoneVariants } from './derived-moments.js';

/** A date, time or weekday in an answer, with the facts that it may be about. */
interface MomentClaim {
  moment: Moment;
  sentence: Sentence;
  lead: string;
  alignment: Alignment<Timed>;
  /** The facts that have its value, and the first of them that the answer's words don't rule out. */
  matches: Timed[];
  match: Timed | undefined;
}

export function checkMoments(answer: Answer): Assessed[] {
  const { evidence, parsed } = answer;
  if (answer.moments.length === 0) return [];
  const variantsOf = zoneVariants(answer);
  const claims = answer.moments.flatMap((moment): MomentClaim[] => {
    const sentence = sentenceAt(answer, moment.start);
    if (!sentence) return [];
    const lead = leadOf(moment, sentence, answer);
    // Chinese puts the verb after the time.
    const verb = /^[\u3400-\u9fff]{2}/.exec(parsed.text.slice(moment.end, moment.end + 2))?.[0] ?? '';
    const context = contextOf(answer, sentence, moment, `${lead} ${verb}`);
    // A day can identify the record of a time. No other moment identifies the record of a moment.
    const ignored =
      moment.kind === 'clock' ? /^(?:clock|year|month)$/ : /^(?:clock|year|month|date|weekday)$/;
    const names = context.names.filter(
      ({ categories }) => !categories.some((category) => ignored.test(category)),
    );
    const facts = evidence.times.filter(({ times }) => hasKind(times, moment));
    const alignment = align({ ...context, names }, facts, evidence, () => true);
    const matches = facts.filter((fact) =>
      variantsOf(fact, sentence).some((times) => hasMoment(times, moment)),
    );
    const match =
      matches.find((each) => alignment.targets.includes(each)) ??
      matches.find((each) => !alignment.rulesOut(each));
    return [{ moment, sentence, lead, alignment, matches, match }];
  });
  return claims.flatMap((claim): Assessed[] => {
    const assessment = assess(claim, claims, answer);
    return assessment ? [[claim.moment, assessment]] : [];
  });
}

function assess(claim: MomentClaim, all: MomentClaim[], answer: Answer): Assessment | undefined {
  const { moment, sentence, lead, alignment, matches, match } = claim;
  const { evidence, parsed, lexicon } = answer;
  const weekday = moment.kind === 'weekday' ? checkWeekday(moment, answer) : undefined;
  if (weekday) return weekday;
  if (match) return supported('copied', match);
  if (moment.kind === 'date' && moment.isBare && !lexicon.words('times', 'dateCues').ends(lead))
    return undefined;
  const framing = framingOf(answer, sentence, moment);
  const isVague =
    lexicon.words('times', 'loose').ends(lead) ||
    lexicon.words('times', 'looseAfter').starts(parsed.text.slice(moment.end, moment.end + 12).trimStart());
  if (framing === 'aside' || isVague) return unchecked('aside');
  if (mentionsOfMoment(moment).some(({ name }) => evidence.older.has(name))) return supported('older');
  // "01:30" may be a length of time.
  const isDuration = (minutes: number): boolean => minutes < 360 && spansOf(answer).includes(60 * minutes);
  if (moment.kind === 'clock' && moment.minutes.some(isDuration)) return supported('time between');
  const hasRecord = alignment.record !== 'unsure';
  const isNamed = alignment.field === 'named' && hasRecord;
  const isMisplacedCopy = hasRecord && matches.length > 0 && evidence.isSmall;
  if (!isMisplacedCopy && isDerived(moment, answer, alignment.targets, isNamed)) return supported('derived');
  if (evidence.repeated().some(({ times }) => times.some((each) => hasMoment(each.times, moment))))
    return unchecked('repeated');

  const copies = all.filter(
    (other) =>
      other.match &&
      other.moment.kind === moment.kind &&
      (!hasRecord || other.sentence.line === sentence.line),
  );
  const expected = alignment.targets.find(
    (target) =>
      copies.filter((other) => other.matches.includes(target)).length < countOf(target.times, moment),
  );
  if (expected && framing === 'stated' && (hasRecord || !evidence.isCut)) {
    const exclusion = matches[0] && alignment.rulesOut(matches[0]);
    const isSwap =
      exclusion &&
      (exclusion.by === 'field'
        ? evidence.isFresh(exclusion.expected) && moment.kind !== 'weekday'
        : matches.some(({ field }) => field === exclusion.expected.field));
    if (isSwap) return contradicted(`other ${exclusion.by}`, exclusion.expected);
    const isLikely =
      hasRecord &&
      !KEYS.writtenAt.test(expected.field.words) &&
      (evidence.isSmall || isNear(moment, expected));
    if (matches.length === 0 && (alignment.field === 'named' || isLikely))
      return contradicted(
        isNamed ? 'named field' : hasRecord ? 'likely field' : 'no record has it',
        expected,
      );
  }
  return moment.kind === 'weekday' && !expected
    ? unchecked('weekday')
    : unverified('not found', hasRecord ? expected : undefined);
}

/** Whether a moment is near enough to a fact to be a wrong copy of it. */
function isNear(moment: Moment, { times }: Timed): boolean {
  if (moment.kind === 'clock')
    return times.minutes.some((actual) => moment.minutes.some((said) => Math.abs(said - actual) <= 180));
  return (
    moment.kind === 'date' &&
    times.days.some((actual) =>
      moment.days.some(({ month, day }) => month === actual.month || day === actual.day),
    )
  );
}

function countOf({ days, minutes }: Times, { kind }: Moment): number {
  return Math.max(1, kind === 'clock' ? minutes.length : days.length);
}

/** The words before a moment, back to the last one of its kind. */
function leadOf(moment: Moment, sentence: Sentence, { moments, masked, lexicon }: Answer): string {
  const previous = moments.findLast((other) => other.kind === moment.kind && other.end <= moment.start);
  const lead = masked.slice(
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
