import { questionOf, type Scene } from '../facts/scene.js';
import { gapsOf } from '../times/spans.js';
import { isClose, isComparable, readingsOf, agrees } from './agreement.js';
import type { NumberClaim } from './claims.js';
import { distinct, sum } from './operands.js';
import { type Fact } from '../facts/facts.js';

/** The wide search is for results so small that all their numbers may have been used. */
const MOST_FACTS = 12;
const MOST_AMOUNTS = 6;
const MOST_FACTORS = 8;
const SMALL = 12;
/** The share of like numbers that a search may reach by chance and still mean something. */
const MOST_CHANCE = 0.2;
const HOUR = 3600;
const DAY = 86_400;
/** How many of a period make up a longer one. */
const CALENDAR: Record<string, number[]> = {
  monthly: [12],
  month: [12],
  annual: [12],
  year: [12],
  weekly: [7, 52],
  week: [7, 52],
  daily: [7, 30],
};

/**
 * Whether a wider search reaches the claim: rates times durations and counts, tiers, and sums of such terms.
 * A hit counts only while the search misses most of the numbers around it.
 */
export function isWithinReach(claim: NumberClaim, stated: readonly NumberClaim[], scene: Scene): boolean {
  const facts = scene.index.facts.filter(({ origin, isLabel }) => !isLabel && origin !== 'ui');
  if (facts.length > MOST_FACTS) return false;
  const isMoney = claim.dimension === 'money';
  const amounts = distinct(
    [
      ...stated
        .filter(({ dimension }) => dimension === claim.dimension)
        .map(({ value, size }) => (value * size) / claim.size),
      ...facts
        .filter((fact) => isComparable(fact, claim) || (isMoney && fact.terms.includes('rate')))
        .map((fact) => Math.abs(readingsOf(fact, claim)[0] ?? 0)),
    ].filter(Boolean),
    MOST_AMOUNTS,
  );
  const all = [...stated, ...facts];
  const others = all.filter(({ dimension }) => dimension !== 'percent' && dimension !== 'money');
  const seconds = [
    ...others.flatMap(({ dimension, value, size }) =>
      dimension === 'duration' && size ? [value * size] : [],
    ),
    ...gapsOf(scene).map((minutes) => minutes * 60),
  ];
  const periods = seconds.flatMap((length) =>
    [...seconds, length < DAY ? HOUR : DAY].flatMap((unit) =>
      unit < length ? [length / unit, Math.ceil(length / unit)] : [],
    ),
  );
  const counts = distinct(
    others.map(({ value }) => value).filter((value) => value > 0),
    MOST_FACTORS,
  );
  const calendar = [...claim.context, ...facts.flatMap(({ terms }) => terms)].flatMap(
    (term) => (Object.hasOwn(CALENDAR, term) && CALENDAR[term]) || [],
  );
  const factors = distinct([...calendar, ...periods, ...counts], 2 * MOST_FACTORS);
  const rates = all.flatMap(({ dimension, value, size }) =>
    dimension === 'percent' ? [(value * (size ?? 1)) / 100] : !dimension && value < 1 ? [value] : [],
  );
  const operand = operandMaker();
  // A number with no unit may be an amount or a factor, but not both at once.
  const isPlain = (value: number): boolean =>
    !isMoney || !all.some((other) => other.dimension === 'money' && other.value === value);
  const parts = amounts.map((value) => operand(value, isPlain(value) ? 'factor' : 'amount'));
  const multipliers = factors.map((value) => operand(value, 'factor'));
  // Two rooms for two nights are two factors.
  const isTwice = (value: number): boolean =>
    new Set(stated.filter((other) => other.value === value).map(({ dimension }) => dimension)).size > 1 ||
    facts.filter((fact) => fact.origin === 'user' && fact.value === value).length > 1 ||
    periods.includes(value);
  const tallies = counts.map((value) => (isTwice(value) ? { value, used: 0 } : operand(value, 'factor')));
  const times = (values: readonly Term[], by: readonly Term[]): Term[] =>
    combined(values, by, (a, b) => [a * b]);
  // Two terms of a sum may share a factor, as two rates do their nights.
  const plus = (values: readonly Term[], more: readonly Term[]): Term[] =>
    combined(
      values.map(({ value, used }) => ({ value, used: used & amountBits })),
      more,
      (a, b) => (claim.isSum ? [a + b] : [a + b, Math.abs(a - b)]),
    );
  const amountBits = parts.reduce((bits, { used }) => bits | used, 0);
  const free = (value: number): Term => ({ value, used: 0 });
  const scaled = [...parts, ...times(parts, multipliers)];
  // What is used beyond an allowance is charged for.
  const excesses = [...periods, ...counts].flatMap((a) =>
    counts.flatMap((b) => (a > b ? [free(a - b)] : [])),
  );
  const taxes = distinct(rates, 2).flatMap((rate) => [rate, 1 + rate, 1 - rate].map(free));
  const isShare = claim.isShare || scene.reading.lexicon.words('numbers', 'share').test(questionOf(scene));
  const searches = [
    () => scaled,
    () => (isShare || !isMoney ? combined(parts, multipliers, (a, b) => [a / b]) : []),
    () => times(scaled, tallies),
    () => plus(scaled, parts),
    () => [...times(parts, excesses), ...plus(times(parts, excesses), parts)],
    () => times([...scaled, ...plus(parts, parts)], taxes),
    () => plus(times(scaled, taxes), parts),
    () => plus(scaled, scaled),
    () => times(plus(parts, parts), tallies),
  ];
  return searches.some((search) =>
    isRareHit(
      claim,
      search().map(({ value }) => value),
    ),
  );
}

/** Whether a price "a click" or "per kilo" is an amount divided by any other number of a small result. */
export function isUnitRate(claim: NumberClaim, stated: readonly NumberClaim[], { index }: Scene): boolean {
  const facts = index.facts.filter(({ origin, isLabel }) => !isLabel && origin !== 'ui');
  if (!claim.isShare || facts.length > MOST_FACTS) return false;
  const amounts = [
    ...stated
      .filter(({ dimension }) => dimension === claim.dimension)
      .map(({ value, size }) => (value * size) / claim.size),
    ...facts.filter((fact) => isComparable(fact, claim)).map((fact) => readingsOf(fact, claim)[0] ?? 0),
  ];
  const divisors = [...stated, ...facts].filter(
    ({ dimension, value }) => dimension !== claim.dimension && value > 1,
  );
  return isRareHit(
    claim,
    amounts.flatMap((amount) =>
      [...divisors.map(({ value }) => value), ...(claim.terms.has('day') ? [7, 30] : [])].map(
        (by) => amount / by,
      ),
    ),
  );
}

/** Whether a field was scaled from the count that its result is for to the one that the user asked for. */
export function isRescaled(claim: NumberClaim, rival: Fact, { index }: Scene): boolean {
  const [value = 0] = readingsOf(rival, claim);
  const bases = rival.entity.facts.filter(
    (fact) =>
      fact !== rival &&
      fact.origin === 'field' &&
      !fact.isLabel &&
      fact.dimension !== 'money' &&
      fact.value > 1,
  );
  return index.facts.some(
    (asked) =>
      asked.origin === 'user' &&
      !asked.isLabel &&
      asked.dimension !== 'money' &&
      bases.some(
        (base) =>
          (base.dimension ?? 'count') === (asked.dimension ?? 'count') &&
          asked.value !== claim.value &&
          Math.abs((value * asked.value) / base.value - claim.value) < 0.005,
      ),
  );
}

/** Whether the claim is the sum or the difference of two like fields, or a mean, or a stated figure in another unit. */
export function isOneStep(claim: NumberClaim, stated: readonly NumberClaim[], { index }: Scene): boolean {
  const beside = stated.filter(
    ({ dimension, sentence }) => dimension === claim.dimension && sentence === claim.sentence,
  );
  const inUnit = ({ value, size }: NumberClaim): number => (value * size) / claim.size;
  if (
    claim.dimension !== 'money' &&
    beside.some((other) => other.size !== claim.size && isClose(claim, inUnit(other)))
  )
    return true;
  const facts = index.facts.filter(({ origin, isLabel }) => origin === 'field' && !isLabel);
  // A small count is the sum of two others too often.
  if (
    facts.length > MOST_FACTS ||
    (!claim.dimension && Number.isInteger(claim.value) && claim.value <= SMALL)
  )
    return false;
  const isOfKind = (fact: Fact): boolean => claim.dimension === undefined || isComparable(fact, claim);
  const isAlike = (a: Fact, b: Fact): boolean =>
    a.key === b.key ||
    (claim.dimension !== undefined &&
      claim.dimension !== 'money' &&
      a.dimension === claim.dimension &&
      b.dimension === claim.dimension) ||
    a.terms.some((term) => term !== 'price' && b.terms.includes(term));
  const valueOf = (fact: Fact): number => readingsOf(fact, claim)[0] ?? 0;
  const steps = facts.filter(isOfKind).flatMap((a, at, all) =>
    all.slice(at + 1).flatMap((b) => {
      // "Is 7" under a record's name is that record's own value, unless the answer has given that too.
      const isOwn =
        [a, b].some((fact) => fact.entity.parent && !stated.some((other) => agrees(fact, other))) &&
        !claim.isWorkedOut;
      return isAlike(a, b) && !isOwn
        ? [valueOf(a) + valueOf(b), ...(claim.isSum ? [] : [Math.abs(valueOf(a) - valueOf(b))])]
        : [];
    }),
  );
  const before = beside.filter(({ start }) => start < claim.start).map(inUnit);
  const means = claim.terms.has('average')
    ? before.flatMap((_, from) =>
        before.slice(from + 1).map((__, more) => sum(before.slice(from, from + more + 2)) / (more + 2)),
      )
    : [];
  const counts = stated.filter(({ dimension, sentence }) => !dimension && sentence === claim.sentence);
  const multiples = stated
    .filter(
      ({ dimension, sentence }) =>
        dimension === 'money' && claim.dimension === 'money' && sentence !== claim.sentence,
    )
    .flatMap(({ value }) => counts.map((count) => value * count.value));
  return isRareHit(claim, [...steps, ...means, ...multiples]);
}

function isRareHit(claim: NumberClaim, values: readonly number[]): boolean {
  // A quotient that comes out even is rarer than one that rounds to the claim.
  const even = values.filter((value) => Math.abs(value / claim.step - Math.round(value / claim.step)) < 1e-6);
  return [even, values].some(
    (found) => found.some((value) => isClose(claim, value)) && chanceOf(claim, found) <= MOST_CHANCE,
  );
}

/** A value, and one bit for each operand that went into it. */
interface Term {
  value: number;
  used: number;
}

function operandMaker(): (value: number, role: 'amount' | 'factor') => Term {
  const bits = new Map<string, number>();
  return (value, role) => {
    const used = bits.get(role + value) ?? 1 << bits.size;
    bits.set(role + value, used);
    return { value, used };
  };
}

/** Each pair of terms that have no operand in common, combined. */
function combined(
  left: readonly Term[],
  right: readonly Term[],
  combine: (a: number, b: number) => number[],
): Term[] {
  return left.flatMap((a) =>
    right.flatMap((b) =>
      a.used & b.used ? [] : combine(a.value, b.value).map((value) => ({ value, used: a.used | b.used })),
    ),
  );
}

/** How many of the numbers near the claim, and as round as it is, are among the values. */
function chanceOf(claim: NumberClaim, values: readonly number[]): number {
  const grain =
    [100, 10, 5].find((each) => claim.value % each === 0 && claim.value >= 20 * each) ?? claim.step;
  const width = Math.max(claim.value / 4, 5 * grain);
  const near = new Set(
    values
      .filter((value) => Math.abs(value - claim.value) <= width)
      .map((value) => Math.round(value / claim.step))
      .filter((steps) => steps % Math.round(grain / claim.step) === 0),
  );
  return (near.size - 1) / ((2 * width) / grain);
}
