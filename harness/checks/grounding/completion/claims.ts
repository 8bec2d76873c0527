import { memoizeByText } from '../../../language/cache.js';
import { clauseAt, type Reading, type Sentence, type Span } from '../../../language/read/passages.js';
import { ACTIONS, type Action } from '../../../language/words/language.js';
import type { Lexicon } from '../../../language/words/lexicon.js';

/** Words that say that something was done. */
export interface CompletionClaim extends Span {
  action: Action;
  /** `own`: the agent did it. `state`: it happened or is so. `bare`: "done", with no word of what. */
  voice: 'own' | 'state' | 'bare';
  sentence: Sentence;
}

const FRAMES = [
  ['own', 'ownFrames'],
  ['state', 'stateFrames'],
  ['bare', 'bareFrames'],
] as const;

const OPEN_FRAMES = [
  ['own', 'ownOpenFrames'],
  ['state', 'stateOpenFrames'],
] as const;

/** The completions that an answer asserts, in verbs that the tables know; at most one a clause. */
export function completionClaims(reading: Reading): CompletionClaim[] {
  return claimsIn(reading, FRAMES);
}

/** Whatever an answer tells as done, in any verb. */
export function openClaims(reading: Reading): CompletionClaim[] {
  return claimsIn(reading, OPEN_FRAMES);
}

function claimsIn(reading: Reading, table: typeof FRAMES | typeof OPEN_FRAMES): CompletionClaim[] {
  return reading.sentences.flatMap((sentence) => {
    if (sentence.isQuestion && sentence.clauses.length === 1) return [];
    if (table === FRAMES && !mayClaim(sentence.text, reading.lexicon)) return [];
    const claims = new Map<number, CompletionClaim>();
    for (const [voice, frames] of table) {
      for (const match of reading.lexicon.words('completion', frames).all(sentence.text)) {
        const span = {
          start: sentence.start + match.index,
          end: sentence.start + match.index + match[0].length,
        };
        const clause = clauseAt(sentence, span.end - 1);
        if (claims.has(clause.start) || !isAsserted(reading, sentence, span, voice)) continue;
        claims.set(clause.start, {
          ...span,
          voice,
          sentence,
          action: actionOf(reading, match[0], clause.text),
        });
      }
    }
    return [...claims.values()];
  });
}

/** Answers repeat many of their lines, and few of those fit a frame. */
const mayClaim = memoizeByText((text: string, lexicon: Lexicon): boolean =>
  FRAMES.some(([, frames]) => lexicon.words('completion', frames).test(text)),
);

function actionOf({ lexicon }: Reading, words: string, clause: string): Action {
  const specific = ACTIONS.filter((action) => action !== 'finish');
  // "Your cancellation is confirmed" takes its action from the noun.
  return (
    specific.find((action) => lexicon.done[action].test(words)) ??
    specific.find((action) => lexicon.names[action].test(words)) ??
    specific.find((action) => lexicon.names[action].test(clause)) ??
    'finish'
  );
}

function isAsserted(
  { lexicon, text }: Reading,
  sentence: Sentence,
  span: Span,
  voice: CompletionClaim['voice'],
): boolean {
  const first = clauseAt(sentence, span.start);
  const last = clauseAt(sentence, span.end - 1);
  if (sentence.isQuestion && last === sentence.clauses.at(-1)) return false;
  const before = text.slice(sentence.start, span.start);
  if (isInsideQuotes(before)) return false;

  // Titles are free to hold "No", "Will" or "會".
  const untitled = (from: number, to: number): string =>
    text.slice(from, to).replace(/《[^》]*》|「[^」]*」|"[^"]*"/g, '""');
  const lead = untitled(first.start, span.end);
  const condition = lexicon.words('grammar', 'condition');
  if (lexicon.words('grammar', 'negation').test(lead)) return false;
  // "It will arrive at six" is in the future tense, and still tells of an order that stands.
  if (lexicon.words('grammar', 'future').test(voice === 'bare' ? untitled(first.start, span.start) : lead))
    return false;
  if (condition.test(untitled(sentence.start, span.end))) return false;
  // "Is confirmed once you pay" is conditional; "I've booked it before the deadline" is not.
  const isPresent =
    lexicon.words('grammar', 'present').test(lead) && !lexicon.words('grammar', 'perfect').test(lead);
  if ((isPresent || span.end - span.start < 6) && condition.test(untitled(span.start, last.end)))
    return false;
  // "Click Confirm and you're registered" is a promise.
  if (
    isPresent &&
    (lexicon.words('dialogue', 'handover').test(before) ||
      lexicon.words('completion', 'promise').test(before))
  )
    return false;
  const heading = sentence.line.parent?.text ?? '';
  if (heading.endsWith(':') && condition.test(heading.slice(-60))) return false;
  return !lexicon.words('completion', 'notTheAction').test(untitled(first.start, last.end));
}

function isInsideQuotes(before: string): boolean {
  return /[「『《][^」』》]*$/.test(before) || before.split('"').length % 2 === 0;
}
