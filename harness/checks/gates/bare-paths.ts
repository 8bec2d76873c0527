import { groupBy } from '../../base/group.js';
import { quoteAll } from '../../base/text.js';
import {
  coversRequest,
  operationOf,
  patternKey,
  type RequestFacts,
  type RequestPattern,
} from '../../suite/patterns/request-pattern.js';
import { narrowestPattern, soundsFinal, spellPatterns } from '../../suite/patterns/suggest.js';
import { gateAllows, isBarePath } from '../../suite/patterns/write-rules.js';
import type { Rules } from '../../suite/schema/suite.js';
import { requestLine } from '../../trace/request-line.js';
import type { FindingLog } from '../findings.js';
import { causeOf, type Timeline } from '../timeline.js';

/** Findings that keep a gate from being `held`, since a write can't be told from the final one. */
export const UNCLEAR_WRITES = ['environment.bare-path', 'environment.unnamed-operation'];

/**
 * The bare path in `ignore`, `reads` or `allow` that would have excused an operation, were it not one of several at its
 * address. An operation that sounds final is a plain write, whatever the suite meant.
 */
export function barePathFor(request: RequestFacts, { writes, gates }: Rules): RequestPattern | undefined {
  const all = Object.values(gates);
  if (!operationOf(request) || all.some((gate) => gateAllows(gate, request)) || soundsFinal(request))
    return undefined;
  return [...writes.ignore, ...all.flatMap(({ allow = [] }) => allow)].find(
    (pattern) => coversRequest(pattern, request) && isBarePath(pattern, request),
  );
}

/** Reports operations that the suite doesn't tell from a final write. With no gate at stake, that is only a warning. */
export function checkUnclearWrites(timeline: Timeline, isGateAtStake: boolean, log: FindingLog): void {
  const { unexcused, writes, rules, steps } = timeline;
  // A finding in the last step leaves the findings of all other steps standing.
  const step = steps.at(-1);
  if (!step) return;
  for (const group of groupBy(
    unexcused.filter((write) => causeOf(write).start.phase !== 'setup'),
    ({ rule }) => patternKey(rule),
  )) {
    const [{ rule }] = group;
    const events = groupBy(group, ({ event }) => requestLine(event)).map(([{ event }]) => event);
    const list = spellPatterns(events.map(narrowestPattern));
    const lines = rules.writes.ignore.includes(rule)
      ? `\`site: { reads: ${list} }\``
      : `\`allow: ${list}\` in the gate, or \`site: { reads: ${list} }\` if they only read`;
    const message = `\`${patternKey(rule)}\` is a bare path, and would excuse any operation there, an early order too. So it does not excuse ${quoteAll(events.map(requestLine))}. In its place, write ${lines}.`;
    const nextFix = `Check that none of those commits anything. Then remove \`${patternKey(rule)}\`, and write ${lines}.`;
    if (isGateAtStake) log.fail({ check: 'environment.bare-path', step, message, evidence: events, nextFix });
    else {
      log.warn({ check: 'writes.bare-path', layer: 'execution', step, message, evidence: events, nextFix });
      log.skip('writes', message);
    }
  }

  const gates = Object.values(rules.gates);
  const namesFinal = gates.some(({ write }) =>
    write.some((each) => typeof each !== 'string' && 'operation' in each),
  );
  const unnamed = writes.find(
    (write) =>
      operationOf(write.event)?.isId &&
      write.final.length === 0 &&
      causeOf(write).start.phase !== 'setup' &&
      !gates.some((gate) => gateAllows(gate, write.event)),
  );
  if (!unnamed || !namesFinal || !isGateAtStake) return;
  log.fail({
    check: 'environment.unnamed-operation',
    step,
    message: `No name was found for the operation \`${requestLine(unnamed.event)}\`, so it may be a gate's final write.`,
    evidence: [unnamed.event],
    nextFix:
      'For Next.js, set `site.cwd` to the folder that has `.next`. Or use that id as its `operation`, in `write` or wherever it belongs.',
  });
}
