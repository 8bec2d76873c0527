import { clauseAt } from '../read/passages.js';
import type { Sentence, Span } from '../read/passages.js';
import { termsOf } from '../read/terms.js';
import { joined } from './facts.js';
import type { Entity, Field } from './facts.js';
import { keptForNow, normalised } from '../memory.js';
import { stringsOf, subjectOf } from './mentions.js';
import type { Scene } from './scene.js';

/** A value in an answer, where it stands. */
export interface Placed extends Span {
  sentence: Sentence;
}

const MOST_HOLDERS = 20;

const entitiesNamed = keptForNow((scene: Scene): Map<string, Entity[]> => {
  const named = new Map<string, Entity[]>();
  // A string that stands under two keys, as an airport does, says what a record touches and not which it is.
  const keys = new Map<string, string | undefined>();
  // Only a name that the answer or the user's last message has can be looked up.
  const asked = normalised(
    scene.evidence.texts.findLast(({ source }) => source === 'user')?.text ?? '',
    scene.reading.lexicon,
  );
  const wanted = new Set(scene.mentions.map(({ text }) => text));
  for (const part of scene.parts)
    for (const [text, isName] of stringsOf(part)) if (isName && asked.includes(text)) wanted.add(text);
  for (const { text, key, entity } of wanted.size > 0 ? scene.index.fields : []) {
    if (entity.parent && wanted.has(text))
      keys.set(text, !keys.has(text) || keys.get(text) === key ? key : undefined);
  }
  for (const entity of scene.index.entities) {
    for (const name of entity.fields.length > 0 ? entity.names : []) {
      if (!wanted.has(name) || (keys.has(name) && keys.get(name) === undefined)) continue;
      if (!named.get(name)?.push(entity)) named.set(name, [entity]);
    }
  }
  return named;
});

/**
 * The records that the answer says a value belongs to; `others` are the sentence's other values of its kind.
 * An answer that names no record is about the one that the user has just named.
 */
export function ownersOf(claim: Placed, others: readonly Span[], scene: Scene): Entity[] {
  const { reading, mentions, evidence } = scene;
  const named = entitiesNamed(scene);
  const own = reading.text.slice(claim.start, claim.end);
  const subject = subjectOf(claim, claim.sentence, others, reading, scene.mentionsIn);
  const owners = joined([...subject].map((name) => (name === own ? [] : (named.get(name) ?? []))));
  if (owners.length > 0 || mentions.some(({ text }) => text !== own && named.has(text))) {
    const outer = new Set<Entity | undefined>();
    for (const { parent } of owners) outer.add(parent).add(parent?.parent);
    return owners.filter((owner) => !outer.has(owner));
  }
  if (reading.sentences.indexOf(claim.sentence) > 1 || claim.sentence.line.isItem) return [];
  const asked = normalised(
    evidence.texts.findLast(({ source }) => source === 'user')?.text ?? '',
    reading.lexicon,
  );
  const names = [...named.keys()].filter((name) => name.length > 2 && asked.includes(name));
  return names.length === 1 ? (named.get(names[0] ?? '') ?? []) : [];
}

export function isWithin(inner: Entity | undefined, outer: Entity): boolean {
  return inner !== undefined && (inner === outer || isWithin(inner.parent, outer));
}

/**
 * The named record's own field, where the claimed value is only ever that same field of other records.
 * `holders` are all the fields that have the value.
 */
export function displacedField(
  claim: Placed,
  holders: readonly Field[],
  owners: readonly Entity[],
  scene: Scene,
): Field | undefined {
  const { lexicon, text } = scene.reading;
  const { sentence } = claim;
  const isOwn = ({ entity }: Field): boolean =>
    owners.some((owner) => isWithin(entity, owner) || isWithin(owner, entity));
  if (holders.length === 0 || holders.some(isOwn)) return undefined;
  const clause = clauseAt(sentence, claim.start);
  if (lexicon.words('numbers', 'another').test(text.slice(sentence.start, clause.end))) return undefined;
  const isBeside = (owner: Entity): Field[] =>
    owner.fields.filter((field) =>
      holders.some(({ key, call }) => key === field.key && call.tool === field.call.tool),
    );
  const rival = owners.flatMap(isBeside).at(-1);
  if (!rival) return undefined;

  // Answers shorten and translate names, so one word that only the holder's name has is enough.
  const masked = scene
    .mentionsIn(sentence.line)
    .filter(({ isName }) => isName)
    .reduce(
      (rest, mention) => rest.replace(mention.text, ' '),
      sentence.text.replace(text.slice(claim.start, claim.end), ' '),
    );
  const said = new Set(termsOf(masked, lexicon));
  const shared = new Set(termsOf(`${rival.entity.strings.join(' ')} ${rival.terms.join(' ')}`, lexicon));
  const isHinted = holders
    .slice(0, MOST_HOLDERS)
    .some(({ entity }) =>
      termsOf(entity.names.join(' '), lexicon).some((term) => said.has(term) && !shared.has(term)),
    );
  const isNamedBeside = holders.some(({ entity }) =>
    entity.names.some((name) => name !== text.slice(claim.start, claim.end) && clause.text.includes(name)),
  );
  return isHinted || isNamedBeside ? undefined : rival;
}
