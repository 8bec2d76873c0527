import type { Entity } from '../facts/facts.js';
import { displacedField, ownersOf } from '../facts/owners.js';
import type { Scene } from '../facts/scene.js';
import { agrees, isComparable } from './agreement.js';
import type { NumberClaim } from './claims.js';
import { fitsOf } from './fit.js';
import type { Fit } from './fit.js';

/**
 * The named record's own field, where the number is only ever that same field of other records. This needs
 * no word for the field, so it works under keys that say nothing.
 */
export function ownField(
  claim: NumberClaim,
  holders: readonly Fit[],

  claims: readonly NumberClaim[],
  scene: Scene,
): Fit | undefined {
  const isPlain = holders.every(
    ({ fact }) => fact.origin === 'field' && (isComparable(fact, claim) || fact.dimension === 'money'),
  );
  const isCounting = !claim.dimension && claim.value <= 3;
  if (!isPlain || isCounting || claim.isWorkedOut || claim.role !== 'exact') return undefined;
  const fields = holders.flatMap(({ fact }) =>
    fact.entity.fields.filter(({ source }) => source.path === fact.source.path),
  );
  if (fields.length === 0) return undefined;
  const beside = claims.filter(({ sentence, role }) => sentence === claim.sentence && role !== 'name');
  const sole = soleMember(claim, scene);
  if (claim.isMixed && !sole) return undefined;
  const own = displacedField(claim, fields, sole ? [sole] : ownersOf(claim, beside, scene), scene);
  const [rival] = own
    ? fitsOf(
        claim,
        own.entity.facts.filter(({ source }) => source.path === own.source.path),
      )
    : [];
  if (!rival) return undefined;
  const isTold = claims.some(
    (other) =>
      other !== claim && agrees(rival.fact, other) && rival.names.every((name) => other.subject.has(name)),
  );
  return isTold ? undefined : rival;
}

/** The one record that a short answer names, where nothing in it turns to another. */
function soleMember(claim: NumberClaim, { mentions, index, reading }: Scene): Entity | undefined {
  const { lexicon, text, sentences } = reading;
  const names = mentions.filter(({ isName }) => isName);
  const [name] = names;
  if (!name || sentences.length > 3 || names.some((other) => other.text !== name.text)) return undefined;
  const since = text.slice(Math.min(name.end, claim.start), claim.sentence.end);
  if (lexicon.words('numbers', 'another').test(text) || lexicon.words('numbers', 'unnamed').test(since))
    return undefined;
  if (lexicon.words('grammar', 'negation').test(text)) return undefined;
  const [record, ...more] = index.entities.filter(
    (entity) => entity.parent && entity.names.includes(name.text),
  );
  return more.length === 0 ? record : undefined;
}
