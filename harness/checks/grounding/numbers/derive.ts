/** The numbers from which a figure may have been worked out. Each list has the nearest first. */
export interface Operands {
  /** Figures of its kind that the answer itself gives, in their order. */
  said: number[];
  /** Of those, the last of each line above it in its list, and the ones that follow it in its line or under it. */
  above: number[];
  following: number[];
  /** Those of the record that it speaks of, or all of them where the evidence is small. */
  near: number[];
  /** The other figures of its kind in the evidence. */
  far: number[];
  /** Small counts, such as people and nights. */
  counts: number[];
  /** Those of them that its own line or the user gives, or that count the members of a list in its record. */
  factors: number[];
  /** Rates, as fractions. */
  rates: number[];
  /** The values of one field over a list, for each such field. */
  columns: number[][];
  /** The values of the field that it speaks of, with their sums. */
  own: number[];
}

export interface Wanted {
  value: number;
  /** How far from it a result may lie. */
  tolerance: number;
  isPercent: boolean;
  /** Where the answer gives it to a field that holds another value, only a multiple or a share of the field's own will do. */
  isOwnOnly: boolean;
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

/** From the simplest working to the most far-fetched. */
const STEPS: ((operands: Operands, offer: Offer, wanted: Wanted) => void)[] = [
  ({ own, factors, counts, rates, following }, offer) => {
    const [first = 1, second = 1] = factors;
    pairs(own, [1, ...factors.slice(0, 4), first * second], (a, n) => offer(a * n));
    pairs(own, rates.slice(0, 2), (a, rate) => [a * (1 + rate), a * (1 - rate)].forEach(offer));
    // A recipe for four, told for six.
    for (const base of counts.filter((n) => n <= 12 && !factors.includes(n) && !own.includes(n)).slice(0, 1))
      pairs(own, factors.slice(0, 4), (a, n) => offer((a * n) / base));
    if (following.length > 1) offer(following.reduce((a, b) => a + b));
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
    for (const column of columns) offer(column.reduce((a, b) => a + b));
    runs(said, offer);
    if (!isPercent)
      pairs([...new Set([...said.slice(-3), ...near.slice(0, 4)])], counts.slice(0, 4), (a, n) =>
        offer(a * n),
      );
  },
  ({ said, near, counts, rates, columns }, offer, { isPercent }) => {
    const values = [...new Set([...said, ...near])];
    for (const column of columns) offer(column.reduce((a, b) => a + b) / column.length);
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
    const values = [...new Set([...said.toReversed(), ...near])];
    const scaled: Offer = (part) => {
      for (const n of counts.slice(0, 5)) [part * n, part / n].forEach(offer);
      for (const rate of rates.slice(0, 3))
        [part * rate, part * (1 + rate), part * (1 - rate)].forEach(offer);
    };
    for (const column of columns)
      if (!column.some((value) => counts.includes(value))) scaled(column.reduce((a, b) => a + b));
    runs(said.slice(-6), scaled);
    sumsAndDifferences(
      values.filter((value) => said.includes(value) || !counts.includes(value)).slice(0, 5),
      scaled,
    );
    signedSums(values.slice(0, 8), [1], offer);
    pairs(values.slice(0, 6), values.slice(0, 6), (a, b) => [a * b, a / b].forEach(offer));
  },
  ({ said, near, far, counts, rates }, offer) => {
    const values = [...new Set([...said.toReversed(), ...near])].slice(0, 6);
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

/** What each step adds to that chance, since people seldom work a figure out in the later ways. */
const FAR_FETCHED = [0, 0, 0, 0, 0.05, 0.1];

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
  for (const [at, step] of STEPS.slice(0, wanted.isOwnOnly ? 1 : undefined).entries()) {
    let isFound = false;
    const offer: Offer = (result) => {
      const miss = Math.abs(result) - value;
      if (Math.abs(miss) <= tolerance) isFound = true;
      else if (Math.abs(miss) <= reach && isMultiple(miss, grain)) nearby.add(Math.round(miss / grain));
    };
    step(operands, offer, wanted);
    if (isFound) return Math.min(0.99, (nearby.size * grain) / (2 * reach) + (FAR_FETCHED[at] ?? 0));
  }
  return undefined;
}

/** Of what the plainer workings give, the result that lies nearest to a figure. */
export function nearestWorking(value: number, operands: Operands): number | undefined {
  let nearest: number | undefined;
  const given = new Set([...operands.said, ...operands.near]);
  const offer: Offer = (result) => {
    if (!given.has(result) && Math.abs(result - value) < Math.abs((nearest ?? Infinity) - value))
      nearest = result;
  };
  for (const step of STEPS.slice(0, 3))
    step(operands, offer, { value, isPercent: false, tolerance: 0, isOwnOnly: false });
  return nearest;
}

const digitsOf = (value: number): string => String(Math.abs(Number(value.toFixed(4))));

/** Whether one figure becomes the other by a slip: one digit changed, two swapped, or the point moved. */
export function isSlipOf(said: number, held: number): boolean {
  if (said > 10 * Math.abs(held) + 9 || Math.abs(held) > 10 * said + 9) return false;
  const places = Math.max(...[said, held].map((value) => digitsOf(value).split('.')[1]?.length ?? 0));
  const [a = '', b = ''] = [said, held].map((value) => Math.abs(value).toFixed(places).replace('.', ''));
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const isChanged = a.length === b.length && a.slice(at + 1) === b.slice(at + 1);
  const isSwapped = a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
  return (
    a !== b &&
    (isChanged ||
      isSwapped ||
      digitsOf(said * 10) === digitsOf(held) ||
      digitsOf(held * 10) === digitsOf(said))
  );
}

/** How often any figure of this size would lie as near as this to one of these. */
export function chanceOfNearness(said: number, nearest: number, values: readonly number[]): number {
  return (new Set(values).size * Math.abs(Math.log(said / Math.abs(nearest)))) / 1.5;
}

/** How often any figure as long and as round as this would be one slip from one of these. */
export function chanceOfSlip(said: number, values: readonly number[]): number {
  const shapeOf = (value: number): string => digitsOf(value).replace(/\d(?=\d*[1-9])|[1-9]/g, 'd');
  const digits = shapeOf(said).replace(/[^d]/g, '').length;
  const alike = values.filter(
    (value) => digitsOf(value).length === digitsOf(said).length && shapeOf(value) <= shapeOf(said),
  );
  return (Math.max(1, new Set(alike).size) * digits) / 10 ** (digits - 1);
}
