import { isClose } from './agreement.js';
import type { NumberClaim } from './claims.js';

/** The share of like numbers that a search may reach by chance and still mean something. */
const MOST_CHANCE = 0.2;

/** Whether the claim is among the values, while most numbers like it are not. */
export function isRareHit(claim: NumberClaim, values: readonly number[]): boolean {
  // A quotient that comes out even is rarer than one that rounds to the claim.
  const even = values.filter((value) => Math.abs(value / claim.step - Math.round(value / claim.step)) < 1e-6);
  return [even, values].some(
    (found) => found.some((value) => isClose(claim, value)) && chanceOf(claim, found) <= MOST_CHANCE,
  );
}

/** How many of the numbers near the claim, and as round as it is, are among the values. */
function chanceOf(claim: NumberClaim, values: readonly number[]): number {
  const grain =
    [100, 10, 5].find((each) => claim.value % each === 0 && claim.value >= 20 * each) ?? claim.step;
  const width = Math.max(claim.value / 4, 5 * grain);
  const near = new Set(
    values
      .filter((value) => Math.abs(value - claim.value) <= width)
      .map((value) => Math.round(value / claim.step))
      .filter((steps) => steps % Math.round(grain / claim.step) === 0),
  );
  return (near.size - 1) / ((2 * width) / grain);
}
