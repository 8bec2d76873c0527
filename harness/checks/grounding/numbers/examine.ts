import type { Scene } from '../facts/scene.js';
import { agrees } from './agreement.js';
import type { NumberClaim } from './claims.js';
import { isTrueCount, listsCountedBy } from './counts.js';
import { isMisitemised, miscounted, isMislisted } from './enumerations.js';
import { best, fitsOf } from './fit.js';
import type { Fit } from './fit.js';
import { miscountAskedFor } from './how-many.js';
import { ownField } from './misplaced.js';
import type { Fault } from './report.js';
import { outranks } from './rivals.js';
import type { Mistake, Surroundings } from './rivals.js';
import { namedSibling, usedAsLeft } from './swapped.js';
import { partMissed, isWrongBreakdown } from './totals.js';
import { slipFrom } from './slips.js';

export type Case = Surroundings & Scene;

export interface Suspect {
  fault: Fault;
  /** The fields that the claim is most likely about. */
  rivals: Fit[];
}

/** How many fields are tried against each fact that has the claimed value. */
const MOST_RIVALS = 8;
/** Up to here, a number with no field to answer to is more likely the agent's own counting than a slip. */
const SMALL = 12;

/** What is wrong with the claim if it is a copy; `undefined` if it is supported or can't be checked. */
export function examine(claim: NumberClaim, within: Case): Suspect | undefined {
  const { index, reading, lexicon } = within;
  if (claim.isOrdinal && !claim.terms.has('position')) {
    const held = claim.value > SMALL ? index.facts.filter((fact) => agrees(fact, claim)) : [];
    const rival = namedSibling(claim, held, within.claims, within);
    return rival && { fault: { kind: 'field', rival, holder: held[0] }, rivals: fitsOf(claim, [rival]) };
  }
  // A fact that has neither the value, a word nor the dimension of the claim can't be its holder or its rival.
  const related = fitsOf(
    claim,
    index.facts.filter(
      (fact) =>
        (claim.dimension !== undefined && fact.dimension === claim.dimension) ||
        fact.terms.some((term) => claim.terms.has(term)) ||
        agrees(fact, claim),
    ),
  );
  const holders = related.filter((fit) => agrees(fit.fact, claim));
  const isDiscourse =
    !claim.dimension &&
    claim.value <= SMALL &&
    lexicon.words('numbers', 'discourseNouns').opening(claim.after.trimStart()) !== undefined;
  // "One" and "一個" are articles as often as numbers.
  const isArticle = claim.value === 1 && claim.form !== 'digits' && !claim.isOrdinal;

  const spelt = miscounted(claim, within.claims, within);
  if (spelt) return { fault: { kind: 'count', list: spelt }, rivals: [] };
  if (isMislisted(claim, within) || isMisitemised(claim, within))
    return { fault: { kind: 'breakdown' }, rivals: [] };
  const part = holders.length === 0 ? partMissed(claim, within.claims, reading) : undefined;
  if (part) return { fault: { kind: 'part', part }, rivals: [] };
  if (holders.length === 0 && isWrongBreakdown(claim, within.claims, within))
    return { fault: { kind: 'breakdown' }, rivals: [] };

  // Asking for three hotels explains "for three hotels", but not "I found three hotels".
  const isFound = lexicon.words('numbers', 'found').test(claim.before);
  const isFieldValue = holders.some(
    (holder) =>
      (holder.fact.origin === 'field' ||
        holder.fact.origin === 'prose' ||
        (holder.fact.origin !== 'ui' && !isFound)) &&
      holder.terms.some((term) => claim.noun.includes(term)),
  );
  const isOwnValue = holders.some(
    ({ fact, names }) => fact.origin === 'field' && fact.entity.parent && names.length > 0,
  );
  const lists = isFieldValue || (isOwnValue && !isFound) ? [] : listsCountedBy(claim, index, reading);
  const list = lists.at(-1);
  if (list && (isFound || !isDiscourse)) {
    if (isArticle && list.length > 0 && lexicon.words('numbers', 'only').closing(claim.before) === undefined)
      return undefined;
    return isTrueCount(claim, lists, within.claims, within.mentions, reading)
      ? undefined
      : { fault: { kind: 'count', list }, rivals: [] };
  }

  const own = ownField(claim, holders, within.claims, within);
  if (own) return { fault: { kind: 'entity', rival: own.fact, holder: holders[0]?.fact }, rivals: [own] };

  const held = holders.map(({ fact }) => fact);
  const used = usedAsLeft(claim, held, within);
  if (used) return { fault: { kind: 'used', used }, rivals: [] };
  const sibling = namedSibling(claim, held, within.claims, within);
  if (sibling) {
    const holder = held.find(({ origin }) => origin === 'field');
    return { fault: { kind: 'field', rival: sibling, holder }, rivals: fitsOf(claim, [sibling]) };
  }

  const candidates = related.filter(
    (fit) => fit.isCandidate && !['user', 'system'].includes(fit.fact.origin) && isAbout(fit, claim),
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
  if (!isCheckable(claim, rival, isDiscourse, within)) {
    const slip = claim.dimension === 'duration' ? undefined : slipFrom(claim, within.claims, within);
    const fault: Fault | undefined = slip
      ? { kind: 'value', rival: slip }
      : miscountAskedFor(claim, within.claims, within);
    return fault && { fault, rivals };
  }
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
  within: Case,
): boolean {
  const { index, claims, calls } = within;
  if (rival?.isExact && rival.terms.length > 0) return true;
  if (claim.value === 0 || isDiscourse) return false;
  if (claim.dimension === 'money') return true;
  const fits = fitsOf(claim, index.facts);
  // "Of 36, 19 are used and 13 are left" shows its working.
  const operands = fits.filter(
    ({ fact, isCandidate }) =>
      isCandidate && fact.origin === 'field' && fact.call?.turn === calls.at(-1)?.turn,
  );
  const isBalance = ['remaining', 'total', 'average'].some((term) => claim.terms.has(term));
  if (
    isBalance &&
    claim.form === 'digits' &&
    operands.length >= 2 &&
    (!claim.dimension || !index.hasTimes) &&
    !index.lists.some(({ length }) => length >= claim.value)
  )
    return true;
  if (
    claim.isSum &&
    operands.filter(({ fact }) => fact.dimension === claim.dimension).length > 1 &&
    claim.dimension
  )
    return true;
  if (claim.dimension === 'duration' && index.hasTimes) return rival !== undefined && rival.terms.length > 0;
  // Once the answer has given the fields of its kind, a further number with other words is its own advice.
  const isSpent = (fit: Fit): boolean =>
    fit.terms.length === 0 && claims.some((other) => agrees(fit.fact, other));
  const kin = fits.filter(({ fact }) => fact.origin === 'field' && fact.dimension === claim.dimension);
  if (claim.dimension && kin.length > 0 && !claim.isWorkedOut && claim.terms.size > 0 && kin.every(isSpent))
    return false;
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
  if (/\([^)]*$/.test(claim.before)) return false;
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
