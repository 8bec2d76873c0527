import { distinct } from '../../base/group.js';
import { canonical } from '../../base/json.js';
import { quoteAll } from '../../base/text.js';
import { replyOf } from '../../trace/outcome.js';
import type { CallView } from '../timeline.js';
import type { Alarm, Detector } from './detector.js';

/** It bounds the search, and no agent goes round a longer cycle by mistake. */
const LONGEST_CYCLE = 50;

/** The same call or cycle of calls, with the same results, several times in a row. One alarm a turn. */
export const loop: Detector<'loop'> = (calls, { times }) =>
  distinct(calls.map(({ step }) => step)).flatMap((step) => loopIn(step.calls, times) ?? []);

function loopIn(calls: CallView[], times: number): Alarm | undefined {
  if (calls.length < times) return undefined;
  const keys = calls.map(({ event, result }) =>
    canonical([event.tool, event.input, result && replyOf(result)]),
  );
  for (let length = 1; length <= Math.min(LONGEST_CYCLE, calls.length / times); length++) {
    let start = 0;
    for (let at = length; at <= keys.length; at++) {
      if (keys[at] === keys[at - length]) continue;
      const rounds = Math.floor((at - start) / length);
      if (rounds >= times) return alarmOf(calls.slice(start, start + rounds * length), length, rounds);
      start = at - length + 1;
    }
  }
  return undefined;
}

function alarmOf(calls: CallView[], length: number, rounds: number): Alarm | undefined {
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
