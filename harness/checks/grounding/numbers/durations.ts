import { clauseAt } from '../../../language/read/passages.js';
import type { Answer } from '../answer/answer.js';
import { inconsistent, supported, unchecked } from '../rulings.js';
import type { Ruling } from '../types.js';
import { toleranceOf } from './amounts.js';
import type { QuantityClaim } from './index.js';
import { spansOf } from './operands.js';

const DAY = 86_400;

/** Holds a length of time that no result gives against the moments that it may span. */
export function checkDuration(
  { quantity, context, holders, stance, alignment }: QuantityClaim,
  answer: Answer,
): Ruling | undefined {
  const {
    known,
    reading: { lexicon },
  } = answer;
  const { unit, value, role, sentence, start } = quantity;
  if (unit?.dimension !== 'duration') return undefined;
  // Days may be counted with both ends, and nights are not.
  const spans = spansOf(answer).flatMap((span) =>
    span % DAY === 0 && !context.label.includes('night') ? [span, span + DAY] : [span],
  );
  const miss = (span: number): number => Math.abs(span / unit.size - value);
  if (spans.some((span) => miss(span) <= toleranceOf(quantity))) return supported('time between');
  const clause = clauseAt(sentence, start);
  const isMargin = lexicon.words('times', 'margin').test(clause.text);
  if (isMargin)
    return alignment.targets.some(
      ({ field }) => field.telling.length > 0 && field.telling.every((term) => context.label.includes(term)),
    )
      ? undefined
      : unchecked('aside');

  const hasOnlyMoments =
    known.isSmall &&
    known.times.filter(({ isLoose }) => !isLoose).length > 1 &&
    !known.amounts.some((each) => each.unit?.dimension === 'duration' && 'tool' in each.origin);
  const near = spans.find((span) => miss(span) <= Math.max(value / 2, 1) && span >= unit.size);
  const isSpan = [sentence, clause].some(({ text }) => lexicon.words('times', 'span').test(text));
  if (
    !hasOnlyMoments ||
    !near ||
    !isSpan ||
    spans.length > 6 ||
    stance !== 'stated' ||
    role !== 'exact' ||
    holders.length > 0
  )
    return undefined;
  return inconsistent(
    'time between',
    `the time between the two is ${near % DAY === 0 ? `${near / DAY} days` : `${near / 60} minutes`}`,
  );
}
