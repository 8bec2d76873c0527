import type { Contradiction, Evidence } from './types.js';

/** How many calls and texts an answer is held against at first, and before a finding is believed. */
const RECENT = 24;
const REMEMBERED = 120;

function latest(evidence: Evidence, count: number): Evidence {
  const { calls, texts, turn } = evidence;
  const firstOfTurn = calls.findIndex((call) => call.turn === turn);
  const from = Math.min(calls.length - count, firstOfTurn < 0 ? Infinity : firstOfTurn);
  const kept = {
    calls: calls.filter((_, at) => at >= from),
    texts: texts.filter(({ source }, at) => source === 'system' || at >= texts.length - 2 * count),
  };
  return kept.calls.length === calls.length && kept.texts.length === texts.length
    ? evidence
    : { ...evidence, ...kept };
}

const serialised = new WeakMap<object, string>();

function textOf(output: unknown): string {
  if (typeof output !== 'object' || output === null) return String(output);
  const text = serialised.get(output) ?? JSON.stringify(output);
  serialised.set(output, text);
  return text;
}

/**
 * Runs a check on a bounded stretch of the evidence, since holding every answer against all that came before
 * it takes time quadratic in the length of a conversation. Older evidence can still clear a value by having it.
 */
export function withRecall(
  evidence: Evidence,
  check: (evidence: Evidence) => Contradiction[],
): Contradiction[] {
  const recent = latest(evidence, RECENT);
  const suspected = check(recent);
  if (suspected.length === 0 || recent === evidence) return suspected;
  const remembered = latest(evidence, REMEMBERED);
  const older = evidence.calls.slice(0, evidence.calls.length - remembered.calls.length);
  return check(remembered).filter(({ quote, source }) => {
    const value = /[\w.-]*\d[\w.-]*/.exec(quote.text.replaceAll(',', ''))?.[0];
    return (
      source !== undefined ||
      value === undefined ||
      !older.some(({ output }) => textOf(output).includes(value))
    );
  });
}
