import { termsOf } from '../../../language/read/terms.js';
import type { Answer } from '../answer/answer.js';
import type { Amount } from '../evidence/facts.js';
import { KEYS, OPPOSED_TERMS } from '../evidence/keys.js';
import { contradicted, supported, unchecked, unverified } from '../rulings.js';
import type { Ruling } from '../types.js';
import { isSameCurrency, valueIn } from './amounts.js';
import type { QuantityClaim } from './index.js';

/** A value that is in the evidence can still have the wrong currency or sign. */
export function checkCopy(claim: QuantityClaim, holder: Amount, answer: Answer): Ruling {
  const { quantity, holders, alignment, stance } = claim;
  const { unit } = quantity;
  if (stance === 'aside') return supported('copied', holder);
  if (unit?.currencies?.length === 0) return unchecked('currency');
  const meant = alignment.targets.includes(holder)
    ? holders.filter((each) => alignment.targets.includes(each))
    : holders;
  const isForeign = ({ unit: own }: Amount): boolean => !isSameCurrency(unit, own);
  if (unit?.currencies) {
    const priced = holders.filter((each) => each.unit?.currencies);
    const own = meant.find((each) => isForeign(each) && !each.isLoose);
    if (own && priced.every(isForeign))
      return contradicted('currency', own, `, in ${own.unit?.currencies?.join(' or ')}`);
    const seen = priced.length > 0 ? priced : answer.known.amounts.filter((each) => each.unit?.currencies);
    if (seen.length > 0 && seen.every(isForeign))
      return unverified('currency', undefined, 'the evidence has only other currencies');
  }
  const label = termsOf(`${claim.lead} ${claim.noun}`, answer.reading.lexicon);
  const isOpposed = ({ field: { terms }, isLoose }: Amount): boolean =>
    !isLoose &&
    OPPOSED_TERMS.some((pair) =>
      [pair, pair.toReversed()].some(
        ([own = '', other = '']) =>
          terms.includes(own) && !terms.includes(other) && label.includes(other) && !label.includes(own),
      ),
    );
  if (
    stance === 'stated' &&
    answer.known.isSmall &&
    holders.every(isOpposed) &&
    !claim.amounts.some(({ value }) => value === 2 * holder.value || value === 0)
  )
    return contradicted('opposite field', holder);
  return hasWrongSign(claim, meant, answer)
    ? {
        ...contradicted('sign', holder),
        kind: quantity.isNegative || unit?.dimension === 'temperature' ? 'number' : 'state',
      }
    : supported('copied', holder);
}

function hasWrongSign(
  { quantity }: QuantityClaim,
  meant: Amount[],
  { quantities, reading: { lexicon } }: Answer,
): boolean {
  const { unit, isNegative, sentence, before, after, role } = quantity;
  if (role === 'range' || meant.some(({ isLoose, value }) => isLoose || value === 0)) return false;
  const isFall = lexicon.words('numbers', 'fall').closing(before) !== undefined;
  const isRise =
    lexicon.words('numbers', 'rise').closing(before) !== undefined ||
    /(?:^|[ (|:\u3400-\u9fff])\+$/.test(before);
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
