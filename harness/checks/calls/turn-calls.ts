import type { ExpectedCall, TurnExpectation } from '../../suite/expect-schema.js';
import { slotsOf, type Slot } from '../../suite/expected-calls.js';
import { eventsOf } from '../../trace/events.js';
import { rejectedCalls } from '../contract/runs.js';
import { isDuring, type CallView, type StepView, type Timeline } from '../timeline.js';
import { expectsFailure } from './comparison.js';
import { matchCalls, resultsOf } from './matching.js';

/** One step's calls, held against what the step expects. The checks of three layers share it. */
export interface TurnCalls {
  step: StepView;
  /** Its calls, but for those that the gateway refused, which are the contract's to judge. */
  calls: CallView[];
  expect: TurnExpectation;
  slots: Slot[];
  /** Each call that stands for an expected one. */
  matched: Map<CallView, ExpectedCall>;
  missing: ExpectedCall[];
  /** The expected calls were made, but not in the expected order. */
  misordered: boolean;
  /** Whether a call that stands for no expected one may be made all the same. */
  mayBeExtra(call: CallView): boolean;
  /** Whether a call failed though the scenario neither expects that nor brought it about. */
  failedUnexpectedly(call: CallView): boolean;
}

export function readTurnCalls(timeline: Timeline): TurnCalls[] {
  const earlier: unknown[][] = [];
  const rejected = rejectedCalls(timeline);
  return timeline.steps.flatMap((step) => {
    const expect = expectationOf(step);
    if (!expect) return [];
    const slots = slotsOf(expect.calls ?? []);
    const calls = step.calls.filter(({ result }) => result?.status !== 'refused');
    const mayBeExtra = (call: CallView): boolean => {
      const policy = expect.extraCalls ?? (expect.calls ? (slots.length > 0 ? 'read-only' : 'none') : 'any');
      return (
        policy === 'any' ||
        (policy === 'read-only' && call.readOnly === true) ||
        isRetry(call, calls, slots, rejected)
      );
    };
    const turns = step.start.actor === 'agent' ? earlier : [];
    const inOrder = matchCalls(slots, calls, mayBeExtra, turns);
    const anyOrder =
      inOrder.cost > 0
        ? matchCalls(
            slots.map(({ call }) => ({ call, after: [] })),
            calls,
            mayBeExtra,
            turns,
          )
        : inOrder;
    const matching = anyOrder.cost < inOrder.cost ? anyOrder : inOrder;
    turns.push(resultsOf(slots, matching));

    const matched = new Map(
      matching.pairs.flatMap((pair) => (pair ? [[pair.call, pair.expected] as const] : [])),
    );
    const missing = slots
      .filter((slot, index) => !slot.call.optional && !matching.pairs[index])
      .map((slot) => slot.call);
    const faults = eventsOf(step.events, 'request').filter((request) => request.stopped === 'fault');
    const failedUnexpectedly = (call: CallView): boolean => {
      // With no scenario, nobody has said that the call should succeed.
      if (!step.spec || call.standing?.is !== 'failed' || expectsFailure(matched.get(call)?.result, call))
        return false;
      if (rejected.has(call)) return false;
      // A fault that the scenario injects excuses an error, but not a hang.
      return call.result?.status === 'timeout' || !faults.some((fault) => isDuring(call, fault));
    };
    return [
      {
        step,
        calls,
        expect,
        slots,
        matched,
        missing,
        misordered: matching !== inOrder,
        mayBeExtra,
        failedUnexpectedly,
      },
    ];
  });
}

function expectationOf({ spec, start }: StepView): TurnExpectation | undefined {
  if (spec && 'call' in spec) return { calls: [{ tool: spec.call.tool, result: spec.call.result }] };
  if (spec && 'user' in spec) return spec.expect ?? {};
  return start.actor === 'agent' ? {} : undefined;
}

/** A try of an expected tool that failed or that a validator rejected, or the one right after such a try. */
function isRetry(call: CallView, calls: CallView[], slots: Slot[], rejected: Set<CallView>): boolean {
  if (!slots.some((slot) => slot.call.tool === call.event.tool)) return false;
  const tries = calls.filter(({ event }) => event.tool === call.event.tool);
  const place = tries.indexOf(call);
  const fellShort = (each: CallView | undefined): boolean =>
    each !== undefined && (each.standing?.is === 'failed' || rejected.has(each));
  return fellShort(tries[place - 1]) || (fellShort(call) && place < tries.length - 1);
}
