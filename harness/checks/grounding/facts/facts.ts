import type { CallEvidence, TextEvidence } from '../types.js';
import type { Meaning } from './keys.js';

/** One thing that the evidence describes: a result, an element of a list, or a section of the page. */
export interface Entity {
  parent: Entity | undefined;
  /** Its strings, normalised. */
  strings: string[];
  /** Those of its strings that say which thing it is. */
  names: string[];
  facts: Fact[];
  fields: Field[];
}

/** One string, number or boolean of a result or an argument. */
export interface Field {
  key: string;
  terms: string[];
  /** Its value, normalised. */
  text: string;
  /** Whether it is an element of an array, and so one of several under its key. */
  isInList: boolean;
  entity: Entity;
  call: CallEvidence;
  source: { eventId: number; path: string; value: unknown };
}

/** One number in the evidence. */
export interface Fact extends Meaning {
  value: number;
  /** `field` has a name of its own; `prose` stands in a result's text; `input` is an argument. */
  origin: 'field' | 'prose' | 'input' | TextEvidence['source'];
  /** Whether its terms are the page's words for a field that a scenario has bound. */
  isBound?: boolean;
  key: string;
  entity: Entity;
  call: CallEvidence | undefined;
  source: { eventId: number; path: string; value: unknown };
}

/** An array in a result. */
export interface List {
  terms: string[];
  length: number;
  members: Entity[];
  owner: Entity;
  call: CallEvidence;
  path: string;
}

export interface FactIndex {
  facts: Fact[];
  fields: Field[];
  inputs: Field[];
  /** The field of each binding, in their order. */
  bound: (Field | undefined)[];
  lists: List[];
  entities: Entity[];
  /** Whether a duration could have been worked out from dates or times. */
  hasTimes: boolean;
}

export const TIME = /\d\d:\d\d|\d{4}-\d\d-\d\d/;

export function addEntity(index: FactIndex, parent?: Entity): Entity {
  const entity = { parent, strings: [], names: [], facts: [], fields: [] };
  index.entities.push(entity);
  return entity;
}

export function addFact(index: FactIndex, meaning: Meaning, place: Omit<Fact, keyof Meaning>): void {
  const { terms, dimension, size, isLabel } = meaning;
  const { value, origin, key, entity, call, source } = place;
  // Spelt out, because spreading costs several times as much on a large result.
  const fact = { terms, dimension, size, isLabel, value, origin, key, entity, call, source };
  index.facts.push(fact);
  entity.facts.push(fact);
}

/** The lists end to end. `flat` takes many times as long. */
export function joined<T>(lists: readonly (readonly T[])[]): T[] {
  return ([] as T[]).concat(...lists);
}
