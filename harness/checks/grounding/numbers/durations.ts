import { clauseAt } from '../../../language/read/passages.js';
import type { Answer } from '../answer/answer.js';
import { inconsistent, supported, unchecked, type Assessment } from '../assessments.js';
import { toleranceOf } from './amounts.js';
import type { QuantityClaim } from './claim.js';
import { spansOf } from './operands.js';

const DAY = 86_400;

/** Checks a duration that no result gives against the time between two moments. */
export function checkDuration(
  { quantity, context, matches, framing, alignment }: QuantityClaim,
  answer: Answer,
): Assessment | undefined {
  const { evidence, lexicon } = answer;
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
      ({ field }) =>
        field.requiredTerms.length > 0 && field.requiredTerms.every((term) => context.label.includes(term)),
    )
      ? undefined
      : unchecked('aside');

  const hasOnlyMoments =
    evidence.isSmall &&
    evidence.times.filter(({ supportsOnly }) => !supportsOnly).length > 1 &&
    !evidence.amounts.some((each) => each.unit?.dimension === 'duration' && 'tool' in each.origin);
  const near = spans.find((span) => miss(span) <= Math.max(value / 2, 1) && span >= unit.size);
  const isSpan = [sentence, clause].some(({ text }) => lexicon.words('times', 'span').test(text));
  const isStated = framing === 'stated' && role === 'exact' && matches.length === 0;
  if (!hasOnlyMoments || !near || !isSpan || spans.length > 6 || !isStated) return undefined;
  return inconsistent(
    'time between',
    `the time between the two is ${near % DAY === 0 ? `${near / DAY} days` : `${near / 60} minutes`}`,
  );
}
