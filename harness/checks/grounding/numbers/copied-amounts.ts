import { termsOf } from '../../../language/read/terms.js';
import type { Answer } from '../answer/answer.js';
import { contradicted, supported, unchecked, unverified, type Assessment } from '../assessments.js';
import type { Amount } from '../evidence/facts.js';
import { KEYS, OPPOSED_TERMS } from '../evidence/keys.js';
import { isSameCurrency, valueIn } from './amounts.js';
import type { QuantityClaim } from './claim.js';

/** A value that is in the evidence can still have the wrong currency or sign. */
export function checkCopy(claim: QuantityClaim, match: Amount, answer: Answer): Assessment {
  const { quantity, matches, alignment, framing } = claim;
  const { unit } = quantity;
  if (framing === 'aside') return supported('copied', match);
  if (unit?.currencies?.length === 0) return unchecked('currency');
  const meant = alignment.targets.includes(match)
    ? matches.filter((each) => alignment.targets.includes(each))
    : matches;
  const isForeign = (amount: Amount): boolean => !isSameCurrency(unit, amount.unit);
  if (unit?.currencies) {
    const priced = matches.filter((each) => each.unit?.currencies);
    const mismatch = meant.find((each) => isForeign(each) && !each.supportsOnly);
    if (mismatch && priced.every(isForeign))
      return contradicted('currency', mismatch, `, in ${mismatch.unit?.currencies?.join(' or ')}`);
    const seen = priced.length > 0 ? priced : answer.evidence.amounts.filter((each) => each.unit?.currencies);
    if (seen.length > 0 && seen.every(isForeign))
      return unverified('currency', undefined, 'the evidence has only other currencies');
  }
  const label = termsOf(`${claim.lead} ${claim.noun}`, answer.lexicon);
  const isOpposed = ({ field: { terms }, supportsOnly }: Amount): boolean =>
    !supportsOnly &&
    OPPOSED_TERMS.some((pair) =>
      [pair, pair.toReversed()].some(
        ([term = '', other = '']) =>
          terms.includes(term) && !terms.includes(other) && label.includes(other) && !label.includes(term),
      ),
    );
  // When a part is half of the whole, or a count is zero, the opposite field has the same value.
  const isAmbiguous = claim.amounts.some(({ value }) => value === 2 * match.value || value === 0);
  if (framing === 'stated' && answer.evidence.isSmall && matches.every(isOpposed) && !isAmbiguous)
    return contradicted('opposite field', match);
  return hasWrongSign(claim, meant, answer)
    ? {
        ...contradicted('sign', match),
        kind: quantity.isNegative || unit?.dimension === 'temperature' ? 'number' : 'state',
      }
    : supported('copied', match);
}

function hasWrongSign(
  { quantity }: QuantityClaim,
  meant: Amount[],
  { quantities, lexicon }: Answer,
): boolean {
  const { unit, isNegative, sentence, before, after, role } = quantity;
  if (role === 'range' || meant.some(({ supportsOnly, value }) => supportsOnly || value === 0)) return false;
  const isFall = lexicon.words('numbers', 'fall').ends(before);
  const isRise = lexicon.words('numbers', 'rise').ends(before) || /(?:^|[ (|:\u3400-\u9fff])\+$/.test(before);
  const isTemperature = unit?.dimension === 'temperature';
  const isSigned = isTemperature || meant.every(({ field }) => KEYS.signed.test(field.words));
  if (meant.every((amount) => valueIn(unit, amount) < 0))
    return (
      !isNegative &&
      ((isRise && isSigned) ||
        (isTemperature && !isFall && !lexicon.words('numbers', 'belowZero').test(`${before} ${after}`)))
    );
  // Among other amounts, or beside a word such as "discount", a minus only shows what is taken off.
  const isDeduction =
    lexicon.words('numbers', 'difference').test(`${sentence.line.parent?.text ?? ''} ${sentence.text}`) ||
    quantities.some(
      (other) =>
        other !== quantity &&
        other.unit?.dimension === unit?.dimension &&
        (other.sentence === sentence || (sentence.line.isItem && other.sentence.line.isItem)),
    );
  return (
    meant.every((amount) => valueIn(unit, amount) > 0) &&
    (isSigned ? isNegative || isFall : isNegative && !isDeduction)
  );
}
