import type { Scene } from '../facts/scene.js';
import type { Reading } from '../read/passages.js';
import { agrees, isClose, isComparable, readingsOf } from './agreement.js';
import type { NumberClaim } from './claims.js';
import { sum } from './operands.js';

/** Past this, the subsets of the parts reach most numbers. */
const MOST_PARTS = 7;

/** Each way to take every part once: as it is, times a count, or, if `signs` allows, away. */
function outcomes(parts: readonly number[], counts: readonly number[], signs: readonly number[]): number[] {
  return parts.reduce(
    (totals, part) => {
      const worths = [1, ...counts].flatMap((count) => signs.map((sign) => sign * count * part));
      return [...new Set(totals.flatMap((total) => worths.map((worth) => total + worth)))];
    },
    [0],
  );
}

/** A bare number among amounts shares their unit: "rent 900, heating 60, in all $960". */
function isPartOf(total: NumberClaim, other: NumberClaim): boolean {
  return (
    other !== total &&
    (other.dimension === total.dimension || (other.dimension === undefined && other.noun.length === 0))
  );
}

function worth(part: NumberClaim, total: NumberClaim): number {
  return part.dimension ? (part.value * part.size) / total.size : part.value;
}

/** Whether the answer's own figures add up to the claim. What stands in brackets is working, and no part. */
export function addsUp(claim: NumberClaim, stated: readonly NumberClaim[], { text }: Reading): boolean {
  const isAside = ({ sentence, start }: NumberClaim): boolean =>
    /\([^)]*$/.test(text.slice(sentence.start, start));
  const all = stated.filter((other) => isPartOf(claim, other));
  const groups = [all, all.filter(({ sentence }) => sentence === claim.sentence)];
  return [...groups, ...groups.map((group) => group.filter((part) => !isAside(part)))].some(
    (parts) =>
      parts.length > 1 &&
      parts.length <= MOST_PARTS &&
      outcomes(
        parts.map((part) => worth(part, claim)),
        [],
        claim.isSum ? [1] : [1, -1],
      ).some((value) => isClose(claim, value)),
  );
}

/** Whether the claim is the product of the figures before it: "2 × $48 × 3 days = $288". */
export function isWorking(claim: NumberClaim, stated: readonly NumberClaim[]): boolean {
  const { sentence } = claim;
  const values = stated.filter((other) => other.sentence === sentence).map(({ value }) => value);
  return (
    /×|\dx|\bx\b/.test(sentence.text) &&
    values.some((_, from) =>
      [2, 3, 4].some((length) =>
        isClose(
          claim,
          values.slice(from, from + length).reduce((a, b) => a * b, 1),
        ),
      ),
    )
  );
}

/** The part that a total says it takes in or takes off, but which it leaves out or gives the wrong sign. */
export function partMissed(
  claim: NumberClaim,
  claims: readonly NumberClaim[],
  { lexicon }: Reading,
): NumberClaim | undefined {
  if (claim.dimension !== 'money' || claim.role !== 'exact') return undefined;
  const beside = claims.filter(({ sentence, role }) => sentence === claim.sentence && role !== 'name');
  const parts = beside.filter((other) => other !== claim && other.dimension === 'money');
  const counts = beside.filter(({ dimension }) => dimension !== 'money').map(({ value }) => value);
  if (parts.length < 2 || parts.length > 5 || counts.length > 2) return undefined;
  const isOff = ({ terms, before }: NumberClaim): boolean =>
    terms.has('discount') || lexicon.words('numbers', 'deducted').test(before);
  const values = parts.map((part) => worth(part, claim) * (isOff(part) ? -1 : 1));
  const reaches = (from: readonly number[]): boolean =>
    outcomes(from, counts, [1]).some((value) => isClose(claim, value));
  // An amount before the last may be a subtotal, and after the total, "plus $9 delivery" is on top of it.
  const isLast = parts.every(({ end }) => end <= claim.start);
  if (reaches(values) || !(isLast || claim.terms.has('total'))) return undefined;
  return parts.find((part, at) => {
    if (isOff(part)) return isLast && reaches(values.with(at, worth(part, claim)));
    const isAdded = isLast && claim.isSum && lexicon.words('numbers', 'added').test(part.before);
    return isAdded && reaches(values.toSpliced(at, 1));
  });
}

/** All that a total may be where it can only be of a list's one column: the sum of it, or of a part of it. */
export function columnTotals(
  claim: NumberClaim,
  stated: readonly NumberClaim[],
  { index }: Scene,
): number[] | undefined {
  const [list, ...more] = index.lists;
  if (
    !claim.isSum ||
    claim.isShare ||
    !list ||
    more.length > 0 ||
    list.length < 2 ||
    list.length > MOST_PARTS
  )
    return undefined;
  const facts = index.facts.filter(
    ({ isLabel, origin, value }) => !isLabel && (origin === 'field' || !isYear(value)),
  );
  const isOneColumn =
    facts.length === list.length &&
    facts.every((fact) => fact.entity.parent && fact.key === facts[0]?.key && isComparable(fact, claim));
  if (!isOneColumn || (!claim.dimension && claim.value <= list.length)) return undefined;
  const values = facts.map((fact) => readingsOf(fact, claim)[0] ?? 0);
  const counts = stated.filter(({ dimension, value }) => dimension !== claim.dimension && !isYear(value));
  if (counts.some(({ value }) => value > list.length)) return undefined;
  const isWhole =
    counts.length === 1 && counts[0]?.value === list.length && values.every((value) => value > 0);
  const totals = isWhole ? [sum(values)] : outcomes(values, [0], [1]);
  return claim.step < 1 && claim.dimension === 'money'
    ? [...totals, ...totals.map((total) => total / 100)]
    : totals;
}

function isYear(value: number): boolean {
  return value >= 1990 && value <= 2100;
}

/** Whether a count is broken down into a whole column of a list, and is not its sum. */
export function isWrongBreakdown(
  claim: NumberClaim,
  claims: readonly NumberClaim[],
  { index, reading }: Scene,
): boolean {
  const { sentence, value } = claim;
  if (claim.dimension || claim.role !== 'exact' || claim.isOrdinal || value < 2) return false;
  const parts = claims.filter(
    (other) =>
      other.start > claim.start &&
      other.role !== 'name' &&
      (other.sentence === sentence || other.sentence.line.parent === sentence.line),
  );
  const [first] = parts;
  if (!first || parts.length < 2 || parts.some(({ dimension, role }) => dimension || role !== 'exact'))
    return false;
  if (!/^[^,:(]{0,24}[:(]/.test(reading.text.slice(claim.end, first.start))) return false;
  const values = parts.map((part) => part.value);
  const sorted = (numbers: readonly number[]): string => numbers.toSorted((a, b) => a - b).join();
  const isWholeColumn = index.lists.some(({ members }) =>
    members[0]?.facts.some(
      ({ key }) =>
        sorted(members.map(({ facts }) => facts.find((fact) => fact.key === key)?.value ?? 0)) ===
        sorted(values),
    ),
  );
  return isWholeColumn && value !== sum(values) && value !== parts.length;
}

/** Whether the claim is a stated yearly amount by the month, or a monthly one by the year. */
export function isOtherPeriod(claim: NumberClaim, stated: readonly NumberClaim[]): boolean {
  return stated.some(
    ({ value, terms, dimension }) =>
      dimension === claim.dimension &&
      ((claim.terms.has('monthly') && terms.has('annual') && isClose(claim, value / 12)) ||
        (claim.terms.has('annual') && terms.has('monthly') && isClose(claim, value * 12))),
  );
}

/** All that a total may be where the answer has just given every number of the evidence as its parts. */
export function spokenTotals(
  claim: NumberClaim,
  stated: readonly NumberClaim[],
  { index, reading }: Scene,
): number[] | undefined {
  if (!claim.isSum || claim.role !== 'exact' || index.facts.length > 2 * MOST_PARTS) return undefined;
  const parts = stated.filter(
    (other) => other.end <= claim.start && isPartOf(claim, other) && other.value !== 0,
  );
  const amounts = parts.filter((part) => index.facts.some((fact) => agrees(fact, part)));
  if (amounts.length < 3 || amounts.length > MOST_PARTS) return undefined;
  const isClosed =
    stated.every(
      (other) => amounts.includes(other) || (!other.dimension && other.value === amounts.length),
    ) && index.facts.every((fact) => fact.isLabel || amounts.some((part) => agrees(fact, part)));
  if (!isClosed || reading.lexicon.words('numbers', 'share').test(reading.text)) return undefined;
  const totals = outcomes(
    amounts.map((part) => worth(part, claim)),
    [0],
    [1],
  );
  return [...totals, 2 * Math.max(...totals)];
}
