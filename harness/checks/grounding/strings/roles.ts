import type { Field } from '../facts/facts.js';
import { termsApart } from '../facts/paths.js';
import { questionOf } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, isStated } from '../findings.js';
import { HAN, spellOut } from '../read/normalise.js';
import { clauseAt } from '../read/passages.js';
import { termsOf } from '../read/terms.js';
import type { Contradiction } from '../types.js';
import { NAMES, SLIGHT_TERMS } from '../words/keys.js';
import { isProperName } from './invented.js';
import { ownsUpInWords } from '../completion/open.js';

/** Finds a name that the answer gives the role of another in the same record: the deputy told as the lead. */
export function swappedNames(scene: Scene): Contradiction[] {
  const { reading, index, evidence } = scene;
  const { lexicon } = reading;
  if (scene.mentions.length === 0) return [];
  const names = index.fields.filter((field) => field.call.turn === evidence.turn && isProperName(field));
  const strong = (a: Field, b: Field): string[] =>
    termsApart(a.source.path, b.source.path, lexicon).filter((term) => !SLIGHT_TERMS.has(term));
  for (const sentence of names.length > 1 ? reading.sentences : []) {
    for (const mention of scene.mentionsIn(sentence.line)) {
      if (mention.start < sentence.start || mention.end > sentence.end) continue;
      const [holder, ...more] = names.filter(({ text }) => text === mention.text);
      if (!holder || more.length > 0 || questionOf(scene).includes(holder.text)) continue;
      const clause = clauseAt(sentence, mention.start);
      const lead = reading.text.slice(clause.start, mention.start);
      const rest = reading.text.slice(mention.end, clause.end).trimStart();
      const copula = lexicon.words('grammar', 'copula');
      const isEquated =
        copula.closing(lead) !== undefined ||
        copula.opening(rest) !== undefined ||
        (HAN.test(rest) && lexicon.words('naming', 'acts').opening(rest) !== undefined);
      const said = termsOf(`${lead} ${rest}`, lexicon);
      const asked = termsOf(questionOf(scene), lexicon);
      const rival = names.find((other) => {
        if (other.entity !== holder.entity || other.text === holder.text) return false;
        const isTurned = (own: 'from' | 'to', opposite: 'from' | 'to'): boolean =>
          lexicon.words('naming', own).closing(lead) !== undefined &&
          NAMES[opposite].test(spellOut(holder.key)) &&
          NAMES[own].test(spellOut(other.key)) &&
          lexicon.words('naming', opposite).closing(sentence.text.split(other.text)[0] ?? '') !== undefined;
        if (isTurned('from', 'to') && !lexicon.words('naming', 'back').test(sentence.text)) return true;
        const [apart, others] = [strong(other, holder), strong(holder, other)];
        // The key says more than the objects around it.
        const own = apart.some((term) => other.terms.includes(term))
          ? apart.filter((term) => other.terms.includes(term))
          : apart;
        // Only names of one sort can take each other's place.
        const isKin =
          other.key === holder.key ||
          [NAMES.person, NAMES.place, NAMES.firm].some(
            (sort) => sort.test(spellOut(other.key)) && sort.test(spellOut(holder.key)),
          ) ||
          [other, holder].every(({ text }) => lexicon.words('naming', 'titles').test(text));
        // A reply that never gives the other name takes its role from the question.
        const isReply =
          sentence === reading.sentences[0] && !reading.text.includes(other.text) && !ownsUpInWords(reading);
        const isAsked =
          isReply &&
          !lexicon.words('naming', 'through').test(questionOf(scene)) &&
          termsOf(sentence.text.replace(mention.text, ' '), lexicon).every((term) => asked.includes(term));
        const words = isAsked ? [...said, ...asked] : said;
        return (
          (isEquated ||
            isAsked ||
            (isReply && lexicon.words('naming', 'agent').closing(lead) !== undefined)) &&
          isKin &&
          own.length > 0 &&
          others.length > 0 &&
          own.every((term) => words.includes(term)) &&
          !others.some((term) => words.includes(term)) &&
          !clause.text.includes(other.text) &&
          !lexicon.words('grammar', 'negation').test(clause.text)
        );
      });
      if (!rival || !isStated(reading, sentence, mention)) continue;
      const fix = `The agent took \`${holder.source.path}\` for \`${rival.source.path}\`: say what each means in the description of \`${rival.call.tool}\`.`;
      return [
        contradicted('grounding.text', reading, mention, rival, fix, `; that value is ${holder.source.path}`),
      ];
    }
  }
  return [];
}
