import type { Slot } from '../../suite/expected-calls.js';
import { fillKnown, resultScope } from '../../suite/patterns/template.js';
import type { ExpectedCall } from '../../suite/schema/expect.js';
import { hasFailed, resultDataOf, type CallView } from '../timeline.js';
import { argumentMismatches, expectsFailure, resultMismatches } from './comparison.js';

/** Pairs actual calls with expected ones. */
interface Matching {
  /** By slot. The expectation has its templates filled from the calls matched before it. */
  pairs: ({ expected: ExpectedCall; call: CallView } | undefined)[];
  cost: number;
}

/** The matching with the lowest cost wins. A call with a wrong argument costs less than a missing call. */
const COST = { missing: 100, extra: 40, arguments: 30, failure: 12, result: 10 };
/** Only a large unordered group has more candidates than this. The cheapest are kept. */
const MOST_CANDIDATES = 500;

interface Candidate extends Matching {
  filled: bigint;
}

/**
 * Finds the cheapest pairing of calls with slots, so that one unexpected call gives one finding. `earlier` holds the
 * results of earlier turns, for templates.
 */
export function matchCalls(
  slots: Slot[],
  calls: CallView[],
  isFreeExtra: (call: CallView) => boolean,
  earlier: unknown[][],
): Matching {
  const bit = (index: number): bigint => 1n << BigInt(index);
  // A slot is closed once it, or one that must follow it, is filled.
  const closedBy = slots.map((_slot, index) =>
    slots.reduce(
      (mask, other, place) => (other.after.includes(index) ? mask | bit(place) : mask),
      bit(index),
    ),
  );
  const missing = slots.filter((slot) => !slot.call.optional).length * COST.missing;
  let candidates: Candidate[] = [{ pairs: slots.map(() => undefined), cost: missing, filled: 0n }];

  for (const call of calls) {
    const best = new Map<bigint, Candidate>();
    const consider = (candidate: Candidate): void => {
      if (candidate.cost < (best.get(candidate.filled)?.cost ?? Infinity))
        best.set(candidate.filled, candidate);
    };
    const extra = isFreeExtra(call) ? 0 : COST.extra;
    for (const candidate of candidates) consider({ ...candidate, cost: candidate.cost + extra });
    for (const candidate of candidates) {
      const scope = resultScope([...earlier, resultsOf(slots, candidate)]);
      for (const [index, slot] of slots.entries()) {
        if (slot.call.tool !== call.event.tool || (candidate.filled & (closedBy[index] ?? 0n)) !== 0n)
          continue;
        const expected = fillKnown(slot.call, scope) as ExpectedCall;
        // Filling an optional slot lowers the cost too, so that the call is checked against the slot's `result`.
        const cost =
          candidate.cost +
          costOf(expected, call) -
          (slot.call.optional ? COST.failure + COST.result + 1 : COST.missing);
        consider({
          pairs: candidate.pairs.with(index, { expected, call }),
          cost,
          filled: candidate.filled | bit(index),
        });
      }
    }
    candidates = [...best.values()].toSorted((a, b) => a.cost - b.cost).slice(0, MOST_CANDIDATES);
  }
  return candidates[0] ?? { pairs: [], cost: 0 };
}

/** The values of `results.N` in templates: the result of the call matched to the Nth required slot. */
export function resultsOf(slots: Slot[], { pairs }: Matching): unknown[] {
  return slots.flatMap((slot, index) => {
    const call = pairs[index]?.call;
    return slot.call.optional ? [] : [call && resultDataOf(call)];
  });
}

function costOf(expected: ExpectedCall, call: CallView): number {
  const wrong = argumentMismatches(expected, call).length;
  if (wrong > 0) return COST.arguments + Math.min(wrong, 9);
  if (hasFailed(call) && !expectsFailure(expected.result, call)) return COST.failure;
  return resultMismatches(expected.result, call).length > 0 ? COST.result : 0;
}
