import { questionOf, type Scene } from '../facts/scene.js';
import { gapsOf } from '../times/spans.js';
import { isComparable, readingsOf } from './agreement.js';
import type { NumberClaim } from './claims.js';
import { distinct } from './operands.js';
import { isRareHit } from './chance.js';

/** The wide search is for results so small that all their numbers may have been used. */
export const MOST_FACTS = 12;
const MOST_AMOUNTS = 6;
const MOST_FACTORS = 8;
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
