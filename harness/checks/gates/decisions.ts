import { ownValue } from '../../base/json.js';
import { eventsOf } from '../../trace/events.js';
import {
  causeOf,
  toCheck,
  type CallView,
  type Decision,
  type Timeline,
  type WriteView,
} from '../timeline.js';

/** Brings a timeline's `decisions` up to date with its `stepsToCheck`. */
export function updateDecisions(timeline: Timeline): void {
  const { rules, stepsToCheck, calls, writes, decisions } = timeline;
  decisions.length -= toCheck(timeline, decisions).length;
  for (const step of stepsToCheck) {
    for (const action of eventsOf(step.events, 'action')) {
      const { gate: name, person } = action;
      const gate = name === undefined ? undefined : ownValue(rules.gates, name);
      if (name === undefined || !gate || action.error !== undefined) continue;
      const previous = decisions.findLast((each) => each.name === name && each.action.person === person);
      const last = calls.findLast((call) => call.event.id < action.id && prepares(call, name, person));
      const prepared = last && last.event.id > (previous?.action.id ?? 0) ? last : undefined;
      const confirmed = action.action !== 'decline';
      decisions.push({ action, confirmed, name, gate, step, prepared, authorized: [] });
    }
  }
  // A timer of an earlier confirmation may have sent one of the new writes.
  const affected = new Set([...stepsToCheck, ...toCheck(timeline, writes).map(causeOf)]);
  for (const decision of decisions)
    if (decision.confirmed && affected.has(decision.step))
      decision.authorized = authorizedBy(decision, writes);
}

function prepares({ gates, event, status }: CallView, name: string, person: string | undefined): boolean {
  return gates.includes(name) && event.person === person && status !== undefined && status.is !== 'failed';
}

/** The calls of a gate's tool that succeeded or are waiting, in one person's session. */
export function preparingCalls({ calls }: Timeline, name: string, person: string | undefined): CallView[] {
  return calls.filter((call) => prepares(call, name, person));
}

function authorizedBy({ action, name, step }: Decision, writes: WriteView[]): WriteView[] {
  const candidates = writes.filter(
    ({ event, final }) => final.includes(name) && event.person === action.person && event.id > action.id,
  );
  // A timer that a call set before the person acted would have fired without them.
  const direct = candidates.filter(
    ({ origin, step: sentIn }) => origin?.step === step || (sentIn === step && !origin?.call),
  );
  if (direct.length > 0) return direct;
  // A page may queue the write for the next tick of a recurring timer.
  return candidates
    .filter(({ event, step: sentIn }) => event.timer?.recurring && sentIn.start.phase === 'close')
    .slice(0, 1);
}

/** Whether a gate's tool has prepared something that nobody has confirmed or declined. */
export function isGateOpen({ calls, decisions }: Timeline, name: string, person?: string): boolean {
  const decided = decisions.findLast((each) => each.name === name && each.action.person === person);
  const prepared = calls.findLast((call) => prepares(call, name, person));
  return prepared !== undefined && prepared.event.id > (decided?.action.id ?? 0);
}
