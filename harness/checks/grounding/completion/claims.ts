import { memoizeByText } from '../../../language/cache.js';
import {
  clauseAt,
  spanOf,
  type ParsedText,
  type Passage,
  type Sentence,
  type Span,
} from '../../../language/read/passages.js';
import { ACTIONS, type Action } from '../../../language/words/language.js';
import type { Lexicon } from '../../../language/words/lexicon.js';

/** Words that say that something was done. */
export interface CompletionClaim extends Passage {
  action: Action;
  /** `own`: the agent did it. `state`: it happened or is so. `bare`: "done", without saying what. */
  voice: 'own' | 'state' | 'bare';
  sentence: Sentence;
}

const FRAMES = [
  ['own', 'ownFrames'],
  ['state', 'stateFrames'],
  ['bare', 'bareFrames'],
] as const;

const ANY_VERB_FRAMES = [
  ['own', 'ownOpenFrames'],
  ['state', 'stateOpenFrames'],
] as const;

/** The completions that an answer asserts, in verbs that the tables know; at most one a clause. */
export function completionClaims(parsed: ParsedText): CompletionClaim[] {
  return claimsIn(parsed, FRAMES);
}

/** The completions that an answer asserts in any verb, listed or not. */
export function anyVerbClaims(parsed: ParsedText): CompletionClaim[] {
  return claimsIn(parsed, ANY_VERB_FRAMES);
}

function claimsIn(parsed: ParsedText, table: typeof FRAMES | typeof ANY_VERB_FRAMES): CompletionClaim[] {
  return parsed.sentences.flatMap((sentence) => {
    if (sentence.isQuestion && sentence.clauses.length === 1) return [];
    if (table === FRAMES && !mayClaim(sentence.text, parsed.lexicon)) return [];
    const claims = new Map<number, CompletionClaim>();
    for (const [voice, frames] of table) {
      for (const match of parsed.lexicon.words('completion', frames).all(sentence.text)) {
        const span = spanOf(match, sentence.start);
        const clause = clauseAt(sentence, span.end - 1);
        if (claims.has(clause.start) || !isAsserted(parsed, sentence, span, voice)) continue;
        const action = actionOf(parsed, match[0], clause.text);
        claims.set(clause.start, { ...span, text: match[0], voice, sentence, action });
      }
    }
    return [...claims.values()];
  });
}

/** Answers repeat many of their lines, and few of those fit a frame. */
const mayClaim = memoizeByText((text: string, lexicon: Lexicon): boolean =>
  FRAMES.some(([, frames]) => lexicon.words('completion', frames).test(text)),
);

function actionOf({ lexicon }: ParsedText, words: string, clause: string): Action {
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
  { lexicon, text }: ParsedText,
  sentence: Sentence,
  span: Span,
  voice: CompletionClaim['voice'],
): boolean {
  const first = clauseAt(sentence, span.start);
  const last = clauseAt(sentence, span.end - 1);
  if (sentence.isQuestion && last === sentence.clauses.at(-1)) return false;
  const before = text.slice(sentence.start, span.start);
  if (isInsideQuotes(before)) return false;

  // A title may contain "No", "Will" or "會", so titles are ignored.
  const untitled = (from: number, to: number): string =>
    text.slice(from, to).replace(/《[^》]*》|「[^」]*」|"[^"]*"/g, '""');
  const lead = untitled(first.start, span.end);
  const condition = lexicon.words('grammar', 'condition');
  if (lexicon.words('grammar', 'negation').test(lead)) return false;
  // "It will arrive at six" is in the future tense, but still implies that the order was placed.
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
