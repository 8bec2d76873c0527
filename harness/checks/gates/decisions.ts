import { ownValue } from '../../base/json.js';
import { eventsOf } from '../../trace/events.js';
import { lastDecline, openedByHand } from '../driving/actions.js';
import {
  causeOf,
  toCheck,
  type CallView,
  type Decision,
  type StepView,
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
    ({ event, final, action: byAgent }) =>
      final.includes(name) && event.person === action.person && event.id > action.id && !byAgent,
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

/** Whether the agent has prepared something that nobody has confirmed or declined: now, or at the end of `step`. */
export function isGateOpen(timeline: Timeline, name: string, person?: string, step?: StepView): boolean {
  const { decisions, steps, agentActions } = timeline;
  const end = step?.events.at(-1)?.id ?? Infinity;
  const lastOf = (events: ({ id: number } | undefined)[]): number =>
    events.reduce((last, event) => (event && event.id <= end ? Math.max(last, event.id) : last), 0);
  const isDriven = person === undefined && agentActions.length > 0;
  const opened = lastOf([
    ...preparingCalls(timeline, name, person).map(({ event }) => event),
    ...(isDriven ? steps.flatMap(openedByHand).filter(({ gate }) => gate === name) : []),
  ]);
  const decided = decisions.filter((each) => each.name === name && each.action.person === person);
  return (
    opened >
    lastOf([
      ...decided.map(({ action }) => action),
      isDriven ? lastDecline(timeline, name)?.event : undefined,
    ])
  );
}
