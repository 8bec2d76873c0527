import type { Evidence } from '../types.js';
import type { Lexicon } from '../words/lexicon.js';
import { addBinding } from './bindings.js';
import type { FactIndex } from './facts.js';
import { addCall } from './results.js';
import { addText } from './texts.js';

/** Indexes the evidence in one pass. */
export function collectFacts(evidence: Evidence, lexicon: Lexicon): FactIndex {
  const index: FactIndex = {
    facts: [],
    fields: [],
    inputs: [],
    bound: [],
    lists: [],
    entities: [],
    hasTimes: false,
  };
  const uses = new Map<string, number>();
  for (const { tool } of evidence.calls) uses.set(tool, (uses.get(tool) ?? 0) + 1);
  for (const call of evidence.calls) addCall(index, call, (uses.get(call.tool) ?? 0) > 1, lexicon);
  for (const text of evidence.texts) if (text.source !== 'assistant') addText(index, text, lexicon);
  for (const binding of evidence.bindings ?? []) addBinding(index, binding, lexicon);
  return index;
}
