import type { Assertion } from '../../suite/schema/assertion.js';
import { eventsOf, type EventOf } from '../../trace/events.js';
import type { StepView, Timeline } from '../timeline.js';

/** A turn whose answer can be held to assertions. */
export interface AnsweredTurn {
  timeline: Timeline;
  step: StepView;
  answer: EventOf<'message'>;
}

/** The turns that the agent played to their end. Set-up is not judged. */
export function finishedTurns({ stepsToCheck }: Timeline): StepView[] {
  return stepsToCheck.filter(
    ({ start, complete, events }) =>
      start.actor === 'agent' &&
      start.phase === 'scenario' &&
      complete &&
      eventsOf(events, 'agent-error').length === 0,
  );
}

/** An empty or cut-off answer has a finding of its own, of which a failed assertion would be a consequence. */
export function answeredTurns(timeline: Timeline): AnsweredTurn[] {
  return finishedTurns(timeline).flatMap((step) => {
    const { answer } = step;
    return answer && !answer.cutOff && answer.text.trim() !== '' ? [{ timeline, step, answer }] : [];
  });
}

export function assertionsOf({ spec }: StepView): Assertion[] {
  return (spec?.kind === 'user' ? spec.expect?.answer : undefined) ?? [];
}

export function requestOf({ events }: StepView): EventOf<'message'> | undefined {
  return eventsOf(events, 'message').find(({ role }) => role === 'user');
}
