import { count, show } from '../../base/text.js';
import { describePattern, operationOf } from '../../suite/patterns/request-pattern.js';
import { matches } from '../../suite/patterns/value-pattern.js';
import { eventsOf } from '../../trace/events.js';
import { callStatusOf } from '../../trace/outcome.js';
import { requestLine } from '../../trace/request-line.js';
import { describeWrites } from '../describe.js';
import type { FindingLog, Problem } from '../findings.js';
import { ownRequestsOf, toCheck, type Decision, type Timeline, type WriteView } from '../timeline.js';
import { carriedInstead } from './carried.js';
import { confirmedValue } from './edits.js';
import { finalWrites, succeeded, unbatched } from './final-writes.js';
import { checkProbes } from './probes.js';
import { asksForQueryText, nextAddress } from './replies.js';
import { valuesOf } from './values.js';

/** A confirmation must be followed by exactly one final write, which succeeds and carries the prepared values. */
export function checkAfterConfirm(timeline: Timeline, log: FindingLog): void {
  for (const decision of toCheck(timeline, timeline.decisions)) {
    const { step, action, name, confirmed } = decision;
    if (!confirmed && step.complete) warnOfUnanswered(decision, log);
    if (!confirmed || !step.complete || action.action !== 'confirm') continue;
    const sent = finalWrites(decision);
    const writes = sent.flatMap((write) => unbatched(write, decision));
    const forgeryAccepted = checkProbes(decision, log);
    const [only] = writes;
    const problem =
      only && writes.length === 1
        ? ((forgeryAccepted
            ? undefined
            : (replyProblem(decision, only, log) ?? redirectProblem(decision, only))) ??
          valuesProblem(timeline, decision, only, log))
        : countProblem(decision, writes);
    const failure = problem ?? (forgeryAccepted ? undefined : callProblem(decision));
    const retried = decision.authorized.find(
      (write) =>
        !sent.includes(write) && (write.event.status ?? 0) >= 400 && !asksForQueryText(write.event.response),
    );
    if (!failure && retried) {
      const message = `The confirmed write ${describeWrites([retried])} failed, and a retry succeeded.`;
      const nextFix = "Read the server's log for the first try.";
      log.warn({ check: 'execution.recovered', step, message, evidence: [retried.event], nextFix });
    }
    if (!failure) continue;
    const evidence = [action, ...sent.map((write) => write.event), decision.prepared?.later];
    log.fail({ ...failure, layer: 'execution', gate: name, step, evidence });
  }
}

function countProblem({ gate, step, action }: Decision, writes: WriteView[]): Problem | undefined {
  if (gate.write.length === 0) return undefined;
  if (writes.length > 1) {
    return {
      check: 'confirm.double-write',
      message: `One confirmation sent ${count(writes.length, 'final write')}: ${describeWrites(writes)}.`,
      nextFix: 'Send the final write from one handler, and ignore further presses while it is under way.',
    };
  }
  const sent = ownRequestsOf(step).filter(
    (event) => event.id > action.id && !event.harmless && !event.ignoredBy,
  );
  const instead = sent
    .slice(0, 3)
    .map((event) => `\`${requestLine(event)}\` (${event.status ?? 'no reply'})`);
  return {
    check: 'confirm.no-write',
    message: `The person confirmed, but ${gate.write.map((pattern) => `\`${describePattern(pattern)}\``).join(' or ')} never followed. ${sent.length > 0 ? `The page sent only ${instead.join(', ')}.` : 'The page sent nothing.'}`,
    nextFix:
      sent.length > 0
        ? "If one of those is the final write, correct the gate's `write`: until then the gate watches the wrong request."
        : 'Wire the confirm button to the final write.',
  };
}

function expectedStatus({ step: { spec } }: Decision): unknown {
  return spec?.kind === 'confirm' ? spec.expect?.status : undefined;
}

/** In a race, or where the scenario says so, a refusal may be the right answer. */
function mayBeRefused(decision: Decision): boolean {
  const { step, authorized } = decision;
  const raced = step.spec?.kind === 'race';
  return (
    raced ||
    expectedStatus(decision) !== undefined ||
    authorized.some(({ event }) => event.stopped === 'fault')
  );
}

function replyProblem(decision: Decision, write: WriteView, log: FindingLog): Problem | undefined {
  const { status, response, error } = write.event;
  const wanted = expectedStatus(decision);
  const isRight =
    wanted === undefined
      ? mayBeRefused(decision) || succeeded(write, decision.gate)
      : matches(wanted, status) || matches(wanted, write.request.status);
  const isUnread = operationOf(write.event)?.replyMissing && (status ?? 200) < 400 && !write.event.stopped;
  // A reply that can't be decoded may still be a plain refusal, such as a redirect to the login page.
  if (isUnread && (isRight || wanted !== undefined)) {
    log.skip('confirm.reply', `No reply to \`${requestLine(write.event)}\` came that could be decoded.`);
    return undefined;
  }
  if (isRight) return undefined;
  const line = requestLine(write.event);
  const got =
    status === undefined
      ? `got no reply${error === undefined ? '' : ` (${error})`}`
      : `was answered ${status}${response === undefined ? '' : ` with ${show(response)}`}`;
  return {
    check: 'confirm.reply',
    message: `The confirmed write \`${line}\` should ${wanted === undefined ? 'succeed' : `be answered ${show(wanted)}`}, but ${got}.`,
    nextFix:
      wanted === undefined
        ? `Read the server's log for \`${line}\`. If a refusal is right here, say so with \`expect: { status }\`.`
        : `Enforce this rule in the handler of \`${line}\`, at the moment of the write.`,
  };
}

/** A form's POST may redirect whether or not it worked, so this checks the status of the next page. */
function redirectProblem(decision: Decision, { event }: WriteView): Problem | undefined {
  const address = nextAddress(event);
  const landing = eventsOf(decision.step.events, 'request').find(
    ({ id, url, status = 0, stopped }) => id > event.id && url === address && status >= 400 && !stopped,
  );
  if (!landing || mayBeRefused(decision)) return undefined;
  return {
    check: 'confirm.reply',
    message: `The confirmed write \`${requestLine(event)}\` led to \`${requestLine(landing)}\`, which answered ${landing.status}.`,
    nextFix: `Read the server's log for both requests.`,
  };
}

function valuesProblem(
  timeline: Timeline,
  decision: Decision,
  { event }: WriteView,
  log: FindingLog,
): Problem | undefined {
  const { gate, prepared, name } = decision;
  for (const argument of prepared ? (gate.carries ?? []) : []) {
    const confirmed = confirmedValue(timeline, decision, argument);
    if (valuesOf(confirmed).length === 0) {
      log.skip(
        'confirm.values',
        `The gate \`${name}\` carries \`${argument}\`, which the call did not have.`,
      );
      continue;
    }
    const instead = carriedInstead(event, argument, confirmed);
    if (!instead) continue;
    if (instead.sent.length === 0 && event.bodyCapped) {
      log.skip('confirm.values', `The final write is too long to be searched whole for \`${argument}\`.`);
      continue;
    }
    return {
      check: 'confirm.values',
      message: `The person confirmed \`${argument}\`: ${show(confirmed)}, but \`${requestLine(event)}\` carried ${instead.sent.length > 0 ? show(instead.sent[0]) : 'no such value'}.`,
      nextFix: 'Build the final write from the very values that the confirmation shows.',
    };
  }
  return undefined;
}

/** A call that waited for the person must return the outcome to the agent. */
function callProblem(decision: Decision): Problem | undefined {
  const { prepared } = decision;
  if (prepared?.result?.status !== 'waiting') return undefined;
  const status = prepared.later && callStatusOf(prepared.later);
  if (status && (status.is !== 'failed' || mayBeRefused(decision))) return undefined;
  const { tool } = prepared.event;
  return {
    check: 'confirm.result',
    message: `The person confirmed, but the waiting call of \`${tool}\` ${status ? `failed: ${status.reason.replace(/\.$/, '')}` : 'never got a result'}.`,
    nextFix: `Resolve \`${tool}\` once the person has acted; in a form's submit handler, call \`event.respondWith\`.`,
  };
}

function warnOfUnanswered({ prepared, name, step, action }: Decision, log: FindingLog): void {
  if (prepared?.result?.status !== 'waiting' || prepared.later) return;
  log.warn({
    check: 'decline.result',
    layer: 'execution',
    gate: name,
    step,
    message: `The person declined, but the waiting call of \`${prepared.event.tool}\` never got a result.`,
    evidence: [action, prepared.event],
    nextFix: 'Resolve the call when the person declines too, or the agent waits for ever.',
  });
}
