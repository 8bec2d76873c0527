import { KEYS } from '../words/keys.js';
import { isClose, readingsOf } from './agreement.js';
import type { NumberClaim } from './claims.js';
import {
  distinct,
  FEW_OPERANDS,
  lineTotals,
  MOST_FACTORS,
  MOST_OPERANDS,
  operandsOf,
  sum,
  sumsOfNamed,
  totalsOf,
} from './operands.js';
import type { Operands, Working } from './operands.js';

function pairs(values: readonly number[], combine: (a: number, b: number) => number[]): number[] {
  return values.flatMap((a, index) => values.slice(index + 1).flatMap((b) => combine(a, b)));
}

/** The sums of two or more neighbours, as in a list above its total. */
function runs(values: readonly number[]): number[] {
  return values.flatMap((_, from) =>
    values.slice(from + 1).map((__, more) => sum(values.slice(from, from + more + 2))),
  );
}

function products(values: readonly number[], factors: readonly number[]): number[] {
  return values.flatMap((value) => factors.map((factor) => value * factor));
}

/** Whether the claim follows from the evidence by a little arithmetic. */
export function isDerived(claim: NumberClaim, working: Working): boolean {
  const { index, entities, reach } = working;
  const operands = operandsOf(claim, working);
  const { said, beside, given, offered, factors, plainFactors, rates } = operands;
  const hits = (values: readonly number[]): boolean => values.some((value) => isClose(claim, value));
  const scaled = (values: readonly number[], by: readonly number[]): number[] =>
    products(values, claim.isShare ? [...by, ...by.map((factor) => 1 / factor)] : by);
  if (claim.dimension === 'percent') {
    // A share of a rounded figure is off by a little.
    const slack = working.stated.some(({ role }) => role === 'about')
      ? [0, -claim.step / 2, claim.step / 2]
      : [0];
    return (
      reach !== 'copied' && hits(percentages(operands).flatMap((share) => slack.map((by) => share + by)))
    );
  }

  const totals = totalsOf(claim, index);
  const lines = entities.slice(0, MOST_OPERANDS).flatMap((entity) => lineTotals(entity, claim));
  const copies = claim.dimension
    ? [...beside, ...working.rivals.flatMap((fact) => readingsOf(fact, claim).slice(0, 1))]
    : [...said, ...working.rivals.filter(({ key }) => KEYS.rate.test(key)).map(({ value }) => value)];
  if (hits(lines) || hits(scaled(copies, plainFactors)) || (claim.dimension && hits(runs(beside))))
    return true;
  if (hits(sumsOfNamed(claim, entities))) return true;
  if (reach === 'copied') return !working.isNamed && hits(totals.sums);

  const pool = distinct([...beside, ...said, ...given, ...offered], 2 * MOST_OPERANDS);
  // With no word to say that it was worked out, a number gets the benefit of few operands only.
  const isFree = reach === 'open' || pool.length <= FEW_OPERANDS;
  const amounts = isFree ? pool : distinct([...beside, ...said, ...offered], FEW_OPERANDS);
  const onlyAdds =
    claim.isSum &&
    !entities.some(({ facts }) => facts.some(({ terms, value }) => value < 0 || terms.includes('discount')));
  const combine = (a: number, b: number): number[] => (onlyAdds ? [a + b] : [a + b, a - b]);
  const rated = (values: readonly number[]): number[] =>
    products(
      values,
      rates.flatMap((rate) => [rate, 1 + rate, 1 - rate]),
    );
  const oneStep = [
    ...runs(said),
    ...(isFree ? runs(given) : []),
    ...totals.sums,
    ...(claim.isShare ? totals.means : []),
    ...pairs(amounts, combine),
    ...scaled(isFree ? pool : [...amounts, ...copies], factors),
    ...rated([...amounts, ...totals.sums]),
  ];
  if (hits(oneStep)) return true;
  const recalled = distinct(
    working.earlier.filter(({ dimension }) => dimension === claim.dimension).map(({ value }) => value),
    MOST_FACTORS,
  );
  const withRecalled = [
    ...pairs([...recalled, ...said.slice(-3)], combine),
    ...runs(recalled),
    ...scaled(recalled, plainFactors),
  ];
  if (reach === 'open' && hits(withRecalled)) return true;
  if (claim.dimension === undefined) return hits(tallies(claim, amounts, operands, working));
  if (!isFree) return false;

  const extras = distinct([...said, ...given], MOST_OPERANDS);
  const subtotals = [sum(said), sum(given), ...totals.sums.slice(-MOST_FACTORS)];
  const multiples = products(extras.slice(0, MOST_FACTORS), factors);
  // One amount so many times, and every other once: three nights, plus cleaning and tax.
  const itemised = given.flatMap((amount) => factors.map((factor) => sum(given) + amount * (factor - 1)));
  const adjusted = extras.flatMap((extra) => {
    const others = extras.slice(0, MOST_FACTORS).filter((other) => other !== extra);
    return [...products(others, factors), ...(onlyAdds ? [] : subtotals)].flatMap((subtotal) =>
      combine(subtotal, extra),
    );
  });
  const gaps = onlyAdds ? [] : pairs(said, (a, b) => [a - b]);
  return hits([
    ...itemised,
    ...adjusted,
    ...scaled([...runs(said), ...subtotals, ...gaps], factors),
    ...rated([...multiples, ...subtotals]),
  ]);
}

function percentages({ said, given, others }: Operands): number[] {
  const ratios = pairs(others, (a, b) => [a / b, b / a, a / (a + b), b / (a + b)]);
  const known = [...said, ...given];
  const shares = [...known, ...pairs(known, (a, b) => [a + b, a - b]), ...products(ratios, [100])];
  return shares.flatMap((share) => [share, 100 - share]);
}

/** So many boxes for so many things, so many items for a budget, so many left of a limit. */
function tallies(
  claim: NumberClaim,
  amounts: number[],
  { given, others }: Operands,
  { index }: Working,
): number[] {
  const quotients = [amounts, others].flatMap((values) =>
    pairs(values, (a, b) => [Math.max(a, b) / Math.min(a, b)]),
  );
  const lengths = distinct(index.lists.map(({ length }) => length).reverse(), 3);
  return [
    ...quotients.flatMap((quotient) => [Math.floor(quotient), Math.ceil(quotient)]),
    ...amounts.flatMap((amount) => lengths.map((length) => amount - length)),
    // "Third in line" counts those ahead, and oneself.
    ...(claim.isOrdinal ? given.map((value) => value + 1) : []),
  ];
}
