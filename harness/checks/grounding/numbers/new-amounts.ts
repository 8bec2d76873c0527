import { clauseAt } from '../../../language/read/passages.js';
import type { Answer } from '../answer/answer.js';
import { numberName } from '../evidence/records.js';
import { contradicted, inconsistent, supported, unchecked, unverified } from '../rulings.js';
import type { Ruling } from '../types.js';
import { isComparable, toleranceOf } from './amounts.js';
import { derive, isSlipOf, nearestWorking, type Operands } from './derive.js';
import { checkDuration } from './durations.js';
import { rivalOf, type Told } from './expected-value.js';
import type { QuantityClaim } from './index.js';
import { operandsFor } from './operands.js';
import { checkTotal } from './totals.js';

/**
 * Shares of wrong figures for which a working would have been found too. Up to the first, a working proves a figure.
 * Past the second it means nothing, or past the third where the evidence is small and the search is whole.
 */
const [CONVINCING, MEANINGLESS, MEANINGLESS_AMONG_FEW] = [0.08, 0.45, 0.7];

/** Rules on a figure that is no copy of the value that it speaks of. */
export function checkNew(claim: QuantityClaim, answer: Answer, told: Told): Ruling {
  const { quantity, alignment, holders, stance, context } = claim;
  const { known, reading, unnamed } = answer;
  const { unit, value, role, sentence } = quantity;
  if (role === 'limit') return checkBound(claim, answer, told);
  if (stance === 'aside') return unchecked('aside');
  if (unit?.currencies?.length === 0) return unchecked('currency');
  const duration = checkDuration(claim, answer);
  if (duration) return duration;

  const heading = sentence.line.isItem ? (sentence.line.parent?.text.slice(-40) ?? '') : '';
  const words = unnamed.slice(sentence.start, clauseAt(sentence, quantity.start).end);
  const isWorkedOut =
    reading.lexicon.words('numbers', 'arithmetic').test(`${words} ${heading}`) ||
    context.label.includes('total');
  const rival = rivalOf(claim, known, told, isWorkedOut);
  const isSure = rival?.isSure === true;
  const isPercent = unit?.dimension === 'percent';
  const scale = isPercent ? unit.size : 1;
  const own =
    rival && isSure ? [rival.amount, ...(holders.length > 0 ? [] : alignment.targets)] : alignment.targets;
  const operands = operandsFor(quantity, answer, own, told);
  const chance =
    derive(
      { value: value * scale, tolerance: toleranceOf(quantity) * scale, isPercent, isOwnOnly: isSure },
      operands,
    ) ?? 1;

  const isStated = stance === 'stated' && role === 'exact' && !known.isCut;
  const total =
    isWorkedOut && isStated
      ? checkTotal(quantity, answer, chance <= (known.isSmall ? 2 * CONVINCING : MEANINGLESS))
      : undefined;
  if (total) return total;
  if (chance <= (rival ? CONVINCING : 2 * CONVINCING)) return supported('derived');
  if (!isSure && holders.length === 0 && known.older.has(numberName(value))) return supported('older');
  if (
    !isSure &&
    known
      .repeated()
      .some(({ amounts }) =>
        amounts.some((amount) => amount.value === value && isComparable(quantity, amount)),
      )
  )
    return unchecked('repeated');

  const doubt =
    known.isSmall && !isSure ? MEANINGLESS_AMONG_FEW : isWorkedOut ? MEANINGLESS : MEANINGLESS / 2;
  if (rival) {
    if (stance === 'stated' && chance > doubt) return contradicted(rival.rule, rival.amount);
    return unverified('other value', rival.amount, 'it is not clear that it follows from the evidence');
  }
  const wrong =
    isStated && known.isSmall && chance > doubt
      ? checkOwnFigures(claim, answer, told, operands, isWorkedOut)
      : undefined;
  if (wrong) return wrong;
  const isSmall =
    Number.isInteger(value) &&
    (unit ? value === 0 || (unit.dimension === 'duration' && value <= 7) : value <= 12);
  const isCountFromNowhere =
    known.isSmall && stance === 'stated' && value > 1 && chance === 1 && claim.noun !== '';
  if (isSmall && !isCountFromNowhere) return unchecked('small number');
  return holders.length > 0
    ? unverified('unsure record', undefined, 'it is not clear which record has it')
    : unverified('not found');
}

/** "At least 7 nights" is held only against a field that is itself a bound. */
function checkBound(
  { quantity: { unit }, alignment, stance }: QuantityClaim,
  { known }: Answer,
  told: Told,
): Ruling {
  const [bound, another] = alignment.targets;
  if (!bound || another || !known.isSmall || stance !== 'stated' || [...told.values()].includes(bound))
    return unchecked('bound');
  const isBound = bound.field.terms.some((term) => term === 'minimum' || term === 'limit');
  return isBound && (!unit || !bound.unit || unit.dimension === bound.unit.dimension)
    ? contradicted('bound', bound)
    : unchecked('bound');
}

/** Where the evidence has few figures, the search has tried every working. A near miss shows which one went wrong. */
function checkOwnFigures(
  { quantity }: QuantityClaim,
  { quantities }: Answer,
  told: Told,
  operands: Operands,
  isWorkedOut: boolean,
): Ruling | undefined {
  const { unit, value, start } = quantity;
  if ((!unit && value <= 12) || unit?.dimension === 'percent') return undefined;
  const sum = operands.columns
    .map((column) => column.reduce((a, b) => a + b))
    .find((each) => isSlipOf(value, each) || Math.abs(each - value) <= value / 15);
  if (sum !== undefined && value > 12)
    return inconsistent('own figures', `the figures in the result add up to ${Number(sum.toFixed(2))}`);
  if (!isWorkedOut || unit?.dimension === 'duration') return undefined;
  const meant = nearestWorking(value, operands);
  const isNear =
    meant !== undefined &&
    Math.abs(meant - value) > toleranceOf(quantity) &&
    (isSlipOf(value, meant) || Math.abs(meant - value) <= value / 6);
  const given = quantities.filter(
    (each) => each.start < start && each.role !== 'name' && (each.unit || each.value > 12),
  );
  const isOwn =
    given.some((each) => told.has(each)) &&
    given.every((each) => told.has(each) || each.unit?.dimension !== unit?.dimension);
  const reason = `no working from the figures gives that${isNear ? `; the nearest gives ${Number(meant.toFixed(2))}` : ''}`;
  return isNear || isOwn ? inconsistent('own figures', reason) : undefined;
}
