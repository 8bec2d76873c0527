import type { Quantity } from '../../../language/read/quantities.js';
import type { Amount } from '../evidence/facts.js';
import type { Known } from '../evidence/known.js';
import { isMoney, valueIn } from './amounts.js';
import { chanceOfNearness, chanceOfSlip, isSlipOf } from './derive.js';
import type { QuantityClaim } from './index.js';

/** The amounts that an answer's figures tell rightly. */
export type Told = ReadonlyMap<Quantity, Amount>;

/** The value that a figure stands in place of. Against one that is `sure`, only a plain sum or multiple is an excuse. */
export interface Rival {
  amount: Amount;
  rule: string;
  isSure: boolean;
}

/** A figure that is no copy, with what the rules below ask about it. */
interface Search extends QuantityClaim {
  known: Known;
  isWorkedOut: boolean;
  isMoney: boolean;
  /** A small count, which is often about something that no result has. */
  isSlight: boolean;
  /** Whether its words lead to one record, and to a few values at most. */
  isPinned: boolean;
  /** The targets that the answer doesn't tell, the likeliest first. */
  untold: Amount[];
  /** Of some amounts, those that its line, or the whole answer, doesn't tell; the nearest first. */
  untoldIn: (scope: 'line' | 'answer', amounts: Amount[]) => Amount[];
  distance: (amount: Amount) => number;
  isSlip: (amount: Amount) => boolean;
}

/** A likeness counts where chance would give it at most this often. */
const TELLING = 0.25;

export function rivalOf(
  claim: QuantityClaim,
  known: Known,
  told: Told,
  isWorkedOut: boolean,
): Rival | undefined {
  const { quantity, alignment, context } = claim;
  const { unit, value, step, sentence } = quantity;
  if (value === 0 && !known.isSmall) return undefined;
  const isCash = unit?.dimension === 'money';
  const distance = (amount: Amount): number => Math.abs(Math.abs(valueIn(unit, amount)) - value);
  const untoldIn: Search['untoldIn'] = (scope, amounts) => {
    const isTold = ({ value: own, field }: Amount): boolean =>
      [...told].some(
        ([other, amount]) =>
          amount.value === own &&
          (other.sentence.line === sentence.line || (scope === 'answer' && amount.field === field)),
      );
    return amounts
      .filter((amount) => !amount.members && isOfKind(amount) && !isTold(amount))
      .sort((a, b) => distance(a) - distance(b));
  };
  const isOfKind = (amount: Amount): boolean => {
    if (amount.unit) return true;
    if (unit?.dimension === 'percent')
      return (
        amount.value <= 100 && (step < 1 || amount.field.telling.some((term) => context.label.includes(term)))
      );
    return (
      !isCash || isMoney(amount) || (known.isSmall ? /^-?[\d.]+$/.test(amount.text) : !amount.node.parent)
    );
  };
  const isSlip = (amount: Amount): boolean =>
    ((value >= 10 || step < 1 || isCash) && isSlipOf(value, valueIn(unit, amount))) ||
    (isCash && step < 1 && isSlipOf(value, amount.value / 100));
  const isPinned =
    alignment.record !== 'unsure' && new Set(alignment.targets.map((each) => each.value)).size <= 3;
  const untold = untoldIn(isPinned ? 'line' : 'answer', alignment.targets).sort(
    (a, b) => Number(isSlip(b)) - Number(isSlip(a)),
  );
  const isSlight = !unit && value <= 12 && Number.isInteger(value);
  const search = {
    ...claim,
    known,
    isWorkedOut,
    isMoney: isCash,
    isSlight,
    isPinned,
    untold,
    untoldIn,
    distance,
    isSlip,
  };
  return (
    swapped(search) ??
    inAnotherUnit(search) ??
    inTheField(search) ??
    (isSlight || quantity.role === 'about' || known.isCut ? undefined : (slipped(search) ?? absent(search)))
  );
}

/** "2 adults" is no price of `adult: 480`. */
function isOfSize(
  { isSlight, isWorkedOut, quantity, known }: Search,
  { value, unit, field }: Amount,
): boolean {
  return (
    !isSlight ||
    (known.isSmall && !isWorkedOut && Math.abs(value) <= 10 * quantity.value + 20 && !unit && !field.isMoney)
  );
}

/** The figure is that of another record or field than the answer's words say. */
function swapped(search: Search): Rival | undefined {
  const { holders, alignment, known, quantity, isPinned, isWorkedOut } = search;
  const exclusion = holders
    .flatMap((holder) => alignment.rulesOut(holder) ?? [])
    .find(({ rival }) => search.untoldIn('line', [rival]).length > 0 && isOfSize(search, rival));
  if (!exclusion || isWorkedOut || (quantity.role !== 'exact' && !(quantity.role === 'range' && isPinned)))
    return undefined;
  const { by, rival } = exclusion;
  const isMixedUp =
    by === 'record'
      ? holders.some(({ field }) => field === rival.field)
      : known.isSmall ||
        (known.isFresh(rival) && holders.some(({ record, isLoose }) => isLoose || record === rival.record));
  // Running text has no fields to mix up.
  return isMixedUp && rival.node.key !== '' && !known.mayHaveChanged(rival)
    ? { amount: rival, rule: `other ${by}`, isSure: true }
    : undefined;
}

/** The digits are a result's, and the unit is not: 250 km as "250 miles", or 30 m as "30 minutes". */
function inAnotherUnit({
  quantity: { unit, value, step },
  alignment,
  holders,
  known,
  isWorkedOut,
  untoldIn,
  untold: [target],
}: Search): Rival | undefined {
  const hasDigits = (amount: Amount): boolean =>
    amount.unit !== undefined && amount.value === value && !amount.isLoose;
  if (!unit || unit.dimension === 'money') return undefined;
  const own = alignment.targets.find(hasDigits);
  if (own) return { amount: own, rule: 'unit', isSure: true };
  if (!known.isSmall || isWorkedOut || holders.length > 0 || (value <= 12 && step === 1)) return undefined;
  const [other] = untoldIn(
    'answer',
    known.amounts.filter((amount) => hasDigits(amount) && (!isMoney(amount) || target?.unit)),
  );
  return (
    other && {
      amount: target?.unit && other.unit?.dimension !== unit.dimension ? target : other,
      rule: 'unit',
      isSure: true,
    }
  );
}

/** The answer's words lead to a field that holds another value. */
function inTheField(search: Search): Rival | undefined {
  const {
    untold: [target],
    quantity: { unit, value, role },
    alignment,
    context,
    known,
    isWorkedOut,
  } = search;
  if (!target || !search.isPinned || !isOfSize(search, target)) return undefined;
  // A figure far from the field's own is more often a sum of something than a wrong copy.
  const isSlip = search.isSlip(target);
  const isNear =
    isSlip || (search.distance(target) <= 0.3 * value && role !== 'about' && (value > 12 || search.isMoney));
  const isTenfold = value >= 9.5 * Math.abs(valueIn(unit, target));
  const isCopy = !isWorkedOut && !known.mayHaveChanged(target);
  const isOwn =
    !isWorkedOut || target.field.terms.some((term) => term !== 'pric' && context.label.includes(term));
  if (
    alignment.field === 'named' &&
    isOwn &&
    (isNear || (search.isMoney ? known.isSmall : !known.mayHaveChanged(target)))
  )
    return { amount: target, rule: 'named field', isSure: isCopy && (!unit || (isNear && !isTenfold)) };
  const isLikely = isNear && !search.isSlight && role !== 'about' && (isSlip || !isWorkedOut);
  return isLikely
    ? { amount: target, rule: 'near the field', isSure: isCopy && isSlip && !known.isSmall }
    : undefined;
}

/** The figure is one slip from a value that goes untold, among so few that chance would seldom do that. */
function slipped({
  quantity: { unit, value },
  amounts,
  alignment,
  known,
  untold,
  ...search
}: Search): Rival | undefined {
  const isAlike = (amount: Amount): boolean =>
    'tool' in amount.origin &&
    (known.isSmall || (search.isMoney && !amount.isLoose)) &&
    !alignment.isOthers(amount);
  const alike = search.untoldIn('answer', amounts.filter(isAlike));
  for (const among of [untold, alike.filter(known.isFresh), alike]) {
    // Among many amounts, some other one is ten times as much.
    const amount = among.find(
      (each) =>
        search.isSlip(each) &&
        (known.isSmall || search.distance(each) < 8 * Math.min(value, Math.abs(each.value))),
    );
    const isAmongFew = known.isSmall && !search.isWorkedOut && among.length <= 3;
    if (
      amount &&
      (isAmongFew ||
        chanceOfSlip(
          value,
          among.map((each) => valueIn(unit, each)),
        ) <= TELLING)
    )
      return { amount, rule: 'slip', isSure: false };
  }
  return undefined;
}

/** It is unsure which record is meant, but none has the figure in the field that is meant. */
function absent({
  quantity: { unit, value },
  alignment,
  holders,
  known,
  untold,
  ...search
}: Search): Rival | undefined {
  const [amount] = untold;
  if (!amount || holders.length > 0 || search.isWorkedOut) return undefined;
  const own = Math.abs(valueIn(unit, amount));
  // A rare unit, such as mAh, names its field by itself.
  const isByUnit =
    unit !== undefined &&
    amount.unit !== undefined &&
    !/duration|percent/.test(unit.dimension) &&
    known.isFresh(amount) &&
    (!known.isSmall || value > 12);
  const isMeant = search.isMoney
    ? chanceOfNearness(
        value,
        own,
        untold.map((each) => each.value),
      ) <= TELLING
    : (alignment.field === 'named' && untold.length > 3) ||
      (isByUnit &&
        new Set(alignment.targets.map((each) => each.value)).size <= 3 &&
        value <= 4 * own &&
        own <= 4 * value);
  return isMeant ? { amount, rule: 'no record has it', isSure: false } : undefined;
}
