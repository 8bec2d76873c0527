import { clauseAt } from '../../../language/read/passages.js';
import type { Quantity } from '../../../language/read/quantities.js';
import type { Answer } from '../answer/answer.js';
import {
  chanceOfNearness,
  chanceOfSlip,
  derive,
  isSlipOf,
  nearestWorking,
  type Operands,
} from '../derive.js';
import type { Amount } from '../evidence/facts.js';
import { numberName } from '../evidence/records.js';
import { contradicted, inconsistent, supported, unchecked, unverified } from '../rulings.js';
import type { Ruling } from '../types.js';
import { isComparable, isMoney, toleranceOf, valueIn } from './amounts.js';
import { operandsFor, spansOf } from './operands.js';
import type { QuantityClaim } from './quantities.js';
import { checkTotal } from './totals.js';

type Told = ReadonlyMap<Quantity, Amount>;

/** The value that a figure stands in place of. Against one that is `sure`, only a plain multiple is an excuse. */
interface Rival {
  amount: Amount;
  rule: string;
  isSure: boolean;
}

/** A working proves a figure if it would have found at most this share of wrong ones, and means nothing past the second. */
const [CONVINCING, MEANINGLESS, MEANINGLESS_AMONG_FEW] = [0.08, 0.45, 0.7];
/** A likeness counts where chance would give it at most this often. */
const TELLING = 0.25;

/** Rules on a figure that is no copy of the value that it speaks of. */
export function checkNew(claim: QuantityClaim, answer: Answer, told: Told): Ruling {
  const { quantity, alignment, holders, stance, context } = claim;
  const { known, reading, unnamed } = answer;
  const { unit, value, role, sentence } = quantity;
  if (role === 'limit') {
    // "At least 7 nights" is held only against a field that is itself a bound.
    const [bound, another] = alignment.targets.filter(({ field }) =>
      field.terms.some((term) => term === 'minimum' || term === 'limit'),
    );
    const isOwn =
      bound &&
      !another &&
      known.isSmall &&
      stance === 'stated' &&
      ![...told.values()].includes(bound) &&
      (unit ?? bound.unit)?.dimension === (bound.unit ?? unit)?.dimension;
    return isOwn && alignment.targets.length === 1 ? contradicted('bound', bound) : unchecked('bound');
  }
  if (stance === 'aside') return unchecked('aside');
  if (unit?.currencies?.length === 0) return unchecked('currency');

  const tolerance = toleranceOf(quantity);
  if (unit?.dimension === 'duration') {
    // Days may be counted with both ends, and nights are not.
    const spans = spansOf(answer).flatMap((span) =>
      span % 86_400 === 0 && !context.label.includes('night') ? [span, span + 86_400] : [span],
    );
    if (spans.some((span) => Math.abs(span / unit.size - value) <= tolerance))
      return supported('time between');
    const [end] = known.times.filter(({ isLoose }) => !isLoose).slice(1);
    const isSpan =
      end &&
      known.isSmall &&
      spans.length <= 6 &&
      stance === 'stated' &&
      holders.length === 0 &&
      !known.amounts.some((each) => each.unit?.dimension === 'duration' && 'tool' in each.origin);
    const near = spans.find(
      (span) => Math.abs(span / unit.size - value) <= Math.max(value / 2, 1) && span >= unit.size,
    );
    if (
      isSpan &&
      near &&
      role === 'exact' &&
      [sentence, clauseAt(sentence, quantity.start)].some(({ text }) =>
        reading.lexicon.words('times', 'span').test(text),
      ) &&
      !reading.lexicon.words('times', 'margin').test(sentence.text)
    )
      return inconsistent(
        'time between',
        `the time between the two is ${near % 86_400 === 0 ? `${near / 86_400} days` : `${near / 60} minutes`}`,
      );
  }
  const heading = sentence.line.isItem ? (sentence.line.parent?.text.slice(-40) ?? '') : '';
  const words = unnamed.slice(sentence.start, clauseAt(sentence, quantity.start).end);
  const isWorkedOut =
    reading.lexicon.words('numbers', 'arithmetic').test(`${words} ${heading}`) ||
    context.label.includes('total');
  const rival = rivalOf(claim, answer, told, isWorkedOut);
  const scale = unit?.dimension === 'percent' ? unit.size : 1;
  const wanted = {
    value: value * scale,
    tolerance: tolerance * scale,
    isPercent: unit?.dimension === 'percent',
    isOwnOnly: rival?.isSure === true,
  };
  const operands = operandsFor(
    quantity,
    answer,
    rival?.isSure ? [rival.amount, ...(holders.length > 0 ? [] : alignment.targets)] : alignment.targets,
    told,
  );
  const chance = derive(wanted, operands) ?? 1;
  const total =
    isWorkedOut && stance === 'stated' && role === 'exact' && !known.isCut
      ? checkTotal(quantity, answer, chance <= (known.isSmall ? 2 * CONVINCING : MEANINGLESS))
      : undefined;
  if (total) return total;
  if (chance <= (rival ? CONVINCING : 2 * CONVINCING)) return supported('derived');
  if (holders.length === 0 && !rival?.isSure && known.older.has(numberName(value))) return supported('older');
  if (
    known
      .repeated()
      .some(({ amounts }) =>
        amounts.some((amount) => amount.value === value && isComparable(quantity, amount)),
      ) &&
    !rival?.isSure
  )
    return unchecked('repeated');

  if (stance === 'stated') {
    // With few figures the search is whole, so any working at all leaves room for doubt.
    const doubt =
      known.isSmall && !rival?.isSure ? MEANINGLESS_AMONG_FEW : isWorkedOut ? MEANINGLESS : MEANINGLESS / 2;
    if (rival && chance > doubt) return contradicted(rival.rule, rival.amount);
    const own =
      isWorkedOut && role === 'exact' && !known.isCut && chance > MEANINGLESS_AMONG_FEW
        ? checkOwnFigures(claim, answer, told, operands)
        : undefined;
    if (own) return own;
  }
  if (rival)
    return unverified('other value', rival.amount, 'it is not clear that it follows from the evidence');
  if (
    (!unit || (unit.dimension === 'duration' && value <= 7) || value === 0) &&
    value <= 12 &&
    Number.isInteger(value) &&
    !(known.isSmall && stance === 'stated' && value > 1 && chance === 1 && claim.noun !== '')
  )
    return unchecked('small number');
  return holders.length > 0
    ? unverified('unsure record', undefined, 'it is not clear which record has it')
    : unverified('not found');
}

function rivalOf(
  { quantity, alignment, holders, amounts, context }: QuantityClaim,
  { known }: Answer,
  told: Told,
  isWorkedOut: boolean,
): Rival | undefined {
  const { unit, value, role, sentence } = quantity;
  const distance = (amount: Amount): number => Math.abs(Math.abs(valueIn(unit, amount)) - value);
  const unsaid = (among: Amount[], isAnywhere: boolean): Amount[] => {
    const said = [...told].flatMap(([other, amount]) =>
      isAnywhere || other.sentence.line === sentence.line ? [amount] : [],
    );
    return among
      .filter(
        (amount) =>
          !amount.members &&
          !said.some((other) => other.value === amount.value && other.field === amount.field),
      )
      .sort((a, b) => distance(a) - distance(b));
  };
  const isSlip = (amount: Amount): boolean =>
    ((value >= 10 || quantity.step < 1 || unit?.dimension === 'money') &&
      isSlipOf(value, valueIn(unit, amount))) ||
    (unit?.dimension === 'money' && isSlipOf(value, amount.value / 100) && quantity.step < 1);
  const isSlight = !unit && value <= 12 && Number.isInteger(value);
  if (value === 0 && !known.isSmall) return undefined;
  const isPinned =
    alignment.record !== 'unsure' && new Set(alignment.targets.map((each) => each.value)).size <= 3;
  const targets = unsaid(alignment.targets, !isPinned).filter((each) =>
    unit?.dimension === 'percent'
      ? each.unit !== undefined || each.field.telling.some((term) => context.label.includes(term))
      : unit?.dimension !== 'money' || isMoney(each) || known.isSmall,
  );
  const target = targets.find(isSlip) ?? targets[0];
  // "2 adults" is no price of `adult: 480`.
  const isOfSize = (amount: Amount): boolean =>
    !isSlight ||
    (Math.abs(amount.value) <= 10 * value + 20 && known.isSmall && !amount.unit && !amount.field.isMoney);

  const [exclusion] = holders
    .flatMap((holder) => alignment.rulesOut(holder) ?? [])
    .filter(({ rival }) => unsaid([rival], false).length > 0 && isOfSize(rival));
  const isSwap =
    exclusion &&
    holders.some(({ field, record, isLoose }) =>
      exclusion.by === 'field'
        ? isLoose || record === exclusion.rival.record || known.isSmall
        : field === exclusion.rival.field,
    );
  if (
    isSwap &&
    (role === 'exact' || (role === 'range' && isPinned)) &&
    !isWorkedOut &&
    !known.mayHaveChanged(exclusion.rival) &&
    (known.isSmall || exclusion.by === 'record' || known.isFresh(exclusion.rival))
  )
    return { amount: exclusion.rival, rule: `other ${exclusion.by}`, isSure: true };
  const misread = alignment.targets.find((amount) => unit && amount.unit && amount.value === value);
  if (misread) return { amount: misread, rule: 'unit', isSure: true };
  // A figure of another dimension, told in the unit of the one field that has it: 30 m as "30 minutes".
  const isBorrowed =
    known.isSmall &&
    value > 3 &&
    holders.length === 0 &&
    known.amounts.some((amount) => amount.value === value && !amount.isLoose && amount.unit);
  if (target?.unit && unit && isPinned && isBorrowed && !isWorkedOut)
    return { amount: target, rule: 'other field', isSure: true };
  if (target && isPinned && isOfSize(target)) {
    const isOwn =
      !isWorkedOut || target.field.terms.some((term) => term !== 'pric' && context.label.includes(term));
    // A figure far from the field's own is more often a sum of something than a wrong copy.
    const isNear =
      isSlip(target) ||
      (distance(target) <= 0.3 * value && role !== 'about' && (value > 12 || unit?.dimension === 'money'));
    const isSure = !isWorkedOut && !known.mayHaveChanged(target);
    if (
      alignment.field === 'named' &&
      isOwn &&
      (isNear || (unit?.dimension === 'money' ? known.isSmall : !known.mayHaveChanged(target)))
    )
      return { amount: target, rule: 'named field', isSure: isSure && (isNear || !unit) };
    if (isNear && !isSlight && role !== 'about' && (isSlip(target) || !isWorkedOut))
      return { amount: target, rule: 'near the field', isSure: isSure && isSlip(target) && !known.isSmall };
  }
  if (isSlight || role === 'about' || known.isCut) return undefined;
  const isAlike = (amount: Amount): boolean =>
    (unit?.dimension !== 'percent' ||
      amount.unit !== undefined ||
      amount.field.terms.length === 0 ||
      quantity.step < 1) &&
    'tool' in amount.origin &&
    (!amount.isLoose || known.isSmall) &&
    !alignment.isOthers(amount) &&
    (known.isSmall || (unit?.dimension === 'money' && (isMoney(amount) || !amount.node.parent)));
  const alike = unsaid(amounts.filter(isAlike), true);
  for (const among of [targets, alike.filter(known.isFresh), alike]) {
    const slip = among.find(
      (each) => isSlip(each) && (known.isSmall || distance(each) < 8 * Math.min(value, Math.abs(each.value))),
    );
    if (
      slip &&
      ((known.isSmall && !isWorkedOut && among.length <= 3) ||
        chanceOfSlip(
          value,
          among.map((each) => valueIn(unit, each)),
        ) <= TELLING)
    )
      return { amount: slip, rule: 'slip', isSure: false };
  }
  if (!target || holders.length > 0) return undefined;
  const isTelling =
    chanceOfNearness(
      value,
      valueIn(unit, target),
      targets.map((each) => each.value),
    ) <= TELLING && unit?.dimension === 'money';
  const isAbsent = alignment.field === 'named' && unit?.dimension !== 'money' && targets.length > 3;
  // A rare unit, such as mAh, names its field by itself.
  const isByUnit =
    target.unit !== undefined &&
    !/money|duration|percent/.test(target.unit.dimension) &&
    unit !== undefined &&
    new Set(alignment.targets.map((each) => each.value)).size <= 3 &&
    distance(target) <= value &&
    (!known.isSmall || value > 12) &&
    known.isFresh(target);
  return !isWorkedOut && (isTelling || isAbsent || isByUnit)
    ? { amount: target, rule: 'no record has it', isSure: false }
    : undefined;
}

/** Where the evidence has few figures, the search has tried every working. A near miss shows which one went wrong. */
function checkOwnFigures(
  { quantity }: QuantityClaim,
  { known, quantities }: Answer,
  told: Told,
  operands: Operands,
): Ruling | undefined {
  const { unit, value, start } = quantity;
  if (!known.isSmall || (!unit && value <= 12) || unit?.dimension === 'duration') return undefined;
  const given = quantities.filter(
    (each) => each.start < start && each.role !== 'name' && (each.unit || each.value > 12),
  );
  const meant = nearestWorking(value, unit?.dimension === 'percent', operands);
  const isNear =
    meant !== undefined &&
    Math.abs(meant - value) > toleranceOf(quantity) &&
    (isSlipOf(value, meant) || Math.abs(meant - value) <= value / 6);
  const isOwn =
    given.some((each) => told.has(each)) &&
    given.every((each) => told.has(each) || each.unit?.dimension !== unit?.dimension);
  return isNear || isOwn
    ? inconsistent(
        'own figures',
        `no working from the figures gives that${isNear ? `; the nearest gives ${Number(meant.toFixed(2))}` : ''}`,
      )
    : undefined;
}
