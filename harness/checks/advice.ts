import { distinctBy } from '../base/group.js';
import { operationOf, patternKey, type RequestPattern } from '../suite/patterns/request-pattern.js';
import { narrowestPattern, patternToExcuse, spellPatterns } from '../suite/patterns/suggest.js';
import type { Timeline, WriteView } from './timeline.js';

const MOST_PROPOSED = 20;

/**
 * The patterns that would excuse these writes. Every such piece of advice is made here, so that none proposes a line
 * that could hide an early order.
 */
export function patternsToExcuse(writes: WriteView[], { rules, trace }: Timeline): RequestPattern[] {
  const safe = writes.flatMap(({ event }) => patternToExcuse(event, rules, trace.header.startUrl) ?? []);
  return distinctBy(safe, patternKey).slice(0, MOST_PROPOSED);
}

/** The sentence that tells how to excuse these writes, with a space before it. It is empty if no line is safe. */
export function adviceToExcuse(writes: WriteView[], timeline: Timeline, inGate = false): string {
  const others = writes.filter(({ final }) => final.length === 0);
  const patterns = patternsToExcuse(others, timeline);
  if (patterns.length === 0) return '';
  const list = spellPatterns(patterns);
  const isNamed = others.every(({ event }) => operationOf(event));
  const ignore = isNamed ? `\`site: { reads: ${list} }\`` : `\`writes: { ignore: ${list} }\``;
  return inGate
    ? ` If preparing may do that, add \`allow: ${list}\` to the gate; if it changes nothing, add ${ignore}.`
    : ` If it changes nothing, add ${ignore}.`;
}

/** The line that makes a step expect this write. That excuses nothing at a gate. */
export function lineToExpect({ event }: WriteView, { trace }: Timeline): string {
  return `\`expect: { writes: ${spellPatterns([narrowestPattern(event, trace.header.startUrl)])} }\``;
}
