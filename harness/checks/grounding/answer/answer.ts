import { groupBy } from '../../../base/group.js';
import { mask } from '../../../language/read/literals.js';
import type { Moment } from '../../../language/read/moments.js';
import { plain } from '../../../language/read/normalise.js';
import {
  clauseAt,
  within,
  type ParsedText,
  type Sentence,
  type Span,
} from '../../../language/read/passages.js';
import { quantitiesOf, type Quantity } from '../../../language/read/quantities.js';
import { isNegated } from '../../../language/read/states.js';
import { termsOf } from '../../../language/read/terms.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import type { EvidenceIndex } from '../evidence/evidence-index.js';
import { lastRequestOf } from '../evidence/types.js';
import { mentionsOfMoment, momentsIn, namesIn, type Mention } from './mentions.js';

/** An answer, read beside its evidence. */
export interface Answer {
  parsed: ParsedText;
  lexicon: Lexicon;
  evidence: EvidenceIndex;
  /** The user's last message, normalised, and the terms of its end. */
  question: string;
  asked: readonly string[];
  /** The text with the records' titles blanked, so that their words are not read as claims. */
  masked: string;
  names: Mention[];
  quantities: Quantity[];
  moments: Moment[];
  mentionsIn(span: Span): Mention[];
}

/** Claims are compared with each other only within so many characters, which keeps the work linear. */
const LONGEST_PART = 5000;

/** An answer in parts, each with its own sentences. Nearly every answer is one part. */
export function partsOf(whole: ParsedText, evidence: EvidenceIndex): Answer[] {
  const names = namesIn(whole, evidence);
  const moments = momentsIn(whole, names);
  const undated = names.filter(
    (name) =>
      name.name[0] !== '@' ||
      within(moments, { start: name.start - 20, end: name.end }).every(({ end }) => end <= name.start),
  );
  const mentions = [...undated, ...moments.flatMap(mentionsOfMoment)].sort((a, b) => a.start - b.start);
  const titles = names.filter(
    ({ name, categories }) => name[0] !== '@' && (/\d/.test(name) || categories.includes('name')),
  );
  const taken = [...names.filter(({ name }) => name[0] !== '@'), ...moments].sort(
    (a, b) => a.start - b.start,
  );
  const question = plain(lastRequestOf(evidence).slice(-2000));
  const masked = mask(whole.text, titles);
  return groupBy(whole.sentences, ({ start }) => String(Math.floor(start / LONGEST_PART))).map(
    (sentences) => {
      const parsed = { ...whole, sentences };
      const span = { start: sentences[0]?.start ?? 0, end: sentences.at(-1)?.end ?? 0 };
      return {
        parsed,
        lexicon: whole.lexicon,
        evidence,
        question,
        asked: termsOf(question.slice(-200), whole.lexicon),
        masked,
        names: within(names, span),
        moments: within(moments, span),
        quantities: sentences.flatMap((sentence) => quantitiesOf(parsed, sentence, within(taken, sentence))),
        mentionsIn: (span) => within(mentions, span),
      };
    },
  );
}

export function sentenceAt({ parsed }: Answer, position: number): Sentence | undefined {
  return parsed.sentences.find(({ start, end }) => start <= position && position < end);
}

/**
 * How an answer presents a value. `stated`: as a fact. `supposed`: under a condition or in a question, where it may
 * still come from a result. `aside`: denied, assumed, or given as advice or an example.
 */
export type Framing = 'stated' | 'supposed' | 'aside';

export function framingOf({ lexicon, masked }: Answer, sentence: Sentence, { start }: Span): Framing {
  const clause = clauseAt(sentence, start);
  const [lead, whole] = [masked.slice(clause.start, start), masked.slice(sentence.start, start)];
  const isAside =
    isNegated(lead.replace(/.*[:(]/, '').slice(-40), lexicon) ||
    lexicon.words('numbers', 'suggestion').test(masked.slice(clause.start, clause.end)) ||
    lexicon.words('numbers', 'assumption').test(masked.slice(clause.start, clause.end)) ||
    lexicon.words('references', 'example').test(whole);
  if (isAside) return 'aside';
  const isAsked = sentence.isQuestion && !sentence.line.header;
  const heading =
    sentence.line.isItem && sentence.line.parent?.text.endsWith(':')
      ? sentence.line.parent.text.slice(-80)
      : '';
  return isAsked || lexicon.words('numbers', 'supposed').test(`${heading} ${whole}`) ? 'supposed' : 'stated';
}
