import type { Evidence } from '../types.js';
import type { Lexicon } from '../words/lexicon.js';
import type { FactIndex } from './facts.js';
import { addCall } from './results.js';
import { addText } from './texts.js';

/** Indexes the evidence in one pass. */
export function collectFacts(evidence: Evidence, lexicon: Lexicon): FactIndex {
  const index: FactIndex = { facts: [], lists: [], entities: [], hasTimes: false };
  for (const call of evidence.calls) addCall(index, call, lexicon);
  for (const text of evidence.texts) addText(index, text, lexicon);
  return index;
}
