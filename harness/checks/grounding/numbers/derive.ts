import { distinct, sumOf } from '../../../base/group.js';

/** The numbers from which a figure may have been worked out. Each list has the nearest first. */
export interface Operands {
  /** Figures of the same kind that the answer gives earlier, in order. */
  said: number[];
  /** The last such figure of each line above, and the figures that follow in the same line or under it. */
  above: number[];
  following: number[];
  /** Values of the record that the figure is about, or all values if there are few. */
  near: number[];
  /** The other figures of its kind in the evidence. */
  far: number[];
  /** Small counts, such as people and nights. */
  counts: number[];
  /** The counts that come from the figure's line, from the user, or from the length of a list in its record. */
  factors: number[];
  /** Rates, as fractions. */
  rates: number[];
  /** The values of one field over a list, for each such field. */
  columns: number[][];
  /** The values of the field that the figure is about, with their sums. */
  targets: number[];
}

interface Wanted {
  value: number;
  /** How far from it a result may lie. */
  tolerance: number;
  isPercent: boolean;
  /** Accept only a multiple or a share of `targets`. Set when the answer clearly names a field with another value. */
  targetsOnly: boolean;
}

type Offer = (result: number) => void;

function pairs(left: readonly number[], right: readonly number[], use: (a: number, b: number) => void): void {
  for (const [at, a] of left.entries())
    for (const [other, b] of right.entries()) if (left !== right || at !== other) use(a, b);
}

function sumsAndDifferences(values: readonly number[], offer: Offer): void {
  pairs(values, values, (a, b) => offer(a + b));
  pairs(values, values, (a, b) => offer(a - b));
}

function runs(values: readonly number[], offer: Offer): void {
  for (const [from, first] of values.entries()) {
    let sum = first;
    for (const value of values.slice(from + 1)) offer((sum += value));
  }
}

/** Each way to add and subtract some of the values. */
function signedSums(values: readonly number[], signs: readonly number[], offer: Offer): void {
  let sums = [0];
  for (const value of values)
    sums = [...sums, ...sums.flatMap((sum) => signs.map((sign) => sum + sign * value))];
  sums.forEach(offer);
}

/** Each search offers the results of one family of workings, from the simplest to the least likely. */
const SEARCHES: ((operands: Operands, offer: Offer, wanted: Wanted) => void)[] = [
  ({ targets, factors, counts, rates, following }, offer) => {
    const [first = 1, second = 1] = factors;
    pairs(targets, [1, ...factors.slice(0, 4), first * second], (a, n) => offer(a * n));
    pairs(targets, rates.slice(0, 2), (a, rate) => [a * (1 + rate), a * (1 - rate)].forEach(offer));
    // A recipe for four, scaled to six.
    for (const base of counts
      .filter((n) => n <= 12 && !factors.includes(n) && !targets.includes(n))
      .slice(0, 1))
      pairs(targets, factors.slice(0, 4), (a, n) => offer((a * n) / base));
    if (following.length > 1) offer(sumOf(following));
  },
  ({ said, above, following, counts }, offer, { isPercent }) => {
    const [last = 0, before = 0] = said.toReversed();
    for (const parts of [said.slice(-5).toReversed(), above.toReversed(), following]) {
      let sum = 0;
      for (const [at, part] of parts.entries())
        [(sum += part), part - (sum - part)].slice(0, at === 0 ? 1 : 2).forEach(offer);
    }
    const factors = [...counts.slice(0, 3), (counts[0] ?? 1) * (counts[1] ?? 1)];
    if (!isPercent) pairs([last, ...following.slice(0, 1)], factors, (a, n) => offer(a * n));
    if (!isPercent) pairs([last + before, last - before, before], counts.slice(0, 1), (a, n) => offer(a * n));
  },
  ({ said, near, counts, columns }, offer, { isPercent }) => {
    for (const column of columns) offer(sumOf(column));
    runs(said, offer);
    if (!isPercent)
      pairs(distinct([...said.slice(-3), ...near.slice(0, 4)]), counts.slice(0, 4), (a, n) => offer(a * n));
  },
  ({ said, near, counts, rates, columns }, offer, { isPercent }) => {
    const values = distinct([...said, ...near]);
    for (const column of columns) offer(sumOf(column) / column.length);
    sumsAndDifferences(values, offer);
    if (isPercent) {
      for (const rate of rates) offer(100 - 100 * rate);
      return pairs(values, values, (a, b) =>
        [a / b, (a - b) / b, a / (a + b)].forEach((share) => offer(100 * share)),
      );
    }
    pairs(values, counts, (a, n) => [a * n, a / n].forEach(offer));
    pairs(values, rates, (a, rate) => [a * rate, a * (1 + rate), a * (1 - rate)].forEach(offer));
  },
  ({ said, near, counts, rates, columns }, offer) => {
    const values = distinct([...said.toReversed(), ...near]);
    const scaled: Offer = (part) => {
      for (const n of counts.slice(0, 5)) [part * n, part / n].forEach(offer);
      for (const rate of rates.slice(0, 3))
        [part * rate, part * (1 + rate), part * (1 - rate)].forEach(offer);
    };
    for (const column of columns) if (!column.some((value) => counts.includes(value))) scaled(sumOf(column));
    runs(said.slice(-6), scaled);
    sumsAndDifferences(
      values.filter((value) => said.includes(value) || !counts.includes(value)).slice(0, 5),
      scaled,
    );
    signedSums(values.slice(0, 8), [1], offer);
    pairs(values.slice(0, 6), values.slice(0, 6), (a, b) => [a * b, a / b].forEach(offer));
  },
  ({ said, near, far, counts, rates }, offer) => {
    const values = distinct([...said.toReversed(), ...near]).slice(0, 6);
    signedSums(values, [1, -1], offer);
    const multiples = values.flatMap((value) => counts.slice(0, 4).map((n) => value * n));
    pairs(multiples, [...values, ...multiples], (a, b) => [a + b, a - b].forEach(offer));
    pairs(multiples, [...counts.slice(0, 4), ...rates.flatMap((rate) => [1 + rate, 1 - rate])], (a, n) =>
      [a * n, a / n].forEach(offer),
    );
    pairs(far, counts.slice(0, 4), (a, n) => offer(a * n));
    sumsAndDifferences(far.slice(0, 16), offer);
  },
];

/** What each search adds to the chance of a coincidence, since people seldom calculate in the later ways. */
const SEARCH_PENALTIES = [0, 0, 0, 0, 0.05, 0.1];

/**
 * Looks for a working that gives a figure. The result is the chance that a wrong figure of the same size and
 * roundness would have been found as well, or `undefined` where no working gives it.
 */
export function derive(wanted: Wanted, operands: Operands): number | undefined {
  const { value, tolerance } = wanted;
  const isMultiple = (number: number, of: number): boolean =>
    Math.abs(number - Math.round(number / of) * of) <= tolerance;
  const grain =
    [100, 10, 5, 1, 0.25, 0.1].find(
      (each) => each > 2 * tolerance && each <= value / 4 && isMultiple(value, each),
    ) ?? 2 * tolerance;
  const reach = Math.max(value / 2, 4 * grain);
  const nearby = new Set<number>();
  for (const [at, search] of SEARCHES.slice(0, wanted.targetsOnly ? 1 : undefined).entries()) {
    let isFound = false;
    const offer: Offer = (result) => {
      const miss = Math.abs(result) - value;
      if (Math.abs(miss) <= tolerance) isFound = true;
      else if (Math.abs(miss) <= reach && isMultiple(miss, grain)) nearby.add(Math.round(miss / grain));
    };
    search(operands, offer, wanted);
    if (isFound) return Math.min(0.99, (nearby.size * grain) / (2 * reach) + (SEARCH_PENALTIES[at] ?? 0));
  }
  return undefined;
}

/** The result of the simpler searches that lies nearest to a figure. */
export function nearestWorking(value: number, operands: Operands): number | undefined {
  let nearest: number | undefined;
  const given = new Set([...operands.said, ...operands.near]);
  const offer: Offer = (result) => {
    if (!given.has(result) && Math.abs(result - value) < Math.abs((nearest ?? Infinity) - value))
      nearest = result;
  };
  for (const search of SEARCHES.slice(0, 3))
    search(operands, offer, { value, isPercent: false, tolerance: 0, targetsOnly: false });
  return nearest;
}

const digitsOf = (value: number): string => String(Math.abs(Number(value.toFixed(4))));

/** Whether two figures differ by a typo: one digit changed, two swapped, or the decimal point moved. */
export function isTypoOf(said: number, actual: number): boolean {
  if (said > 10 * Math.abs(actual) + 9 || Math.abs(actual) > 10 * said + 9) return false;
  const places = Math.max(...[said, actual].map((value) => digitsOf(value).split('.')[1]?.length ?? 0));
  const [a = '', b = ''] = [said, actual].map((value) => Math.abs(value).toFixed(places).replace('.', ''));
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const isChanged = a.length === b.length && a.slice(at + 1) === b.slice(at + 1);
  const isSwapped = a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
  return (
    a !== b &&
    (isChanged ||
      isSwapped ||
      digitsOf(said * 10) === digitsOf(actual) ||
      digitsOf(actual * 10) === digitsOf(said))
  );
}

/** The chance that an arbitrary figure of this size lies this near to one of `values`. */
export function chanceOfNearness(said: number, nearest: number, values: readonly number[]): number {
  return (new Set(values).size * Math.abs(Math.log(said / Math.abs(nearest)))) / 1.5;
}

/** The chance that an arbitrary figure of this length and roundness is one typo from one of `values`. */
export function chanceOfTypo(said: number, values: readonly number[]): number {
  const shapeOf = (value: number): string => digitsOf(value).replace(/\d(?=\d*[1-9])|[1-9]/g, 'd');
  const digits = shapeOf(said).replace(/[^d]/g, '').length;
  const alike = values.filter(
    (value) => digitsOf(value).length === digitsOf(said).length && shapeOf(value) <= shapeOf(said),
  );
  return (Math.max(1, new Set(alike).size) * digits) / 10 ** (digits - 1);
}
