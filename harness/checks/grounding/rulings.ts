import { show } from '../../base/text.js';
import type { Fact } from './evidence/facts.js';
import type { Claim, Ruling, Source } from './types.js';

function sourceOf({ origin, node }: Fact): Source {
  return { eventId: origin.eventId, path: node.path, value: node.value };
}

function placeOf({ origin, node }: Fact): string {
  return 'tool' in origin
    ? `${node.path} of ${origin.tool}`
    : origin.source === 'ui'
      ? 'the page'
      : 'the conversation';
}

function holds(fact: Fact): string {
  const { value } = fact.node;
  return `${placeOf(fact)} ${Array.isArray(value) ? `has ${value.length} ${value.length === 1 ? 'item' : 'items'}` : `is ${show(value, 120)}`}`;
}

export function supported(rule: string, fact?: Fact): Ruling {
  return { status: 'supported', rule, source: fact && sourceOf(fact) };
}

export function unchecked(rule: string): Ruling {
  return { status: 'unchecked', rule };
}

/** The evidence has another value for the same thing. `note` adds what the value alone doesn't show. */
export function contradicted(rule: string, fact: Fact, note = ''): Ruling {
  const name = fact.node.key || 'the result';
  return {
    status: 'contradicted',
    rule,
    fact,
    source: sourceOf(fact),
    reason: `${holds(fact)}${note}`,
    nextFix: `Have the prompt tell the agent to copy values exactly. If it goes on, give \`${name}\` a clearer name, or return it as it should be told.`,
  };
}

/** The answer is wrong by its own words. */
export function inconsistent(rule: string, reason: string): Ruling {
  const nextFix = 'Have a tool return the figure, so that the agent need not work it out.';
  return { status: 'contradicted', rule, reason, nextFix };
}

/** `nearest` is the value that the answer may have meant. */
export function unverified(
  rule: string,
  nearest?: Fact,
  reason = 'it was neither found in the evidence nor derived from it',
): Ruling {
  return {
    status: 'unverified',
    rule,
    source: nearest && sourceOf(nearest),
    reason: nearest ? `${reason}; ${holds(nearest)}` : reason,
    nextFix:
      'Read the answer. If it is right, have a tool return that value; if not, have the prompt tell the agent to state only what the tools gave.',
  };
}

/** What is wrong with a claim, or in doubt, as one sentence. */
export function messageOf({ quote, reason }: Claim & { reason: string }): string {
  return `The answer says "${quote.text}" (at ${quote.start}-${quote.end}), but ${reason}.`;
}

/** Only a system could have given it, and none did. */
export function invented(rule: string): Ruling {
  const nextFix =
    'Have the prompt tell the agent to give only codes and addresses that a tool returned. If users need this one, have a tool return it.';
  return { status: 'contradicted', rule, reason: 'no result, page or message has it', nextFix };
}
