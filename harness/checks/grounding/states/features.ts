import type { Field } from '../facts/facts.js';
import { ownersOf } from '../facts/owners.js';
import type { Scene } from '../facts/scene.js';
import { spellOut } from '../read/normalise.js';
import { termsOf } from '../read/terms.js';
import { tellsOfNow, unnamed } from './claims.js';
import { standingsOf, topicOf } from './fields.js';
import { currentFields } from './scope.js';
import type { Verdict } from './scope.js';

/** Verdicts on booleans that no scale knows, such as `petsAllowed`: a clause names the key, and affirms or denies it. */
export function featureVerdicts(scene: Scene): Verdict[] {
  const { reading, index } = scene;
  const { lexicon } = reading;
  const byKey = new Map<string, Field[]>();
  for (const field of index.fields) {
    if (typeof field.source.value !== 'boolean' || field.call.outcome !== 'succeeded') continue;
    if (!byKey.get(field.key)?.push(field)) byKey.set(field.key, [field]);
  }
  const features = [...byKey].flatMap(([key, fields]) => {
    const topic = topicOf(spellOut(key), lexicon);
    const isNeed =
      fields[0] &&
      standingsOf(fields[0], lexicon).some(
        ({ state, topic: rest }) => rest.length === 0 || !['available', 'on', 'free'].includes(state.name),
      );
    const isInverted = lexicon.words('states', 'keyNegation').test(spellOut(key));
    return topic.length === 0 || isNeed || isInverted ? [] : [{ topic, fields }];
  });
  if (features.length === 0) return [];

  return reading.sentences.flatMap((sentence) =>
    sentence.clauses.flatMap((clause, at) => {
      const words = unnamed(clause, sentence, scene);
      const terms = termsOf(words.replaceAll('wi-fi', 'wifi'), lexicon);
      const meant = features.filter(({ topic }) => topic.every((term) => terms.includes(term)));
      const isDenied =
        lexicon.words('grammar', 'negation').test(words) || lexicon.words('states', 'absent').test(words);
      const isAffirmed =
        lexicon.words('states', 'present').test(words) ||
        meant.some(
          ({ topic }) => lexicon.words('states', 'copular').test(words) && terms.at(-1) === topic.at(-1),
        );
      // A denial may reach over a list: "no pool, gym or spa".
      const isUnderDenial =
        !isDenied &&
        at > 0 &&
        lexicon.words('grammar', 'negation').test(sentence.clauses[at - 1]?.text ?? '') &&
        terms.length < 3 &&
        !isAffirmed;
      if (meant.length === 0 || isUnderDenial || (!isDenied && !isAffirmed)) return [];
      const claim = { start: clause.start, end: clause.start + 1, sentence };
      const owners = ownersOf({ ...claim, start: clause.end - 1, end: clause.end }, [], scene);
      return meant.map(({ fields: all, topic }): Verdict => {
        const fields = currentFields(all, owners, scene);
        // The more else a clause speaks of, the less sure it is that its "not" or its "has" is about this.
        const isPlain =
          terms.length - topic.length <= (isDenied ? 4 : 5) &&
          !lexicon.words('states', 'atAPrice').test(sentence.text.slice(clause.start - sentence.start)) &&
          (meant.length === 1 || !isDenied);
        return {
          claim,
          fields,
          isRight: fields.some(({ source }) => source.value !== isDenied),
          isAsserted:
            isPlain && tellsOfNow(words, clause, sentence, reading) && !sentence.line.text.endsWith(':'),
        };
      });
    }),
  );
}
