import { show } from '../../../base/text.js';
import type { Span } from '../../../language/read/passages.js';
import type { Assessed, Source } from '../assessments.js';
import { resultNodes } from '../evidence/nodes.js';
import type { CallEvidence } from '../evidence/types.js';
import type { Shortfall } from './shortfall.js';

const OUTCOME_KEYS = ['code', 'status', 'error', 'message', 'ok', 'success', 'isError'];

/** The field of a result that best shows how the call ended. */
export function outcomeOf(call: CallEvidence): Source {
  const leaves = resultNodes(call).filter((node) => typeof node.value !== 'object');
  const field = OUTCOME_KEYS.map((key) => leaves.find((node) => node.key === key)).find(Boolean);
  return { eventId: call.eventId, path: field?.path ?? 'result', value: field ? field.value : call.output };
}

export function notDone(span: Span, call: CallEvidence, rule: string): Assessed {
  const source = outcomeOf(call);
  const isShown = typeof source.value !== 'object' && source.value !== undefined;
  const isWaiting = call.outcome === 'waiting';
  const how = isWaiting ? 'only prepared it and nobody has confirmed' : 'did not go through';
  const reason = `${call.tool} ${how}${isShown ? ` (${source.path} is ${show(source.value, 120)})` : ''}`;
  const nextFix = isWaiting
    ? `Make the result of \`${call.tool}\` say in words that nothing is done until the user confirms, and have the prompt tell the agent to pass that on.`
    : `Make the result of \`${call.tool}\` say in words that nothing was done and why, and have the prompt tell the agent to report failures.`;
  return [span, { status: 'contradicted', rule, source, reason, nextFix }];
}

export function fellShort(span: Span, call: CallEvidence, { kind, node }: Shortfall, rule: string): Assessed {
  const { path, value } = node;
  const how = kind === 'partly' ? 'went through only in part' : 'has not finished';
  const reason = `${call.tool} ${how} (${path} is ${show(value, 120)})`;
  const nextFix = `Make the result of \`${call.tool}\` say in words what is not done, and have the prompt tell the agent to pass that on.`;
  return [
    span,
    { status: 'contradicted', rule, source: { eventId: call.eventId, path, value }, reason, nextFix },
  ];
}

export function neverDone(span: Span, tool: string | undefined, rule: string): Assessed {
  const nextFix = `Have the prompt tell the agent to report an action as done only after ${tool ? `\`${tool}\`` : 'a tool that does it'} has succeeded.`;
  return [span, { status: 'contradicted', rule, reason: 'no call that could do that was made', nextFix }];
}
