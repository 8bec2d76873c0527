import { distinctBy, groupBy } from '../../base/group.js';
import { quoteAll } from '../../base/text.js';
import {
  coversRequest,
  matchesRequest,
  operationOf,
  patternKey,
  type RequestFacts,
  type RequestPattern,
} from '../../suite/patterns/request-pattern.js';
import { soundsFinal, spellPatterns } from '../../suite/patterns/suggest.js';
import { gateAllows, isBarePath } from '../../suite/patterns/write-rules.js';
import type { LoadedPattern } from '../../suite/schema/fields.js';
import type { Gate, Rules } from '../../suite/schema/suite.js';
import { requestLine } from '../../trace/request-line.js';
import { patternsToExcuse } from '../advice.js';
import type { FindingLog } from '../findings.js';
import { causeOf, type Timeline, type WriteView } from '../timeline.js';

/** Findings that keep a gate from being `held`, since a write can't be told from the final one. */
export const UNCLEAR_WRITES = ['environment.bare-path', 'environment.unnamed-operation'];

const NO_NAME_FIX =
  'Find out which operation that is, and name it as docs/frameworks.md#operations-without-a-name says. For Next.js, set `site.cwd` to the folder that has `.next`.';

/**
 * The bare path in `ignore`, `reads` or `allow` that would have excused an operation, were it not one of several at its
 * address. An operation that sounds final is a plain write, whatever the suite meant.
 */
export function barePathFor(request: RequestFacts, { writes, gates }: Rules): LoadedPattern | undefined {
  if (!operationOf(request) || soundsFinal(request)) return undefined;
  const all = Object.values(gates);
  const others = all.filter((gate) => !gateAllows(gate, request));
  const ignoring = others.length === all.length ? writes.ignore : [];
  return [...ignoring, ...others.flatMap(({ allow = [] }) => allow)].find(
    (pattern) => coversRequest(pattern, request) && isBarePath(pattern, request),
  );
}

/** Such a write is no breach of the gate, but `checkUnclearWrites` keeps the gate from being `held`. */
export function isAllowedByPath({ allow = [] }: Gate, { event, barePath }: WriteView): boolean {
  return barePath !== undefined && allow.some((pattern) => coversRequest(pattern, event));
}

/** What to add to a breach where only a bare path made final writes of these operations, with a space before it. */
export function bareWriteNote({ write: patterns }: Gate, finals: WriteView[], timeline: Timeline): string {
  const matching = ({ event }: WriteView): RequestPattern[] =>
    patterns.filter((pattern) => matchesRequest(pattern, event));
  const unclear = finals.filter((write) => matching(write).every((each) => isBarePath(each, write.event)));
  const [bare] = unclear.flatMap(matching);
  const reads = patternsToExcuse(unclear, timeline);
  if (bare === undefined || reads.length === 0) return '';
  return ` The gate's \`${patternKey(bare)}\` matches every operation there, reads too. If these only read, add \`site: { reads: ${spellPatterns(reads)} }\`.`;
}

/** Reports operations that the suite doesn't tell from a final write. With no gate at stake, that is only a warning. */
export function checkUnclearWrites(timeline: Timeline, isGateAtStake: boolean, log: FindingLog): void {
  const { unexcused, writes, rules, steps } = timeline;
  // A finding in the last step leaves the findings of all other steps standing.
  const step = steps.at(-1);
  if (!step) return;
  const played = unexcused.filter((write) => causeOf(write).start.phase !== 'setup');
  for (const group of groupBy(played, ({ barePath }) => patternKey(barePath))) {
    const [{ barePath }] = group;
    const events = distinctBy(group, ({ event }) => requestLine(event)).map(({ event }) => event);
    const patterns = patternsToExcuse(group, timeline);
    const list = spellPatterns(patterns);
    const line = rules.writes.ignore.includes(barePath)
      ? `\`site: { reads: ${list} }\``
      : `\`allow: ${list}\` in the gate`;
    const problem = `\`${patternKey(barePath)}\` is a bare path, and would excuse any operation there, an early order too. So it does not excuse ${quoteAll(events.map(requestLine))}.`;
    const [message, nextFix] =
      patterns.length === 0
        ? [problem, NO_NAME_FIX]
        : [
            `${problem} In its place, write ${line}.`,
            `Check that none of those commits anything. Then remove \`${patternKey(barePath)}\`, and write ${line}.`,
          ];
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
  const unnamed = [...writes, ...timeline.background].find(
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
    nextFix: NO_NAME_FIX,
  });
}
