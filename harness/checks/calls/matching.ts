import type { Slot } from '../../suite/expected-calls.js';
import { fillKnown, resultScope } from '../../suite/patterns/template.js';
import type { ExpectedCall } from '../../suite/schema/expect.js';
import { dataOf, replyOf } from '../../trace/outcome.js';
import type { CallView } from '../timeline.js';
import { argumentMismatches, expectsFailure, resultMismatches } from './comparison.js';

/** Which actual call stands for each expected one. */
export interface Matching {
  /** By slot. The expectation has its templates filled from the calls matched before it. */
  pairs: ({ expected: ExpectedCall; call: CallView } | undefined)[];
  cost: number;
}

/** The reading with the least to complain of wins. A call with one wrong argument is nearer than no call. */
const COST = { missing: 100, extra: 40, arguments: 30, failure: 12, result: 10 };
/** Only a large unordered group has more readings than this, and the best ones are kept. */
const MOST_READINGS = 500;

interface Reading extends Matching {
  filled: bigint;
}

/**
 * Pairs calls with slots in the way that explains the most, so that one stray call gives one finding. `earlier`
 * holds the results of earlier turns, for templates.
 */
export function matchCalls(
  slots: Slot[],
  calls: CallView[],
  isFreeExtra: (call: CallView) => boolean,
  earlier: unknown[][],
): Matching {
  const bit = (index: number): bigint => 1n << BigInt(index);
  // A slot is shut once it, or one that must follow it, is filled.
  const shutBy = slots.map((_slot, index) =>
    slots.reduce(
      (mask, other, place) => (other.after.includes(index) ? mask | bit(place) : mask),
      bit(index),
    ),
  );
  const missing = slots.filter((slot) => !slot.call.optional).length * COST.missing;
  let readings: Reading[] = [{ pairs: slots.map(() => undefined), cost: missing, filled: 0n }];

  for (const call of calls) {
    const best = new Map<bigint, Reading>();
    const offer = (reading: Reading): void => {
      if (reading.cost < (best.get(reading.filled)?.cost ?? Infinity)) best.set(reading.filled, reading);
    };
    const extra = isFreeExtra(call) ? 0 : COST.extra;
    for (const reading of readings) offer({ ...reading, cost: reading.cost + extra });
    for (const reading of readings) {
      const scope = resultScope([...earlier, resultsOf(slots, reading)]);
      for (const [index, slot] of slots.entries()) {
        if (slot.call.tool !== call.event.tool || (reading.filled & (shutBy[index] ?? 0n)) !== 0n) continue;
        const expected = fillKnown(slot.call, scope) as ExpectedCall;
        // An optional slot gets a little credit too, so that a call which fits it is held to its `result`.
        const cost =
          reading.cost +
          costOf(expected, call) -
          (slot.call.optional ? COST.failure + COST.result + 1 : COST.missing);
        offer({
          pairs: reading.pairs.with(index, { expected, call }),
          cost,
          filled: reading.filled | bit(index),
        });
      }
    }
    readings = [...best.values()].toSorted((a, b) => a.cost - b.cost).slice(0, MOST_READINGS);
  }
  return readings[0] ?? { pairs: [], cost: 0 };
}

/** What `results.N` means in an expectation: the result of the call that stands for the Nth required one. */
export function resultsOf(slots: Slot[], { pairs }: Matching): unknown[] {
  return slots.flatMap((slot, index) => {
    const result = pairs[index]?.call.result;
    return slot.call.optional ? [] : [result && dataOf(replyOf(result))];
  });
}

function costOf(expected: ExpectedCall, call: CallView): number {
  const wrong = argumentMismatches(expected, call).length;
  if (wrong > 0) return COST.arguments + Math.min(wrong, 9);
  if (call.status?.is === 'failed' && !expectsFailure(expected.result, call)) return COST.failure;
  return resultMismatches(expected.result, call).length > 0 ? COST.result : 0;
}
