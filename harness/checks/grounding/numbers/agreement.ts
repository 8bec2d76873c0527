import type { Fact } from '../facts/facts.js';
import type { Quantity } from '../read/quantities.js';
import { KEYS } from '../words/keys.js';
import type { Dimension } from '../words/language.js';

/** How far "about" stretches. */
const ROUGHLY = 0.1;

/** Fields that hold money or points, and never a time or a distance. */
const SUMS = ['deposit', 'balance', 'tax', 'refund', 'tip', 'salary', 'budget', 'discount', 'total'];

/** The units that a field may be in when its name doesn't say. */
const UNSTATED_SIZES: Partial<Record<Dimension, number[]>> = {
  duration: [0.001, 1, 60, 3600, 86_400],
  distance: [1, 1000],
  speed: [1, 1 / 3.6, 0.44704],
  weight: [1, 1000],
  data: [1],
  area: [1],
  percent: [100],
};

/** Whether `value`, in the claim's own unit, is what the claim says, to the precision that it says it. */
export function isClose(claim: Quantity, value: number, isConverted = false): boolean {
  const gap = Math.abs(Math.abs(value) - claim.value);
  if (gap < 1e-6) return true;
  if (claim.role === 'about') {
    const roundness = 10 ** (/0*$/.exec(String(Math.round(claim.value)))?.[0].length ?? 0);
    return (
      gap <= Math.max(ROUGHLY * Math.abs(value), claim.step / 2, Math.min(roundness / 2, claim.value / 4))
    );
  }
  // "$4.50" is exact to the cent, but "3.0 km" and "1.2 million" may be rounded.
  const slack = claim.dimension === 'data' && isConverted ? 0.075 * claim.value : 0;
  return gap <= claim.step / 2 + slack + 1e-9;
}

/** A fact's value in the claim's unit: each that it may be. The first is the likeliest. */
export function readingsOf(fact: Fact, claim: Quantity): number[] {
  const { value, size } = fact;
  const { dimension } = claim;
  if (dimension === undefined) return fact.dimension === 'money' && size ? [value * size, value] : [value];
  if (dimension === 'temperature') return [value, value * 1.8 + 32, (value - 32) / 1.8];
  if (fact.dimension === dimension && size !== undefined) {
    const converted = (value * size) / claim.size;
    // Some currencies have no cents, and a result that seems to keep them may not.
    if (dimension === 'money' && size !== 1 && !KEYS.coin.test(fact.key)) return [converted, value];
    // A year is 12 months, and also 365 days.
    return dimension === 'duration'
      ? [converted, (converted * 360) / 365].slice(0, claim.size > 3e7 ? 2 : 1)
      : [converted];
  }
  // Payment systems keep whole cents under plain names such as `amount`.
  if (dimension === 'money')
    return [value / claim.size, ...(Number.isInteger(value) && claim.step < 1 ? [value / 100] : [])];
  if (fact.dimension !== undefined) return [value];
  return [
    value,
    ...(UNSTATED_SIZES[dimension] ?? [])
      .map((unit) => (value * unit) / claim.size)
      .filter((found) => dimension === 'percent' || claim.role === 'about' || Number.isInteger(found * 10)),
  ];
}

export function agrees(fact: Fact, claim: Quantity): boolean {
  // Every fact is tried for every claim, and most have one reading.
  if (!claim.dimension && fact.dimension !== 'money') return isClose(claim, fact.value);
  if (claim.dimension === 'money' && fact.size === undefined && claim.step >= 1)
    return isClose(claim, fact.value / claim.size);
  return readingsOf(fact, claim).some((value) => isClose(claim, value, value !== fact.value));
}

/** A value that has the unit of the field that holds it was not taken for a field with no such unit. */
export function isOwnUnit(holder: Fact, rival: Fact, { dimension }: Quantity): boolean {
  return (
    dimension !== undefined &&
    holder.dimension === dimension &&
    rival.dimension !== dimension &&
    !rival.terms.some((term) => SUMS.includes(term) || term === 'minimum')
  );
}

/** Whether the fact could be the same kind of quantity as the claim. */
export function isComparable(fact: Fact, claim: Quantity): boolean {
  if (fact.isLabel) return false;
  if (claim.dimension === undefined) return fact.dimension === undefined || fact.dimension === 'count';
  if (fact.dimension !== undefined || fact.origin !== 'field') return fact.dimension === claim.dimension;
  return (
    claim.dimension === 'money' ||
    claim.dimension === 'percent' ||
    !fact.terms.some((term) => SUMS.includes(term))
  );
}
