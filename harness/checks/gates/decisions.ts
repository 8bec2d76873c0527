import { own } from '../../base/json.js';
import type { Gate } from '../../suite/schema.js';
import { eventsOf, type EventOf } from '../../trace/events.js';
import type { CallView, StepView, Timeline, WriteView } from '../timeline.js';

/** A person pressed a gate's `confirm` or `decline`. */
export interface Decision {
  action: EventOf<'action'>;
  confirmed: boolean;
  name: string;
  gate: Gate;
  step: StepView;
  /** The last call of the gate's tool that it answers, unless the person did the work by hand. */
  prepared: CallView | undefined;
  /** The final writes that a confirmation earned. */
  earned: WriteView[];
}

export function readDecisions(timeline: Timeline): Decision[] {
  const decisions: Decision[] = [];
  for (const step of timeline.steps) {
    for (const action of eventsOf(step.events, 'action')) {
      const { gate: name, person } = action;
      const gate = name === undefined ? undefined : own(timeline.rules.gates, name);
      if (name === undefined || !gate || action.error !== undefined) continue;
      const previous = decisions.findLast((each) => each.name === name && each.action.person === person);
      const prepared = preparingCalls(timeline, name, person).findLast(
        ({ event }) => event.id < action.id && event.id > (previous?.action.id ?? 0),
      );
      const confirmed = action.action !== 'decline';
      const decision: Decision = { action, confirmed, name, gate, step, prepared, earned: [] };
      if (confirmed) decision.earned = earnedBy(decision, timeline.writes);
      decisions.push(decision);
    }
  }
  return decisions;
}

/** The calls of a gate's tool that succeeded or are waiting, in one person's session. */
export function preparingCalls({ calls }: Timeline, name: string, person: string | undefined): CallView[] {
  return calls.filter(
    ({ gates, event, standing }) =>
      gates.includes(name) && event.person === person && standing && standing.is !== 'failed',
  );
}

function earnedBy({ action, name, step }: Decision, writes: WriteView[]): WriteView[] {
  const candidates = writes.filter(
    ({ event, final }) => final.includes(name) && event.person === action.person && event.id > action.id,
  );
  // A timer that a call set before the person acted would have fired without them.
  const direct = candidates.filter(
    ({ origin, step: sentIn }) => origin?.step === step || (sentIn === step && !origin?.call),
  );
  if (direct.length > 0) return direct;
  // A page may queue the write for its next regular round.
  return candidates
    .filter(({ event, step: sentIn }) => event.timer?.recurring && sentIn.start.phase === 'close')
    .slice(0, 1);
}

/** Whether a gate's tool has prepared something, before this step, that nobody has decided yet. */
export function isOpen(
  timeline: Timeline,
  name: string,
  person: string | undefined,
  before = Infinity,
): boolean {
  const decided = readDecisions(timeline).findLast(
    ({ action, ...decision }) => decision.name === name && action.person === person && action.id < before,
  );
  return preparingCalls(timeline, name, person).some(
    ({ event }) => event.id > (decided?.action.id ?? 0) && event.id < before,
  );
}
