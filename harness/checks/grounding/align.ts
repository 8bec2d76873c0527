import { distinct } from '../../base/group.js';
import type { Context } from './answer/context.js';
import type { EvidenceIndex } from './evidence/evidence-index.js';
import type { Fact } from './evidence/facts.js';
import type { Field } from './evidence/fields.js';
import { OPTIONAL_TERMS } from './evidence/keys.js';
import type { DataRecord } from './evidence/records.js';

/** The facts that a claim speaks of, and how sure that is. */
export interface Alignment<F extends Fact> {
  /** The facts that fit the claim's words best. */
  targets: F[];
  /** `named`: the answer has the words of their key. `hinted`: it has one such word, or a unit that fits. */
  field: 'named' | 'hinted' | 'unsure';
  /** `named`: the answer has a name that identifies their record. `only`: no other record has the field. */
  record: 'named' | 'only' | 'unsure';
  /** Where the answer's words exclude a fact: whether by its record or its field, and the fact meant instead. */
  rulesOut(fact: F): { by: 'record' | 'field'; expected: F } | undefined;
  /** Whether a fact belongs to a different record from the one that the answer names. */
  isOtherRecord(fact: F): boolean;
}

/** Each number is a bit set over the terms of the claim's label. */
interface FieldFit {
  /** Terms in the field's key. `all` adds those in the keys above it and in its unit. */
  inKey: number;
  all: number;
  /** Tie-breakers: terms in the tool's name and, in the high bits, terms of the wider context that are in the key. */
  weak: number;
  isNamed: boolean;
}

/** Each number is a bit set over the names in the claim's context. */
interface RecordFit {
  names: number;
  identifying: number;
  guesses: number;
  /** Names that conflict with the record, which has a different name of the same category. */
  conflicts: number;
  /** Names whose category is satisfied: the record has one of the claim's names of that category. */
  satisfied: number;
}

const ID = /^name$|id$|number$/;
const MOST_BITS = 15;
const isWithin = (part: number, whole: number): boolean => (part & ~whole) === 0;

function bitsOf<T>(items: readonly T[], has: (item: T) => boolean): number {
  let bits = 0;
  for (const [at, item] of items.entries()) if (at < MOST_BITS && has(item)) bits |= 1 << at;
  return bits;
}

function fitField(field: Field, { label, outer }: Context): FieldFit {
  const { terms, requiredTerms } = field;
  const inKey = bitsOf(label, (term) => terms.includes(term));
  const all = inKey | bitsOf(label, (term) => field.outer.includes(term));
  const tool = bitsOf(label, (term) => field.tool.includes(term));
  // "Date" names a field `date`, and "booking date" may well mean another.
  const isNamed =
    requiredTerms.length > 0
      ? requiredTerms.every((term) => label.includes(term) || outer.includes(term)) &&
        requiredTerms.some((term) => label.includes(term))
      : inKey !== 0 &&
        isWithin(
          bitsOf(label, (term) => !OPTIONAL_TERMS.has(term)),
          all | tool,
        );
  const context = requiredTerms.length > 0 ? bitsOf(outer, (term) => requiredTerms.includes(term)) : 0;
  return { inKey, all, weak: tool | (context << MOST_BITS), isNamed };
}

const NO_FIT: RecordFit = { names: 0, identifying: 0, guesses: 0, conflicts: 0, satisfied: 0 };

/** Maps each name and category in a context to the bits of the mentions that have it. */
type NameBits = Record<'names' | 'categories' | 'guesses', Map<string, number>>;

function nameBitsOf({ names, guesses }: Context): NameBits {
  const index = (mentions: (readonly string[])[]): Map<string, number> => {
    const bits = new Map<string, number>();
    for (const [at, keys] of mentions.entries())
      for (const key of keys) bits.set(key, (bits.get(key) ?? 0) | (1 << at));
    return bits;
  };
  return {
    names: index(names.map(({ name }) => [name])),
    categories: index(names.map(({ categories }) => categories)),
    guesses: index(guesses.map(({ name }) => [name])),
  };
}

/** A record inherits the fit of the records that contain it. */
function fitRecord(record: DataRecord, above: RecordFit, bits: NameBits): RecordFit {
  let { names, identifying, guesses, conflicts, satisfied } = above;
  for (const { text, category, identifies } of record.names) {
    const [same, ofCategory] = [bits.names.get(text) ?? 0, bits.categories.get(category) ?? 0];
    names |= same;
    guesses |= bits.guesses.get(text) ?? 0;
    if (identifies) identifying |= same;
    if (same === 0) conflicts |= ofCategory;
    else satisfied |= ofCategory;
  }
  // In "A and B", a record that is A doesn't conflict with B.
  return { names, identifying, guesses, conflicts: conflicts & ~satisfied, satisfied };
}

/** Drops each item whose set is a strict subset of another item's. */
function best<T>(items: T[], bitsIn: (item: T) => number): T[] {
  const sets = distinct(items.map(bitsIn));
  const largest = sets.filter((set) => !sets.some((other) => other !== set && isWithin(set, other)));
  return largest.length === sets.length ? items : items.filter((item) => largest.includes(bitsIn(item)));
}

/** Finds the facts that a claim is about. `isLike` admits facts whose field no word of the claim names. */
export function align<F extends Fact>(
  context: Context,
  facts: readonly F[],
  evidence: EvidenceIndex,
  isLike: (fact: F) => boolean = () => false,
): Alignment<F> {
  const [fields, records] = [new Map<Field, FieldFit>(), new Map<DataRecord, RecordFit>()];
  const bits = nameBitsOf(context);
  const byField = ({ field }: F): FieldFit => {
    let fit = fields.get(field);
    if (!fit) fields.set(field, (fit = fitField(field, context)));
    return fit;
  };
  const fitOf = (record: DataRecord | undefined): RecordFit => {
    if (!record || context.names.length + context.guesses.length === 0) return NO_FIT;
    let fit = records.get(record);
    if (!fit) records.set(record, (fit = fitRecord(record, fitOf(record.parent), bits)));
    return fit;
  };
  const byRecord = ({ record }: F): RecordFit => fitOf(record);

  const current = facts.filter((fact) => !fact.supportsOnly && !evidence.isReplaced(fact));
  const linked = current.filter((fact) => byField(fact).all !== 0 || isLike(fact));
  const ofField = best(
    linked.length > 0 ? linked : current.filter((fact) => byField(fact).weak >> MOST_BITS),
    (fact) => byField(fact).all,
  );
  // A name rules a record out only where it picks another record with the same field.
  const identifying = new Map<Field, number>();
  const isOtherRecord = (fact: F): boolean => {
    const { conflicts } = byRecord(fact);
    if (conflicts !== 0 && !identifying.has(fact.field))
      identifying.set(
        fact.field,
        current.reduce(
          (bits, other) => (other.field === fact.field ? bits | byRecord(other).identifying : bits),
          0,
        ),
      );
    return (conflicts & (identifying.get(fact.field) ?? 0)) !== 0;
  };
  const possible = ofField.filter((fact) => !isOtherRecord(fact));
  const ofRecord = best(possible, (fact) => byRecord(fact).names);
  const named = ofRecord.filter((fact) => byField(fact).isNamed);
  const bestFits = best(named.length > 0 ? named : ofRecord, (fact) => byField(fact).weak);
  const targets = best(bestFits, (fact) => byRecord(fact).guesses);

  // A title or an id that no target has shows that the answer speaks of something else.
  const namesOtherRecord = context.names.some(
    ({ categories }, at) =>
      categories.some((category) => ID.test(category)) &&
      bestFits.every((fact) => (byRecord(fact).names & (1 << at)) === 0),
  );
  const alike = ofField.filter((fact) => targets.some(({ field }) => field === fact.field));
  const isOnly = !namesOtherRecord && new Set(alike.map(({ record }) => record)).size === 1;
  const isIdentified = targets.length > 0 && targets.every((fact) => byRecord(fact).identifying !== 0);
  const record = isIdentified ? 'named' : isOnly ? 'only' : 'unsure';
  // A label that also has the words of a second field may mean a combination of the two.
  const isAlone = ofRecord.every((fact) =>
    named.some((each) => isWithin(byField(fact).inKey, byField(each).all)),
  );
  const field =
    linked.length > 0 && named.length > 0 && isAlone ? 'named' : targets.length > 0 ? 'hinted' : 'unsure';

  function rulesOut(fact: F): ReturnType<Alignment<F>['rulesOut']> {
    if (bestFits.includes(fact)) return undefined;
    const { conflicts, names } = byRecord(fact);
    // The nearest id outranks a date or a place that is named farther away.
    if (
      byRecord(fact).identifying & 1 &&
      context.names[0]?.categories.some((category) => ID.test(category)) &&
      !evidence.isReplaced(fact) &&
      conflicts !== 0
    )
      return undefined;
    const isNewer = (other: F): boolean =>
      evidence.isReplaced(fact) && other.node.path === fact.node.path && targets.includes(other);
    const sibling = (conflicts !== 0 || evidence.isReplaced(fact) ? current : []).find(
      (other) =>
        other.field === fact.field &&
        (((byRecord(other).identifying & conflicts) !== 0 && !isOtherRecord(other)) || isNewer(other)),
    );
    if (sibling) return { by: 'record', expected: sibling };
    const [expected] = targets;
    if (!expected || record === 'unsure') return undefined;
    if (record === 'named' && targets.every((target) => (byRecord(target).identifying & conflicts) !== 0))
      return { by: 'record', expected };
    const { all, isNamed } = byField(fact);
    // A value from the user or from a call's input doesn't outrank the result's own field.
    const isRequestedValue =
      fact.supportsOnly &&
      ('tool' in fact.origin ? fact.node.path.startsWith('input') : fact.origin.source !== 'system');
    const wasAsked = (): boolean =>
      facts.some(
        ({ origin, node }) =>
          origin === expected.origin && node.path.startsWith('input') && node.key === expected.node.key,
      );
    if (isRequestedValue && evidence.isSmall && ((isNamed && field === 'named') || wasAsked()))
      return { by: 'field', expected };
    // The left and the right `sphere` differ only by the keys above them.
    const isSameKey = ({ field: { words } }: F): boolean => evidence.isSmall && words === fact.field.words;
    const fitsBetter = (target: F): boolean =>
      isWithin(all, byField(target).all) &&
      ((isSameKey(target) ? byField(target).all : byField(target).inKey) & ~all) !== 0 &&
      isWithin(names, byRecord(target).names);
    // With little evidence, one required term is enough to choose between two fields.
    const isHinted =
      evidence.isSmall &&
      fact.field.requiredTerms.length > 0 &&
      targets.every((target) =>
        target.field.requiredTerms.some(
          (term) => context.label.includes(term) && !fact.field.terms.includes(term),
        ),
      );
    return (targets.every(isSameKey) || ((field === 'named' || isHinted) && !isNamed)) &&
      targets.every(fitsBetter)
      ? { by: 'field', expected }
      : undefined;
  }
  return { targets, field, record, rulesOut, isOtherRecord };
}

/** Why the answer's words exclude the first match, provided that they exclude every one. */
export function exclusionOfAll<F extends Fact>(
  alignment: Alignment<F>,
  matches: F[],
): ReturnType<Alignment<F>['rulesOut']> {
  const [first, ...rest] = matches.map((match) => alignment.rulesOut(match));
  return rest.every(Boolean) ? first : undefined;
}
