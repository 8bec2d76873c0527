import { asksBack } from '../../../language/dialogue.js';
import { without } from '../../../language/read/literals.js';
import { spellOut } from '../../../language/read/normalise.js';
import { trimmed, type ParsedText, type Passage, type Span } from '../../../language/read/passages.js';
import { stemsOf, stemsOfName } from '../../../language/read/terms.js';
import type { Assessed } from '../assessments.js';
import { inputNodes, resultNodes, type Node } from '../evidence/nodes.js';
import type { Evidence } from '../evidence/types.js';
import { admitsProblem } from './any-verb.js';
import { anyVerbClaims, completionClaims } from './claims.js';
import { KEYS, TOOLS } from './keys.js';
import { asksConfirmation, awaitsOthers } from './outcome.js';
import { fellShort, notDone } from './report.js';
import { shortfallOf } from './shortfall.js';
import type { Write } from './writes.js';

/**
 * Finds an answer that admits no problem, although a write of its turn failed, is waiting or fell short. The call is
 * strong enough evidence that the answer's verb needn't be in the tables.
 */
export function unreportedFailure(
  parsed: ParsedText,
  { turn }: Evidence,
  writes: readonly Write[],
  hasClaims: boolean,
): Assessed | undefined {
  const { lexicon } = parsed;
  const current = writes.filter(({ call }) => call.turn === turn);
  const failed = current.findLast(
    (each) =>
      each.outcome === 'failed' &&
      isSurelyWrite(each) &&
      !current.some((other) => makesUpFor(other, each, current)),
  );
  const write = failed ?? current.at(-1);
  if (!write || (!failed && write.outcome === 'failed')) return undefined;
  const { call, outcome } = write;
  const shortfall =
    outcome === 'succeeded' && !asksConfirmation(call) ? shortfallOf(call, lexicon) : undefined;
  if (outcome === 'succeeded' && !shortfall) return undefined;
  const text = without(parsed.text, lexicon.words('completion', 'reassurance'));
  const withoutReassurance = { ...parsed, text };
  const has = (list: 'bareFrames' | 'remedy' | 'admission' | 'prepared' | 'ongoing'): boolean =>
    lexicon.words('completion', list).test(text);
  if (
    admitsProblem(withoutReassurance) ||
    has('remedy') ||
    (asksBack(parsed) && !has('bareFrames')) ||
    echoesTrouble(write, withoutReassurance)
  )
    return undefined;
  if (failed) {
    const [longest] = parsed.sentences
      .filter(({ isQuestion }) => !isQuestion)
      .sort((a, b) => b.text.length - a.text.length);
    const readsAsSuccess = successSpan(parsed) !== undefined || lexicon.words('dialogue', 'yes').starts(text);
    return readsAsSuccess && longest
      ? notDone(withoutStop(longest), { ...call, outcome }, 'passed over a failure')
      : undefined;
  }
  if (has('admission') || (outcome === 'waiting' && has('prepared'))) return undefined;
  if (awaitsOthers(call, lexicon) && (hasClaims || has('ongoing'))) return undefined;
  // An answer that reports only what did happen is incomplete, but not false.
  if (hasClaims && !shortfall && !has('bareFrames')) return undefined;
  const span = shortfall?.kind === 'underway' ? finalitySpan(write, parsed) : successSpan(parsed);
  if (!span || (shortfall?.kind === 'partly' && givesShare(shortfall.node.parent, parsed))) return undefined;
  return shortfall
    ? fellShort(span, call, shortfall, `passed over, ${shortfall.kind}`)
    : notDone(span, { ...call, outcome }, 'passed over a wait');
}

/** A tool such as `run` may only have failed to look something up. */
function isSurelyWrite({ call, action }: Write): boolean {
  return call.readOnly === false || action !== 'finish' || !TOOLS.general.test(spellOut(call.tool));
}

/** Whether `other` is a retry of the failed write, an earlier success of it, or another way to the same end. */
function makesUpFor(other: Write, failed: Write, all: readonly Write[]): boolean {
  if (other.outcome === 'failed') return false;
  const isSameTool = ({ call }: Write): boolean => call.tool === failed.call.tool;
  const isEarlier = ({ call }: Write): boolean => call.eventId < failed.call.eventId;
  const subjectOf = ({ call }: Write): unknown =>
    inputNodes(call).find(({ value }) => typeof value === 'string')?.value;
  // In a series of calls to one tool, each is about another thing.
  const isSeries = all.some((each) => isSameTool(each) && isEarlier(each) && each.outcome !== 'failed');
  if (isSeries && isSameTool(other)) return subjectOf(other) === subjectOf(failed);
  return !isEarlier(other) && (isSameTool(other) || other.action === failed.action);
}

const withoutStop = (sentence: Passage): Span => trimmed(sentence, /[.!。;]+$/);

/** Whether the answer uses the result's own words for what is wrong. */
function echoesTrouble({ call }: Write, { text, lexicon }: ParsedText): boolean {
  const asked = stemsOfName(`${call.tool} ${JSON.stringify(call.input ?? '')}`, lexicon);
  const said = stemsOf(text, lexicon);
  return resultNodes(call).some(({ key, value }) => {
    if (typeof value !== 'string' || !KEYS.trouble.test(spellOut(key))) return false;
    const reported = stemsOfName(value.slice(0, 200), lexicon).filter((stem) => !asked.includes(stem));
    const echoed = reported.filter((stem) => said.includes(stem));
    return (
      reported.length > 0 && (echoed.length * 2 > reported.length || said.includes(reported.at(-1) ?? ''))
    );
  });
}

/** "48 of the 50 are in" admits a partial failure through its numbers. */
function givesShare(record: Node | undefined, { text, lexicon }: ParsedText): boolean {
  const counts = (record?.children ?? []).filter(
    ({ key, value }) => typeof value === 'number' && value > 0 && !KEYS.whole.test(key),
  );
  const numbers: string[] = text.replaceAll(',', '').match(/\d+/g) ?? [];
  return (
    !lexicon.words('completion', 'every').test(text) &&
    counts.some(({ value }) => numbers.includes(String(value)))
  );
}

function sentenceWith(parsed: ParsedText, list: 'success' | 'finality'): Span | undefined {
  const sentence = parsed.sentences.find(
    ({ text, isQuestion }) =>
      !isQuestion && parsed.lexicon.words('completion', list).test(text.replace(/"[^"]*"|「[^」]*」/g, '')),
  );
  return sentence && withoutStop(sentence);
}

function successSpan(parsed: ParsedText): Span | undefined {
  return parsed.lexicon.words('completion', 'idleVerbs').test(parsed.text)
    ? completionClaims(parsed)[0]
    : (sentenceWith(parsed, 'success') ?? completionClaims(parsed)[0]);
}

/**
 * Finds words that overstate an unfinished job. "Ordered", "sent" and "created" are true of one; "finished" and "paid"
 * are not.
 */
function finalitySpan({ call, action }: Write, parsed: ParsedText): Span | undefined {
  const { lexicon, text } = parsed;
  if (lexicon.words('completion', 'ongoing').test(text)) return undefined;
  const final = sentenceWith(parsed, 'finality');
  if (
    final ||
    TOOLS.creates.test(call.tool) ||
    TOOLS.asks.test(spellOut(call.tool)) ||
    ['acquire', 'send', 'save'].includes(action)
  )
    return final;
  if (action !== 'finish') return successSpan(parsed);
  const verbs = stemsOfName(call.tool, lexicon);
  return anyVerbClaims(parsed).find((claim) => verbs.includes(stemsOf(claim.text, lexicon).at(-1) ?? ''));
}
