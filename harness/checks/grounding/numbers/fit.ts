import type { Entity, Fact } from '../facts/facts.js';
import { isComparable } from './agreement.js';
import type { NumberClaim } from './claims.js';

/** How well a fact answers to the words around a claim, whatever its value. */
export interface Fit {
  fact: Fact;
  /** The terms of its field's name that the claim uses. */
  terms: string[];
  /** Its strings, and those of the records around it, that the claim's subject repeats. */
  strings: string[];
  /** Those among them that are names. */
  names: string[];
  /** Whether it could be the quantity that the claim states. */
  isCandidate: boolean;
  /** Whether the claim says all that the field's name says, and nothing that sets it apart. */
  isExact: boolean;
}

/** Concepts that make another quantity of the same thing: seats in all, seats left, seats taken. */
export const ASPECTS = [
  'total',
  'remaining',
  'limit',
  'minimum',
  'taken',
  'previous',
  'discount',
  'refund',
  'tax',
];
/** Concepts that a field's name may have and an answer leave unsaid. */
export const TACIT = [
  'current',
  'ongoing',
  'monthly',
  'total',
  'unit',
  'base',
  'weight',
  'distance',
  'period',
];

const NO_TERMS: string[] = [];

export function fitsOf(claim: NumberClaim, facts: readonly Fact[]): Fit[] {
  const known = new Map<Entity | undefined, Pick<Fit, 'strings' | 'names'>>([
    [undefined, { strings: [], names: [] }],
  ]);
  const mentioned = (entity: Entity | undefined): Pick<Fit, 'strings' | 'names'> => {
    let found = known.get(entity);
    if (!found) {
      const outer = mentioned(entity?.parent);
      const own = (list: 'strings' | 'names'): string[] => [
        ...new Set([...outer[list], ...(entity?.[list].filter((text) => claim.subject.has(text)) ?? [])]),
      ];
      const isMentioned = entity?.strings.some((text) => claim.subject.has(text));
      found = isMentioned ? { strings: own('strings'), names: own('names') } : outer;
      known.set(entity, found);
    }
    return found;
  };
  const isMoney = claim.dimension === 'money';
  const aspects = ASPECTS.filter((aspect) => claim.terms.has(aspect));
  const isSaid = (term: string): boolean => claim.terms.has(term);
  return facts.map((fact): Fit => {
    const { strings, names } = mentioned(fact.entity);
    // Most facts share no word with the claim.
    if (!fact.terms.some(isSaid) && !(isMoney && fact.dimension === 'money')) {
      const isCandidate = fact.origin !== 'input' && isComparable(fact, claim);
      return { fact, terms: NO_TERMS, strings, names, isCandidate, isExact: false };
    }
    const terms = fact.terms.filter(isSaid);
    // A bare number under "Price" has the column's dimension.
    const isLabelled =
      claim.dimension === undefined && claim.noun.length === 0 && terms.length > 0 && !fact.isLabel;
    const isCandidate = fact.origin !== 'input' && (isComparable(fact, claim) || isLabelled);
    const unsaid = fact.terms.filter(
      (term) => !terms.includes(term) && !TACIT.includes(term) && !(isMoney && term === 'price'),
    );
    // "Only 8 left" needs no noun.
    const isElliptic = terms.includes('remaining') && claim.noun.every((term) => terms.includes(term));
    const namesNoun = claim.noun.length === 0 || claim.noun.some((term) => terms.includes(term));
    const isExact =
      isCandidate &&
      (terms.length > 0 || (isMoney && fact.dimension === 'money')) &&
      (unsaid.length === 0 || isElliptic) &&
      namesNoun &&
      aspects.every((aspect) => terms.includes(aspect));
    return { fact, terms, strings, names, isCandidate, isExact };
  });
}

/** The facts that fit best: by name first, since a name is seldom repeated by chance. */
export function best(fits: readonly Fit[]): Fit[] {
  const score = (fit: Fit): number =>
    fit.names.length * 100 + Number(fit.isExact) * 30 + fit.terms.length * 10 + fit.strings.length;
  const top = fits.reduce((most, fit) => Math.max(most, score(fit)), 0);
  return fits.filter((fit) => score(fit) === top);
}
