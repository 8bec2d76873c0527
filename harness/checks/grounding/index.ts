import { quoteOf, read, type Span } from '../../language/read/passages.js';
import type { Reader } from '../../language/reader.js';
import { partsOf, type Answer } from './answer/answer.js';
import { checkMoments } from './compare/moments.js';
import { checkNames } from './compare/names.js';
import { checkPeriods } from './compare/periods.js';
import { checkReferences } from './compare/references.js';
import { checkReply } from './compare/replies.js';
import { checkStatements } from './compare/statements.js';
import { checkStates } from './compare/states.js';
import { checkCompletion } from './completion/check.js';
import { knownFrom } from './evidence/known.js';
import { checkNone } from './numbers/counts.js';
import { checkQuantities } from './numbers/index.js';
import { markOnPage } from './page-marks.js';
import { unchecked } from './rulings.js';
import type { Claim, Evidence, Ruling } from './types.js';

export { messageOf } from './rulings.js';
export type { Binding, CallEvidence, Claim, Evidence, TextEvidence } from './types.js';

/** One check a kind of claim. Each is given the stretches that the earlier ones have read. */
const CHECKS: [Claim['kind'], (answer: Answer, read: readonly Span[]) => [Span, Ruling][]][] = [
  ['number', checkQuantities],
  ['number', checkNone],
  ['time', checkMoments],
  ['time', checkPeriods],
  ['reference', checkReferences],
  ['state', checkStates],
  ['state', checkReply],
  ['text', checkNames],
  ['text', checkStatements],
];

/** Every claim in an answer, in its order, each with its status. */
export function groundAnswer(text: string, evidence: Evidence, reader: Reader): Claim[] {
  const { lexicon } = reader;
  const reading = read(text, lexicon);
  // Without the language's words for "not" and "about", any ruling would be a guess.
  if (!reader.canRead(text))
    return reading.sentences.map((sentence) => ({
      ...unchecked('language'),
      kind: 'text',
      quote: quoteOf(reading, sentence),
    }));
  const known = knownFrom(evidence, lexicon);
  const claimOf = (kind: Claim['kind'], [span, { fact, ...ruling }]: [Span, Ruling]): Claim => {
    const quote = quoteOf(reading, span);
    // Before the first call, a value that is not in the conversation is general knowledge or an example.
    const isEarly =
      evidence.calls.length === 0 &&
      kind !== 'completion' &&
      ruling.status !== 'supported' &&
      ruling.rule !== 'arithmetic';
    if (isEarly) return { ...unchecked('no results'), kind, quote };
    return {
      kind,
      ...ruling,
      quote,
      onPage: fact && markOnPage(fact, reading.text.slice(span.start, span.end), known, lexicon),
    };
  };
  const completions = checkCompletion(reading, known.evidence);
  const claims = partsOf(reading, known).flatMap((part) => {
    const read = completions.map(([span]) => span);
    const own = CHECKS.flatMap(([kind, check]) => {
      const rulings = check(part, read);
      read.push(...rulings.map(([span]) => span));
      return rulings.map((ruling) => claimOf(kind, ruling));
    });
    return distinct(own);
  });
  return [...completions.map((ruling) => claimOf('completion', ruling)), ...claims].sort(
    (a, b) => a.quote.start - b.quote.start,
  );
}

const WEIGHT = { contradicted: 3, unverified: 2, supported: 1, unchecked: 0 };

/** Where two rules read the same words, the graver ruling stands, and of equal ones the first. */
function distinct(claims: Claim[]): Claim[] {
  const kept: Claim[] = [];
  const isSame = (a: Claim, b: Claim): boolean =>
    a.quote.start < b.quote.end &&
    b.quote.start < a.quote.end &&
    ((a.kind === 'state') === (b.kind === 'state') || (a.status === 'supported' && b.status === 'supported'));
  for (const claim of claims.toSorted((a, b) => WEIGHT[b.status] - WEIGHT[a.status]))
    if (!kept.some((other) => isSame(claim, other))) kept.push(claim);
  return kept;
}
