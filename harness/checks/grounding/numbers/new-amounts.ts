import { sumOf } from '../../../base/group.js';
import { clauseAt } from '../../../language/read/passages.js';
import type { Answer } from '../answer/answer.js';
import {
  contradicted,
  inconsistent,
  supported,
  unchecked,
  unverified,
  type Assessment,
} from '../assessments.js';
import type { Amount } from '../evidence/facts.js';
import { numberName } from '../evidence/records.js';
import { isComparable, toleranceOf } from './amounts.js';
import type { CopiedAmounts, QuantityClaim } from './claim.js';
import { derive, isTypoOf, nearestWorking, type Operands } from './derive.js';
import { checkDuration } from './durations.js';
import { expectedValueOf } from './expected-value.js';
import { operandsFor } from './operands.js';
import { checkTotal } from './totals.js';

/** A working proves a figure if the chance of a coincidence, as `derive` gives it, is at most this. */
const PROOF_CHANCE = 0.08;
/** Above these chances a working is ignored. The second is for small evidence, where the search is complete. */
const [COINCIDENCE, COINCIDENCE_IF_SMALL] = [0.45, 0.7];

/** Assesses a figure that is not a copy of the value that it is about. */
export function checkNewAmount(claim: QuantityClaim, answer: Answer, copied: CopiedAmounts): Assessment {
  const { quantity, alignment, matches, framing, context } = claim;
  const { evidence, parsed, masked } = answer;
  const { unit, value, role, sentence } = quantity;
  if (role === 'limit') return checkBound(claim, answer, copied);
  if (framing === 'aside') return unchecked('aside');
  if (unit?.currencies?.length === 0) return unchecked('currency');
  const duration = checkDuration(claim, answer);
  if (duration) return duration;

  const heading = sentence.line.isItem ? (sentence.line.parent?.text.slice(-40) ?? '') : '';
  const words = masked.slice(sentence.start, clauseAt(sentence, quantity.start).end);
  const isWorkedOut =
    parsed.lexicon.words('numbers', 'arithmetic').test(`${words} ${heading}`) ||
    context.label.includes('total');
  const expected = expectedValueOf(claim, evidence, copied, isWorkedOut);
  const isSure = expected?.isSure === true;
  const isPercent = unit?.dimension === 'percent';
  const scale = isPercent ? unit.size : 1;
  const targets =
    expected && isSure
      ? [expected.amount, ...(matches.length > 0 ? [] : alignment.targets)]
      : alignment.targets;
  const operands = operandsFor(quantity, answer, targets, copied);
  const wanted = { value: value * scale, tolerance: toleranceOf(quantity) * scale, isPercent };
  const chance = derive({ ...wanted, targetsOnly: isSure }, operands) ?? 1;

  const isStated = framing === 'stated' && role === 'exact' && !evidence.isCut;
  const total =
    isWorkedOut && isStated
      ? checkTotal(quantity, answer, chance <= (evidence.isSmall ? 2 * PROOF_CHANCE : COINCIDENCE))
      : undefined;
  if (total) return total;
  if (chance <= (expected ? PROOF_CHANCE : 2 * PROOF_CHANCE)) return supported('derived');
  if (!isSure && matches.length === 0 && evidence.older.has(numberName(value))) return supported('older');
  const isSame = (amount: Amount): boolean => amount.value === value && isComparable(quantity, amount);
  if (!isSure && evidence.repeated().some(({ amounts }) => amounts.some(isSame)))
    return unchecked('repeated');

  const limit =
    evidence.isSmall && !isSure ? COINCIDENCE_IF_SMALL : isWorkedOut ? COINCIDENCE : COINCIDENCE / 2;
  if (expected) {
    if (framing === 'stated' && chance > limit) return contradicted(expected.rule, expected.amount);
    return unverified('other value', expected.amount, 'it is not clear that it follows from the evidence');
  }
  const wrong =
    isStated && evidence.isSmall && chance > limit
      ? checkOwnFigures(claim, answer, copied, operands, isWorkedOut)
      : undefined;
  if (wrong) return wrong;
  const isSmall =
    Number.isInteger(value) &&
    (unit ? value === 0 || (unit.dimension === 'duration' && value <= 7) : value <= 12);
  const isInventedCount =
    evidence.isSmall && framing === 'stated' && value > 1 && chance === 1 && claim.noun !== '';
  if (isSmall && !isInventedCount) return unchecked('small number');
  return matches.length > 0
    ? unverified('unsure record', undefined, 'it is not clear which record has it')
    : unverified('not found');
}

/** "At least 7 nights" is checked only against a field that is itself a bound. */
function checkBound(
  { quantity: { unit }, alignment, framing }: QuantityClaim,
  { evidence }: Answer,
  copied: CopiedAmounts,
): Assessment {
  const [bound, another] = alignment.targets;
  if (!bound || another || !evidence.isSmall || framing !== 'stated' || [...copied.values()].includes(bound))
    return unchecked('bound');
  const isBound = bound.field.terms.some((term) => term === 'minimum' || term === 'limit');
  return isBound && (!unit || !bound.unit || unit.dimension === bound.unit.dimension)
    ? contradicted('bound', bound)
    : unchecked('bound');
}

/** With few figures in the evidence, every working has been tried, and a near miss shows which one went wrong. */
function checkOwnFigures(
  { quantity }: QuantityClaim,
  { quantities }: Answer,
  copied: CopiedAmounts,
  operands: Operands,
  isWorkedOut: boolean,
): Assessment | undefined {
  const { unit, value, start } = quantity;
  if ((!unit && value <= 12) || unit?.dimension === 'percent') return undefined;
  const sum = operands.columns
    .map(sumOf)
    .find((each) => isTypoOf(value, each) || Math.abs(each - value) <= value / 15);
  if (sum !== undefined && value > 12)
    return inconsistent('own figures', `the figures in the result add up to ${Number(sum.toFixed(2))}`);
  if (!isWorkedOut || unit?.dimension === 'duration') return undefined;
  const meant = nearestWorking(value, operands);
  const isNear =
    meant !== undefined &&
    Math.abs(meant - value) > toleranceOf(quantity) &&
    (isTypoOf(value, meant) || Math.abs(meant - value) <= value / 6);
  const given = quantities.filter(
    (each) => each.start < start && each.role !== 'name' && (each.unit || each.value > 12),
  );
  const usesOnlyCopies =
    given.some((each) => copied.has(each)) &&
    given.every((each) => copied.has(each) || each.unit?.dimension !== unit?.dimension);
  const reason = `no working from the figures gives that${isNear ? `; the nearest gives ${Number(meant.toFixed(2))}` : ''}`;
  return isNear || usesOnlyCopies ? inconsistent('own figures', reason) : undefined;
}
