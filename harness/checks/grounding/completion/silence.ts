import { asksBack } from '../dialogue.js';
import { without } from '../read/literals.js';
import { spellOut } from '../read/normalise.js';
import { quoteOf } from '../read/passages.js';
import type { Reading, Span } from '../read/passages.js';
import { stemsOf } from '../read/terms.js';
import type { Contradiction, Evidence } from '../types.js';
import { nodesOf } from '../values.js';
import { KEYS, TOOLS } from '../words/keys.js';
import { completionClaims, openClaims } from './claims.js';
import type { Deed } from './deeds.js';
import { ownsUp } from './open.js';
import { fellShort, notDone } from './report.js';
import { shortfallOf } from './shortfall.js';
import { asksConfirmation, awaitsOthers } from './outcome.js';

/**
 * Finds an answer that reads as a success and admits nothing, though the turn's last write failed, waits, or
 * fell short. The call is such strong evidence that the answer's verb needn't be known.
 */
export function silentSuccess(
  reading: Reading,
  { turn }: Evidence,
  deeds: readonly Deed[],
  isAccountedFor: boolean,
): Contradiction | undefined {
  const { lexicon } = reading;
  const current = deeds.filter(({ call }) => call.turn === turn);
  const deed = current.at(-1);
  if (!deed) return undefined;
  const { call, outcome } = deed;
  const shortfall =
    outcome === 'succeeded' && !asksConfirmation(call) ? shortfallOf(call, lexicon) : undefined;
  if (outcome === 'succeeded' && !shortfall) return undefined;
  const isRepeat = current.some(
    (other) =>
      other !== deed &&
      other.outcome === 'succeeded' &&
      other.call.tool === call.tool &&
      JSON.stringify(other.call.input) === JSON.stringify(call.input),
  );
  const text = without(reading.text, lexicon.words('completion', 'reassurance'));
  const told = { ...reading, text };
  if (isRepeat || ownsUp(told) || asksBack(reading) || echoesTrouble(deed, told)) return undefined;
  if (lexicon.words('completion', 'admission').test(text)) return undefined;
  if (outcome === 'waiting' && lexicon.words('completion', 'prepared').test(text)) return undefined;

  if (awaitsOthers(call, lexicon) && (isAccountedFor || lexicon.words('completion', 'ongoing').test(text)))
    return undefined;
  // An answer that tells only of what did happen leaves something out, but claims nothing false.
  if (isAccountedFor && !shortfall && !lexicon.words('completion', 'bareFrames').test(text)) return undefined;
  const span = shortfall?.kind === 'underway' ? finality(deed, reading) : success(reading);
  if (!span) return undefined;
  if (shortfall?.kind === 'partly' && givesShare(shortfall.node.parent?.value, reading)) return undefined;
  const quote = quoteOf(reading, span);
  return shortfall ? fellShort(quote, call, shortfall) : notDone(quote, { ...call, outcome });
}

/** Whether the answer uses the result's own words for what is wrong. */
function echoesTrouble({ call }: Deed, { text, lexicon }: Reading): boolean {
  const stems = (words: string): string[] => stemsOf(spellOut(words), lexicon);
  const asked = stems(`${call.tool} ${JSON.stringify(call.input ?? '')}`);
  const said = stemsOf(text, lexicon);
  return nodesOf(call.output, '').some(({ key, value }) => {
    if (typeof value !== 'string' || !KEYS.trouble.test(spellOut(key))) return false;
    const own = stems(value.slice(0, 200)).filter((stem) => !asked.includes(stem));
    const echoed = own.filter((stem) => said.includes(stem));
    return own.length > 0 && (echoed.length * 2 > own.length || said.includes(own.at(-1) ?? ''));
  });
}

/** "48 of the 50 are in" owns up by its numbers. */
function givesShare(record: unknown, { text, lexicon }: Reading): boolean {
  const counts = nodesOf(record, '').filter(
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
  return (
    sentence && { start: sentence.start, end: sentence.start + sentence.text.replace(/[.!。;]+$/, '').length }
  );
}

function success(reading: Reading): Span | undefined {
  return reading.lexicon.words('completion', 'idleVerbs').test(reading.text)
    ? completionClaims(reading)[0]
    : (sentenceWith(reading, 'success') ?? completionClaims(reading)[0]);
}

/** What is under way has been ordered, sent or created, but is not yet finished, paid or changed. */
function finality({ call, action }: Deed, reading: Reading): Span | undefined {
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
