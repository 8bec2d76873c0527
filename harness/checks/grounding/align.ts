import type { Context } from './answer/context.js';
import type { Fact } from './evidence/facts.js';
import type { Field } from './evidence/fields.js';
import { SLIGHT_TERMS } from './evidence/keys.js';
import type { Known } from './evidence/known.js';
import type { DataRecord } from './evidence/records.js';

/** The facts that a claim speaks of, and how sure that is. */
export interface Alignment<F extends Fact> {
  /** The facts that fit the claim's words best. */
  targets: F[];
  /** `named`: the answer has the words of their key. `hinted`: some word, or a unit that fits. */
  field: 'named' | 'hinted' | 'unsure';
  /** `named`: the answer gives a name that tells their record from others. `only`: no other record has the field. */
  record: 'named' | 'only' | 'unsure';
  /** If the answer's own words show that a fact is not the one meant: why, and which is meant instead. */
  rulesOut(fact: F): { by: 'record' | 'field'; rival: F } | undefined;
  /** Whether a fact belongs to another record than one that the answer names. */
  isOthers(fact: F): boolean;
}

/** Each number is a set of the claim's terms, one a bit. */
interface FieldFit {
  /** Those in its key, and those in any key above it or in its unit. */
  own: number;
  all: number;
  /** Those in its tool's name, and those of the wider context that are in its key. */
  faint: number;
  isNamed: boolean;
}

/** Each is a set of the claim's names. */
interface RecordFit {
  names: number;
  identifying: number;
  guesses: number;
  /** Names in whose place the record has another of the same sort. */
  others: number;
  /** Names of a sort of which it has one that the claim gives. */
  met: number;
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
  const { terms, telling } = field;
  const own = bitsOf(label, (term) => terms.includes(term));
  const all = own | bitsOf(label, (term) => field.outer.includes(term));
  const tool = bitsOf(label, (term) => field.tool.includes(term));
  // "Date" names a field `date`, and "booking date" may well mean another.
  const isNamed =
    telling.length > 0
      ? telling.every((term) => label.includes(term) || outer.includes(term)) &&
        telling.some((term) => label.includes(term))
      : own !== 0 &&
        isWithin(
          bitsOf(label, (term) => !SLIGHT_TERMS.has(term)),
          all | tool,
        );
  const context = telling.length > 0 ? bitsOf(outer, (term) => telling.includes(term)) : 0;
  return { own, all, faint: tool | (context << MOST_BITS), isNamed };
}

const NO_FIT: RecordFit = { names: 0, identifying: 0, guesses: 0, others: 0, met: 0 };

/** For each name and each sort of name in a context, the places that it has there. */
type Places = Record<'names' | 'sorts' | 'guesses', Map<string, number>>;

function placesOf({ names, guesses }: Context): Places {
  const index = (keys: (readonly string[])[]): Map<string, number> => {
    const places = new Map<string, number>();
    for (const [at, own] of keys.entries())
      for (const key of own) places.set(key, (places.get(key) ?? 0) | (1 << at));
    return places;
  };
  return {
    names: index(names.map(({ name }) => [name])),
    sorts: index(names.map(({ sorts }) => sorts)),
    guesses: index(guesses.map(({ name }) => [name])),
  };
}

/** What a record has is what it has itself, with what the records around it have. */
function fitRecord(record: DataRecord, above: RecordFit, places: Places): RecordFit {
  let { names, identifying, guesses, others, met } = above;
  for (const { text, sort, identifies } of record.names) {
    const [same, ofSort] = [places.names.get(text) ?? 0, places.sorts.get(sort) ?? 0];
    names |= same;
    guesses |= places.guesses.get(text) ?? 0;
    if (identifies) identifying |= same;
    if (same === 0) others |= ofSort;
    else met |= ofSort;
  }
  // Of "A and B", a record need only be one.
  return { names, identifying, guesses, others: others & ~met, met };
}

/** Keeps the items whose set no other item's set takes in and exceeds. */
function best<T>(items: T[], bitsIn: (item: T) => number): T[] {
  const sets = [...new Set(items.map(bitsIn))];
  const largest = sets.filter((set) => !sets.some((other) => other !== set && isWithin(set, other)));
  return largest.length === sets.length ? items : items.filter((item) => largest.includes(bitsIn(item)));
}

/** Finds which of some facts a claim speaks of. `isLike` marks those of its kind where no word names a field. */
export function align<F extends Fact>(
  context: Context,
  facts: readonly F[],
  known: Known,
  isLike: (fact: F) => boolean = () => false,
): Alignment<F> {
  const [fields, records] = [new Map<Field, FieldFit>(), new Map<DataRecord, RecordFit>()];
  const places = placesOf(context);
  const byField = ({ field }: F): FieldFit => {
    let fit = fields.get(field);
    if (!fit) fields.set(field, (fit = fitField(field, context)));
    return fit;
  };
  const fitOf = (record: DataRecord | undefined): RecordFit => {
    if (!record || context.names.length + context.guesses.length === 0) return NO_FIT;
    let fit = records.get(record);
    if (!fit) records.set(record, (fit = fitRecord(record, fitOf(record.parent), places)));
    return fit;
  };
  const byRecord = ({ record }: F): RecordFit => fitOf(record);

  const current = facts.filter((fact) => !fact.isLoose && !known.isReplaced(fact));
  const linked = current.filter((fact) => byField(fact).all !== 0 || isLike(fact));
  const ofField = best(
    linked.length > 0 ? linked : current.filter((fact) => byField(fact).faint >> MOST_BITS),
    (fact) => byField(fact).all,
  );
  // A name rules a record out only where it picks another record with the same field.
  const identifying = new Map<Field, number>();
  const isOthers = (fact: F): boolean => {
    const { others } = byRecord(fact);
    if (others !== 0 && !identifying.has(fact.field))
      identifying.set(
        fact.field,
        current.reduce(
          (bits, other) => (other.field === fact.field ? bits | byRecord(other).identifying : bits),
          0,
        ),
      );
    return (others & (identifying.get(fact.field) ?? 0)) !== 0;
  };
  const possible = ofField.filter((fact) => !isOthers(fact));
  const ofRecord = best(possible, (fact) => byRecord(fact).names);
  const named = ofRecord.filter((fact) => byField(fact).isNamed);
  const firm = best(named.length > 0 ? named : ofRecord, (fact) => byField(fact).faint);
  const targets = best(firm, (fact) => byRecord(fact).guesses);

  // A title or an id that no target has shows that the answer speaks of something else.
  const isAstray = context.names.some(
    ({ sorts }, at) =>
      sorts.some((sort) => ID.test(sort)) && firm.every((fact) => (byRecord(fact).names & (1 << at)) === 0),
  );
  const alike = ofField.filter((fact) => targets.some(({ field }) => field === fact.field));
  const isOnly = !isAstray && new Set(alike.map(({ record }) => record)).size === 1;
  const isIdentified = targets.length > 0 && targets.every((fact) => byRecord(fact).identifying !== 0);
  const record = isIdentified ? 'named' : isOnly ? 'only' : 'unsure';
  // Where the label also has the words of a second field, it may name something made of both.
  const isAlone = ofRecord.every((fact) =>
    named.some((each) => isWithin(byField(fact).own, byField(each).all)),
  );
  const field =
    linked.length > 0 && named.length > 0 && isAlone ? 'named' : targets.length > 0 ? 'hinted' : 'unsure';

  function rulesOut(fact: F): ReturnType<Alignment<F>['rulesOut']> {
    if (firm.includes(fact)) return undefined;
    const { others, names } = byRecord(fact);
    // The nearest id outweighs a date or a place from farther off.
    if (
      byRecord(fact).identifying & 1 &&
      context.names[0]?.sorts.some((sort) => ID.test(sort)) &&
      !known.isReplaced(fact) &&
      others !== 0
    )
      return undefined;
    const isNewer = (other: F): boolean =>
      known.isReplaced(fact) && other.node.path === fact.node.path && targets.includes(other);
    const sibling = (others !== 0 || known.isReplaced(fact) ? current : []).find(
      (other) =>
        other.field === fact.field &&
        (((byRecord(other).identifying & others) !== 0 && !isOthers(other)) || isNewer(other)),
    );
    if (sibling) return { by: 'record', rival: sibling };
    const [rival] = targets;
    if (!rival || record === 'unsure') return undefined;
    if (record === 'named' && targets.every((target) => (byRecord(target).identifying & others) !== 0))
      return { by: 'record', rival };
    const { all, isNamed } = byField(fact);
    // What the user guessed, or a call asked for, doesn't outrank the result's own field.
    const isWish =
      fact.isLoose &&
      ('tool' in fact.origin ? fact.node.path.startsWith('input') : fact.origin.source !== 'system');
    const wasAsked = (): boolean =>
      facts.some(
        ({ origin, node }) =>
          origin === rival.origin && node.path.startsWith('input') && node.key === rival.node.key,
      );
    if (isWish && known.isSmall && ((isNamed && field === 'named') || wasAsked()))
      return { by: 'field', rival };
    // The left and the right `sphere` differ only by the keys above them.
    const isSameKey = ({ field: { words } }: F): boolean => known.isSmall && words === fact.field.words;
    const isBeaten = (target: F): boolean =>
      isWithin(all, byField(target).all) &&
      ((isSameKey(target) ? byField(target).all : byField(target).own) & ~all) !== 0 &&
      isWithin(names, byRecord(target).names);
    // With little evidence, one telling word is enough to choose between two fields.
    const isHinted =
      known.isSmall &&
      fact.field.telling.length > 0 &&
      targets.every((target) =>
        target.field.telling.some((term) => context.label.includes(term) && !fact.field.terms.includes(term)),
      );
    return (targets.every(isSameKey) || ((field === 'named' || isHinted) && !isNamed)) &&
      targets.every(isBeaten)
      ? { by: 'field', rival }
      : undefined;
  }
  return { targets, field, record, rulesOut, isOthers };
}
