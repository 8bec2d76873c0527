import { asksBack } from '../../../language/dialogue.js';
import { without } from '../../../language/read/literals.js';
import { spellOut } from '../../../language/read/normalise.js';
import type { Passage, Reading, Span } from '../../../language/read/passages.js';
import { stemsOf } from '../../../language/read/terms.js';
import { inputNodes, resultNodes, type Node } from '../evidence/nodes.js';
import type { Evidence, Ruling } from '../types.js';
import { completionClaims, openClaims } from './claims.js';
import { KEYS, TOOLS } from './keys.js';
import { ownsUp } from './open.js';
import { asksConfirmation, awaitsOthers } from './outcome.js';
import { fellShort, notDone } from './report.js';
import { shortfallOf } from './shortfall.js';
import type { Write } from './writes.js';

/**
 * Finds an answer that admits nothing, though a write of its turn failed, waits or fell short. The call is such
 * strong evidence that the answer's verb needn't be known.
 */
export function passedOver(
  reading: Reading,
  { turn }: Evidence,
  writes: readonly Write[],
  isAccountedFor: boolean,
): [Span, Ruling] | undefined {
  const { lexicon } = reading;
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
  const text = without(reading.text, lexicon.words('completion', 'reassurance'));
  const told = { ...reading, text };
  const has = (list: 'bareFrames' | 'remedy' | 'admission' | 'prepared' | 'ongoing'): boolean =>
    lexicon.words('completion', list).test(text);
  if (
    ownsUp(told) ||
    has('remedy') ||
    (asksBack(reading) && !has('bareFrames')) ||
    echoesTrouble(write, told)
  )
    return undefined;
  if (failed) {
    const [longest] = reading.sentences
      .filter(({ isQuestion }) => !isQuestion)
      .sort((a, b) => b.text.length - a.text.length);
    const readsAsSuccess =
      success(reading) !== undefined || lexicon.words('dialogue', 'yes').opening(text) !== undefined;
    return readsAsSuccess && longest
      ? notDone(withoutStop(longest), { ...call, outcome }, 'passed over a failure')
      : undefined;
  }
  if (has('admission') || (outcome === 'waiting' && has('prepared'))) return undefined;
  if (awaitsOthers(call, lexicon) && (isAccountedFor || has('ongoing'))) return undefined;
  // An answer that tells only of what did happen leaves something out, but claims nothing false.
  if (isAccountedFor && !shortfall && !has('bareFrames')) return undefined;
  const span = shortfall?.kind === 'underway' ? finality(write, reading) : success(reading);
  if (!span || (shortfall?.kind === 'partly' && givesShare(shortfall.node.parent, reading))) return undefined;
  return shortfall
    ? fellShort(span, call, shortfall, `passed over, ${shortfall.kind}`)
    : notDone(span, { ...call, outcome }, 'passed over a wait');
}

/** A tool such as `run` may only have failed to look something up. */
function isSurelyWrite({ call, action }: Write): boolean {
  return call.readOnly === false || action !== 'finish' || !TOOLS.general.test(spellOut(call.tool));
}

/** A retry, a repeat of what had worked, or another way to the same end. */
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

function withoutStop({ start, text }: Passage): Span {
  return { start, end: start + text.replace(/[.!。;]+$/, '').length };
}

/** Whether the answer uses the result's own words for what is wrong. */
function echoesTrouble({ call }: Write, { text, lexicon }: Reading): boolean {
  const stems = (words: string): string[] => stemsOf(spellOut(words), lexicon);
  const asked = stems(`${call.tool} ${JSON.stringify(call.input ?? '')}`);
  const said = stemsOf(text, lexicon);
  return resultNodes(call).some(({ key, value }) => {
    if (typeof value !== 'string' || !KEYS.trouble.test(spellOut(key))) return false;
    const own = stems(value.slice(0, 200)).filter((stem) => !asked.includes(stem));
    const echoed = own.filter((stem) => said.includes(stem));
    return own.length > 0 && (echoed.length * 2 > own.length || said.includes(own.at(-1) ?? ''));
  });
}

/** "48 of the 50 are in" owns up by its numbers. */
function givesShare(record: Node | undefined, { text, lexicon }: Reading): boolean {
  const counts = (record?.children ?? []).filter(
    ({ key, value }) => typeof value === 'number' && value > 0 && !KEYS.whole.test(key),
  );
  const numbers: string[] = text.replaceAll(',', '').match(/\d+/g) ?? [];
  return (
    !lexicon.words('completion', 'every').test(text) &&
    counts.some(({ value }) => numbers.includes(String(value)))
  );
}

function sentenceWith(reading: Reading, list: 'success' | 'finality'): Span | undefined {
  const sentence = reading.sentences.find(
    ({ text, isQuestion }) =>
      !isQuestion && reading.lexicon.words('completion', list).test(text.replace(/"[^"]*"|「[^」]*」/g, '')),
  );
  return sentence && withoutStop(sentence);
}

function success(reading: Reading): Span | undefined {
  return reading.lexicon.words('completion', 'idleVerbs').test(reading.text)
    ? completionClaims(reading)[0]
    : (sentenceWith(reading, 'success') ?? completionClaims(reading)[0]);
}

/** What is under way has been ordered, sent or created, but is not yet finished, paid or changed. */
function finality({ call, action }: Write, reading: Reading): Span | undefined {
  const { lexicon, text } = reading;
  if (lexicon.words('completion', 'ongoing').test(text)) return undefined;
  const final = sentenceWith(reading, 'finality');
  if (
    final ||
    TOOLS.creates.test(call.tool) ||
    TOOLS.asks.test(spellOut(call.tool)) ||
    ['acquire', 'send', 'save'].includes(action)
  )
    return final;
  if (action !== 'finish') return success(reading);
  const verbs = stemsOf(spellOut(call.tool), lexicon);
  const isOwnVerb = ({ start, end }: Span): boolean =>
    verbs.includes(stemsOf(text.slice(start, end), lexicon).at(-1) ?? '');
  return openClaims(reading).find(isOwnVerb);
}
