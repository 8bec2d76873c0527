import type { Field } from './facts/facts.js';
import { clauseAt, quoteOf } from './read/passages.js';
import type { Reading, Sentence, Span } from './read/passages.js';
import type { Contradiction } from './types.js';

export function says(quote: Contradiction['quote']): string {
  return `The answer says "${quote.text}" (at ${quote.start}-${quote.end})`;
}

/** A finding against one field of a result. `aside` says where the answer's value came from. */
export function contradicted(
  check: string,
  reading: Reading,
  span: Span,
  { source, call }: Pick<Field, 'source' | 'call'>,
  nextFix: string,
  aside = '',
): Contradiction {
  const quote = quoteOf(reading, span);
  const value = JSON.stringify(source.value).slice(0, 120);
  const message = `${says(quote)}, but ${source.path} of ${call.tool} is ${value}${aside}.`;
  return { check, message, quote, source, nextFix };
}

/** A finding for a value that belongs to another record than the one that the answer names. */
export function misplaced(
  check: string,
  reading: Reading,
  span: Span,
  rival: Field,
  holder: Field | undefined,
): Contradiction {
  const fix = `The agent gave another item's \`${rival.key}\`: have \`${rival.call.tool}\` return fewer items, or have the prompt tell the agent to take each value from the item that it names.`;
  return contradicted(
    check,
    reading,
    span,
    rival,
    fix,
    holder ? `; that value is ${holder.source.path}` : '',
  );
}

export function copyExactly({ key, call }: Field): string {
  return `Have the prompt tell the agent to copy \`${key || 'result'}\` from the result of \`${call.tool}\` exactly.`;
}

/** Whether the words at `span` are told as fact, and not asked, denied, supposed or advised. */
export function isStated({ lexicon, text }: Reading, sentence: Sentence, span: Span): boolean {
  const clause = clauseAt(sentence, span.start);
  const lead = text.slice(clause.start, span.start);
  return !(
    sentence.isQuestion ||
    lexicon.words('grammar', 'negation').test(lead) ||
    // "Valid until May 3" sets no condition.
    lexicon.words('grammar', 'condition').test(lead.replace(/(?:until|till|直到) ?$/, '')) ||
    lexicon.words('numbers', 'suggestion').test(text.slice(sentence.start, span.start)) ||
    lexicon.words('numbers', 'suggestion').test(sentence.line.parent?.text.slice(-40) ?? '')
  );
}
