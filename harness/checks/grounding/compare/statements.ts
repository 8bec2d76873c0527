import { HAN } from '../../../language/read/normalise.js';
import { clauseAt, type Sentence, type Span } from '../../../language/read/passages.js';
import { stemsOf, termsOf } from '../../../language/read/terms.js';
import { stanceOf, type Answer } from '../answer/answer.js';
import { unchecked, unverified } from '../rulings.js';
import type { Ruling } from '../types.js';

/** What no other rule has read. A perk that the evidence lacks is in doubt, and any other statement is unchecked. */
export function checkStatements(answer: Answer, read: readonly Span[]): [Span, Ruling][] {
  const { lexicon, sentences } = answer.reading;
  return sentences.flatMap((sentence): [Span, Ruling][] => {
    const { text, start, end, isQuestion } = sentence;
    if (isQuestion || text.endsWith(':') || sentence.line.indent < 0) return [];
    const perk = perkIn(sentence, answer);
    if (perk && !read.some((span) => span.start < perk.end && perk.start < span.end))
      return [[perk, unverified('perk')]];
    if (read.some((span) => span.start < end && start < span.end) || termsOf(text, lexicon).length < 3)
      return [];
    const isAddressed = (['courtesy', 'request', 'handover'] as const).some((list) =>
      lexicon.words('dialogue', list).test(text),
    );
    return isAddressed ? [] : [[sentence, unchecked('statement')]];
  });
}

function perkIn(sentence: Sentence, answer: Answer): Span | undefined {
  const {
    known,
    unnamed,
    reading: { lexicon },
  } = answer;
  const [marker] = lexicon.words('states', 'perk').all(unnamed.slice(sentence.start, sentence.end));
  if (!marker) return undefined;
  const clause = clauseAt(sentence, sentence.start + marker.index);
  const span = { start: clause.start, end: clause.start + clause.text.replace(/[\s,.!;。、|]+$/, '').length };
  if (
    stanceOf(answer, sentence, { start: sentence.start + marker.index + marker[0].length, end: span.end }) !==
    'stated'
  )
    return undefined;
  const rest = unnamed.slice(sentence.start + marker.index + marker[0].length, span.end);
  const stems = stemsOf(
    /\p{L}/u.test(rest) ? rest : unnamed.slice(span.start, sentence.start + marker.index),
    lexicon,
  ).slice(0, 4);
  const isKnown = (stem: string): boolean => {
    const concepts = HAN.test(stem) ? (lexicon.glossary.get(stem) ?? []) : [];
    return [...known.sources, ...known.repeated()].some(({ text }) =>
      [stem, ...concepts].some((each) => text.includes(each)),
    );
  };
  return stems.length > 0 && !stems.some(isKnown) ? span : undefined;
}
