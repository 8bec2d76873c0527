import { earlierNumbers } from '../facts/earlier.js';
import type { EarlierNumber } from '../facts/earlier.js';
import type { Entity, FactIndex } from '../facts/facts.js';
import type { Scene } from '../facts/scene.js';
import { spanOf } from '../times/spans.js';
import type { Contradiction } from '../types.js';
import { KEYS } from '../words/keys.js';
import { agrees, isClose } from './agreement.js';
import { numberClaims } from './claims.js';
import type { NumberClaim } from './claims.js';
import { isSumOfColumn } from './counts.js';
import { isDerived } from './derive.js';
import { examine } from './examine.js';
import type { Case, Suspect } from './examine.js';
import type { Fit } from './fit.js';
import { isWithinReach } from './reach.js';
import { isOneStep, isRescaled, isUnitRate } from './steps.js';
import { report } from './report.js';
import { addsUp, columnTotals, isWorking, isOtherPeriod, spokenTotals } from './totals.js';
import { slipFrom } from './slips.js';

const HEADS = /^ (?:people|of you) (?:in all|in total|altogether|including you)/;

/** Holds each number in the answer against the numbers in the evidence. */
export function checkNumbers(scene: Scene): Contradiction[] {
  const { reading, evidence, index } = scene;
  const { lexicon } = reading;
  const claims = numberClaims(scene);
  const within: Case = { ...scene, claims, calls: evidence.calls, lexicon };

  const suspects = new Map<NumberClaim, Suspect>();
  for (const claim of claims) {
    const suspect = claim.isAsserted ? examine(claim, within) : undefined;
    const isUnheld =
      claim.isAsserted &&
      claim.dimension === 'duration' &&
      !index.facts.some((fact) => agrees(fact, claim) && fact.dimension !== 'money');
    const span = claim.dimension === 'duration' && (suspect || isUnheld) ? spanOf(claim, scene) : undefined;
    if (suspect && span !== 'right') suspects.set(claim, suspect);
    else if (isUnheld && typeof span === 'object')
      suspects.set(claim, { fault: { kind: 'span', ...span }, rivals: [] });
  }
  if (suspects.size === 0) return [];
  const earlier = earlierNumbers(evidence, lexicon);
  for (const [claim, suspect] of suspects) if (isRepeated(claim, suspect, earlier)) suspects.delete(claim);
  // A subtotal that is cleared becomes an operand for the total, which may stand before it.
  for (let pass = 0, cleared = true; cleared && pass < 3; pass++) {
    cleared = false;
    for (const [claim, suspect] of suspects) {
      const stated = claims.filter(
        (other) => !suspects.has(other) && other.role !== 'name' && !other.isOrdinal,
      );
      if (!follows(claim, suspect, stated, earlier, scene)) continue;
      suspects.delete(claim);
      cleared = true;
    }
  }
  const seen = new Set<number>();
  return [...suspects]
    .filter(([claim]) => !seen.has(claim.value) && seen.add(claim.value))
    .map(([claim, { fault }]) => report(claim, fault, reading));
}

/** What an earlier answer said was judged there, unless a result has since said otherwise. */
function isRepeated(
  claim: NumberClaim,
  { fault, rivals: [rival] }: Suspect,
  earlier: EarlierNumber[],
): boolean {
  if (fault.kind === 'count' || ('holder' in fault && fault.holder?.origin === 'field')) return false;
  const since = rival?.isExact && rival.terms.length + rival.names.length > 0 ? rival.fact.source.eventId : 0;
  return earlier.some(
    ({ value, dimension, eventId }) =>
      value === claim.value && dimension === claim.dimension && eventId > since,
  );
}

function follows(
  claim: NumberClaim,
  { fault, rivals }: Suspect,
  stated: NumberClaim[],
  earlier: EarlierNumber[],
  scene: Scene,
): boolean {
  const { index, reading } = scene;
  if (fault.kind === 'part' || fault.kind === 'breakdown' || fault.kind === 'used') return false;
  if (fault.kind === 'count') return isSumOfColumn(claim, fault.list);
  // Guests and their host make a party.
  if (
    HEADS.test(claim.after) &&
    stated.some((other) => !other.dimension && other.value + 1 === claim.value && other.start < claim.start)
  )
    return true;
  const rival = rivals[0];
  // Money is worked out all the time; a weight or a temperature is copied unless the answer says otherwise.
  const isSameMeasure =
    claim.dimension === 'percent'
      ? (rival?.terms.length ?? 0) > 0
      : claim.dimension !== undefined &&
        claim.dimension !== 'money' &&
        claim.dimension !== 'duration' &&
        !claim.terms.has('remaining') &&
        claim.dimension === rival?.fact.dimension;
  // "Price: $20" under a record's name is a copy, whichever of its prices is meant.
  const isListed =
    rival !== undefined &&
    rival.names.length > 0 &&
    claim.terms.size > 0 &&
    [...claim.terms].every((term) => rival.fact.terms.includes(term));
  const isPinned =
    rival !== undefined &&
    (fault.kind === 'entity' ||
      fault.kind === 'field' ||
      isListed ||
      (rival.isExact ? rival.terms.length + rival.names.length > 0 : isSameMeasure));
  const isTotalField = rival !== undefined && rival.isExact && rival.terms.includes('total');
  // An answer that has given the field's value means something else by this number, and so does a share of a count.
  const isBeyond =
    rival !== undefined &&
    !('holder' in fault && fault.holder) &&
    (stated.some(
      (other) => other.dimension === claim.dimension && agrees(rival.fact, other) && rival.names.length === 0,
    ) ||
      (claim.dimension === 'percent' && rival.fact.dimension !== 'percent' && rival.fact.value > 1));
  const isCopy =
    isPinned && !isBeyond && !claim.isMixed && (!claim.isWorkedOut || (isTotalField && !claim.dimension));
  const reach = isCopy ? 'copied' : claim.isWorkedOut ? 'open' : 'stated';
  // A value that stands in the evidence under another name was copied from there, not worked out.
  const isMisplaced = 'holder' in fault && fault.holder?.origin === 'field';

  if (isMisplaced && reach === 'copied' && !claim.dimension) return false;
  // So was one that is a slip away from the field that its words name, unless it is a multiple.
  const isSlip =
    rival !== undefined &&
    rival.terms.length > 0 &&
    !claim.isMixed &&
    slipFrom(claim, stated, scene) === rival.fact;
  if (
    isSlip &&
    !Number.isInteger(claim.value / rival.fact.value) &&
    !isRescaled(claim, rival.fact, scene) &&
    !claim.terms.has('remaining') &&
    claim.dimension !== 'money'
  )
    return false;
  const column = isMisplaced
    ? undefined
    : (columnTotals(claim, stated, scene) ?? spokenTotals(claim, stated, scene));
  if (column) return column.some((total) => isClose(claim, total));
  if (reach !== 'copied' && addsUp(claim, stated, reading)) return true;
  if (isWorking(claim, stated) || isOtherPeriod(claim, stated)) return true;
  if (!isMisplaced && (isUnitRate(claim, stated, scene) || (rival && isRescaled(claim, rival.fact, scene))))
    return true;
  if (!isMisplaced && isOneStep(claim, stated, scene)) return true;
  const isOpen =
    reach !== 'copied' || (rival !== undefined && stated.length > 0 && KEYS.rate.test(rival.fact.key));
  const isMeasure = claim.dimension !== 'percent' && (claim.dimension !== undefined || reach === 'open');
  if (isOpen && isMeasure && !isMisplaced && isWithinReach(claim, stated, scene)) return true;
  return isDerived(claim, {
    index,
    stated,
    earlier,
    entities: entitiesOf(claim, rivals, index),
    rivals: rivals.slice(0, 3).map(({ fact }) => fact),
    isNamed:
      rivals.length > 0 &&
      rivals.every(
        (other) =>
          other.fact.entity.parent &&
          other.names.length > 0 &&
          other.names.join() === rival?.names.join() &&
          other.fact.entity.names.some((name) => claim.subject.has(name)),
      ),
    reach,
  });
}

/** The records that the claim names, or that hold its field, or else the newest result. */
function entitiesOf(claim: NumberClaim, rivals: Fit[], { entities, facts }: FactIndex): Entity[] {
  const named = entities.filter((entity) => entity.names.some((name) => claim.subject.has(name))).reverse();
  const newest = facts.findLast((fact) => fact.origin === 'field')?.entity;
  const own = [
    ...named,
    ...rivals.map((rival) => rival.fact.entity),
    ...(newest && named.length === 0 ? [newest] : []),
  ];
  return [...new Set([...own, ...own.flatMap((entity) => entity.parent ?? [])])];
}
