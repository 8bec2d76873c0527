import { keptForNow, momentsIn } from '../memory.js';
import type { Placed } from '../facts/owners.js';
import type { Scene } from '../facts/scene.js';
import { isStated } from '../findings.js';
import { literalsOf, mask, without } from '../read/literals.js';
import type { Moment } from '../read/moments.js';
import { HAN } from '../read/normalise.js';
import { clauseAt } from '../read/passages.js';
import type { Span } from '../read/passages.js';
import type { Lexicon } from '../words/lexicon.js';

/** A date, time or weekday in an answer. */
export type TimeClaim = Moment &
  Placed & {
    isAsserted: boolean;
    /** The words of its clause and its column before it, and of its clause after it, up to the next of its kind. */
    before: string;
    after: string;
    /** For a weekday, the date that it stands beside. */
    date?: Moment & { kind: 'date' };
  };

export const timeClaims = keptForNow(claimsIn);

function claimsIn({ reading, mentionsIn }: Scene): TimeClaim[] {
  const { lexicon, text } = reading;
  return reading.sentences.flatMap((sentence) => {
    if (momentsIn(sentence.text, lexicon).length === 0) return [];
    const shift = <T extends Span>(span: T, by: number): T =>
      Object.assign({}, span, { start: span.start + by, end: span.end + by });
    // "Friday Night Jazz" is a name; a slot that is named by its time is still a time.
    const names = mentionsIn(sentence.line)
      .filter((mention) => /[a-z\u3400-\u9fff]{2}/.test(mask(mention.text, momentsIn(mention.text, lexicon))))
      .map((mention) => shift(mention, -sentence.start));
    const addresses = (/[@/]/.test(sentence.text) ? literalsOf(sentence.text, lexicon) : []).filter(
      ({ kind }) => kind === 'url' || kind === 'email',
    );
    const moments = momentsIn(mask(sentence.text, [...names, ...addresses]), lexicon).map((moment) =>
      shift(moment, sentence.start),
    );
    return moments.map((moment, at): TimeClaim => {
      const clause = clauseAt(sentence, moment.start);
      const kin = moments.filter(({ kind }) => kind === moment.kind);
      const from = Math.max(clause.start, kin.findLast(({ end }) => end <= moment.start)?.end ?? 0);
      const to = Math.min(
        clauseAt(sentence, moment.end - 1).end,
        kin.find(({ start }) => start >= moment.end)?.start ?? Infinity,
      );
      const cell = sentence.line.text.slice(0, moment.start - sentence.line.start).split('|').length - 1;
      const before = `${sentence.line.header?.text.split('|')[cell] ?? ''} ${text.slice(from, moment.start)}`;
      const after = text.slice(moment.end, to);
      const isLoose =
        lexicon.words('times', 'loose').closing(before.slice(-40)) !== undefined ||
        lexicon.words('times', 'looseAfter').opening(after.trimStart()) !== undefined;
      // "4/5" is a score as often as a date.
      const isScore =
        moment.kind === 'date' && moment.isBare && !looksLikeDate(before, moments[at + 1], moment, lexicon);
      // Spreading moments of three shapes costs several times as much.
      return Object.assign({}, moment, {
        sentence,
        before,
        after,
        isAsserted: !isLoose && !isScore && isStated(reading, sentence, moment),
        date: moment.kind === 'weekday' ? dateBeside(moments, at, text, lexicon) : undefined,
      });
    });
  });
}

function looksLikeDate(before: string, next: Moment | undefined, moment: Span, lexicon: Lexicon): boolean {
  return (
    (next !== undefined && next.kind !== 'date' && next.start - moment.end < 3) ||
    lexicon.words('times', 'dateCues').test(before.slice(HAN.test(before) ? -8 : -16))
  );
}

/** In "3 May, Friday 4 May" the weekday has a date on each side, and belongs to the nearer. */
function dateBeside(moments: Moment[], at: number, text: string, lexicon: Lexicon): TimeClaim['date'] {
  const weekday = moments[at];
  const beside = [at + 1, at - 1].flatMap((index) => {
    const date = moments[index];
    if (date?.kind !== 'date' || !weekday) return [];
    const gap = index > at ? text.slice(weekday.end, date.start) : text.slice(date.end, weekday.start);
    const rest = without(gap, lexicon.words('times', 'joiners'));
    const isJoined = (index > at ? /^[ ,.(§]*$/ : /^[ ,(|§]*$/).test(rest);
    // Each end of "Friday to Sunday, 3-5 May" has its own date.
    const isRange = moments.some((other) => other !== date && other.start === date.start);
    const isRun = index > at && moments[at - 1]?.kind === 'weekday';
    return isJoined && !isRange && !isRun
      ? [{ date, gap: gap.startsWith('(') || gap.startsWith(' (') ? 0 : gap.length }]
      : [];
  });
  return beside.sort((a, b) => a.gap - b.gap)[0]?.date;
}
