import type { Fact, List } from '../facts/facts.js';
import { quoteOf } from '../read/passages.js';
import type { Reading } from '../read/passages.js';
import type { Interval } from '../times/spans.js';
import type { Contradiction } from '../types.js';
import type { NumberClaim } from './claims.js';
import type { Mistake } from './rivals.js';

/** What is wrong with a number. `rival` has the right value; `holder` has the one that the answer gave. */
export type Fault =
  | { kind: 'invented' }
  | { kind: 'breakdown' }
  | { kind: 'used'; used: Fact }
  | ({ kind: 'span' } & Interval)
  | { kind: 'count'; list: List }
  | { kind: 'part'; part: NumberClaim }
  | { kind: 'value'; rival: Fact }
  | { kind: Mistake; rival: Fact; holder: Fact | undefined };

export function report(claim: NumberClaim, fault: Fault, reading: Reading): Contradiction {
  // "80 seats left" tells the reader more than "80".
  const words =
    /^(?:[ -][a-z]{3,}){1,2}|^[\u3400-\u9fff]{1,3}(?![\u3400-\u9fff])|^[\u3400-\u9fff]/.exec(
      claim.after,
    )?.[0] ?? '';
  const slight = reading.lexicon.words('numbers', 'unquoted').closing(words) ?? '';
  const noun = claim.dimension ? '' : words.slice(0, words.length - slight.length).trimEnd();
  const quote = quoteOf(reading, { start: claim.start, end: claim.end + noun.length });
  const says = `The answer says "${quote.text}" (at ${quote.start}-${quote.end})`;
  const finding = { check: 'grounding.number', quote };

  if (fault.kind === 'invented') {
    return {
      ...finding,
      message: `${says}, but that number is in no result, page or message, and does not follow from them.`,
      nextFix: claim.isWorkedOut
        ? 'Return this figure from the tool, already worked out, so that the agent has no arithmetic to do.'
        : 'Return this figure from a tool, or have the prompt tell the agent to give only numbers that a result holds.',
    };
  }
  if (fault.kind === 'breakdown') {
    return {
      ...finding,
      message: `${says}, but the items that it goes on to give come to another number.`,
      nextFix: 'Return the total from the tool, so that the agent has no arithmetic to do.',
    };
  }
  if (fault.kind === 'used') {
    const { source } = fault.used;
    return {
      ...finding,
      message: `${says}, but that is not what is left: ${source.path} is ${JSON.stringify(source.value)}.`,
      source,
      nextFix: 'Return what is left from the tool, so that the agent has no arithmetic to do.',
    };
  }
  if (fault.kind === 'part') {
    return {
      ...finding,
      message: `${says}, but its own figures give another total: "${quoteOf(reading, fault.part).text}" is left out or has the wrong sign.`,
      nextFix: 'Return the total from the tool, so that the agent has no arithmetic to do.',
    };
  }
  if (fault.kind === 'span') {
    const [from, to] = [fault.from, fault.to].map(
      ({ source }) => `${source.path} (${JSON.stringify(source.value)})`,
    );
    return {
      ...finding,
      message: `${says}, but that is not the time from ${from} to ${to} of ${fault.to.call.tool}, nor between any two others.`,
      source: fault.to.source,
      nextFix: `Have \`${fault.to.call.tool}\` return the duration, so that the agent has no arithmetic to do.`,
    };
  }
  if (fault.kind === 'count') {
    const { call, path, length } = fault.list;
    return {
      ...finding,
      message: `${says}, but ${path} of ${call.tool} has ${length} ${length === 1 ? 'item' : 'items'}.`,
      source: { eventId: call.eventId, path: `${path}.length`, value: length },
      nextFix: `Have \`${call.tool}\` return a count beside \`${path}\`, and have the prompt tell the agent to quote it.`,
    };
  }
  const { rival } = fault;
  const holder = fault.kind === 'value' || fault.holder?.origin !== 'field' ? undefined : fault.holder;
  const origin = !holder
    ? ''
    : `; ${holder.value} is ${fault.kind === 'stale' ? 'from an earlier result' : holder.source.path}`;
  const value = JSON.stringify(rival.source.value).slice(0, 120);
  return {
    ...finding,
    message: `${says}, but ${rival.source.path}${rival.call ? ` of ${rival.call.tool}` : ''} is ${value}${origin}.`,
    source: rival.source,
    nextFix: fixFor(fault.kind, rival, holder),
  };
}

function fixFor(kind: Mistake | 'value', rival: Fact, holder: Fact | undefined): string {
  const fieldOf = (fact: Fact | undefined): string => `\`${fact?.key.replace(' ', '.') || 'result'}\``;
  if (!rival.call)
    return 'Return this figure from a tool as a field of its own, so that the agent need not read it off the page.';
  const [field, tool] = [fieldOf(rival), `\`${rival.call.tool}\``];
  switch (kind) {
    case 'field':
      return `The agent took ${fieldOf(holder)} for ${field}: say what each means in the description of ${tool}, or name them more plainly.`;
    case 'entity':
      return `The agent gave another item's ${field}: have ${tool} return fewer items, or have the prompt tell the agent to take each value from the item that it names.`;
    case 'stale':
      return `The agent gave an old ${field}: have the prompt tell it to answer from the newest result of ${tool}.`;
    case 'page':
    case 'value':
      return `Have the prompt tell the agent to copy ${field} from the result of ${tool} exactly, and give its unit in the tool's description.`;
  }
}
