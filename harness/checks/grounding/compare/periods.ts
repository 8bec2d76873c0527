import { dayNumber } from '../../../language/read/moments.js';
import { clauseAt, overlaps, spanOf, type Span } from '../../../language/read/passages.js';
import { hasMoment } from '../../../language/read/timestamps.js';
import { framingOf, type Answer } from '../answer/answer.js';
import { contradicted, supported, type Assessed } from '../assessments.js';
import type { Timed } from '../evidence/facts.js';
import { KEYS } from '../evidence/keys.js';

/** Checks a month of a year, "today" and "tomorrow". Only small evidence can refute them. */
export function checkPeriods(answer: Answer): Assessed[] {
  const { evidence, parsed, moments, lexicon } = answer;
  const isNow = ({ field, origin, text }: Timed): boolean =>
    KEYS.now.test(field.words) ||
    ('source' in origin && origin.source === 'system' && lexicon.words('times', 'todayIs').test(text));
  const dated = evidence.isSmall
    ? evidence.times.filter((fact) => fact.times.days[0]?.year !== undefined)
    : [];
  const results = dated.filter((fact) => !fact.supportsOnly && !isNow(fact));
  const dayOf = (fact: Timed | undefined): number =>
    fact?.times.days.slice(0, 1).map(({ year = 0, month, day }) => dayNumber(year, month, day))[0] ??
    Number.NaN;
  const today = dayOf(dated.find(isNow));
  return (results.length > 0 ? parsed.sentences : []).flatMap((sentence) => {
    const found = (list: 'monthOfYear' | 'today' | 'tomorrow'): (Span & { words: string })[] =>
      lexicon
        .words('times', list)
        .all(sentence.text)
        .map((word) => ({ ...spanOf(word, sentence.start), words: word[0] }))
        .filter(
          (span) =>
            framingOf(answer, sentence, span) === 'stated' &&
            !moments.some((moment) => moment.kind === 'date' && overlaps(moment, span)),
        );
    const months = found('monthOfYear').flatMap((span): Assessed[] => {
      const [year, number] = span.words.match(/\d+/g)?.map(Number) ?? [];
      const month = number ?? lexicon.times.months.findIndex((name) => name.test(span.words)) + 1;
      const match = dated.find(({ times }) =>
        times.days.some((day) => day.year === year && day.month === month),
      );
      const [expected] = results;
      const isWorkedOut =
        evidence.amounts.some(({ unit }) => unit?.dimension === 'duration') ||
        moments.some(({ kind }) => kind === 'date');
      if (match) return [[span, supported('copied', match)]];
      return expected && !isWorkedOut ? [[span, contradicted('month', expected)]] : [];
    });
    const days = (['today', 'tomorrow'] as const).flatMap((list, ahead) =>
      (Number.isNaN(today) ? [] : found(list)).flatMap((span): Assessed[] => {
        const clause = clauseAt(sentence, span.start);
        const clocks = moments.filter(
          ({ kind, start }) => kind === 'clock' && clause.start <= start && start < clause.end,
        );
        const timed = results.filter(
          ({ times }) => !times.isUniversal && clocks.some((clock) => hasMoment(times, clock)),
        );
        const match = timed.find((fact) => dayOf(fact) === today + ahead);
        return timed[0]
          ? [[span, match ? supported('derived', match) : contradicted('relative day', timed[0])]]
          : [];
      }),
    );
    return [...months, ...days];
  });
}
