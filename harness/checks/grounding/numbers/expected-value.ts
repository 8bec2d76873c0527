import type { EvidenceIndex } from '../evidence/evidence-index.js';
import type { Amount } from '../evidence/facts.js';
import { isMoney, valueIn } from './amounts.js';
import type { CopiedAmounts, QuantityClaim } from './claim.js';
import { chanceOfNearness, chanceOfTypo, isTypoOf } from './derive.js';

/** The value that a figure should have had. If `isSure`, only a plain sum or multiple of it excuses the figure. */
interface ExpectedValue {
  amount: Amount;
  rule: string;
  isSure: boolean;
}

/** A figure that is not a copy, with what the rules below need to know about it. */
interface Search extends QuantityClaim {
  evidence: EvidenceIndex;
  isWorkedOut: boolean;
  isPrice: boolean;
  /** A whole number up to 12 with no unit, which often counts something that no result has. */
  isSmallCount: boolean;
  /** Whether its words lead to one record, and to a few values at most. */
  hasRecord: boolean;
  /** The targets that the answer doesn't mention, the likeliest first. */
  unmentioned: Amount[];
  /** Those of `amounts` that the figure's line, or the whole answer, doesn't mention; the nearest first. */
  unmentionedIn: (scope: 'line' | 'answer', amounts: Amount[]) => Amount[];
  distance: (amount: Amount) => number;
  isTypo: (amount: Amount) => boolean;
}

/** A near match counts only if the chance of a coincidence is at most this. */
const MAX_CHANCE = 0.25;

export function expectedValueOf(
  claim: QuantityClaim,
  evidence: EvidenceIndex,
  copied: CopiedAmounts,
  isWorkedOut: boolean,
): ExpectedValue | undefined {
  const { quantity, alignment, context } = claim;
  const { unit, value, step, sentence } = quantity;
  if (value === 0 && !evidence.isSmall) return undefined;
  const isPrice = unit?.dimension === 'money';
  const distance = (amount: Amount): number => Math.abs(Math.abs(valueIn(unit, amount)) - value);
  const unmentionedIn: Search['unmentionedIn'] = (scope, amounts) => {
    const isMentioned = ({ value: wanted, field }: Amount): boolean =>
      [...copied].some(
        ([other, amount]) =>
          amount.value === wanted &&
          (other.sentence.line === sentence.line || (scope === 'answer' && amount.field === field)),
      );
    return amounts
      .filter((amount) => !amount.members && isOfKind(amount) && !isMentioned(amount))
      .sort((a, b) => distance(a) - distance(b));
  };
  const isOfKind = (amount: Amount): boolean => {
    if (amount.unit) return true;
    if (unit?.dimension === 'percent')
      return (
        amount.value <= 100 &&
        (step < 1 || amount.field.requiredTerms.some((term) => context.label.includes(term)))
      );
    return (
      !isPrice || isMoney(amount) || (evidence.isSmall ? /^-?[\d.]+$/.test(amount.text) : !amount.node.parent)
    );
  };
  const isTypo = (amount: Amount): boolean =>
    ((value >= 10 || step < 1 || isPrice) && isTypoOf(value, valueIn(unit, amount))) ||
    (isPrice && step < 1 && isTypoOf(value, amount.value / 100));
  const hasRecord =
    alignment.record !== 'unsure' && new Set(alignment.targets.map((each) => each.value)).size <= 3;
  const unmentioned = unmentionedIn(hasRecord ? 'line' : 'answer', alignment.targets).sort(
    (a, b) => Number(isTypo(b)) - Number(isTypo(a)),
  );
  const isSmallCount = !unit && value <= 12 && Number.isInteger(value);
  const search = {
    ...claim,
    evidence,
    isWorkedOut,
    isPrice,
    isSmallCount,
    hasRecord,
    unmentioned,
    unmentionedIn,
    distance,
    isTypo,
  };
  return (
    fromOtherRecordOrField(search) ??
    inAnotherUnit(search) ??
    inNamedField(search) ??
    (isSmallCount || quantity.role === 'about' || evidence.isCut
      ? undefined
      : (byTypo(search) ?? inNoRecord(search)))
  );
}

/** Whether a small count could stand for the amount. "2 adults" is not the price `adult: 480`. */
function isPlausible(
  { isSmallCount, isWorkedOut, quantity, evidence }: Search,
  { value, unit, field }: Amount,
): boolean {
  return (
    !isSmallCount ||
    (evidence.isSmall &&
      !isWorkedOut &&
      Math.abs(value) <= 10 * quantity.value + 20 &&
      !unit &&
      !field.isMoney)
  );
}

/** The figure belongs to a different record or field from the one that the answer names. */
function fromOtherRecordOrField(search: Search): ExpectedValue | undefined {
  const { matches, alignment, evidence, quantity, hasRecord, isWorkedOut } = search;
  const exclusion = matches
    .flatMap((match) => alignment.rulesOut(match) ?? [])
    .find(
      ({ expected }) => search.unmentionedIn('line', [expected]).length > 0 && isPlausible(search, expected),
    );
  if (!exclusion || isWorkedOut || (quantity.role !== 'exact' && !(quantity.role === 'range' && hasRecord)))
    return undefined;
  const { by, expected } = exclusion;
  const isMixedUp =
    by === 'record'
      ? matches.some(({ field }) => field === expected.field)
      : evidence.isSmall ||
        (evidence.isFresh(expected) &&
          matches.some(({ record, supportsOnly }) => supportsOnly || record === expected.record));
  // Running text has no fields to mix up.
  return isMixedUp && expected.node.key !== '' && !evidence.mayHaveChanged(expected)
    ? { amount: expected, rule: `other ${by}`, isSure: true }
    : undefined;
}

/** The digits are a result's, and the unit is not: 250 km as "250 miles", or 30 m as "30 minutes". */
function inAnotherUnit(search: Search): ExpectedValue | undefined {
  const { quantity, alignment, matches, evidence, isWorkedOut, unmentionedIn } = search;
  const { unit, value, step } = quantity;
  const [target] = search.unmentioned;
  const hasDigits = (amount: Amount): boolean =>
    amount.unit !== undefined && amount.value === value && !amount.supportsOnly;
  if (!unit || unit.dimension === 'money') return undefined;
  const sameDigits = alignment.targets.find(hasDigits);
  if (sameDigits) return { amount: sameDigits, rule: 'unit', isSure: true };
  if (!evidence.isSmall || isWorkedOut || matches.length > 0 || (value <= 12 && step === 1)) return undefined;
  const [other] = unmentionedIn(
    'answer',
    evidence.amounts.filter((amount) => hasDigits(amount) && (!isMoney(amount) || target?.unit)),
  );
  if (!other) return undefined;
  const amount = target?.unit && other.unit?.dimension !== unit.dimension ? target : other;
  return { amount, rule: 'unit', isSure: true };
}

/** The answer's words lead to a field that holds another value. */
function inNamedField(search: Search): ExpectedValue | undefined {
  const { quantity, alignment, context, evidence, isWorkedOut } = search;
  const { unit, value, role } = quantity;
  const [target] = search.unmentioned;
  if (!target || !search.hasRecord || !isPlausible(search, target)) return undefined;
  // A figure far from the field's value is more often a sum than a wrong copy.
  const isTypo = search.isTypo(target);
  const isNear =
    isTypo || (search.distance(target) <= 0.3 * value && role !== 'about' && (value > 12 || search.isPrice));
  const isTenfold = value >= 9.5 * Math.abs(valueIn(unit, target));
  const isCopy = !isWorkedOut && !evidence.mayHaveChanged(target);
  const isAboutField =
    !isWorkedOut || target.field.terms.some((term) => term !== 'pric' && context.label.includes(term));
  const isReliable = isNear || (search.isPrice ? evidence.isSmall : !evidence.mayHaveChanged(target));
  if (alignment.field === 'named' && isAboutField && isReliable)
    return { amount: target, rule: 'named field', isSure: isCopy && (!unit || (isNear && !isTenfold)) };
  const isLikely = isNear && !search.isSmallCount && role !== 'about' && (isTypo || !isWorkedOut);
  return isLikely
    ? { amount: target, rule: 'near the field', isSure: isCopy && isTypo && !evidence.isSmall }
    : undefined;
}

/** The figure is one typo from an unmentioned value, among so few values that a coincidence is unlikely. */
function byTypo(search: Search): ExpectedValue | undefined {
  const { quantity, amounts, alignment, evidence, unmentioned } = search;
  const { unit, value } = quantity;
  const isAlike = (amount: Amount): boolean =>
    'tool' in amount.origin &&
    (evidence.isSmall || (search.isPrice && !amount.supportsOnly)) &&
    !alignment.isOtherRecord(amount);
  const alike = search.unmentionedIn('answer', amounts.filter(isAlike));
  for (const among of [unmentioned, alike.filter(evidence.isFresh), alike]) {
    // Among many amounts, one is bound to be ten times the figure, so a moved point doesn't count.
    const amount = among.find(
      (each) =>
        search.isTypo(each) &&
        (evidence.isSmall || search.distance(each) < 8 * Math.min(value, Math.abs(each.value))),
    );
    const isAmongFew = evidence.isSmall && !search.isWorkedOut && among.length <= 3;
    const values = among.map((each) => valueIn(unit, each));
    if (amount && (isAmongFew || chanceOfTypo(value, values) <= MAX_CHANCE))
      return { amount, rule: 'slip', isSure: false };
  }
  return undefined;
}

/** The record is unclear, but no record has the figure in the field that is meant. */
function inNoRecord(search: Search): ExpectedValue | undefined {
  const { quantity, alignment, matches, evidence, unmentioned } = search;
  const { unit, value } = quantity;
  const [amount] = unmentioned;
  if (!amount || matches.length > 0 || search.isWorkedOut) return undefined;
  const actual = Math.abs(valueIn(unit, amount));
  // A rare unit, such as mAh, names its field by itself.
  const isByUnit =
    unit !== undefined &&
    amount.unit !== undefined &&
    !/duration|percent/.test(unit.dimension) &&
    evidence.isFresh(amount) &&
    (!evidence.isSmall || value > 12);
  const values = unmentioned.map((each) => each.value);
  const hasFewTargets = new Set(alignment.targets.map((each) => each.value)).size <= 3;
  const isSimilarSize = value <= 4 * actual && actual <= 4 * value;
  const isMeant = search.isPrice
    ? chanceOfNearness(value, actual, values) <= MAX_CHANCE
    : (alignment.field === 'named' && unmentioned.length > 3) || (isByUnit && hasFewTargets && isSimilarSize);
  return isMeant ? { amount, rule: 'no record has it', isSure: false } : undefined;
}
