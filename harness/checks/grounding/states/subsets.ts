import type { Field, List } from '../facts/facts.js';
import type { Scene } from '../facts/scene.js';
import { says } from '../findings.js';
import { numberClaims } from '../numbers/claims.js';
import type { NumberClaim } from '../numbers/claims.js';
import { without } from '../read/literals.js';
import { spellOut } from '../read/normalise.js';
import { clauseAt, quoteOf } from '../read/passages.js';
import type { Contradiction } from '../types.js';
import type { Lexicon } from '../words/lexicon.js';
import { termsOf } from '../read/terms.js';
import { standingsOf, topicOf } from './fields.js';

/**
 * Finds a count that is more than the members of a list that have the value that it names. A count that is less
 * may have a further condition, in words that can't be read.
 */
export function checkSubsets(scene: Scene): Contradiction[] {
  const { reading, index, evidence } = scene;
  const { lexicon } = reading;
  const lists = index.lists.filter(
    ({ call, members }) => call.turn === evidence.turn && (members[0]?.fields.length ?? 0) > 1,
  );
  const [list] = lists;
  if (!list || lists.length > 1 || list.length < 3) return [];
  const claims = numberClaims(scene);
  return claims.flatMap((claim): Contradiction[] => {
    const clause = clauseAt(claim.sentence, claim.start);
    const isAlone = !claims.some(
      (other) =>
        other !== claim &&
        other.value !== list.length &&
        other.start >= clause.start &&
        other.start < clause.end,
    );
    if (!isAlone || !isCount(claim, list, scene)) return [];
    const whole = claims.find((other) => other.start > claim.start && other.start < clause.end);
    if (isTurned(whole ? without(clause.text, lexicon.words('numbers', 'partOf')) : clause.text, lexicon))
      return [];
    // "Four guests: Ann accepted…" counts them all.
    const words = `${claim.before.replace(/.*[:(]/, '')} ${(whole ?? claim).after.replace(/[:(].*/, '')}`;
    const fitting = list.members.flatMap(
      ({ fields }) => fields.find((field) => isNamed(field, words, list, lexicon)) ?? [],
    );
    const [first] = fitting;
    const isOneValue = fitting.every(({ key, text }) => key === first?.key && text === first.text);
    if (
      !first ||
      !isOneValue ||
      claim.value === fitting.length ||
      (claim.value < fitting.length && !isPlain(words, first, list, lexicon)) ||
      (fitting.length < 2 && first.text !== 'true')
    )
      return [];
    const quote = quoteOf(reading, {
      start: claim.start,
      end: claim.end + claim.after.replace(/[ ,.!;。、]+$/, '').length,
    });
    return [
      {
        check: 'grounding.number',
        message: `${says(quote)}, but ${first.key} is ${JSON.stringify(first.source.value)} for ${fitting.length} of the ${list.length} in ${list.path} of ${list.call.tool}.`,
        quote,
        source: { eventId: list.call.eventId, path: list.path, value: fitting.length },
        nextFix: `Have \`${list.call.tool}\` return a count for each \`${first.key}\`, and have the prompt tell the agent to quote it.`,
      },
    ];
  });
}

/** Whether the words set no condition but the field's value. */
function isPlain(words: string, field: Field, list: List, lexicon: Lexicon): boolean {
  const known = termsOf(spellOut(`${field.key} ${field.text} ${list.path}`), lexicon);
  const said = termsOf(without(words, lexicon.words('states', 'asides')), lexicon);
  return said.every((term) => known.includes(term));
}

/** Whether the clause may count the members that lack the value. */
function isTurned(clause: string, lexicon: Lexicon): boolean {
  return [
    lexicon.words('numbers', 'another'),
    lexicon.words('numbers', 'mixing'),
    lexicon.words('grammar', 'negation'),
    lexicon.words('grammar', 'condition'),
    lexicon.words('states', 'absent'),
    lexicon.words('states', 'toDo'),
  ].some((words) => words.test(clause));
}

function isCount(claim: NumberClaim, list: List, { index }: Scene): boolean {
  return (
    (claim.isAsserted || claim.after.startsWith(' of ')) &&
    !claim.sentence.isQuestion &&
    claim.role === 'exact' &&
    !claim.dimension &&
    !claim.isOrdinal &&
    claim.value <= list.length &&
    (claim.value > 1 || claim.form === 'digits') &&
    !index.facts.some(({ value, origin }) => value === claim.value && origin !== 'system') &&
    // Quantities may have been added up.
    !list.members.some(({ facts }) => facts.some(({ dimension }) => dimension === 'count'))
  );
}

function isNamed(field: Field, words: string, { members }: List, lexicon: Lexicon): boolean {
  const { value } = field.source;
  if (typeof value === 'number' || value === false) return false;
  // A name that several members have is their kind.
  const sharers = members.filter(({ names }) => names.includes(field.text));
  if (sharers.length === 1) return false;
  if (standingsOf(field, lexicon).some(({ state, holds }) => holds && state.said.test(words))) return true;
  if (
    lexicon.words('states', 'yes').whole(field.text) &&
    typeof value === 'string' &&
    words.split(/[^a-z]+/).includes(field.text)
  )
    return true;
  const terms =
    value === true
      ? topicOf(spellOut(field.key), lexicon)
      : /\d/.test(field.text)
        ? []
        : termsOf(spellOut(field.text), lexicon);
  return terms.length > 0 && terms.every((term) => termsOf(words, lexicon).includes(term));
}
