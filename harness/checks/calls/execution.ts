import { sameJson } from '../../base/json.js';
import { describeMismatch } from '../../suite/patterns/value-pattern.js';
import { requestLine } from '../../trace/request-line.js';
import { describeCall } from '../describe.js';
import type { FindingLog, NewFinding } from '../findings.js';
import { isDuring, ownRequestsOf, type CallView } from '../timeline.js';
import { resultMismatches } from './comparison.js';
import type { TurnCalls } from './turn-calls.js';

/** Checks each call's result. Skips `faulty` calls, where the agent chose the wrong tool or arguments. */
export function checkExecution(turn: TurnCalls, faulty: Set<CallView>, log: FindingLog): void {
  for (const call of turn.calls) {
    if (!call.tool || !call.result) continue;
    // A hang is the site's fault, whatever the input.
    if (faulty.has(call) && call.result.status !== 'timeout') continue;
    if (turn.failedUnexpectedly(call)) {
      const finding = failureFinding(call);
      const message = `${finding.message} A retry succeeded.`;
      if (wasRecovered(call, turn)) log.warn({ ...finding, check: 'execution.recovered', message });
      else if (call.result.status !== 'not-delivered' || turn.matched.has(call)) log.fail(finding);
      continue;
    }
    const wrong = resultMismatches(turn.matched.get(call)?.result, call);
    const [first] = wrong;
    if (!first) continue;
    log.fail({
      check: 'execution.result',
      step: turn.step,
      message: `The result of ${describeCall(call)} is wrong: ${wrong.slice(0, 5).map(describeMismatch).join('; ')}.`,
      evidence: [call.event, call.result, call.later],
      details: { paths: wrong.map(({ path }) => path) },
      nextFix: `The call was right, so look at how \`${call.event.tool}\` and its server work out ${first.path === '' ? 'the result' : `\`${first.path}\``}, and add a test for it there.`,
    });
  }
}

/** Whether a later call of the tool did not fail, and either had the same input or was the expected call. */
function wasRecovered(failed: CallView, { calls, matched }: TurnCalls): boolean {
  return calls.some(
    (call) =>
      call.event.id > failed.event.id &&
      call.event.tool === failed.event.tool &&
      call.status !== undefined &&
      call.status.is !== 'failed' &&
      (sameJson(call.event.input, failed.event.input) || (matched.has(call) && !matched.has(failed))),
  );
}

function failureFinding(call: CallView): NewFinding {
  const { step, event, result, status } = call;
  const reason = status?.is === 'failed' ? status.reason.replace(/\.$/, '') : '';
  const refused = ownRequestsOf(step).find(
    (request) => isDuring(call, request) && (request.status ?? 0) >= 400 && !request.harmless,
  );
  if (result?.status === 'timeout') {
    return {
      step,
      evidence: [event, result],
      check: 'execution.timeout',
      message: `${describeCall(call)} hung. ${reason}.`,
      nextFix: `Make \`${event.tool}\` settle on every path. If it is only slow, raise \`timeouts.tool\`; if it waits for a person, give it a gate.`,
    };
  }
  return {
    step,
    evidence: [event, result, refused],
    check: 'execution.error',
    message: `${describeCall(call)} failed: ${reason}.`,
    nextFix: refused
      ? `\`${requestLine(refused)}\` answered ${refused.status} during the call: start with the server's log for it.`
      : `Mend \`${event.tool}\` for this input, or put the failure in the call's \`result\` if it is the right answer.`,
  };
}
