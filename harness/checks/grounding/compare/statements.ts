import { HAN } from '../../../language/read/normalise.js';
import {
  clauseAt,
  overlaps,
  spanOf,
  trimmed,
  type Sentence,
  type Span,
} from '../../../language/read/passages.js';
import { stemsOf, termsOf } from '../../../language/read/terms.js';
import { framingOf, type Answer } from '../answer/answer.js';
import { unchecked, unverified, type Assessed } from '../assessments.js';

/** Assesses what no other check has. A perk that the evidence lacks is unverified, and anything else is unchecked. */
export function checkStatements(answer: Answer, assessed: readonly Span[]): Assessed[] {
  const { lexicon, sentences } = answer.parsed;
  return sentences.flatMap((sentence): Assessed[] => {
    const { text, isQuestion } = sentence;
    if (isQuestion || text.endsWith(':') || sentence.line.indent < 0) return [];
    const perk = perkIn(sentence, answer);
    if (perk && !assessed.some((span) => overlaps(span, perk))) return [[perk, unverified('perk')]];
    if (assessed.some((span) => overlaps(span, sentence)) || termsOf(text, lexicon).length < 3) return [];
    const isAddressed = (['courtesy', 'request', 'handover'] as const).some((list) =>
      lexicon.words('dialogue', list).test(text),
    );
    return isAddressed ? [] : [[sentence, unchecked('statement')]];
  });
}

function perkIn(sentence: Sentence, answer: Answer): Span | undefined {
  const { evidence, masked, lexicon } = answer;
  const [marker] = lexicon.words('states', 'perk').all(masked.slice(sentence.start, sentence.end));
  if (!marker) return undefined;
  const { start, end } = spanOf(marker, sentence.start);
  const span = trimmed(clauseAt(sentence, start), /[\s,.!;。、|]+$/);
  if (framingOf(answer, sentence, { start: end, end: span.end }) !== 'stated') return undefined;
  const rest = masked.slice(end, span.end);
  const stems = stemsOf(/\p{L}/u.test(rest) ? rest : masked.slice(span.start, start), lexicon).slice(0, 4);
  const isKnown = (stem: string): boolean => {
    const concepts = HAN.test(stem) ? (lexicon.glossary.get(stem) ?? []) : [];
    return [...evidence.sources, ...evidence.repeated()].some(({ text }) =>
      [stem, ...concepts].some((each) => text.includes(each)),
    );
  };
  return stems.length > 0 && !stems.some(isKnown) ? span : undefined;
}
