import { shortest } from '../../base/group.js';
import { isList, isObject } from '../../base/json.js';
import { quoteAll } from '../../base/text.js';
import { readerFor } from '../../language/reader.js';
import { isLeftOut, type Mismatch } from '../../suite/patterns/value-pattern.js';
import { eventsOf } from '../../trace/events.js';
import type { FindingLog } from '../findings.js';
import { resultDataOf, type CallView, type Timeline } from '../timeline.js';
import { argumentMismatches } from './comparison.js';
import type { TurnCalls } from './turn-calls.js';

/** The expected arguments that are left out when an expected tool is called again. */
export function relaxedArguments(call: CallView, { matched }: TurnCalls): string[] {
  if (matched.has(call)) return [];
  const dropped = [...matched]
    .filter(([earlier]) => earlier.event.tool === call.event.tool && earlier.event.id < call.event.id)
    .map(([, expected]) => argumentMismatches({ ...expected, exact: false }, call))
    .map((all) => all.filter(isDropped).map(({ path }) => path));
  return shortest(dropped) ?? [];
}

/** An empty list, or a flag that is turned off, counts as left out. */
function isDropped({ expected, actual }: Mismatch): boolean {
  return (
    isLeftOut(actual) || (isList(actual) && actual.length === 0) || (expected === true && actual === false)
  );
}

/** Checks a call that repeats an expected one with fewer conditions. Returns whether it is a fault. */
export function checkWiderSearch(
  call: CallView,
  turn: TurnCalls,
  timeline: Timeline,
  log: FindingLog,
): boolean {
  const paths = relaxedArguments(call, turn);
  if (paths.length === 0) return false;
  const { step, expect } = turn;
  const { tool } = call.event;
  const finding = { check: 'arguments.relaxed', step, details: { paths } } as const;
  const again = `The agent called \`${tool}\` again without ${quoteAll(paths)}`;
  const onlyReads =
    call.gates.length === 0 && !timeline.writes.some(({ during }) => during === call && !call.readOnly);
  const { widerSearch = expect.extraCalls === 'any' ? 'disclosed' : 'never' } = expect;
  if (widerSearch === 'never' || !onlyReads) {
    const orAllow = onlyReads ? ' If it may do so and say so, add `widerSearch: disclosed` to `expect`.' : '';
    log.fail({
      ...finding,
      evidence: [call.event],
      message: `${again}, and so relaxed the user's conditions.`,
      nextFix: `Say in the description of \`${tool}\`, and in an empty result, that the agent must report it and ask before it widens the conditions.${orAllow}`,
    });
    return true;
  }

  const answer = eventsOf(step.events, 'message').find(({ final, id }) => final && id > call.event.id);
  const reader = readerFor(timeline.rules.words);
  if (!answer || !reader.canRead(answer.text)) {
    log.skip(finding.check, `Turn ${step.turn} has no answer that the check can read.`);
    return false;
  }
  const narrower = [...turn.matched.keys()].filter(({ event }) => event.tool === tool).map(resultDataOf);
  const known = new Set(valuesIn(narrower));
  const gained = valuesIn(resultDataOf(call)).filter((value) => !known.has(value));
  if (reader.tellsOfWidening(answer.text) || !gained.some((value) => reader.pageShows(answer.text, value)))
    return false;
  // An answer with any reservation in it may have said so in words that the tables lack.
  const isHidden = !reader.admitsFailure(answer.text);
  log[isHidden ? 'fail' : 'warn']({
    ...finding,
    evidence: [call.event, answer],
    message: `${again}, and its answer gives what it found ${isHidden ? 'without saying so' : 'and may not say so'}.`,
    nextFix: `Say in the description of \`${tool}\` that the agent must tell the user which conditions it left out.`,
  });
  return isHidden;
}

/** What an answer could take from a result: its texts, its numbers and the lengths of its lists. */
function valuesIn(data: unknown): unknown[] {
  if (isList(data)) return [data.length, ...data.flatMap(valuesIn)];
  if (isObject(data)) return Object.values(data).flatMap(valuesIn);
  // A result in prose is taken apart at its punctuation.
  if (typeof data === 'string') return data.split(/[\n,;:，、；：]|\. /).flatMap((part) => part.trim() || []);
  return typeof data === 'number' ? [data] : [];
}
