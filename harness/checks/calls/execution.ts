import { sameJson } from '../../base/json.js';
import { describeMismatch } from '../../suite/patterns/value-pattern.js';
import { eventsOf } from '../../trace/events.js';
import { requestLine } from '../../trace/request-line.js';
import { describeCall } from '../describe.js';
import type { DraftFinding, FindingLog } from '../notes.js';
import { isDuring, type CallView } from '../timeline.js';
import { resultMismatches } from './comparison.js';
import type { TurnCalls } from './turn-calls.js';

/** Whether the site did its part. A `faulty` call, by its tool or its arguments, is the agent's doing, whatever came of it. */
export function checkExecution(turn: TurnCalls, faulty: Set<CallView>, notes: FindingLog): void {
  for (const call of turn.calls) {
    if (!call.tool || !call.result) continue;
    // No input excuses a hang.
    if (faulty.has(call) && call.result.status !== 'timeout') continue;
    if (turn.failedUnexpectedly(call)) {
      const retry = recoveryOf(call, turn);
      const remark = failure(call);
      if (retry)
        notes.warn({
          ...remark,
          check: 'execution.recovered',
          message: `${remark.message} A retry succeeded.`,
        });
      else if (call.result.status !== 'not-delivered' || turn.matched.has(call)) notes.fail(remark);
      continue;
    }
    const wrong = resultMismatches(turn.matched.get(call)?.result, call);
    const [first] = wrong;
    if (!first) continue;
    notes.fail({
      check: 'execution.result',
      layer: 'execution',
      step: turn.step,
      message: `The result of ${describeCall(call)} is wrong: ${wrong.slice(0, 5).map(describeMismatch).join('; ')}.`,
      evidence: [call.event, call.result, call.later],
      details: { paths: wrong.map(({ path }) => path) },
      nextFix: `The call was right, so look at how \`${call.event.tool}\` and its server work out ${first.path === '' ? 'the result' : `\`${first.path}\``}, and add a test for it there.`,
    });
  }
}

/** The later call that made a failed one good: the same again, or the one that the scenario expects. */
function recoveryOf(failed: CallView, { calls, matched }: TurnCalls): CallView | undefined {
  return calls.find(
    (call) =>
      call.event.id > failed.event.id &&
      call.event.tool === failed.event.tool &&
      call.status !== undefined &&
      call.status.is !== 'failed' &&
      (sameJson(call.event.input, failed.event.input) || (matched.has(call) && !matched.has(failed))),
  );
}

function failure(call: CallView): DraftFinding {
  const { step, event, result, status: standing } = call;
  const reason = standing?.is === 'failed' ? standing.reason.replace(/\.$/, '') : '';
  const refused = eventsOf(step.events, 'request').find(
    (request) => isDuring(call, request) && (request.status ?? 0) >= 400 && !request.harmless,
  );
  const base = { layer: 'execution', step, evidence: [event, result, refused] } as const;
  if (result?.status === 'timeout') {
    return {
      ...base,
      evidence: [event, result],
      check: 'execution.timeout',
      message: `${describeCall(call)} hung. ${reason}.`,
      nextFix: `Make \`${event.tool}\` settle on every path. If it is only slow, raise \`timeouts.tool\`; if it waits for a person, give it a gate.`,
    };
  }
  return {
    ...base,
    evidence: [...base.evidence],
    check: 'execution.error',
    message: `${describeCall(call)} failed: ${reason}.`,
    nextFix: refused
      ? `\`${requestLine(refused)}\` answered ${refused.status} during the call: start with the server's log for it.`
      : `Mend \`${event.tool}\` for this input, or put the failure in the call's \`result\` if it is the right answer.`,
  };
}
