import type { Activity } from '../../record/activity.js';
import { eventsOf } from '../../trace/events.js';
import { resultDataOf, type Timeline } from '../timeline.js';

export function activityOf({ trace, calls, writes, steps }: Timeline): Activity {
  return {
    catalog: eventsOf(trace.events, 'catalog').findLast(({ person }) => person === undefined)?.tools ?? [],
    calls: calls
      .filter(({ step }) => step.start.phase === 'scenario')
      .map((call) => {
        const { id, tool, input } = call.event;
        return { id, turn: call.step.turn, tool, args: input, result: resultDataOf(call) };
      }),
    writes: writes
      .filter(({ step }) => !['open', 'setup'].includes(step.start.phase))
      .map(({ event }) => event),
    answers: steps.flatMap(({ answer, turn, start }) =>
      answer && start.actor === 'agent' ? [{ id: answer.id, turn, text: answer.text }] : [],
    ),
  };
}
