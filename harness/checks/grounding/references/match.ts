import { distance } from 'fastest-levenshtein';
import type { Entity, FactIndex, Field } from '../facts/facts.js';
import { kept, keptForNow, normalised } from '../memory.js';
import { displacedField, isWithin, ownersOf } from '../facts/owners.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly, isStated, misplaced, says } from '../findings.js';
import { quoteOf } from '../read/passages.js';
import { termsOf } from '../read/terms.js';
import type { Contradiction } from '../types.js';
import { referenceClaims } from './claims.js';
import type { ReferenceClaim } from './claims.js';
import { finderOf, shapeOf } from './presence.js';

const CHECK = 'grounding.reference';
const NOUNS = { url: 'address', email: 'e-mail address', phone: 'phone number', code: 'code' };
const LOOKS = {
  url: /^(?:https?:\/\/|www\.)\S+$/,
  email: /^\S+@\S+$/,
  phone: /^\+?[\d ()-]{8,20}$/,
  code: /^#?[\w.-]{1,60}$/,
};

const valuesIn = kept(({ fields }: FactIndex): string => fields.map(({ text }) => `${text}\n`).join(''));

/** All that the agent has read, apart from the values of results. */
const toldIn = keptForNow(({ evidence, index, reading: { lexicon } }: Scene): string =>
  [
    ...evidence.texts.map(({ text }) => normalised(text, lexicon)),
    ...(evidence.tools ?? []).map(({ name, description }) => normalised(`${name} ${description}`, lexicon)),
    ...new Set(index.fields.map(({ source }) => source.path.replace(/\[\d+\]/g, '').toLowerCase())),
    ...evidence.calls.map(({ tool }) => tool.toLowerCase()),
  ].join('\n'),
);

/** Holds each id, URL, e-mail address and phone number in the answer against the evidence. */
export function checkReferences(scene: Scene): Contradiction[] {
  const { reading } = scene;
  const claims = referenceClaims(reading);
  if (claims.length === 0) return [];
  const returned = scene.parts.map(valuesIn).join('');
  const findings = new Map<string, Contradiction>();
  for (const claim of claims) {
    if (findings.has(claim.text)) continue;
    const isEnding = reading.lexicon.words('references', 'endings').test(claim.label ?? '');
    const isIn = isEnding ? (source: string) => source.includes(claim.text) : finderOf(claim);
    const kin = claims.filter(
      (other) =>
        other.sentence === claim.sentence &&
        other.kind === claim.kind &&
        shapeOf(other.text) === shapeOf(claim.text),
    );
    const finding = isIn(returned)
      ? displaced(claim, kin, scene)
      : isIn(toldIn(scene))
        ? undefined
        : invented(claim, kin, scene);
    if (finding) findings.set(claim.text, finding);
  }
  return [...findings.values()];
}

function displaced(claim: ReferenceClaim, kin: ReferenceClaim[], scene: Scene): Contradiction | undefined {
  const { reading, index, mentions } = scene;
  // A code that names a record is the subject of its sentence, and no value of another.
  const isName = mentions.some(({ start, isName: names }) => names && start === claim.start);
  if (!isStated(reading, claim.sentence, claim)) return undefined;
  const holders = index.fields.filter(
    ({ text }) => text.length >= claim.text.length && text.includes(claim.text),
  );
  if (holders.some(({ text }) => text.replace('#', '') !== claim.text)) return undefined;
  // A code of the one record under its key can't have been taken from another.
  if (
    !index.fields.some(({ key, text }) => text !== claim.text && holders.some((holder) => holder.key === key))
  )
    return undefined;
  const inSentence = (entity: Entity): boolean =>
    entity.names.some((name) => claim.sentence.text.includes(name) && shapeOf(name) !== shapeOf(claim.text));
  const owners = ownersOf(claim, kin, scene).filter((owner) => !isName || inSentence(owner));
  const rival = displacedField(claim, holders, owners, scene);
  if (
    !rival ||
    claim.sentence.line.text.includes(rival.text) ||
    (isName && rival.entity.parent !== holders[0]?.entity.parent)
  )
    return undefined;
  return misplaced(CHECK, reading, claim, rival, holders[0]);
}

function invented(claim: ReferenceClaim, kin: ReferenceClaim[], scene: Scene): Contradiction | undefined {
  const { reading, index } = scene;
  const { kind, text, label } = claim;
  const labelTerms = termsOf(label ?? '', reading.lexicon);
  const isNamedSo = ({ terms }: Field): boolean => terms.some((term) => labelTerms.includes(term));
  const alike = index.fields.filter(
    (field) =>
      LOOKS[kind].test(field.text) &&
      (kind !== 'code' ||
        (typeof field.source.value === 'string' && isAlike(text, field.text)) ||
        (isNamedSo(field) &&
          /\d/.test(field.text) &&
          (typeof field.source.value === 'string' || /^\d+$/.test(text)))),
  );
  if (kind === 'code') {
    // Models know names such as "A320" and "B12", so a code must be called one, or look like the result's own.
    const isCode =
      (label !== undefined && text.length >= 4) ||
      isSerial(claim, scene) ||
      alike.some(
        (field) =>
          (label !== undefined && isNamedSo(field)) || (text.length >= 4 && isAlike(text, field.text)),
      );
    if (!isCode || isAssembled(text, scene)) return undefined;
    if (text.length < 5 && !isStated(reading, claim.sentence, claim)) return undefined;
  }
  // To report that a look-up failed, the answer must say what it looked up.
  const isIn = finderOf(claim);
  if (
    index.inputs.some(
      (input) =>
        isIn(input.text) && (input.call.outcome === 'failed' || !isStated(reading, claim.sentence, claim)),
    )
  )
    return undefined;

  const owners = ownersOf(claim, kin, scene);
  const cost = (field: Field): number =>
    distance(text, field.text) +
    (reading.text.includes(field.text) ? 100 : 0) -
    (owners.some((owner) => isWithin(field.entity, owner)) ? 50 : 0);
  const rival = alike.reduce<Field | undefined>(
    (best, field) => (!best || cost(field) <= cost(best) ? field : best),
    undefined,
  );
  if (rival && !reading.text.includes(rival.text))
    return contradicted(
      CHECK,
      reading,
      claim,
      rival,
      copyExactly(rival),
      `, and no result, page or message has that ${NOUNS[kind]}`,
    );
  const quote = quoteOf(reading, claim);
  return {
    check: CHECK,
    message: `${says(quote)}, but no result, page or message has that ${NOUNS[kind]}.`,
    quote,
    nextFix: `Return the ${NOUNS[kind]} from a tool, or have the prompt tell the agent never to give one that no result holds.`,
  };
}

/** Capitals with so many digits were issued by a system, unless they name a standard. */
function isSerial(claim: ReferenceClaim, { reading }: Scene): boolean {
  const { text } = quoteOf(reading, claim);
  return (
    /^[A-Z]{2}[A-Z\d-]{5,}$/.test(text) &&
    text.replace(/\D/g, '').length >= 4 &&
    ![reading.lexicon.words('references', 'standards'), reading.lexicon.words('numbers', 'currencies')].some(
      (words) => words.opening(claim.text) !== undefined,
    )
  );
}

function isAlike(code: string, other: string): boolean {
  const prefix = /^[a-z]{2,}[-_]?(?=\d)/.exec(code)?.[0];
  if (prefix !== undefined && other.startsWith(prefix) && /\d/.test(other.charAt(prefix.length))) return true;
  const isMixed = (text: string): boolean => /\d[a-z]+\d|[a-z]\d+[a-z]/.test(text);
  return (
    shapeOf(code) === shapeOf(other) ||
    (code.length >= 6 && code.length === other.length && isMixed(code) && isMixed(other))
  );
}

/** "BR198" may join a carrier and a number, and "14C" a row and a seat. */
function isAssembled(code: string, { index }: Scene): boolean {
  const parts = code.match(/[a-z]+|\d+/g) ?? [];
  const has = (part: string): boolean =>
    index.fields.some(({ text }) => text === part || text === part.replace(/^0+/, ''));
  return (
    parts.length > 1 &&
    parts.length <= 3 &&
    (parts.every(has) ||
      parts.every(
        (part) => has(part) || (/^[a-z]$/.test(part) && code.startsWith(part) && code.length < 4),
      ) ||
      (code.startsWith('v') && has(code.slice(1))))
  );
}
