import type { Field } from '../facts/facts.js';
import { ownersOf } from '../facts/owners.js';
import type { Scene } from '../facts/scene.js';
import { spellOut, HAN } from '../read/normalise.js';
import { termsOf } from '../read/terms.js';
import { KEYS } from '../words/keys.js';
import type { Lexicon } from '../words/lexicon.js';
import { tellsOfNow, unnamed } from './claims.js';
import { standingsOf, topicOf } from './fields.js';
import { currentFields } from './scope.js';
import type { Verdict } from './scope.js';
import { remembered } from '../memory.js';

/** Something that a record has or lacks, and what each field says of it. */
export interface Feature {
  topic: readonly string[];
  values: Map<Field, boolean>;
}

/** The booleans that no scale knows, such as `petsAllowed`, and the words in lists such as `excluded`. */
export function featuresOf({ index, evidence, reading: { lexicon } }: Scene): Feature[] {
  const features = new Map<string, Feature>();
  for (const field of index.fields) {
    const value =
      (field.call.turn === evidence.turn ? flagOf(field, lexicon) : undefined) ?? field.source.value;
    if ((typeof value !== 'boolean' && !field.isInList) || field.call.outcome !== 'succeeded') continue;
    const key = spellOut(field.key);
    const isListed = typeof value === 'string' && (KEYS.has.test(key) || KEYS.lacks.test(key));
    if (
      !isListed &&
      (typeof value !== 'boolean' || (field.source.value === value && !isFlag(field, lexicon)))
    )
      continue;
    const topic = isListed ? termsOf(spellOut(value), lexicon) : topicOf(key, lexicon);
    if (topic.length === 0) continue;
    const name = isListed ? field.text : field.key;
    const feature = features.get(name) ?? { topic, values: new Map<Field, boolean>() };
    feature.values.set(field, isListed ? !KEYS.lacks.test(key) : value === true);
    features.set(name, feature);
  }
  return [...features.values()];
}

/** What a word such as `EXCLUDED` or "N" says of the thing that its key names. */
function flagOf({ source: { value }, isInList, key }: Field, lexicon: Lexicon): boolean | undefined {
  if ((value === 0 || value === 1) && KEYS.flag.test(spellOut(key))) return value === 1;
  if (typeof value !== 'string' || isInList || value.length > 16) return undefined;
  const flag = flagWord(value, lexicon);
  return flag === 'neither' ||
    KEYS.status.test(spellOut(key)) ||
    lexicon.words('states', 'keyNegation').test(spellOut(key))
    ? undefined
    : flag === 'had';
}

const flagWord = remembered(
  (value: string, lexicon: Lexicon): 'had' | 'lacked' | 'neither' =>
    (['had', 'lacked'] as const).find((list) => lexicon.words('states', list).whole(spellOut(value))) ??
    'neither',
);

function isFlag(field: Field, lexicon: Lexicon): boolean {
  const isState = standingsOf(field, lexicon).some(
    ({ state, topic }) => topic.length === 0 || !['available', 'on', 'free'].includes(state.name),
  );
  return !isState && !lexicon.words('states', 'keyNegation').test(spellOut(field.key));
}

/** Verdicts on the clauses that name a feature, and affirm or deny it. */
export function featureVerdicts(features: readonly Feature[], scene: Scene): Verdict[] {
  const { reading } = scene;
  const { lexicon } = reading;
  if (features.length === 0) return [];

  const listedWords = new Set(
    features.flatMap(({ values }) =>
      [...values.keys()].filter(({ isInList }) => isInList).map(({ text }) => text),
    ),
  );

  return reading.sentences.flatMap((sentence) =>
    sentence.clauses.flatMap((clause, at) => {
      const present = termsOf(clause.text.replaceAll('wi-fi', 'wifi'), lexicon);
      if (
        !HAN.test(clause.text) &&
        !features.some(({ topic }) => topic.every((term) => present.includes(term)))
      )
        return [];
      const words = unnamed(clause, sentence, scene);
      // A word in a list is the name of its member, and is blanked with the other names.
      const listed = scene
        .mentionsIn(sentence.line)
        .filter(
          ({ start, end, text }) => start >= clause.start && end <= clause.end && listedWords.has(text),
        );
      const terms = termsOf(
        [
          ...listed.filter(({ isName }) => isName).map(({ text }) => text),
          words.replaceAll('wi-fi', 'wifi'),
        ].join(' '),
        lexicon,
      );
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
      return meant.map(({ values, topic }): Verdict => {
        const fields = currentFields(
          [...values.keys()],
          values.keys().next().value?.isInList ? [] : owners,
          scene,
        );
        // The more else a clause speaks of, the less sure it is that its "not" or its "has" is about this.
        const isPlain =
          terms.filter((term) => !lexicon.words('states', 'asides').whole(term)).length - topic.length <=
            (isDenied ? 4 : 5) &&
          !lexicon.words('states', 'atAPrice').test(sentence.text.slice(clause.start - sentence.start)) &&
          (meant.length === 1 || !isDenied);
        return {
          claim,
          fields,
          isRight: fields.some((field) => values.get(field) !== isDenied),
          isAsserted:
            isPlain && tellsOfNow(words, clause, sentence, reading) && !sentence.line.text.endsWith(':'),
        };
      });
    }),
  );
}
