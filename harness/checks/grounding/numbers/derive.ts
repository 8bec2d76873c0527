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
  totalsOf,
} from './operands.js';
import type { Working } from './operands.js';

function pairs(values: readonly number[], combine: (a: number, b: number) => number[]): number[] {
  return values.flatMap((a, index) => values.slice(index + 1).flatMap((b) => combine(a, b)));
}

/** The sums of two or more neighbours, as in a list above its total. */
function runs(values: readonly number[]): number[] {
  return values.flatMap((_, from) =>
    values.slice(from + 1).map((__, more) => sum(values.slice(from, from + more + 2))),
  );
}

/** Whether the claim follows from the evidence by a little arithmetic. */
export function isDerived(claim: NumberClaim, working: Working): boolean {
  const { index, entities, reach } = working;
  const { said, beside, given, offered, factors, plainFactors, rates, others } = operandsOf(claim, working);
  const hits = (values: readonly number[]): boolean => values.some((value) => isClose(claim, value));
  const scaled = (values: readonly number[], by: readonly number[]): number[] =>
    values.flatMap((value) =>
      by.flatMap((factor) => (claim.dimension ? [value * factor, value / factor] : [value * factor])),
    );

  if (claim.dimension === 'percent') {
    const ratios = pairs(others, (a, b) => [a / b, b / a, a / (a + b), b / (a + b)]);
    const shares = [
      ...said,
      ...given,
      ...pairs([...said, ...given], (a, b) => [a + b, a - b]),
      ...ratios.map((ratio) => ratio * 100),
    ];
    return reach !== 'copied' && hits(shares.flatMap((share) => [share, 100 - share]));
  }

  const totals = totalsOf(claim, index);
  const lines = entities.slice(0, MOST_OPERANDS).flatMap((entity) => lineTotals(entity, claim));
  const copies = claim.dimension
    ? [...beside, ...working.rivals.flatMap((fact) => readingsOf(fact, claim).slice(0, 1))]
    : said;
  if (hits(lines) || hits(scaled(copies, plainFactors)) || (claim.dimension && hits(runs(beside))))
    return true;
  if (reach === 'copied') return !working.isNamed && hits(totals.sums);

  const pool = distinct([...beside, ...said, ...given, ...offered], 2 * MOST_OPERANDS);
  // With no word to say that it was worked out, a number gets the benefit of few operands only.
  const isFree = reach === 'open' || pool.length <= FEW_OPERANDS;
  const amounts = isFree ? pool : distinct([...beside, ...said, ...offered], FEW_OPERANDS);
  const sums = [
    ...runs(said),
    ...totals.sums,
    ...pairs(amounts, (a, b) => [a + b, a - b]),
    ...(isFree ? runs(given) : []),
  ];
  const rated = (values: readonly number[]): number[] =>
    values.flatMap((value) =>
      rates.flatMap((rate) => [value * rate, value * (1 + rate), value * (1 - rate)]),
    );
  if (
    hits(sums) ||
    hits(scaled(isFree ? pool : [...amounts, ...copies], factors)) ||
    hits(rated([...amounts, ...totals.sums]))
  )
    return true;
  if (claim.isWorkedOut && hits(totals.means)) return true;
  if (claim.dimension === undefined) {
    // So many boxes for so many things, so many items for a budget, so many left of a limit.
    const quotients = [amounts, others].flatMap((values) =>
      pairs(values, (a, b) => [Math.max(a, b) / Math.min(a, b)]),
    );
    const lengths = distinct(index.lists.map(({ length }) => length).reverse(), 3);
    const left = amounts.flatMap((amount) => lengths.map((length) => amount - length));
    // "Third in line" counts those ahead, and oneself.
    const places = claim.isOrdinal ? given.map((value) => value + 1) : [];
    return hits([...quotients.map(Math.floor), ...quotients.map(Math.ceil), ...left, ...places]);
  }
  if (!isFree) return false;

  const extras = distinct([...said, ...given], MOST_OPERANDS);
  const multiples = extras.slice(0, MOST_FACTORS).flatMap((extra) => factors.map((factor) => extra * factor));
  const subtotals = [sum(said), sum(given), ...totals.sums.slice(-MOST_FACTORS)];
  const adjustments = [...extras, ...runs(given.slice(0, FEW_OPERANDS))];
  return (
    hits(scaled([...runs(said), ...subtotals, ...pairs(said, (a, b) => [a - b])], factors)) ||
    hits(rated([...multiples, ...subtotals])) ||
    [...multiples, ...subtotals].some((subtotal) =>
      hits(adjustments.flatMap((extra) => [subtotal + extra, subtotal - extra])),
    )
  );
}
