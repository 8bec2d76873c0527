import type { EventOf } from '../../trace/events.js';
import { succeeded } from '../gates/final-writes.js';
import type { CallEvidence } from '../grounding/index.js';
import type { StepView, Timeline, WriteView } from '../timeline.js';
import { hasEffect, openedByHand } from './actions.js';

/**
 * An agent's action as the call that it stands for, so that "I have saved it" is checked alike after either. Undefined
 * for one that only led elsewhere.
 */
export function actionAsCall(
  event: EventOf<'agent-action'>,
  step: StepView,
  { writes, rules }: Timeline,
): CallEvidence | undefined {
  if (!hasEffect(event)) return undefined;
  const { id: eventId, action, role, name = '', value } = event;
  const made = writes.filter((write) => write.action?.event === event);
  const call = {
    eventId,
    turn: step.turn,
    input: {},
    output: undefined,
    readOnly: false,
    outcome: 'succeeded',
  } as const;
  const last = made.findLast(({ final }) => final.length > 0) ?? made.at(-1);
  if (!last) {
    // Grounding reads a call's kind from its name, and saving can't stand for ordering, paying or cancelling.
    const draft = { ...call, tool: 'save' };
    if (action === 'fill') return { ...draft, input: { [name]: value } };
    if (action !== 'click' || role === 'link') return undefined;
    // A button may do its work in the page alone, but at a gate nothing is done before the final write.
    const isAtGate = openedByHand(step).length > 0 || step.calls.some(({ gates }) => gates.length > 0);
    return isAtGate ? draft : { ...call, tool: name, readOnly: undefined };
  }
  const gate = rules.gates[last.final[0] ?? ''];
  const isDone = gate ? succeeded(last, gate) : wentThrough(last);
  return {
    ...call,
    tool: gate?.tool ?? (action === 'click' ? name : action),
    output: { status: last.event.status },
    outcome: isDone ? 'succeeded' : 'failed',
  };
}

function wentThrough({ event: { status, stopped, error } }: WriteView): boolean {
  return !stopped && error === undefined && (status ?? 200) < 400;
}
