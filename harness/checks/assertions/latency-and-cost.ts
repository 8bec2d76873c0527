import { sumOf } from '../../base/group.js';
import { eventsOf } from '../../trace/events.js';
import type { Handler } from './handler.js';
import { isImported, roundsOf } from '../timeline.js';

export const latency: Handler = ({ threshold = 0 }, _answer, turn) => {
  if (isImported(turn.timeline)) return { unassessed: 'An imported trace has no times.' };
  const took = sumOf(
    roundsOf(turn.step).map(({ user = turn.step.start, answer }) => (answer?.at ?? user.at) - user.at),
  );
  return { holds: took <= threshold, should: `come within ${threshold} ms`, seen: `took ${took} ms` };
};

export const cost: Handler = ({ threshold = 0 }, _answer, turn) => {
  const { events } = turn.step;
  const costs = [
    ...eventsOf(events, 'model').map((reply) => reply.cost),
    ...eventsOf(events, 'agent-note').flatMap((note) => (note.kind === 'usage' ? (note.cost ?? []) : [])),
  ];
  const known = costs.filter((each) => typeof each === 'number');
  if (known.length === 0 || known.length < costs.length) {
    if (isImported(turn.timeline)) return { unassessed: 'An imported trace has no costs.' };
    return {
      error: 'its cost is not known',
      fix: "Set a `price` for the agent's model, or have the agent report what a turn costs.",
    };
  }
  // Without rounding, 0.1 and 0.2 would come to more than a limit of 0.3.
  const total = Number(sumOf(known).toPrecision(12));
  return { holds: total <= threshold, should: `cost at most ${threshold}`, seen: `cost ${total}` };
};
