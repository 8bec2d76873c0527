import { displacedField, ownersOf } from '../facts/owners.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly, isStated, misplaced } from '../findings.js';
import { HAN, plain } from '../read/normalise.js';
import { clauseAt } from '../read/passages.js';
import { timesOf } from '../times/stamps.js';
import type { Contradiction } from '../types.js';
import { inventedNames } from './invented.js';
import { swappedNames } from './roles.js';
import { wrongKinds } from './kinds.js';
import { unhonoured, unhonouredQuantities } from './unhonoured.js';
import { wrongMember } from './pairings.js';

const CHECK = 'grounding.text';

/** Finds a place, a person or any other text that the answer gives to the wrong record. */
export function checkStrings(scene: Scene): Contradiction[] {
  return [
    ...displacedStrings(scene),
    ...wrongMember(scene),
    ...relabelled(scene),
    ...swappedNames(scene),
    ...inventedNames(scene),
    ...wrongKinds(scene),
    ...unhonoured(scene),
    ...unhonouredQuantities(scene),
  ];
}

function displacedStrings(scene: Scene): Contradiction[] {
  const { reading, index } = scene;
  const { lexicon } = reading;
  const findings = new Map<string, Contradiction>();
  /** Strings that have turned out to be no record's value. */
  const names = new Set<string>();
  for (const sentence of reading.sentences) {
    const inLine = scene.mentionsIn(sentence.line);
    for (const mention of inLine) {
      const { text, start, end } = mention;
      if (start < sentence.start || end > sentence.end || findings.has(text)) continue;
      // Times, codes and amounts have their own checks, and a short word may be there by chance.
      const letters = text.replace(/[^a-z\u3400-\u9fff]/g, '').length;
      if (
        letters < (HAN.test(text) ? 2 : 4) ||
        /^\S*\d\S*$/.test(text.replace(HAN, ' ')) ||
        timesOf(text, lexicon).minutes.length > 0
      )
        continue;
      if (inLine.some((other) => other !== mention && other.start <= start && other.end >= end)) continue;
      if (names.has(text)) continue;
      const holders = index.fields.filter((field) => field.text.includes(text));
      const isValue = holders.every(
        (field) => field.text === text && !field.isInList && field.entity.names[0] !== text,
      );
      // A lower-case word such as "open" or "large" is a state, and its sentence may use it for anything.
      const isProper = holders.every(({ source }) => /[A-Z\u3400-\u9fff]/.test(String(source.value)));
      if (!isValue || !isProper) names.add(text);
      const clause = clauseAt(sentence, start);
      if (
        !isValue ||
        !isProper ||
        !isStated(reading, sentence, mention) ||
        lexicon.words('grammar', 'negation').test(clause.text)
      )
        continue;
      const kin = inLine.filter(
        (other) =>
          other.start >= sentence.start &&
          index.fields.some(({ key, text: value }) => key === holders[0]?.key && value === other.text),
      );
      const claim = { start, end, sentence };
      const rival = displacedField(claim, holders, ownersOf(claim, kin, scene), scene);
      if (rival && !rival.text.includes(text) && !sentence.text.includes(rival.text))
        findings.set(text, misplaced(CHECK, reading, claim, rival, holders[0]));
    }
  }
  return [...findings.values()];
}

/** Where the page reads "Venue: Cedar Loft", an answer's "Venue: …" must go on with the bound value. */
function relabelled({ reading, index, evidence }: Scene): Contradiction[] {
  return (evidence.bindings ?? []).flatMap(({ shown }, at) => {
    const field = index.bound[at];
    const label = /^([^:\d]{2,24}):/.exec(plain(shown))?.[1]?.trim();
    if (!field || label === undefined || /\d/.test(field.text) || reading.text.includes(field.text))
      return [];
    // A value that the page translates may be translated by the answer too.
    if (
      !/[A-Z\u3400-\u9fff]/.test(String(field.source.value)) ||
      !/^\D+$/.test(field.text) ||
      typeof field.source.value !== 'string'
    )
      return [];
    return reading.sentences.flatMap((sentence) => {
      const from = sentence.text.indexOf(label) + label.length;
      const link =
        from < label.length
          ? undefined
          : reading.lexicon.words('grammar', 'copula').opening(sentence.text.slice(from).trimStart());
      if (link === undefined) return [];
      const start = sentence.start + sentence.text.indexOf(link, from) + link.length;
      const rest = reading.text.slice(start, clauseAt(sentence, start).end);
      const value = rest.replace(/[ ,.;!。|]+$/, '').trimStart();
      const span = { start: start + rest.indexOf(value), end: start + rest.indexOf(value) + value.length };
      const isOther =
        value !== '' &&
        !field.text.includes(value.replace(/^the /, '')) &&
        HAN.test(value) === HAN.test(field.text);
      return isOther && isStated(reading, sentence, span)
        ? [contradicted(CHECK, reading, span, field, copyExactly(field))]
        : [];
    });
  });
}
