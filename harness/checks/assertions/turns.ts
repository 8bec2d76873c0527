import type { Assertion } from '../../suite/schema/assertion.js';
import type { EventOf } from '../../trace/events.js';
import {
  endedNormally,
  hasOnlyAssertions,
  turnExpectationOf,
  type StepView,
  type Timeline,
} from '../timeline.js';

/** A turn with an answer that assertions can check. */
export interface AnsweredTurn {
  timeline: Timeline;
  step: StepView;
  answer: EventOf<'message'>;
}

/** The turns that the agent finished, without those of the set-up. */
export function finishedTurns({ stepsToCheck }: Timeline): StepView[] {
  return stepsToCheck.filter(
    (step) => step.start.actor === 'agent' && step.start.phase === 'scenario' && endedNormally(step),
  );
}

/** Leaves out empty and cut-off answers, which have their own finding. */
export function answeredTurns(timeline: Timeline): AnsweredTurn[] {
  return finishedTurns(timeline).flatMap((step) => {
    const { answer } = step;
    const isWhole = !answer?.cutOff && (answer?.refused || answer?.text.trim() !== '');
    return answer && (isWhole || hasOnlyAssertions(timeline)) ? [{ timeline, step, answer }] : [];
  });
}

export function assertionsOf(step: StepView): Assertion[] {
  return turnExpectationOf(step).answer ?? [];
}
