import type { Scene } from '../facts/scene.js';
import { gapsOf } from '../times/spans.js';
import { isClose, isComparable, readingsOf } from './agreement.js';
import type { NumberClaim } from './claims.js';
import { distinct } from './operands.js';

/** The wide search is for results so small that all their numbers may have been used. */
const MOST_FACTS = 12;
const MOST_AMOUNTS = 6;
const MOST_FACTORS = 8;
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
  const times = (values: readonly number[], by: readonly number[]): number[] =>
    distinct(
      values.flatMap((value) => by.map((factor) => value * factor)),
      Infinity,
    );
  const plus = (values: readonly number[], more: readonly number[]): number[] =>
    distinct(
      values.flatMap((a) => more.flatMap((b) => (claim.isSum ? [a + b] : [a + b, Math.abs(a - b)]))),
      Infinity,
    );

  const scaled = times(amounts, [1, ...factors]);
  // What is used beyond an allowance is charged for.
  const excesses = [...periods, ...counts].flatMap((a) => counts.flatMap((b) => (a > b ? [a - b] : [])));
  const taxes = distinct(rates, 2).flatMap((rate) => [rate, 1 + rate, 1 - rate]);
  const searches = [
    () => [
      ...scaled,
      ...times(
        amounts,
        factors.map((factor) => 1 / factor),
      ),
    ],
    () => times(scaled, counts),
    () => plus(scaled, amounts),
    () => plus(times(amounts, excesses), [0, ...amounts]),
    () => times([...scaled, ...plus(amounts, amounts)], taxes),
    () => plus(times(scaled, taxes), amounts),
    () => plus(scaled, scaled),
  ];
  return searches.some((search) => {
    const values = search();
    return values.some((value) => isClose(claim, value)) && chanceOf(claim, values) <= MOST_CHANCE;
  });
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
