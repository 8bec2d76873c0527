import { groupBy } from '../../../base/group.js';
import { mask } from '../../../language/read/literals.js';
import type { Moment } from '../../../language/read/moments.js';
import { plain } from '../../../language/read/normalise.js';
import { clauseAt, within, type Reading, type Sentence, type Span } from '../../../language/read/passages.js';
import { quantitiesOf, type Quantity } from '../../../language/read/quantities.js';
import { isNegated } from '../../../language/read/states.js';
import { termsOf } from '../../../language/read/terms.js';
import type { Known } from '../evidence/known.js';
import { mentionsOfMoment, momentsIn, namesIn, type Mention } from './mentions.js';

/** An answer, read beside its evidence. */
export interface Answer {
  reading: Reading;
  known: Known;
  /** The user's last message, normalised, and the terms of its end. */
  question: string;
  asked: readonly string[];
  /** The text with the records' titles blanked, since their words say nothing. */
  unnamed: string;
  names: Mention[];
  quantities: Quantity[];
  moments: Moment[];
  mentionsIn(stretch: Span): Mention[];
}

/** Claims are compared with each other only within so many characters, which keeps the work linear. */
const LONGEST_PART = 5000;

/** An answer in parts, each with its own sentences. Nearly every answer is one part. */
export function partsOf(whole: Reading, known: Known): Answer[] {
  const names = namesIn(whole, known);
  const moments = momentsIn(whole, names);
  const undated = names.filter(
    (name) =>
      name.name[0] !== '@' ||
      within(moments, { start: name.start - 20, end: name.end }).every(({ end }) => end <= name.start),
  );
  const mentions = [...undated, ...moments.flatMap(mentionsOfMoment)].sort((a, b) => a.start - b.start);
  const titles = names.filter(
    ({ name, sorts }) => name[0] !== '@' && (/\d/.test(name) || sorts.includes('name')),
  );
  const taken = [...names.filter(({ name }) => name[0] !== '@'), ...moments].sort(
    (a, b) => a.start - b.start,
  );
  const question = plain(
    known.evidence.texts.findLast(({ source }) => source === 'user')?.text.slice(-2000) ?? '',
  );
  const unnamed = mask(whole.text, titles);
  return groupBy(whole.sentences, ({ start }) => String(Math.floor(start / LONGEST_PART))).map(
    (sentences) => {
      const reading = { ...whole, sentences };
      const span = { start: sentences[0]?.start ?? 0, end: sentences.at(-1)?.end ?? 0 };
      return {
        reading,
        known,
        question,
        asked: termsOf(question.slice(-200), whole.lexicon),
        unnamed,
        names: within(names, span),
        moments: within(moments, span),
        quantities: sentences.flatMap((sentence) => quantitiesOf(reading, sentence, within(taken, sentence))),
        mentionsIn: (stretch) => within(mentions, stretch),
      };
    },
  );
}

export function sentenceAt({ reading }: Answer, position: number): Sentence | undefined {
  return reading.sentences.find(({ start, end }) => start <= position && position < end);
}

/**
 * How a value is put forward. `stated` is as a fact. `supposed` is under a condition or in a question, where it may
 * still have come from a result. `aside` is denied, assumed, or given as advice or as an example.
 */
export type Stance = 'stated' | 'supposed' | 'aside';

export function stanceOf(
  { reading: { lexicon }, unnamed }: Answer,
  sentence: Sentence,
  { start }: Span,
): Stance {
  const clause = clauseAt(sentence, start);
  const [lead, whole] = [unnamed.slice(clause.start, start), unnamed.slice(sentence.start, start)];
  const isAside =
    isNegated(lead.replace(/.*[:(]/, '').slice(-40), lexicon) ||
    lexicon.words('numbers', 'suggestion').test(unnamed.slice(clause.start, clause.end)) ||
    lexicon.words('numbers', 'assumption').test(unnamed.slice(clause.start, clause.end)) ||
    lexicon.words('references', 'example').test(whole);
  if (isAside) return 'aside';
  const isAsked = sentence.isQuestion && !sentence.line.header;
  const heading =
    sentence.line.isItem && sentence.line.parent?.text.endsWith(':')
      ? sentence.line.parent.text.slice(-80)
      : '';
  return isAsked || lexicon.words('numbers', 'supposed').test(`${heading} ${whole}`) ? 'supposed' : 'stated';
}
