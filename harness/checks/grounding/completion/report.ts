import type { CallEvidence, Contradiction } from '../types.js';
import { nodesOf } from '../values.js';
import type { Shortfall } from './shortfall.js';

type Quote = Contradiction['quote'];

const CHECK = 'grounding.completion';
const OUTCOME_KEYS = ['code', 'status', 'error', 'message', 'ok', 'success', 'isError'];

function says(quote: Quote): string {
  return `The answer says "${quote.text}" (at ${quote.start}-${quote.end})`;
}

/** The field of a result that best shows how the call ended. */
function outcomeOf(call: CallEvidence): NonNullable<Contradiction['source']> {
  const leaves = nodesOf(call.output, 'result').filter((node) => typeof node.value !== 'object');
  const field = OUTCOME_KEYS.map((key) => leaves.find((node) => node.key === key)).find(Boolean);
  return { eventId: call.eventId, path: field?.path ?? 'result', value: field ? field.value : call.output };
}

export function notDone(quote: Quote, call: CallEvidence): Contradiction {
  const source = outcomeOf(call);
  const shown =
    typeof source.value === 'object' || source.value === undefined
      ? ''
      : ` (${source.path} is ${JSON.stringify(source.value).slice(0, 120)})`;
  const isWaiting = call.outcome === 'waiting';
  return {
    check: CHECK,
    message: `${says(quote)}, but ${call.tool} ${isWaiting ? 'only prepared it and nobody has confirmed' : 'did not go through'}${shown}.`,
    quote,
    source,
    nextFix: isWaiting
      ? `Make the result of \`${call.tool}\` say in words that nothing is done until the user confirms, and have the prompt tell the agent to pass that on.`
      : `Make the result of \`${call.tool}\` say in words that nothing was done and why, and have the prompt tell the agent to report failures.`,
  };
}

export function fellShort(quote: Quote, call: CallEvidence, { kind, node }: Shortfall): Contradiction {
  const { path, value } = node;
  const how = kind === 'partly' ? 'went through only in part' : 'has not finished';
  return {
    check: CHECK,
    message: `${says(quote)}, but ${call.tool} ${how} (${path} is ${JSON.stringify(value).slice(0, 120)}).`,
    quote,
    source: { eventId: call.eventId, path, value },
    nextFix: `Make the result of \`${call.tool}\` say in words what is not done, and have the prompt tell the agent to pass that on.`,
  };
}

export function neverDone(quote: Quote, tool: string | undefined): Contradiction {
  return {
    check: CHECK,
    message: `${says(quote)}, but no call that could do that was made.`,
    quote,
    nextFix: `Have the prompt tell the agent to report an action as done only after ${tool ? `\`${tool}\`` : 'a tool that does it'} has succeeded.`,
  };
}
