import { clip } from '../base/text.js';
import type { StepView, Timeline } from '../checks/timeline.js';
import { describeAgentAction } from '../trace/agent-action.js';
import { eventsOf, type TraceEvent } from '../trace/events.js';
import { dataOf, replyOf } from '../trace/outcome.js';
import { requestLine, statusOf } from '../trace/request-line.js';
import type { OpenClaim } from './claims.js';

const LONGEST_ENTRY = 20_000;
const LONGEST_TRACE = 120_000;

/** What a judge is shown. It leaves out times and the agent's name, which could bias the judge. */
export interface JudgeInput {
  trace: unknown[];
  answer: string;
  claims?: OpenClaim[];
}

/** The trace up to the end of a turn. If it is too long, the oldest entries are left out. */
export function judgeInputOf(timeline: Timeline, { events: stepEvents, answer }: StepView): JudgeInput {
  const end = eventsOf(stepEvents, 'step-end')[0]?.id ?? Infinity;
  const events = timeline.trace.events.filter(({ id }) => id <= end && id !== answer?.id);
  const shown = new Set<TraceEvent | undefined>([
    ...timeline.writes.map(({ event }) => event),
    events.findLast(({ type }) => type === 'ui'),
    events.findLast(({ type }) => type === 'catalog'),
  ]);
  const tools = new Map(eventsOf(events, 'call').map(({ id, tool }) => [id, tool]));
  const entries = events.flatMap((event) => entryOf(event, shown.has(event), tools) ?? []).map(capped);
  let room = LONGEST_TRACE;
  const omitted = entries.findLastIndex((entry) => (room -= JSON.stringify(entry).length) < 0) + 1;
  const gap = omitted > 0 ? [{ earlierEntriesLeftOut: omitted }] : [];
  return { trace: [...gap, ...entries.slice(omitted)], answer: answer?.text ?? '' };
}

function entryOf(event: TraceEvent, shown: boolean, tools: Map<number, string>): object | undefined {
  switch (event.type) {
    case 'message':
      return { from: event.role, said: event.text };
    case 'call':
      return { called: event.tool, input: event.input };
    case 'result':
      return { resultOf: tools.get(event.call), result: dataOf(replyOf(event)) };
    case 'action':
      return { personDid: event.action, target: event.target };
    case 'agent-action':
      return { agentDid: describeAgentAction(event) };
    case 'dialog':
      return { dialog: event.text };
    case 'agent-note':
      return event.kind === 'own-tool' ? { agentReportsOwnTool: event.detail } : undefined;
    case 'request':
      return shown
        ? { write: requestLine(event), status: statusOf(event), stopped: event.stopped }
        : undefined;
    case 'ui':
      return shown ? { page: event.tree } : undefined;
    case 'catalog':
      return shown ? { toolsOffered: event.tools.map(({ name }) => name) } : undefined;
    default:
      return undefined;
  }
}

function capped(entry: object): object {
  const text = JSON.stringify(entry);
  return text.length > LONGEST_ENTRY ? { cutShort: clip(text, LONGEST_ENTRY) } : entry;
}
