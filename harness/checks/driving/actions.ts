import { eventsOf, type EventOf } from '../../trace/events.js';
import { isFromOtherTimer } from '../../trace/timers.js';
import type { ActionView, CallView, StepView, Timeline } from '../timeline.js';

/** Whether an action can have had an effect on the page. */
export function hasEffect({ action, error }: EventOf<'agent-action'>): boolean {
  return action !== 'read' && action !== 'cookies' && error === undefined;
}

/** The agent's action that set off a request. `call` is the call that would otherwise be taken for its cause. */
export function actionBehind(
  request: EventOf<'request'>,
  call: CallView | undefined,
  actions: ActionView[],
): ActionView | undefined {
  if (request.person !== undefined) return undefined;
  // The page and the trace round the same clock differently, by up to 1 ms.
  const causedAt = (request.timer?.setAt ?? request.at) + 1;
  const isCause = ({ event, step }: ActionView): boolean => {
    const { madeAt, settledAt = step.events.at(-1)?.at ?? madeAt } = event;
    return madeAt <= causedAt && causedAt <= settledAt + 1 && !isFromOtherTimer(request, madeAt);
  };
  const action = actions.findLast(isCause);
  if (!action || !call) return action;
  // A script that calls a tool starts before the call, and a form tool fills in its own fields.
  const { action: kind, madeAt } = action.event;
  return madeAt >= call.event.at && kind !== 'script' && kind !== 'fill' ? action : undefined;
}

/** How each confirmation looked that the agent brought up in a step with no call of its tool. */
export function openedByHand(step: StepView): (EventOf<'observation'> & { gate: string })[] {
  if (step.start.actor !== 'agent' || !eventsOf(step.events, 'agent-action').some(hasEffect)) return [];
  return eventsOf(step.events, 'observation').flatMap((event) =>
    event.of === 'shows' &&
    event.sight.visible &&
    !step.calls.some(({ gates, status }) => gates.includes(event.gate) && status?.is !== 'failed')
      ? [event]
      : [],
  );
}

/** The agent's last refusal at a gate. A native dialog does not say whose it is. */
export function lastDecline({ agentActions, rules }: Timeline, name: string): ActionView | undefined {
  return agentActions.findLast(
    ({ event: { action, pressed = [] } }) =>
      pressed.some(({ gate, decision, isAtGate }) => gate === name && decision === 'decline' && isAtGate) ||
      (action === 'dismiss' && !rules.gates[name]?.confirm),
  );
}
