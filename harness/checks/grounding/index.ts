import { overlaps, parseText, quoteOf, type Span } from '../../language/read/passages.js';
import type { Reader } from '../../language/reader.js';
import { partsOf, type Answer } from './answer/answer.js';
import { unchecked, type Assessed, type Claim } from './assessments.js';
import { checkMoments } from './compare/moments.js';
import { checkNames } from './compare/names.js';
import { checkPeriods } from './compare/periods.js';
import { checkReferences } from './compare/references.js';
import { checkReply } from './compare/replies.js';
import { checkStatements } from './compare/statements.js';
import { checkStates } from './compare/states.js';
import { checkCompletion } from './completion/check.js';
import { indexEvidence } from './evidence/evidence-index.js';
import type { Evidence } from './evidence/types.js';
import { checkNone } from './numbers/counts.js';
import { checkQuantities } from './numbers/index.js';
import { markOnPage } from './page-marks.js';

export { messageOf, type Claim } from './assessments.js';
export type { Binding, CallEvidence, Evidence, TextEvidence } from './evidence/types.js';

/** One check for each kind of claim. Each is given the spans that earlier checks have assessed. */
const CHECKS: [Claim['kind'], (answer: Answer, assessed: readonly Span[]) => Assessed[]][] = [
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
export function groundAnswer(text: string, given: Evidence, reader: Reader): Claim[] {
  const { lexicon } = reader;
  const parsed = parseText(text, lexicon);
  // Without the language's words for "not" and "about", any status would be a guess.
  if (!reader.canRead(text))
    return parsed.sentences.map((sentence) => ({
      ...unchecked('language'),
      kind: 'text',
      quote: quoteOf(parsed, sentence),
    }));
  const evidence = indexEvidence(given, lexicon);
  const claimOf = (kind: Claim['kind'], [span, { fact, ...assessment }]: Assessed): Claim => {
    const quote = quoteOf(parsed, span);
    // Before the first call, a value that is not in the conversation is general knowledge or an example.
    const isEarly =
      evidence.calls.length === 0 &&
      kind !== 'completion' &&
      assessment.status !== 'supported' &&
      assessment.rule !== 'arithmetic';
    if (isEarly) return { ...unchecked('no results'), kind, quote };
    return {
      kind,
      ...assessment,
      quote,
      onPage: fact && markOnPage(fact, parsed.text.slice(span.start, span.end), evidence, lexicon),
    };
  };
  const completions = checkCompletion(parsed, evidence);
  const claims = partsOf(parsed, evidence).flatMap((part) => {
    const assessed = completions.map(([span]) => span);
    const found = CHECKS.flatMap(([kind, check]) => {
      const assessments = check(part, assessed);
      assessed.push(...assessments.map(([span]) => span));
      return assessments.map((assessment) => claimOf(kind, assessment));
    });
    return withoutOverlaps(found);
  });
  return [...completions.map((assessment) => claimOf('completion', assessment)), ...claims].sort(
    (a, b) => a.quote.start - b.quote.start,
  );
}

const WEIGHT = { contradicted: 3, unverified: 2, supported: 1, unchecked: 0 };

/** Where two checks assess the same words, keeps the more severe claim, or the first if they are equal. */
function withoutOverlaps(claims: Claim[]): Claim[] {
  const kept: Claim[] = [];
  const isSame = (a: Claim, b: Claim): boolean =>
    overlaps(a.quote, b.quote) &&
    ((a.kind === 'state') === (b.kind === 'state') || (a.status === 'supported' && b.status === 'supported'));
  for (const claim of claims.toSorted((a, b) => WEIGHT[b.status] - WEIGHT[a.status]))
    if (!kept.some((other) => isSame(claim, other))) kept.push(claim);
  return kept;
}
