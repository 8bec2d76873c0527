import type { Entity, FactIndex } from '../facts/facts.js';
import type { Mention } from '../facts/mentions.js';
import type { Scene } from '../facts/scene.js';
import type { Reading } from '../read/passages.js';
import { spanOf } from '../times/spans.js';
import type { Contradiction } from '../types.js';
import { agrees } from './agreement.js';
import { numberClaims } from './claims.js';
import type { NumberClaim } from './claims.js';
import { isSumOfColumn, isTrueCount, listsCountedBy } from './counts.js';
import { isDerived } from './derive.js';
import { best, fitsOf } from './fit.js';
import type { Fit } from './fit.js';
import { report } from './report.js';
import type { Fault } from './report.js';
import { outranks } from './rivals.js';
import type { Mistake, Surroundings } from './rivals.js';

interface Case extends Surroundings {
  reading: Reading;
  index: FactIndex;
  mentions: Mention[];
}

interface Suspect {
  fault: Fault;
  /** The fields that the claim is most likely about. */
  rivals: Fit[];
}

/** How many fields are tried against each fact that has the claimed value. */
const MOST_RIVALS = 8;
/** Up to here, a number with no field to answer to is more likely the agent's own counting than a slip. */
const SMALL = 12;

/** Holds each number in the answer against the numbers in the evidence. */
export function checkNumbers(scene: Scene): Contradiction[] {
  const { reading, evidence, index, mentions } = scene;
  const { lexicon } = reading;
  const claims = numberClaims(scene);
  const within: Case = { reading, index, mentions, claims, calls: evidence.calls, lexicon };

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
  // A subtotal that is cleared becomes an operand for the total, which may stand before it.
  for (let pass = 0, cleared = true; cleared && pass < 3; pass++) {
    cleared = false;
    for (const [claim, suspect] of suspects) {
      const stated = claims.filter(
        (other) => !suspects.has(other) && other.role !== 'name' && !other.isOrdinal,
      );
      if (!follows(claim, suspect, stated, within)) continue;
      suspects.delete(claim);
      cleared = true;
    }
  }
  const seen = new Set<number>();
  return [...suspects]
    .filter(([claim]) => !seen.has(claim.value) && seen.add(claim.value))
    .map(([claim, { fault }]) => report(claim, fault, reading));
}

/** What is wrong with the claim if it is a copy; `undefined` if it is supported or can't be checked. */
function examine(claim: NumberClaim, within: Case): Suspect | undefined {
  const { index, reading, lexicon } = within;
  if (claim.isOrdinal && !claim.terms.has('position')) return undefined;
  const fits = fitsOf(claim, index.facts);
  const agreeing = fits.filter((fit) => agrees(fit.fact, claim));
  const holders = agreeing.filter(({ fact }) => fact.origin !== 'assistant');
  const isDiscourse =
    !claim.dimension &&
    claim.value <= SMALL &&
    lexicon.words('numbers', 'discourseNouns').opening(claim.after.trimStart()) !== undefined;
  // "One" and "一個" are articles as often as numbers.
  const isArticle = claim.value === 1 && claim.form !== 'digits' && !claim.isOrdinal;

  // Asking for three hotels explains "for three hotels", but not "I found three hotels".
  const isFound = lexicon.words('numbers', 'found').test(claim.before);
  const isFieldValue = holders.some(
    (holder) =>
      (holder.fact.origin === 'field' ||
        holder.fact.origin === 'prose' ||
        (holder.fact.origin !== 'ui' && !isFound)) &&
      holder.terms.some((term) => claim.noun.includes(term)),
  );
  const lists = isFieldValue ? [] : listsCountedBy(claim, index, reading);
  const list = lists.at(-1);
  if (list && (isFound || !isDiscourse)) {
    if (isArticle && list.length > 0) return undefined;
    return isTrueCount(claim, lists, within.claims, within.mentions, reading)
      ? undefined
      : { fault: { kind: 'count', list }, rivals: [] };
  }

  const candidates = fits.filter(
    (fit) =>
      fit.isCandidate && !['user', 'system', 'assistant'].includes(fit.fact.origin) && isAbout(fit, claim),
  );
  const fields = candidates.filter((fit) => fit.fact.origin === 'field');
  const ranked = best(fields.length > 0 ? fields : candidates);
  if (
    ranked.some(
      (fit) => agrees(fit.fact, claim) && fit.fact.source.eventId === ranked.at(-1)?.fact.source.eventId,
    )
  )
    return undefined;
  const rivals = ranked
    .filter((fit) => !agrees(fit.fact, claim))
    .slice(-MOST_RIVALS)
    .reverse();
  const rival = rivals[0];
  if (isArticle && !(rival?.isExact && (claim.dimension || rival.terms.includes('remaining'))))
    return undefined;

  // What an earlier answer said was judged there, unless a result has since said otherwise.
  const isRepeated = agreeing.some(
    ({ fact }) =>
      fact.origin === 'assistant' &&
      fact.dimension === claim.dimension &&
      !(rival?.isExact && rival.terms.length > 0 && rival.fact.source.eventId > fact.source.eventId),
  );
  if (isRepeated && holders.every(({ fact }) => fact.origin !== 'field')) return undefined;

  if (holders.length > 0) {
    const mistakes: Mistake[] = [];
    for (const holder of holders) {
      const mistake = rivals.map((other) => outranks(other, holder, claim, within)).find(Boolean);
      if (!mistake) return undefined;
      mistakes.push(mistake);
    }
    if (!rival) return undefined;
    const at = Math.max(
      0,
      holders.findLastIndex((holder) => holder.fact.origin === 'field'),
    );
    return { fault: { kind: mistakes[at] ?? 'page', rival: rival.fact, holder: holders[at]?.fact }, rivals };
  }
  if (!isCheckable(claim, rival, isDiscourse, fits, within)) return undefined;
  // To cite one of many fields that fit as well would mislead.
  const isOnly = rivals.every((other) => other.fact.value === rival?.fact.value || other.names.length > 0);
  const isPinned =
    rival &&
    isOnly &&
    (claim.isWorkedOut
      ? rival.isExact && rival.terms.includes('total')
      : rival.isExact || rival.terms.length > 0 || rival.fact.dimension === claim.dimension);
  return { fault: isPinned ? { kind: 'value', rival: rival.fact } : { kind: 'invented' }, rivals };
}

function isAbout({ fact, terms }: Fit, claim: NumberClaim): boolean {
  if (claim.dimension !== undefined && fact.dimension === claim.dimension) return true;
  // "Total" alone ties a sum of money to a field, but not "3 items in total" to the bill.
  return terms.some((term) => term !== 'total' || claim.dimension === 'money');
}

/** Whether a number that is nowhere in the evidence ought to have been there. */
function isCheckable(
  claim: NumberClaim,
  rival: Fit | undefined,
  isDiscourse: boolean,
  fits: Fit[],
  within: Case,
): boolean {
  const { index, claims, calls } = within;
  if (rival?.isExact && rival.terms.length > 0) return true;
  if (claim.value === 0 || isDiscourse) return false;
  if (claim.dimension === 'money') return true;
  if (claim.dimension === 'duration' && index.hasTimes) return rival !== undefined && rival.terms.length > 0;
  if (
    rival &&
    (claim.dimension || claim.form === 'digits' || claim.noun.some((term) => rival.terms.includes(term)))
  )
    return true;
  if (claim.isOrdinal || index.lists.some((list) => list.length === claim.value)) return false;

  // No field answers to its words. It is a slip if the newest results hold a like number that goes unsaid.
  if (
    claim.value <= SMALL &&
    (claim.form !== 'digits' || index.lists.some((list) => list.length > claim.value))
  )
    return false;
  const digits = new RegExp(`(?<![\\d.])0?${claim.value}(?!\\d)`);
  if (index.entities.some((entity) => entity.strings.some((text) => digits.test(text)))) return false;
  if (!claim.dimension && claim.value >= 1900 && claim.value <= 2100 && claim.noun.length === 0) return false;
  return fits.some(
    ({ fact, isCandidate }) =>
      isCandidate &&
      fact.origin === 'field' &&
      (claim.dimension !== undefined || Math.max(fact.value / claim.value, claim.value / fact.value) <= 10) &&
      fact.call?.turn === calls.at(-1)?.turn &&
      !claims.some((other) => agrees(fact, other)),
  );
}

function follows(
  claim: NumberClaim,
  { fault, rivals }: Suspect,
  stated: NumberClaim[],
  { index }: Case,
): boolean {
  if (fault.kind === 'count') return isSumOfColumn(claim, fault.list);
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
  const isPinned =
    rival !== undefined &&
    (fault.kind === 'entity' ||
      (rival.isExact ? rival.terms.length + rival.names.length > 0 : isSameMeasure));
  const isTotalField = rival !== undefined && rival.isExact && rival.terms.includes('total');
  const isCopy = isPinned && !claim.isMixed && (!claim.isWorkedOut || (isTotalField && !claim.dimension));
  const reach = isCopy ? 'copied' : claim.isWorkedOut ? 'open' : 'stated';
  // A value that stands in the evidence under another name was copied from there, not worked out.
  const isMisplaced = 'holder' in fault && fault.holder?.origin === 'field';

  if (isMisplaced && reach === 'copied' && !claim.dimension) return false;
  return isDerived(claim, {
    index,
    stated,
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
