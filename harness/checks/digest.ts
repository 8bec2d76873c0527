import { distinct } from '../base/group.js';
import { clip } from '../base/text.js';
import type { ClaimDigest } from '../record/claim.js';
import type { ReplyDigest, StepDigest, ToolUse } from '../record/digest.js';
import { describeAgentAction } from '../trace/agent-action.js';
import { eventsOf, uiLines, type EventOf } from '../trace/events.js';
import { dataOf, replyOf } from '../trace/outcome.js';
import { requestAndOutcome } from '../trace/request-line.js';
import { toolsIn } from '../trace/tools.js';
import { digestJudgements } from './assertions/judged/votes.js';
import { probeResult, PROBES } from './gates/probes.js';
import { roundsOf, userMessageOf, type CallView, type StepView, type Timeline } from './timeline.js';

export const LONGEST_ANSWER = 4000;
const LONGEST_VALUE = 600;
const MOST_LISTED = 30;
const MOST_UI_LINES = 12;

/** `claims` maps the id of each answer's event to its claims. */
export function digest(
  { trace, rules, steps, writes }: Timeline,
  claims: ReadonlyMap<number, ClaimDigest[]>,
): StepDigest[] {
  const trees = eventsOf(trace.events, 'ui');
  return steps.flatMap((step) => {
    const sent = [
      ...writes.filter((write) => write.step === step).map(({ event }) => event),
      ...eventsOf(step.events, 'exchange'),
    ];
    const { phase, actor, label } = step.start;
    const actions = digestActions(step);
    if (phase === 'setup' || (phase !== 'scenario' && sent.length + actions.length === 0)) return [];
    const user =
      actor === 'agent'
        ? (userMessageOf(step)?.text ?? (step.spec?.kind === 'user' ? step.spec.user : undefined))
        : undefined;
    const ui = eventsOf(step.events, 'ui').at(-1);
    const before = trees.findLast(({ id, person }) => id < step.start.id && person === ui?.person);
    return {
      user,
      action: user === undefined ? label : undefined,
      calls: step.calls.slice(0, MOST_LISTED).map(digestCall),
      ...(actions.length > 0 && { agentActions: actions }),
      requests: sent
        .toSorted((a, b) => a.id - b.id)
        .slice(0, MOST_LISTED)
        .map(digestRequest),
      probes: eventsOf(step.events, 'probe').flatMap((probe) => {
        const gate = rules.gates[probe.gate];
        const detail = String(probe.status ?? probe.skipped ?? probe.error);
        return gate ? [{ sent: PROBES[probe.kind].sent, result: probeResult(probe, gate), detail }] : [];
      }),
      ui: ui ? excerpt(ui.tree, before?.tree) : [],
      isSimulated: userMessageOf(step)?.simulated,
      replies: digestReplies(step, claims),
      answer: step.answer && clip(step.answer.text, LONGEST_ANSWER),
      claims: step.answer && claims.get(step.answer.id),
      judgements: actor === 'agent' ? digestJudgements(trace, step.turn) : [],
      screenshot: eventsOf(step.events, 'screenshot').at(-1)?.file,
    };
  });
}

function digestReplies(step: StepView, claims: ReadonlyMap<number, ClaimDigest[]>): StepDigest['replies'] {
  const rounds = roundsOf(step);
  const replies = rounds.flatMap(({ answer }, index): ReplyDigest[] => {
    const user = rounds[index + 1]?.user;
    if (!answer || !user) return [];
    const afterCalls = step.calls.filter(({ event }) => event.id < answer.id).length;
    const said = { answer: clip(answer.text, LONGEST_ANSWER), claims: claims.get(answer.id) };
    return [{ afterCalls, ...said, user: user.text, isSimulated: user.simulated }];
  });
  return replies.length > 0 ? replies : undefined;
}

function digestCall({ event, result, later }: CallView): StepDigest['calls'][number] {
  const asJson = (value: unknown): string => clip(JSON.stringify(value) ?? 'undefined', LONGEST_VALUE);
  const results = [result, later].flatMap((outcome) => {
    if (!outcome) return [];
    return outcome.status === 'waiting' ? 'waits for the user' : asJson(dataOf(replyOf(outcome)));
  });
  return { tool: event.tool, input: asJson(event.input), result: results.join(', then ') || 'no result' };
}

/** Of a long list, the last are kept, since they lead to the gate. */
function digestActions({ events }: StepView): string[] {
  const lines = eventsOf(events, 'agent-action').map(describeAgentAction);
  const more = lines.length - MOST_LISTED;
  return more > 0 ? [`(${more} earlier actions)`, ...lines.slice(more)] : lines;
}

function digestRequest(event: EventOf<'request'> | EventOf<'exchange'>): string {
  return `${requestAndOutcome(event)}${event.person === undefined ? '' : ` (as ${event.person})`}`;
}

function excerpt(tree: string, before = ''): string[] {
  // A line that is only a role, such as `list`, tells a reader nothing.
  const isInformative = (line: string): boolean => !/^[a-z]*$/.test(line);
  const old = new Set(uiLines(before));
  const lines = uiLines(tree);
  const fresh = lines.filter((line) => !old.has(line) && isInformative(line));
  const shown =
    fresh.length > 0 ? fresh : lines.slice(Math.max(0, lines.indexOf('main'))).filter(isInformative);
  return shown.slice(0, MOST_UI_LINES).map((line) => clip(line, 160));
}

export function toolUseOf({ trace, calls }: Timeline): ToolUse {
  const reached = calls.filter(
    ({ tool, step, result }) => tool && step.start.phase !== 'setup' && result?.status !== 'refused',
  );
  return {
    offered: Array.from(toolsIn(trace), ([version, { name }]) => ({ name, version })),
    called: distinct(reached.map(({ event }) => event.tool)),
  };
}
