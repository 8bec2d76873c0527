import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly, isStated } from '../findings.js';
import { normalised, remembered } from '../memory.js';
import { spellOut } from '../read/normalise.js';
import { clauseAt } from '../read/passages.js';
import type { Contradiction } from '../types.js';
import { KINDS } from '../words/kinds.js';
import { Matcher } from '../words/matcher.js';
import { termsOf } from '../read/terms.js';

const LONGEST_KIND = 20;
const matcherOf = (words: string): Matcher =>
  new Matcher(`(?:(?<![a-z])|(?![a-z]))(?:${words})(?:(?<![a-z])|(?![a-z]))`);
const SETS = KINDS.map((members) => members.map(matcherOf));
const WHOLE_SETS = KINDS.map((members) => matcherOf(members.join('|')));
const ANY = matcherOf(KINDS.flat().join('|'));

const membersOf = remembered((value: string): Matcher[] => {
  const words = spellOut(value).trim();
  return ANY.whole(words)
    ? SETS.filter((_, at) => WHOLE_SETS[at]?.whole(words)).flatMap((set) =>
        set.filter((member) => member.whole(words)),
      )
    : [];
});

/** Finds a tier, a colour or the like that no evidence has, told where the result's own goes unsaid. */
export function wrongKinds({ reading, index, evidence }: Scene): Contradiction[] {
  const { lexicon, text } = reading;
  const seen = new Set<string>();
  for (const field of index.fields) {
    const { value } = field.source;
    if (
      field.call.turn !== evidence.turn ||
      field.isInList ||
      typeof value !== 'string' ||
      value.length > LONGEST_KIND
    )
      continue;
    if (seen.has(`${field.key} ${value}`)) continue;
    seen.add(`${field.key} ${value}`);
    const own = /\d\d/.test(value) ? [] : membersOf(value, lexicon);
    if (own.length === 0 || own.some((member) => member.test(text)) || text.includes(field.text)) continue;
    for (const other of SETS.filter((set) => set.some((member) => own.includes(member))).flat()) {
      const [match] = other.all(text);
      const sentence = match && reading.sentences.find(({ end }) => match.index < end);
      if (!match || !sentence) continue;
      const span = { start: match.index, end: match.index + match[0].length };
      const clause = clauseAt(sentence, span.start).text;
      const isKnown = (): boolean =>
        index.fields.some((each) => other.test(spellOut(each.text)) || other.test(spellOut(each.key))) ||
        evidence.texts.some((each) => each.source !== 'user' && other.test(normalised(each.text, lexicon)));
      const isElsewhere = [
        lexicon.words('numbers', 'another'),
        lexicon.words('grammar', 'future'),
        lexicon.words('grammar', 'negation'),
        lexicon.words('states', 'towards'),
      ].some((words) => words.test(clause));
      // Further on, an answer may speak of such things in general.
      const isOnTopic =
        sentence === reading.sentences[0] ||
        sentence.line.isItem ||
        termsOf(clause, lexicon).some((term) => field.terms.includes(term));
      if (isOnTopic && !isElsewhere && isStated(reading, sentence, span) && !isKnown())
        return [contradicted('grounding.text', reading, span, field, copyExactly(field))];
    }
  }
  return [];
}
