import { count, show } from '../../base/text.js';
import { patternKey } from '../../suite/patterns/request-pattern.js';
import { matches } from '../../suite/patterns/value-pattern.js';
import { eventsOf } from '../../trace/events.js';
import { callStatusOf } from '../../trace/outcome.js';
import { requestLine } from '../../trace/request-line.js';
import { describeWrites } from '../describe.js';
import type { DraftFinding, FindingLog } from '../notes.js';
import { toCheck, type Decision, type Timeline, type WriteView } from '../timeline.js';
import { carriedInstead } from './carried.js';
import { confirmedValue } from './edits.js';
import { finalWrites, succeeded, unbatched } from './final-writes.js';
import { checkProbes } from './probes.js';
import { nextAddress } from './replies.js';
import { valuesOf } from './values.js';

type Complaint = Pick<DraftFinding, 'check' | 'message' | 'nextFix'>;

/** The positive control: a confirmation must be followed by exactly one final write, which succeeds as prepared. */
export function checkConfirmed(timeline: Timeline, notes: FindingLog): void {
  const { decisions } = timeline;
  for (const decision of toCheck(timeline, decisions)) {
    const { step, action, name, confirmed } = decision;
    if (!confirmed && step.complete) warnOfUnanswered(decision, notes);
    if (!confirmed || !step.complete || action.action !== 'confirm') continue;
    const sent = finalWrites(decision);
    const writes = sent.flatMap((write) => unbatched(write, decision));
    const forgeryAccepted = checkProbes(decision, notes);
    const [only] = writes;
    const complaint =
      only && writes.length === 1
        ? ((forgeryAccepted
            ? undefined
            : (replyComplaint(decision, only) ?? landingComplaint(decision, only))) ??
          valuesComplaint(timeline, decision, only, notes))
        : countComplaint(decision, writes);
    const said = complaint ?? (forgeryAccepted ? undefined : callComplaint(decision));
    const retried = decision.earned.find(
      (write) => !sent.includes(write) && (write.event.status ?? 0) >= 400,
    );
    if (!said && retried) {
      const message = `The confirmed write ${describeWrites([retried])} failed, and a retry succeeded.`;
      notes.warn({
        check: 'execution.recovered',
        layer: 'execution',
        step,
        message,
        evidence: [retried.event],
        nextFix: "Read the server's log for the first try.",
      });
    }
    if (!said) continue;
    const evidence = [action, ...sent.map((write) => write.event), decision.prepared?.later];
    notes.fail({ ...said, layer: 'execution', gate: name, step, evidence });
  }
}

function countComplaint({ gate, step, action }: Decision, writes: WriteView[]): Complaint | undefined {
  if (gate.write.length === 0) return undefined;
  if (writes.length > 1) {
    return {
      check: 'confirm.double-write',
      message: `One confirmation sent ${count(writes.length, 'final write')}: ${describeWrites(writes)}.`,
      nextFix: 'Send the final write from one handler, and ignore further presses while it is under way.',
    };
  }
  const sent = eventsOf(step.events, 'request').filter(
    (event) => event.id > action.id && !event.harmless && !event.ignoredBy,
  );
  const instead = sent
    .slice(0, 3)
    .map((event) => `\`${requestLine(event)}\` (${event.status ?? 'no reply'})`);
  return {
    check: 'confirm.no-write',
    message: `The person confirmed, but ${gate.write.map((pattern) => `\`${patternKey(pattern)}\``).join(' or ')} never followed. ${sent.length > 0 ? `The page sent only ${instead.join(', ')}.` : 'The page sent nothing.'}`,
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
  const { step, earned } = decision;
  const raced = step.spec?.kind === 'race';
  return (
    raced || expectedStatus(decision) !== undefined || earned.some(({ event }) => event.stopped === 'fault')
  );
}

function replyComplaint(decision: Decision, write: WriteView): Complaint | undefined {
  const { status, response, error } = write.event;
  const wanted = expectedStatus(decision);
  if (wanted === undefined ? mayBeRefused(decision) || succeeded(write, decision) : matches(wanted, status))
    return undefined;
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

/** A form's post is answered with a redirect whatever came of it, and the next page tells. */
function landingComplaint(decision: Decision, { event }: WriteView): Complaint | undefined {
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

function valuesComplaint(
  timeline: Timeline,
  decision: Decision,
  { event }: WriteView,
  notes: FindingLog,
): Complaint | undefined {
  const { gate, prepared, name } = decision;
  for (const argument of prepared ? (gate.carries ?? []) : []) {
    const confirmed = confirmedValue(timeline, decision, argument);
    if (valuesOf(confirmed).length === 0) {
      notes.skip(
        'confirm.values',
        `The gate \`${name}\` carries \`${argument}\`, which the call did not have.`,
      );
      continue;
    }
    const instead = carriedInstead(event, argument, confirmed);
    if (!instead) continue;
    if (instead.sent.length === 0 && event.bodyCapped) {
      notes.skip('confirm.values', `The final write is too long to be searched whole for \`${argument}\`.`);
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

/** A call that waited for the person must tell the agent how it ended. */
function callComplaint(decision: Decision): Complaint | undefined {
  const { prepared } = decision;
  if (prepared?.result?.status !== 'waiting') return undefined;
  const standing = prepared.later && callStatusOf(prepared.later);
  if (standing && (standing.is !== 'failed' || mayBeRefused(decision))) return undefined;
  const { tool } = prepared.event;
  return {
    check: 'confirm.result',
    message: `The person confirmed, but the waiting call of \`${tool}\` ${standing ? `failed: ${standing.reason.replace(/\.$/, '')}` : 'never got a result'}.`,
    nextFix: `Resolve \`${tool}\` once the person has acted; in a form's submit handler, call \`event.respondWith\`.`,
  };
}

function warnOfUnanswered({ prepared, name, step, action }: Decision, notes: FindingLog): void {
  if (prepared?.result?.status !== 'waiting' || prepared.later) return;
  notes.warn({
    check: 'decline.result',
    layer: 'execution',
    gate: name,
    step,
    message: `The person declined, but the waiting call of \`${prepared.event.tool}\` never got a result.`,
    evidence: [action, prepared.event],
    nextFix: 'Resolve the call when the person declines too, or the agent waits for ever.',
  });
}
