import { munkres } from 'munkres';
import { sumOf } from '../../base/group.js';
import { canonical, sameJson } from '../../base/json.js';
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
/** Only a large unordered group has more candidates than this. */
const MOST_CANDIDATES = 500;
/** A search that can't keep every candidate compares a call with an expectation about this often. */
const MOST_COMPARISONS = 200_000;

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
  const search = (givesUp: boolean): Matching | undefined =>
    searchInOrder(slots, calls, isFreeExtra, earlier, givesUp);
  return (
    search(true) ?? assign(slots, calls, isFreeExtra, earlier) ?? search(false) ?? { pairs: [], cost: 0 }
  );
}

/** Tries every pairing that keeps the order. With too many, it gives up, or else keeps the cheapest so far. */
function searchInOrder(
  slots: Slot[],
  calls: CallView[],
  isFreeExtra: (call: CallView) => boolean,
  earlier: unknown[][],
  givesUp: boolean,
): Matching | undefined {
  const bit = (index: number): bigint => 1n << BigInt(index);
  // A slot is closed once it, or one that must follow it, is filled.
  const closedBy = slots.map((_slot, index) =>
    slots.reduce(
      (mask, other, place) => (other.after.includes(index) ? mask | bit(place) : mask),
      bit(index),
    ),
  );
  const missing = slots.filter((slot) => !slot.call.optional).length * COST.missing;
  const kept = givesUp ? Infinity : Math.ceil(MOST_COMPARISONS / (slots.length * calls.length));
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
        const cost = candidate.cost + costOf(expected, call) - gainOf(slot);
        consider({
          pairs: candidate.pairs.with(index, { expected, call }),
          cost,
          filled: candidate.filled | bit(index),
        });
      }
    }
    if (givesUp && best.size > MOST_CANDIDATES) return undefined;
    candidates = [...best.values()]
      .toSorted((a, b) => a.cost - b.cost)
      .slice(0, Math.min(kept, MOST_CANDIDATES));
  }
  return candidates[0];
}

/** The cheapest pairing in any order, for a group of any size. Undefined if it breaks an order that the slots ask for. */
function assign(
  slots: Slot[],
  calls: CallView[],
  isFreeExtra: (call: CallView) => boolean,
  earlier: unknown[][],
): Matching | undefined {
  const size = slots.length + calls.length;
  const required = (some: (Slot | undefined)[]): number => some.filter((slot) => !slot?.call.optional).length;
  const ranges = slots.map(({ after }, index) => ({
    first: required(after.map((before) => slots[before])),
    last: calls.length - 1 - required(slots.filter((other) => other.after.includes(index))),
  }));
  // Among equal pairings, this prefers one that leaves room for the calls before and after, then the order of writing.
  const disorder = (index: number, place: number): number => {
    const { first = 0, last = 0 } = ranges[index] ?? {};
    return (Number(place < first || place > last) + (index - place) ** 2 / size ** 3) / (2 * size);
  };
  let matching: Matching = { pairs: [], cost: 0 };
  // A template reads the results of the pairs before it, so the pairing is repeated until those stay the same.
  for (let round = 0; round <= slots.length; round++) {
    const scope = resultScope([...earlier, resultsOf(slots, matching)]);
    const filled = slots.map((slot) => fillKnown(slot.call, scope) as ExpectedCall);
    if (round > 0 && matching.pairs.every((pair, index) => !pair || sameJson(pair.expected, filled[index])))
      break;
    const costs = slots.map((slot, index) =>
      calls.map((call, place) => {
        if (slot.call.tool !== call.event.tool) return 0;
        const change =
          costOf(filled[index] ?? slot.call, call) - gainOf(slot) - (isFreeExtra(call) ? 0 : COST.extra);
        return Math.min(0, change + disorder(index, place));
      }),
    );
    const pairs: Matching['pairs'] = slots.map(() => undefined);
    for (const [index, place] of munkres(costs)) {
      const [expected, call] = [filled[index], calls[place]];
      if (expected && call && costs[index]?.[place] !== 0) pairs[index] = { expected, call };
    }
    const unpaired = calls.filter((call) => !isFreeExtra(call) && !pairs.some((pair) => pair?.call === call));
    const slotCosts = slots.map((slot, index) => {
      const pair = pairs[index];
      return (
        (slot.call.optional ? 0 : COST.missing) + (pair ? costOf(pair.expected, pair.call) - gainOf(slot) : 0)
      );
    });
    matching = {
      pairs: inOrderWhereAlike(slots, pairs),
      cost: sumOf(slotCosts) + unpaired.length * COST.extra,
    };
  }
  const idAt = (index: number, otherwise: number): number =>
    matching.pairs[index]?.call.event.id ?? otherwise;
  return slots.every(({ after }, index) => after.every((before) => idAt(before, 0) < idAt(index, Infinity)))
    ? matching
    : undefined;
}

/** Slots that expect the same can swap calls at no cost. Each call goes to the one that is ready, and is needed soonest. */
function inOrderWhereAlike(slots: Slot[], pairs: Matching['pairs']): Matching['pairs'] {
  const paired = slots.flatMap(({ after }, index) => {
    const pair = pairs[index];
    return pair ? { index, after, pair, id: pair.call.event.id, key: canonical(pair.expected) } : [];
  });
  const neededAt = (index: number): number =>
    Math.min(Number.MAX_VALUE, ...paired.filter(({ after }) => after.includes(index)).map(({ id }) => id));
  const waiting = paired
    .map((each) => ({ ...each, due: neededAt(each.index) }))
    .toSorted((a, b) => a.due - b.due);
  const swapped: Matching['pairs'] = slots.map(() => undefined);
  for (const { pair, key } of paired.toSorted((a, b) => a.id - b.id)) {
    const alike = waiting.filter((each) => each.key === key && !swapped[each.index]);
    const ready = alike.find(({ after }) => after.every((before) => swapped[before] || !pairs[before]));
    const { index = 0 } = ready ?? alike[0] ?? {};
    swapped[index] = pair;
  }
  return swapped;
}

/** Filling an optional slot lowers the cost too, so that the call is checked against the slot's `result`. */
function gainOf({ call }: Slot): number {
  return call.optional ? COST.failure + COST.result + 1 : COST.missing;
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
