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
  for (const call of evidence.calls) addCall(index, call, lexicon);
  for (const text of evidence.texts) addText(index, text, lexicon);
  for (const binding of evidence.bindings ?? []) addBinding(index, binding, lexicon);
  return index;
}
