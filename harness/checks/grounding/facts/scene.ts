import type { Line, Reading } from '../read/passages.js';
import type { Evidence } from '../types.js';
import { collectFacts } from './collect.js';
import type { FactIndex } from './facts.js';
import { mentionsOf } from './mentions.js';
import type { Mention } from './mentions.js';

/** An answer beside its indexed evidence: what every kind of claim is judged in. */
export interface Scene {
  reading: Reading;
  evidence: Evidence;
  index: FactIndex;
  mentions: Mention[];
  mentionsIn(this: void, line: Line): Mention[];
}

export function sceneOf(reading: Reading, evidence: Evidence): Scene {
  const { index, calls } = collectFacts(evidence, reading.lexicon);
  const mentions = mentionsOf(reading, index.entities);
  const byLine = new Map<Line, Mention[]>();
  let next = 0;
  for (const line of reading.lines) {
    const from = next;
    while ((mentions[next]?.start ?? Infinity) < line.end) next++;
    byLine.set(line, mentions.slice(from, next));
  }
  return {
    reading,
    evidence: { ...evidence, calls },
    index,
    mentions,
    mentionsIn: (line) => byLine.get(line) ?? [],
  };
}
