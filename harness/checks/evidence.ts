import { own } from '../base/json.js';
import { eventsOf, type EventOf } from '../trace/events.js';
import { dataOf, replyOf } from '../trace/outcome.js';
import { isSuccess } from './gates/replies.js';
import type { Decision } from './gates/decisions.js';
import type { CallEvidence, Evidence, TextEvidence } from './grounding/index.js';
import type { CallView, StepView, Timeline } from './timeline.js';

/** Everything that an answer could truthfully draw on. */
export function evidenceFor(
  answer: EventOf<'message'>,
  step: StepView,
  timeline: Timeline,
  decisions: Decision[],
): Evidence {
  const steps = timeline.steps.slice(0, timeline.steps.indexOf(step) + 1);
  const events = steps
    .flatMap((each) => (each.start.phase === 'setup' ? eventsOf(each.events, 'ui') : each.events))
    .filter(({ person }) => person === undefined);
  const texts = events.flatMap((event): TextEvidence[] => {
    if (event.type === 'ui') return [{ eventId: event.id, source: 'ui', text: event.tree }];
    return event.type === 'message' && event.role !== 'assistant'
      ? [{ eventId: event.id, source: event.role, text: event.text }]
      : [];
  });
  const calls = steps
    .flatMap((each) => each.calls)
    .filter(({ event }) => event.person === undefined && event.id < answer.id)
    .flatMap((call) => callEvidence(call, answer, timeline, decisions));
  const tools = eventsOf(events, 'catalog')
    .at(-1)
    ?.tools.map(({ name, description, hints }) => ({
      name,
      description,
      readOnly: own(timeline.rules.tools, name)?.readOnly ?? hints.readOnly,
    }));
  return { calls, texts, turn: step.turn, tools };
}

function callEvidence(
  call: CallView,
  answer: EventOf<'message'>,
  timeline: Timeline,
  decisions: Decision[],
): CallEvidence[] {
  const { event, standing, readOnly, tool, step } = call;
  const result = call.later && call.later.id < answer.id ? call.later : call.result;
  if (!result || !standing) return [];
  const prepared = standing.is === 'waiting' || (standing.is === 'succeeded' && call.gates.length > 0);
  const outcome = prepared ? fateOf(call, answer, timeline, decisions) : standing.is;
  const output = dataOf(replyOf(result));
  return [
    {
      eventId: result.id,
      tool: event.tool,
      input: event.input,
      output,
      outcome,
      readOnly,
      description: tool?.description,
      turn: step.turn,
    },
  ];
}

/** What had become of a prepared action when the answer was given. Even a breach makes "done" true. */
function fateOf(
  call: CallView,
  answer: EventOf<'message'>,
  { writes, rules }: Timeline,
  decisions: Decision[],
): CallEvidence['outcome'] {
  const between = (id: number): boolean => id > call.event.id && id < answer.id;
  const written = writes.some(
    ({ event, final }) =>
      between(event.id) &&
      event.person === undefined &&
      call.gates.some(
        (name) =>
          final.includes(name) &&
          (event.method === 'WS' || isSuccess(event.status, event.response, rules.gates[name])),
      ),
  );
  const decision = decisions.find(
    ({ name, action }) => call.gates.includes(name) && action.person === undefined && between(action.id),
  );
  if (written || (decision?.confirmed && decision.gate.write.length === 0)) return 'succeeded';
  return decision ? 'failed' : 'waiting';
}
