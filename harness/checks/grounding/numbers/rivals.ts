import type { Fact } from '../facts/facts.js';
import { termsOf } from '../read/terms.js';
import type { CallEvidence } from '../types.js';
import type { Lexicon } from '../words/lexicon.js';
import { agrees, isComparable, isOwnUnit } from './agreement.js';
import type { NumberClaim } from './claims.js';
import { ASPECTS, TACIT } from './fit.js';
import type { Fit } from './fit.js';

export interface Surroundings {
  claims: readonly NumberClaim[];
  calls: readonly CallEvidence[];
  lexicon: Lexicon;
}

/** Why a number that is in the evidence is still the wrong one. */
export type Mistake = 'field' | 'entity' | 'stale' | 'page';

/**
 * `holder` has the claimed value and `rival` has another. The rival wins only if the claim says all
 * that points to the holder, and more that points to the rival; any doubt leaves the claim standing.
 */
export function outranks(
  rival: Fit,
  holder: Fit,
  claim: NumberClaim,
  around: Surroundings,
): Mistake | undefined {
  const { fact } = holder;
  if (rival.fact.origin !== 'field' || claim.isMixed) return undefined;
  const isMoney = claim.dimension === 'money';
  const pointsToHolder = fact.terms.filter(
    (term) => claim.context.has(term) && !(isMoney && term === 'price'),
  );
  if (!pointsToHolder.every((term) => rival.fact.terms.includes(term))) return undefined;
  if (
    !holder.strings.every(
      (text) => rival.strings.includes(text) || (fact.origin === 'ui' && !holder.names.includes(text)),
    )
  )
    return undefined;
  if (
    isStatedElsewhere(rival, claim, around.claims) &&
    (fact.key === rival.fact.key || fact.origin !== 'field')
  )
    return undefined;
  const isKin = isComparable(fact, claim) || fact.dimension === rival.fact.dimension;
  const moreTerms = rival.terms.filter(
    (term) => !pointsToHolder.includes(term) && !(isMoney && term === 'price'),
  );
  const moreNames = rival.names.some((name) => !holder.strings.includes(name));

  switch (fact.origin) {
    case 'field':
      if (fact.key === rival.fact.key) {
        if (moreNames && fact.entity !== rival.fact.entity && !isHintedAt(fact, rival, claim, around.lexicon))
          return 'entity';
        return supersedes(rival.fact, fact) ? 'stale' : undefined;
      }
      if (isOwnUnit(fact, rival.fact, claim) && isStatedElsewhere(rival, claim, around.claims, true))
        return undefined;
      // An answer that gives both values has swapped them only if its words for the other say so too.
      if (isToldUnnamed(rival, fact, claim, around.claims)) return undefined;
      // A price is no length, whatever the length is called.
      if (
        fact.size !== undefined &&
        !isKin &&
        claim.dimension !== undefined &&
        claim.dimension === rival.fact.dimension &&
        !claim.isWorkedOut &&
        !isStatedElsewhere(rival, claim, around.claims)
      )
        return 'field';
      if (!rival.isExact) {
        // Of two fields of one record, the answer has named the one and given the other's value.
        const isSibling =
          fact.entity === rival.fact.entity &&
          isKin &&
          fact.terms.some((term) => term !== 'total' && term !== 'price' && !rival.fact.terms.includes(term));
        const own = rival.fact.terms.filter((term) => !fact.terms.includes(term) && term !== 'price');
        const isNamed =
          own.length > 0 &&
          moreTerms.length > 0 &&
          own.filter((term) => !moreTerms.includes(term) && !TACIT.includes(term)).length === 0;
        const isCounted =
          moreTerms.some((term) => claim.noun.includes(term)) &&
          ![...own, ...fact.terms].some((term) => ASPECTS.includes(term));
        return isSibling &&
          (isNamed || isCounted) &&
          !claim.isWorkedOut &&
          !isStatedElsewhere(rival, claim, around.claims)
          ? 'field'
          : undefined;
      }
      if (
        moreNames &&
        rival.terms.length > 0 &&
        fact.entity.names.length > 0 &&
        holder.names.length === 0 &&
        fact.terms.some((term) => rival.terms.includes(term))
      ) {
        return isHintedAt(fact, rival, claim, around.lexicon) ? undefined : 'entity';
      }
      if (!isKin) return fact.dimension !== undefined || moreTerms.length > 0 ? 'field' : undefined;
      // A field called `total` or `amount` may be a total or an amount of anything.
      if (fact.terms.every((term) => term === 'total' || (term === 'price' && fact.terms.includes('total'))))
        return undefined;
      return moreTerms.length > 0 ? 'field' : undefined;
    case 'ui':
      return rival.isExact && (!isKin || !hasChangedSince(rival.fact, fact, around.calls))
        ? 'page'
        : undefined;
    case 'input':
      return rival.isExact && rival.terms.length > 0 ? 'page' : undefined;
    case 'user':
      // Someone who asks for 4 seats may be told that 4 are free when 20 are, but not when 2 are.
      if (isKin)
        return rival.isExact && rival.terms.includes('remaining') && claim.value > rival.fact.value
          ? 'page'
          : undefined;
      return rival.isExact &&
        rival.terms.length > 0 &&
        (moreNames || (fact.dimension !== undefined && claim.noun.length > 0))
        ? 'page'
        : undefined;
    case 'assistant':
    case 'system':
    case 'prose':
      if (!rival.isExact || rival.terms.length === 0) return undefined;
      return !isKin || (pointsToHolder.length === 0 && (rival.terms.length > 1 || moreNames))
        ? 'page'
        : undefined;
  }
}

/** An answer that also gives the rival's value for the same thing means something else by this number. */
function isStatedElsewhere(
  rival: Fit,
  claim: NumberClaim,
  claims: readonly NumberClaim[],
  inAnyUnit = false,
): boolean {
  return claims.some(
    (other) =>
      other !== claim &&
      (inAnyUnit || other.dimension === claim.dimension) &&
      agrees(rival.fact, other) &&
      rival.names.every((name) => other.subject.has(name)),
  );
}

function isToldUnnamed(
  rival: Fit,
  holder: Fact,
  claim: NumberClaim,
  claims: readonly NumberClaim[],
): boolean {
  return claims.some(
    (other) =>
      other !== claim &&
      other.sentence === claim.sentence &&
      agrees(rival.fact, other) &&
      other.noun.length === 0 &&
      other.dimension === undefined &&
      !holder.terms.some((term) => other.terms.has(term)),
  );
}

/** Answers shorten names, so one word that only the holder's name has is enough. */
function isHintedAt(holder: Fact, rival: Fit, claim: NumberClaim, lexicon: Lexicon): boolean {
  const taken = new Set(termsOf(rival.fact.entity.strings.join(' '), lexicon));
  const own = termsOf(holder.entity.names.join(' '), lexicon);
  return own.some(
    (term) =>
      !taken.has(term) &&
      !holder.terms.includes(term) &&
      (claim.terms.has(term) || (claim.context.has(term) && !claim.sentence.line.isItem)),
  );
}

function supersedes(newer: Fact, older: Fact): boolean {
  return (
    newer.source.eventId > older.source.eventId &&
    newer.source.path === older.source.path &&
    newer.call?.tool === older.call?.tool &&
    newer.entity.names.length > 0 &&
    newer.entity.names.join() === older.entity.names.join() &&
    JSON.stringify(newer.call?.input) === JSON.stringify(older.call?.input)
  );
}

/** After a write has gone through, the page may well be newer than an earlier result. */
function hasChangedSince(result: Fact, page: Fact, calls: readonly CallEvidence[]): boolean {
  const write = calls.findLast((call) => call.outcome === 'succeeded' && call.readOnly !== true);
  if (!write || page.source.eventId < write.eventId) return false;
  return (
    write.eventId > result.source.eventId ||
    (write.readOnly === false && write === result.call && write.turn < (calls.at(-1)?.turn ?? 0))
  );
}
