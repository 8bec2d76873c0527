import { sameJson } from '../../base/json.js';
import { memoizeByObject } from '../../language/cache.js';
import { slotsOf, type Slot } from '../../suite/expected-calls.js';
import { fillKnown, resultScope } from '../../suite/patterns/template.js';
import type { ExpectedCall, TurnExpectation } from '../../suite/schema/expect.js';
import { eventsOf } from '../../trace/events.js';
import { rejectedCalls } from '../contract/runs.js';
import { hasFailed, isDuring, roundsOf, type CallView, type StepView, type Timeline } from '../timeline.js';
import { argumentMismatches, expectsFailure } from './comparison.js';
import { matchCalls, resultsOf } from './matching.js';

/** One step's calls, matched to the expected ones. The selection, argument and execution checks share it. */
export interface TurnCalls {
  step: StepView;
  /** Without the calls that the gateway refused, which the contract check reports. */
  calls: CallView[];
  expect: TurnExpectation;
  slots: Slot[];
  /** Each call that was matched to an expected one. */
  matched: Map<CallView, ExpectedCall>;
  missing: ExpectedCall[];
  /** The templates that no result fills, in expected calls that were made or are missing. */
  unfilled: string[];
  /** The expected calls were made, but not in the expected order. */
  misordered: boolean;
  /** Whether an unmatched call is allowed. */
  mayBeExtra(call: CallView): boolean;
  /** Whether a call acts before the user's first reply, in a turn where the agent should ask first. */
  actsBeforeReply(call: CallView): boolean;
  /** Whether a call failed though the scenario neither expects nor injects the failure. */
  failedUnexpectedly(call: CallView): boolean;
}

/** Each turn's results, for templates in later turns. They are kept, since mid-run checks read only the newest turns. */
const resultsByTurn = memoizeByObject<Timeline, [], unknown[][]>(() => []);

export function readTurnCalls(timeline: Timeline): TurnCalls[] {
  const rejected = rejectedCalls(timeline);
  return timeline.stepsToCheck.flatMap((step) => {
    const expect = expectationOf(step);
    if (!expect) return [];
    const slots = slotsOf(expect.calls ?? []);
    const calls = step.calls.filter(({ result }) => result?.status !== 'refused');
    // An agent that should ask may look things up first, but not act.
    const firstReply = roundsOf(step)[1]?.start;
    const actsUnasked = (call: CallView): boolean =>
      expect.asks === true &&
      call.event.id < (firstReply ?? Infinity) &&
      expect.extraCalls === undefined &&
      (call.readOnly === false || (!call.readOnly && timeline.writes.some(({ during }) => during === call)));
    const mayBeExtra = (call: CallView): boolean => {
      const policy = expect.extraCalls ?? (expect.calls ? (slots.length > 0 ? 'read-only' : 'none') : 'any');
      return (
        (policy === 'any' && !actsUnasked(call)) ||
        (policy === 'read-only' && call.readOnly === true) ||
        isRetry(call, calls, slots, rejected)
      );
    };
    const turns = step.start.actor === 'agent' ? resultsByTurn(timeline) : [];
    turns.splice(step.turn - 1);
    const inOrder = matchCalls(slots, calls, mayBeExtra, turns);
    const unordered = slots.map(({ call }) => ({ call, after: [] }));
    const anyOrder = inOrder.cost > 0 ? matchCalls(unordered, calls, mayBeExtra, turns) : inOrder;
    const matching = anyOrder.cost < inOrder.cost ? anyOrder : inOrder;
    turns.push(resultsOf(slots, matching));

    const matched = new Map(
      matching.pairs.flatMap((pair) => (pair ? [[pair.call, pair.expected] as const] : [])),
    );
    const scope = resultScope(turns);
    const unfilledIn = ({ call }: Slot): string[] => {
      const paths: string[] = [];
      fillKnown(call, scope, (path) => paths.push(path));
      return paths;
    };
    const unfilled = slots
      .filter((slot, index) => !slot.call.optional || matching.pairs[index])
      .flatMap(unfilledIn);
    // A call does not count as missing if it needs a value that no result gave.
    const missing = slots
      .filter((slot, index) => !slot.call.optional && !matching.pairs[index] && unfilledIn(slot).length === 0)
      .map((slot) => slot.call);
    const isExpectedFailure = (call: CallView): boolean =>
      [...matched].some(
        ([{ event }, { result }]) =>
          (matched.has(call)
            ? event === call.event
            : event.tool === call.event.tool && sameJson(event.input, call.event.input)) &&
          expectsFailure(result, call),
      );
    const faults = eventsOf(step.events, 'request').filter((request) => request.stopped === 'fault');
    const failedUnexpectedly = (call: CallView): boolean => {
      // With no scenario, nobody has said that the call should succeed.
      if (!step.spec || !hasFailed(call) || isExpectedFailure(call)) return false;
      if (rejected.has(call)) return false;
      // An injected fault explains an error, but not a hang.
      return call.result?.status === 'timeout' || !faults.some((fault) => isDuring(call, fault));
    };
    const misordered = matching !== inOrder;
    return {
      step,
      calls,
      expect,
      slots,
      matched,
      missing,
      unfilled,
      misordered,
      mayBeExtra,
      actsBeforeReply: (call) => firstReply !== undefined && !hasFailed(call) && actsUnasked(call),
      failedUnexpectedly,
    };
  });
}

function expectationOf({ spec, start }: StepView): TurnExpectation | undefined {
  if (spec?.kind === 'call') return { calls: [{ tool: spec.call.tool, result: spec.call.result }] };
  if (spec?.kind === 'user') return spec.expect ?? {};
  return start.actor === 'agent' ? {} : undefined;
}

/**
 * Whether a call of an expected tool is part of a retry: it failed or was rejected and was tried again, or it follows
 * such a call. A failure does not allow a write with other arguments.
 */
function isRetry(call: CallView, calls: CallView[], slots: Slot[], rejected: Set<CallView>): boolean {
  const toolSlots = slots.filter((slot) => slot.call.tool === call.event.tool);
  if (toolSlots.length === 0) return false;
  const tries = calls.filter(({ event }) => event.tool === call.event.tool);
  const place = tries.indexOf(call);
  const didNotPass = (each: CallView): boolean => hasFailed(each) || rejected.has(each);
  const last = tries[place - 1];
  if (didNotPass(call) && place < tries.length - 1) return true;
  if (!last || !didNotPass(last)) return false;
  return (
    didNotPass(call) ||
    call.readOnly === true ||
    rejected.has(last) ||
    sameJson(call.event.input, last.event.input) ||
    toolSlots.some((slot) => argumentMismatches(fillKnown(slot.call, {}) as ExpectedCall, call).length === 0)
  );
}
