import type { Scene } from '../facts/scene.js';
import { isClose, isComparable, readingsOf, agrees } from './agreement.js';
import type { NumberClaim } from './claims.js';
import { sum } from './operands.js';
import type { Fact } from '../facts/facts.js';
import { isRareHit } from './chance.js';
import { MOST_FACTS } from './reach.js';

const SMALL = 12;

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
