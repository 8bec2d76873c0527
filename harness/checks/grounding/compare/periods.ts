import { dayNumber } from '../../../language/read/moments.js';
import { clauseAt, type Span } from '../../../language/read/passages.js';
import { hasMoment } from '../../../language/read/timestamps.js';
import { stanceOf, type Answer } from '../answer/answer.js';
import type { Timed } from '../evidence/facts.js';
import { KEYS } from '../evidence/keys.js';
import { contradicted, supported } from '../rulings.js';
import type { Ruling } from '../types.js';

/** Days that an answer gives without a date: a month of a year, "today" and "tomorrow". Only a small result refutes them. */
export function checkPeriods(answer: Answer): [Span, Ruling][] {
  const { known, reading, moments } = answer;
  const { lexicon } = reading;
  const isNow = ({ field, origin, text }: Timed): boolean =>
    KEYS.now.test(field.words) ||
    ('source' in origin && origin.source === 'system' && lexicon.words('times', 'todayIs').test(text));
  const dated = known.isSmall ? known.times.filter((fact) => fact.times.days[0]?.year !== undefined) : [];
  const results = dated.filter((fact) => !fact.isLoose && !isNow(fact));
  const dayOf = (fact: Timed | undefined): number =>
    fact?.times.days.slice(0, 1).map(({ year = 0, month, day }) => dayNumber(year, month, day))[0] ??
    Number.NaN;
  const today = dayOf(dated.find(isNow));
  return (results.length > 0 ? reading.sentences : []).flatMap((sentence) => {
    const found = (list: 'monthOfYear' | 'today' | 'tomorrow'): (Span & { words: string })[] =>
      lexicon
        .words('times', list)
        .all(sentence.text)
        .map(({ 0: words, index }) => ({
          words,
          start: sentence.start + index,
          end: sentence.start + index + words.length,
        }))
        .filter(
          (span) =>
            stanceOf(answer, sentence, span) === 'stated' &&
            !moments.some(({ kind, start, end }) => kind === 'date' && start < span.end && span.start < end),
        );
    const months = found('monthOfYear').flatMap((span): [Span, Ruling][] => {
      const [year, number] = span.words.match(/\d+/g)?.map(Number) ?? [];
      const month = number ?? lexicon.times.months.findIndex((name) => name.test(span.words)) + 1;
      const holder = dated.find(({ times }) =>
        times.days.some((day) => day.year === year && day.month === month),
      );
      const [rival] = results;
      const isWorkedOut =
        known.amounts.some(({ unit }) => unit?.dimension === 'duration') ||
        moments.some(({ kind }) => kind === 'date');
      return holder
        ? [[span, supported('copied', holder)]]
        : rival && !isWorkedOut
          ? [[span, contradicted('month', rival)]]
          : [];
    });
    const days = (['today', 'tomorrow'] as const).flatMap((list, ahead) =>
      (Number.isNaN(today) ? [] : found(list)).flatMap((span): [Span, Ruling][] => {
        const clause = clauseAt(sentence, span.start);
        const clocks = moments.filter(
          ({ kind, start }) => kind === 'clock' && clause.start <= start && start < clause.end,
        );
        const timed = results.filter(
          ({ times }) => !times.isUniversal && clocks.some((clock) => hasMoment(times, clock)),
        );
        const holder = timed.find((fact) => dayOf(fact) === today + ahead);
        return timed[0]
          ? [[span, holder ? supported('derived', holder) : contradicted('relative day', timed[0])]]
          : [];
      }),
    );
    return [...months, ...days];
  });
}
