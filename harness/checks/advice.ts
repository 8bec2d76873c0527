import { groupBy } from '../base/group.js';
import { operationOf, patternKey } from '../suite/patterns/request-pattern.js';
import { patternToExcuse, spellPatterns } from '../suite/patterns/suggest.js';
import type { Rules } from '../suite/schema/suite.js';
import type { WriteView } from './timeline.js';

/**
 * The sentence that tells how to excuse these writes, with a space before it. Every such piece of advice is made here,
 * so that none proposes a line that could hide an early order. It is empty if no line is safe.
 */
export function adviceToExcuse(
  writes: Pick<WriteView, 'event' | 'final'>[],
  rules: Pick<Rules, 'gates'>,
  inGate = false,
): string {
  const safe = writes.flatMap(({ event, final }) =>
    final.length > 0 ? [] : (patternToExcuse(event, rules) ?? []),
  );
  const patterns = groupBy(safe, patternKey).map(([pattern]) => pattern);
  if (patterns.length === 0) return '';
  const list = spellPatterns(patterns.slice(0, 10));
  const isNamed = writes.every(({ event }) => operationOf(event));
  const ignore = isNamed ? `\`site: { reads: ${list} }\`` : `\`writes: { ignore: ${list} }\``;
  return inGate
    ? ` If preparing may do that, add \`allow: ${list}\` to the gate; if it changes nothing, add ${ignore}.`
    : ` If it changes nothing, add ${ignore}.`;
}
