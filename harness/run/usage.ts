import { sumOf } from '../base/group.js';
import type { AttemptRecord, Usage } from '../record/record.js';
import type { Tokens } from '../trace/agent-events.js';
import { eventsOf, type Trace } from '../trace/events.js';

/** What the models of an attempt used: the agent's, the simulated user's and the judges', each apart. */
export function usageIn({
  events,
}: Trace): Pick<AttemptRecord, 'usage' | 'simulatedUserUsage' | 'judgeUsage'> {
  const reported = eventsOf(events, 'agent-note').filter(({ kind }) => kind === 'usage');
  const outside = totalOf(reported);
  return {
    usage: totalOf(eventsOf(events, 'model')) ?? (outside && { ...outside, steps: 0 }),
    simulatedUserUsage: totalOf(eventsOf(events, 'simulated-user')),
    judgeUsage: totalOf(eventsOf(events, 'judgement').flatMap(({ usage }) => usage ?? [])),
  };
}

function totalOf(replies: Tokens[]): Usage | undefined {
  if (replies.length === 0) return undefined;
  const sum = (key: keyof Tokens): number => sumOf(replies.map((reply) => reply[key] ?? 0));
  const total = (key: keyof Tokens): number | null =>
    replies.some((reply) => reply[key] === undefined) ? null : sum(key);
  return {
    steps: replies.length,
    inputTokens: total('inputTokens'),
    outputTokens: total('outputTokens'),
    cachedTokens: sum('cachedTokens') || undefined,
    cost: total('cost'),
  };
}

/** Everything that is known to have been used in an attempt, by any model. */
export function spentIn({ events }: Trace): { tokens: number; cost: number } {
  const all: Tokens[] = [
    ...eventsOf(events, 'model'),
    ...eventsOf(events, 'simulated-user'),
    ...eventsOf(events, 'agent-note'),
    ...eventsOf(events, 'judgement').flatMap(({ usage }) => usage ?? []),
  ];
  return {
    tokens: sumOf(all.map(({ inputTokens = 0, outputTokens = 0 }) => inputTokens + outputTokens)),
    cost: sumOf(all.map(({ cost = 0 }) => cost)),
  };
}
