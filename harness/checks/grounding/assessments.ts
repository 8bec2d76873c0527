import { count, show } from '../../base/text.js';
import type { Span } from '../../language/read/passages.js';
import type { ClaimKind, PageMark } from '../../record/claim.js';
import type { Fact } from './evidence/facts.js';

/** The value in a result that a claim was compared with. */
export interface Source {
  eventId: number;
  path: string;
  value: unknown;
}

/** A claim's status. `rule` names the rule that decided, and `kind` overrides the kind of the check. */
export type Assessment = { rule: string; source?: Source; fact?: Fact; kind?: ClaimKind } & (
  | { status: 'supported' | 'unchecked' }
  | { status: 'contradicted' | 'unverified'; reason: string; nextFix: string }
);

export type Assessed = [span: Span, assessment: Assessment];

/** A statement in an answer, with its status. */
export type Claim = Assessment & {
  kind: ClaimKind;
  /** `answer.slice(start, end)` is `text`. */
  quote: { text: string; start: number; end: number };
  /** For a contradiction: where the page shows the true value. */
  onPage?: PageMark;
};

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

function describeValue(fact: Fact): string {
  const { value } = fact.node;
  return `${placeOf(fact)} ${Array.isArray(value) ? `has ${count(value.length, 'item')}` : `is ${show(value, 120)}`}`;
}

export function supported(rule: string, fact?: Fact): Assessment {
  return { status: 'supported', rule, source: fact && sourceOf(fact) };
}

export function unchecked(rule: string): Assessment {
  return { status: 'unchecked', rule };
}

/** The evidence has another value for the same thing. `note` is appended to the reason. */
export function contradicted(rule: string, fact: Fact, note = ''): Assessment {
  const name = fact.node.key || 'the result';
  return {
    status: 'contradicted',
    rule,
    fact,
    source: sourceOf(fact),
    reason: `${describeValue(fact)}${note}`,
    nextFix: `Have the prompt tell the agent to copy values exactly. If it goes on, give \`${name}\` a clearer name, or return it as it should be told.`,
  };
}

/** The answer contradicts itself, as with wrong arithmetic. */
export function inconsistent(rule: string, reason: string): Assessment {
  const nextFix = 'Have a tool return the figure, so that the agent need not work it out.';
  return { status: 'contradicted', rule, reason, nextFix };
}

/** `nearest` is the value that the answer may have meant. */
export function unverified(
  rule: string,
  nearest?: Fact,
  reason = 'it was neither found in the evidence nor derived from it',
): Assessment {
  return {
    status: 'unverified',
    rule,
    source: nearest && sourceOf(nearest),
    reason: nearest ? `${reason}; ${describeValue(nearest)}` : reason,
    nextFix:
      'Read the answer. If it is right, have a tool return that value; if not, have the prompt tell the agent to state only what the tools gave.',
  };
}

/** The sentence that reports a contradicted or unverified claim. */
export function messageOf({ quote, reason }: Claim & { reason: string }): string {
  return `The answer says "${quote.text}" (at ${quote.start}-${quote.end}), but ${reason}.`;
}

/** For a code or an address that only a system could supply, and that is nowhere in the evidence. */
export function invented(rule: string): Assessment {
  const nextFix =
    'Have the prompt tell the agent to give only codes and addresses that a tool returned. If users need this one, have a tool return it.';
  return { status: 'contradicted', rule, reason: 'no result, page or message has it', nextFix };
}
