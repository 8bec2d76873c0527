import { distinct } from '../../base/group.js';
import { canonical } from '../../base/json.js';
import { quoteAll } from '../../base/text.js';
import { replyOf } from '../../trace/outcome.js';
import type { CallView } from '../timeline.js';
import type { Detection, Detector } from './detector.js';

/** Limits the search. No agent repeats a longer cycle by mistake. */
const LONGEST_CYCLE = 50;

/** Finds a call, or a cycle of calls, that repeats with the same results. Reports at most one in each turn. */
export const loop: Detector<'loop'> = (calls, { times }) =>
  distinct(calls.map(({ step }) => step)).flatMap((step) => loopIn(step.calls, times) ?? []);

function loopIn(calls: CallView[], times: number): Detection | undefined {
  if (calls.length < times) return undefined;
  const keys = calls.map(({ event, result }) =>
    canonical([event.tool, event.input, result && replyOf(result)]),
  );
  for (let length = 1; length <= Math.min(LONGEST_CYCLE, calls.length / times); length++) {
    let start = 0;
    for (let at = length; at <= keys.length; at++) {
      if (keys[at] === keys[at - length]) continue;
      const rounds = Math.floor((at - start) / length);
      if (rounds >= times) return detectionOf(calls.slice(start, start + rounds * length), length, rounds);
      start = at - length + 1;
    }
  }
  return undefined;
}

function detectionOf(calls: CallView[], length: number, rounds: number): Detection | undefined {
  const cycle = quoteAll(calls.slice(0, length).map(({ event }) => event.tool));
  return (
    calls[0] && {
      step: calls[0].step,
      message: `The agent ${length === 1 ? 'made the same call of' : 'went round the same calls of'} ${cycle} ${rounds} times, with the same results.`,
      evidence: calls.map(({ event }) => event),
      nextFix: `Say in the result of ${cycle} that it is final, or what to do next.`,
    }
  );
}
