import { ownsUpInWords } from '../completion/open.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly, isStated } from '../findings.js';
import { spellOut } from '../read/normalise.js';
import type { Contradiction } from '../types.js';
import { KEYS, TOOLS } from '../words/keys.js';
import { soundsReadOnly } from '../completion/deeds.js';
import { agrees } from '../numbers/agreement.js';
import { numberClaims } from '../numbers/claims.js';

const WORD = /^[a-z]{3,20}$/;

/** Finds an option that the call asked for, told as granted, where the result has another under the same key. */
export function unhonoured({ reading, index, evidence, mentions }: Scene): Contradiction[] {
  const call = evidence.calls.at(-1);
  if (call?.turn !== evidence.turn || call.outcome !== 'succeeded') return [];
  return index.inputs.flatMap((asked) => {
    if (
      asked.call !== call ||
      !WORD.test(asked.text) ||
      typeof asked.source.value !== 'string' ||
      KEYS.lookedUp.test(spellOut(asked.key))
    )
      return [];
    const [given, ...more] = index.fields.filter((field) => field.call === call && field.key === asked.key);
    if (!given || more.length > 0 || given.entity.parent || !WORD.test(given.text)) return [];
    // "nyc" may come back as "newyork", and "large" as "lrg".
    if (given.text[0] === asked.text[0] || reading.text.includes(given.text) || ownsUpInWords(reading))
      return [];
    const mention = mentions.find(({ text }) => text === asked.text);
    const sentence = mention && reading.sentences.find(({ end }) => mention.start < end);
    return mention && sentence && isStated(reading, sentence, mention)
      ? [
          contradicted(
            'grounding.text',
            reading,
            mention,
            given,
            copyExactly(given),
            '; the answer gives what was asked for',
          ),
        ]
      : [];
  });
}

/** The same for a quantity: twelve were asked for, ten were ordered, and the answer says twelve. */
export function unhonouredQuantities(scene: Scene): Contradiction[] {
  const { reading, index, evidence } = scene;
  const call = evidence.calls.at(-1);
  if (
    call?.turn !== evidence.turn ||
    call.outcome !== 'succeeded' ||
    (call.readOnly ?? soundsReadOnly(call.tool, reading.lexicon))
  )
    return [];
  return index.facts.flatMap((asked) => {
    if (asked.call !== call || asked.origin !== 'input' || asked.isLabel) return [];
    // An amount may come back net of fees, or as a balance.
    if (asked.dimension !== 'count' && !asked.terms.includes('person')) return [];
    const returned = index.facts.filter((fact) => fact.call === call && fact.origin === 'field');
    const [given, ...more] = returned.filter(({ key }) => key === asked.key);
    const claims = numberClaims(scene);
    const claim = claims.find((each) => each.isAsserted && agrees(asked, each));
    // More than was asked for may be a running total.
    if (
      !given ||
      more.length > 0 ||
      !claim ||
      given.value >= asked.value ||
      returned.some((fact) => agrees(fact, claim))
    )
      return [];
    const field = given.entity.fields.find(({ source }) => source.path === given.source.path);
    return field &&
      !claims.some((other) => agrees(given, other)) &&
      !ownsUpInWords(reading) &&
      !TOOLS.undoes.test(call.tool)
      ? [
          contradicted(
            'grounding.number',
            reading,
            claim,
            field,
            copyExactly(field),
            '; the answer gives what was asked for',
          ),
        ]
      : [];
  });
}
