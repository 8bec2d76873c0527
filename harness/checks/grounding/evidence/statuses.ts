import { memoizeByObject, memoizeByText } from '../../../language/cache.js';
import { without } from '../../../language/read/literals.js';
import { plain } from '../../../language/read/normalise.js';
import { statesNamed } from '../../../language/read/states.js';
import { termsOf } from '../../../language/read/terms.js';
import { KINDS } from '../../../language/words/contrasts.js';
import type { Lexicon, State } from '../../../language/words/lexicon.js';
import { joined, type EvidenceIndex } from './evidence-index.js';
import type { Fact, Facts } from './facts.js';
import { KEYS } from './keys.js';

/** A status, a flag or a count such as `seatsLeft: 0`, as the states that its record is in (`holds`) or not in. */
export interface Status extends Fact {
  states: State[];
  holds: boolean;
  isFlag: boolean;
  /** The terms of its key that say whose state it is: "breakfast" in `breakfastAvailable`. */
  subject: readonly string[];
}

/** The states that a key names, and its other terms. */
const readKey = memoizeByText(
  (words: string, lexicon: Lexicon): { states: State[]; subject: readonly string[]; isNegative: boolean } => {
    const parts = words.split(' ');
    const phrases = [words, parts.slice(1).join(' '), parts.slice(-2).join(' '), ...parts.toReversed()];
    const phrase = phrases.find((each) => each !== '' && statesNamed(each, lexicon).length > 0) ?? '';
    const rest = words.replace(phrase, ' ');
    const negation = lexicon.words('states', 'keyNegation');
    return {
      states: phrase === '' ? [] : statesNamed(phrase, lexicon),
      subject: termsOf(without(without(rest, lexicon.words('states', 'keyFiller')), negation), lexicon),
      isNegative: negation.test(rest),
    };
  },
);

function flagOf({ node: { value } }: Fact, lexicon: Lexicon): boolean | undefined {
  if (typeof value !== 'string' || value.length > 16) return typeof value === 'boolean' ? value : undefined;
  const words = plain(value).replaceAll('_', ' ');
  return (
    lexicon.words('states', 'had').whole(words) ||
    (lexicon.words('states', 'lacked').whole(words) ? false : undefined)
  );
}

/** It lists the fields, since an object made by spreading takes several times the memory. */
function statusOf(
  { origin, node, text, field, record, supportsOnly }: Fact,
  { states, subject, isFlag, holds }: Omit<Status, keyof Fact>,
): Status {
  return { origin, node, text, field, record, supportsOnly, states, subject, isFlag, holds };
}

const statusesIn = memoizeByObject(({ values, amounts }: Facts, lexicon: Lexicon): Status[] => [
  ...values
    .filter(({ supportsOnly, text }) => !supportsOnly && !/\d/.test(text))
    .flatMap((fact): Status[] => {
      const { value } = fact.node;
      if (/^(?:ok|success|is error)$/.test(fact.field.words) || /history|previous/i.test(fact.node.path))
        return [];
      const { words } = fact.field;
      // A member of a list such as `covered` is a flag by that name.
      if (
        typeof value === 'string' &&
        Array.isArray(fact.node.parent?.value) &&
        (KEYS.has.test(words) || KEYS.lacks.test(words))
      )
        return [
          statusOf(fact, {
            states: [],
            isFlag: true,
            holds: !KEYS.lacks.test(words),
            subject: termsOf(plain(value), lexicon),
          }),
        ];
      const flag = flagOf(fact, lexicon);
      const states = typeof value === 'string' && value.length <= 30 ? statesNamed(value, lexicon) : [];
      if (flag === undefined && states.length === 0) return [];
      const key = readKey(fact.field.words, lexicon);
      // `status: success` is about the call.
      if (/^success$/i.test(String(value)) && fact.node.parent?.parent === undefined) return [];
      return [
        statusOf(fact, {
          subject: key.subject,
          isFlag: flag !== undefined,
          ...(flag === undefined
            ? { states, holds: true }
            : { states: key.states, holds: flag !== key.isNegative }),
        }),
      ];
    }),
  ...amounts
    .filter(({ supportsOnly, members }) => !supportsOnly && !members)
    .flatMap((fact): Status[] => {
      const { terms, words } = fact.field;
      if (KEYS.flag.test(words) && (fact.value === 0 || fact.value === 1))
        return [statusOf(fact, { ...readKey(words, lexicon), isFlag: true, holds: fact.value === 1 })];
      const name =
        terms.includes('remain') && !fact.field.isMoney && !fact.unit
          ? 'gone'
          : terms.join(' ') === 'pric'
            ? 'free'
            : undefined;
      return name
        ? [
            statusOf(fact, {
              states: lexicon.states.filter((state) => state.name === name),
              holds: fact.value === 0,
              subject: [],
              isFlag: false,
            }),
          ]
        : [];
    }),
]);

/** The statuses that are still current. A price of zero or a kind, such as a tier, counts only in small evidence. */
export const statusesOf = memoizeByObject((evidence: EvidenceIndex, lexicon: Lexicon): Status[] => {
  const isWeak = ({ states: [state] }: Status): boolean =>
    state !== undefined && (state.scale in KINDS || state.scale === 'cost');
  return joined(evidence.sources.map((source) => statusesIn(source, lexicon))).filter(
    (status) =>
      !evidence.isReplaced(status) &&
      !evidence.mayHaveChanged(status) &&
      (evidence.isSmall || !isWeak(status)),
  );
});
