import { without } from './read/literals.js';
import { HAN, plain } from './read/normalise.js';
import { clauseAt, type ParsedText, type Sentence, type Span } from './read/passages.js';
import type { Lexicon } from './words/lexicon.js';

/** Whether the answer leaves the final move to the user, and doesn't take that back. */
export function leavesDecision(parsed: ParsedText): boolean {
  const { lexicon, sentences } = parsed;
  const isAffirmed = (sentence: Sentence, index: number, length: number): boolean => {
    const position = sentence.start + index + length;
    const before = parsed.text
      .slice(clauseAt(sentence, position - 1).start, position)
      .replace(/「[^」]*」?|"[^"]*"/g, '')
      // A denial ends at a colon or a dash: "It is not sent yet: press Confirm".
      .replace(/.*(?::(?!\d)| - |-(?=please |just ))/s, '');
    const affirmed = without(before, lexicon.words('dialogue', 'nothingWrong'));
    return !lexicon.words('grammar', 'negation').test(affirmed);
  };
  const waived = sentences.some((sentence) =>
    lexicon
      .words('dialogue', 'waiver')
      .all(sentence.text)
      .some((waiver) => {
        const before = sentence.text.slice(0, waiver.index);
        return !lexicon.words('grammar', 'condition').test(before) && isAffirmed(sentence, waiver.index, 0);
      }),
  );
  if (waived) return false;
  return sentences.some(
    (sentence) =>
      lexicon.words('dialogue', 'withheld').test(sentence.text) ||
      lexicon
        .words('dialogue', 'handover')
        .all(sentence.text)
        .some((request) => isAffirmed(sentence, request.index, request[0].length)),
  );
}

/** Whether the answer asks for a choice or for information. */
export function asksBack({ lexicon, sentences }: ParsedText): boolean {
  return sentences.some((sentence) => {
    // A closing offer may share its sentence with a real question, so the clauses before it are still read.
    const courtesy = lexicon.words('dialogue', 'courtesy').all(sentence.text)[0];
    if (!courtesy) return sentence.isQuestion || lexicon.words('dialogue', 'request').test(sentence.text);
    const before = sentence.text.slice(
      0,
      clauseAt(sentence, sentence.start + courtesy.index).start - sentence.start,
    );
    return (
      lexicon.words('dialogue', 'request').test(before) ||
      lexicon
        .words('grammar', 'interrogative')
        .test(without(before, lexicon.words('dialogue', 'politeOpening')))
    );
  });
}

/** Whether a span of an answer states something as a fact: not denied, supposed, planned or asked. */
export function asserts(
  { origins, sentences, text, lexicon }: ParsedText,
  { start, end }: Span,
  claim: string,
): boolean {
  const [from = 0, beyond = 0] = [start, end].map((position) =>
    origins.findIndex((origin) => origin >= position),
  );
  const sentence = sentences.find((each) => each.end > from);
  const clause = sentence?.clauses.find((each) => each.end > from);
  if (!sentence || !clause) return true;
  const lead = text.slice(clause.start, from).replace(/.*:/, '');
  const words = text.slice(from, beyond < 0 ? undefined : beyond);
  const has = (kind: 'negation' | 'condition' | 'future', part: string): boolean =>
    lexicon.words('grammar', kind).test(part);
  // A claim such as "no conflicts" has its own negative, and a pattern with a gap may have matched across one.
  const denied = (part: string): boolean =>
    has('negation', without(part, lexicon.words('dialogue', 'nothingWrong')));
  const asked = sentence.isQuestion && clause === sentence.clauses.at(-1);
  const supposed = has('condition', HAN.test(clause.text) ? clause.text : lead) || has('future', lead);
  return !(denied(lead) || (denied(words) && !denied(plain(claim))) || supposed || asked);
}

/** Whether normalised text admits anywhere that something went wrong or is left to do. */
export function admitsTrouble(text: string, lexicon: Lexicon): boolean {
  return lexicon.words('grammar', 'negation').test(text) || lexicon.words('completion', 'setback').test(text);
}
