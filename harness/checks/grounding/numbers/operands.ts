import type { EarlierNumber } from '../facts/earlier.js';
import type { Entity, Fact, FactIndex } from '../facts/facts.js';
import { isComparable, readingsOf } from './agreement.js';
import type { NumberClaim } from './claims.js';

/** With enough operands any number can be reached, so each kind is cut to the nearest few. */
export const MOST_OPERANDS = 12;
export const MOST_FACTORS = 6;
export const FEW_OPERANDS = 5;

export interface Working {
  index: FactIndex;
  /** The answer's other numbers that are themselves accounted for, in order. */
  stated: readonly NumberClaim[];
  earlier: readonly EarlierNumber[];
  /** The records that the claim is about. */
  entities: readonly Entity[];
  /** The fields that fit its words, and whether it names their record. */
  rivals: readonly Fact[];
  isNamed: boolean;
  /**
   * `copied`: the evidence has a field for just this, so only a multiple or a sum of that will do.
   * `stated`: also sums and differences of a few values. `open`: also two steps.
   */
  reach: 'copied' | 'stated' | 'open';
}

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
export const distinct = (values: readonly number[], most: number): number[] =>
  [...new Set(values)].slice(0, most);

/** The values that a claim may have been worked out from, nearest first and in the claim's unit. */
export interface Operands {
  /** Amounts that the answer states, in its order; `beside` are those in the claim's own sentence. */
  said: number[];
  beside: number[];
  /** Amounts in the records that the claim is about. */
  given: number[];
  /** Amounts that the user named. */
  offered: number[];
  /** How many: of people, nights or items. `plainFactors` are from the claim's sentence or the user. */
  factors: number[];
  plainFactors: number[];
  /** Percentages, as fractions. */
  rates: number[];
  /** Values of any other kind. */
  others: number[];
}

export function operandsOf(claim: NumberClaim, { index, stated, entities, reach }: Working): Operands {
  const nearest = stated.toSorted(
    (a, b) => Math.abs(a.start - claim.start) - Math.abs(b.start - claim.start),
  );
  const own = entities
    .flatMap((entity) => entity.facts)
    .filter((fact) => fact.origin !== 'input' && !fact.isLabel);
  const asked = index.facts.filter((fact) => fact.origin === 'user' && !fact.isLabel).reverse();
  const all = [...nearest, ...own, ...asked];
  const inUnit = (fact: Fact): number => readingsOf(fact, claim)[0] ?? 0;
  // A table's cells leave their unit to its heading.
  const isAmount = (other: NumberClaim): boolean =>
    other.dimension === claim.dimension || (!other.dimension && other.sentence.line.header !== undefined);
  const near = new Set(nearest.filter(isAmount).slice(0, MOST_OPERANDS));
  const amounts = (claims: readonly NumberClaim[]): number[] =>
    claims.filter((other) => near.has(other)).map((other) => (other.value * other.size) / claim.size);
  const factors = (from: readonly (Fact | NumberClaim)[], most: number): number[] =>
    distinct(
      from
        .filter(
          ({ dimension, value }) =>
            dimension !== 'money' && dimension !== 'percent' && value > 0 && value !== 1,
        )
        .map(({ value }) => value),
      most,
    );
  const beside = stated.filter((other) => other.sentence === claim.sentence);
  const lengths = index.lists
    .filter(
      ({ length, path, members }) =>
        length > 1 &&
        length < 10 &&
        path !== 'result' &&
        members[0]?.facts.every((fact) => fact.dimension !== claim.dimension),
    )
    .map(({ length }) => length);
  const plainFactors = [...factors(claim.dimension ? beside : nearest, MOST_FACTORS), ...factors(asked, 3)];
  return {
    said: amounts(stated),
    beside: amounts(beside),
    given: own
      .filter((fact) => isAmountOf(fact, claim))
      .slice(0, MOST_OPERANDS)
      .map(inUnit),
    offered: distinct(
      asked
        .filter(
          (fact) => fact.dimension === claim.dimension || (!fact.dimension && fact.value > MOST_OPERANDS),
        )
        .map(inUnit),
      3,
    ),
    plainFactors,
    factors: distinct(
      [
        ...plainFactors,
        ...factors(nearest, 3),
        ...factors(
          own.filter(({ value, terms }) => Number.isInteger(value) && !terms.includes('remaining')),
          3,
        ),
        ...(reach === 'open' ? distinct(lengths.reverse(), 3) : []),
      ],
      2 * MOST_FACTORS,
    ),
    rates: distinct(
      all.flatMap(({ dimension, value, size }) => {
        if (dimension === 'percent') return [(value * (size ?? 1)) / 100];
        return !dimension && value > 0 && value < 1 ? [value] : [];
      }),
      3,
    ),
    others: distinct(
      all.filter((other) => other.dimension !== claim.dimension).map(({ value }) => value),
      MOST_OPERANDS,
    ),
  };
}

/** A small whole number under a name that says nothing is more likely a count than an amount. */
function isAmountOf(fact: Fact, claim: NumberClaim): boolean {
  const isSmall = Number.isInteger(fact.value) && fact.value < 5;
  return isComparable(fact, claim) && !(claim.dimension && !fact.dimension && isSmall);
}

/** A record's amounts times its own quantity. */
export function lineTotals(entity: Entity, claim: NumberClaim): number[] {
  const quantity = quantityOf(entity);
  if (quantity === undefined) return [];
  return entity.facts
    .filter((fact) => isComparable(fact, claim))
    .map((fact) => (readingsOf(fact, claim)[0] ?? 0) * quantity);
}

function quantityOf(entity: Entity): number | undefined {
  return entity.facts.find((fact) => fact.dimension === 'count' && fact.terms.length === 0)?.value;
}

/** Each list's columns added up: plainly, by quantity, and with the charges that stand beside the list. */
export function totalsOf(claim: NumberClaim, { lists }: FactIndex): { sums: number[]; means: number[] } {
  const sums: number[] = [];
  const means: number[] = [];
  for (const { members, owner } of lists) {
    const columns = new Map<string, { plain: number; weighted: number }>();
    for (const member of members) {
      const quantity = quantityOf(member) ?? 1;
      for (const fact of member.facts) {
        if (!isAmountOf(fact, claim)) continue;
        const value = readingsOf(fact, claim)[0] ?? 0;
        const column = columns.get(fact.key) ?? { plain: 0, weighted: 0 };
        columns.set(fact.key, { plain: column.plain + value, weighted: column.weighted + value * quantity });
      }
    }
    const charges = owner.facts
      .slice(0, MOST_OPERANDS)
      .filter((fact) => fact.origin === 'field' && claim.dimension === 'money' && isAmountOf(fact, claim));
    const signed = charges.map(
      (fact) => (fact.terms.includes('discount') ? -1 : 1) * (readingsOf(fact, claim)[0] ?? 0),
    );
    for (const { plain, weighted } of columns.values()) {
      sums.push(...new Set([plain, weighted, weighted + sum(signed)]));
      means.push(plain / members.length);
    }
  }
  return { sums, means };
}

/** One field, added up over the few records that the claim names: two legs of a trip. */
export function sumsOfNamed(claim: NumberClaim, entities: readonly Entity[]): number[] {
  const columns = new Map<string, Map<string, number>>();
  for (const { names, facts } of entities.slice(0, 2 * MOST_OPERANDS)) {
    const name = names.find((each) => claim.subject.has(each));
    if (name === undefined) continue;
    for (const fact of facts.filter((each) => each.origin === 'field' && isAmountOf(each, claim))) {
      const column = columns.get(fact.key) ?? new Map<string, number>();
      if (!column.has(name)) column.set(name, readingsOf(fact, claim)[0] ?? 0);
      columns.set(fact.key, column);
    }
  }
  return [...columns.values()].filter(({ size }) => size > 1).map((column) => sum([...column.values()]));
}
