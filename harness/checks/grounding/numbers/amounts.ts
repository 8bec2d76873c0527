import type { Quantity } from '../../../language/read/quantities.js';
import type { Unit } from '../../../language/words/units.js';
import type { Amount } from '../evidence/facts.js';

/** For a number whose key gives no unit: the sizes of the units that programs usually store it in. */
const USUAL_SIZES: Record<string, number[]> = {
  money: [0.01],
  percent: [100],
  duration: [0.001, 1, 60, 3600],
  distance: [1, 1000],
  speed: [1],
  weight: [1, 1000],
  data: [1, 1e6],
};

/** How far a value may lie from a figure and still match it. */
export function toleranceOf({ value, step, role }: Quantity): number {
  if (role !== 'about') return step / 2 + 1e-9;
  const lastDigit = 10 ** (/0*$/.exec(String(value))?.[0].length ?? 0);
  return Math.max(step, Math.min(value / 4, lastDigit / 2), step < 1 ? 0 : value / 20);
}

export function isMoney(amount: Amount): boolean {
  return amount.unit ? amount.unit.dimension === 'money' : amount.field.isMoney;
}

/** Whether an amount could measure the same sort of thing as a quantity. */
export function isComparable({ unit }: Quantity, amount: Amount): boolean {
  if (!unit) return true;
  if (amount.members) return unit.dimension === 'duration' && unit.size >= 86_400;
  return amount.unit
    ? amount.unit.dimension === unit.dimension
    : !amount.field.isMoney || unit.dimension === 'money' || unit.dimension === 'percent';
}

export function isSameCurrency(a: Unit | undefined, b: Unit | undefined): boolean {
  const [codes, other] = [a?.currencies ?? [], b?.currencies ?? []];
  return codes.length === 0 || other.length === 0 || codes.some((code) => other.includes(code));
}

/** A value in another unit of its dimension. Where either unit is unknown, it stays as it is. */
export function valueIn(to: Unit | undefined, { value, unit: from }: Amount | Quantity): number {
  if (!from || !to || from.dimension !== to.dimension) return value;
  if (from.scale && to.scale && from.scale !== to.scale)
    return to.scale === 'f' ? value * 1.8 + 32 : (value - 32) / 1.8;
  return (value * from.size) / to.size;
}

/** Whether a quantity matches an amount in any unit or rounding, ignoring sign and currency. */
export function matchesAmount(quantity: Quantity, amount: Amount): boolean {
  const { unit, value, step } = quantity;
  const tolerance = toleranceOf(quantity);
  const mayBeTruncated = unit !== undefined && unit.dimension !== 'money' && step === 1 && value >= 10;
  const isNear = (other: number, slack = 0): boolean =>
    Math.abs(Math.abs(other) - value) <= Math.max(tolerance, slack) ||
    (mayBeTruncated && Math.trunc(Math.abs(other)) === value);
  if (!unit) return isNear(amount.value) || (amount.field.isMoney && step < 1 && isNear(amount.value / 100));
  if (amount.unit) {
    const inUnit = valueIn(unit, amount);
    if (inUnit === amount.value || unit.dimension === 'money')
      return isNear(inUnit) || (isNear(amount.value / 100) && isInCents(amount));
    // Months and gigabytes have more than one size, and a converted figure may be cut off rather than rounded.
    const isRough =
      unit.dimension === 'data' ||
      (unit.dimension === 'duration' && Math.max(unit.size, amount.unit.size) > 1e6);
    // Leave is stored in hours and reported in eight-hour days.
    if (unit.size === 86_400 && amount.unit.size === 3600 && isNear(amount.value / 8)) return true;
    return isNear(inUnit, isRough ? value * 0.075 : Math.min(step * 0.99, value / 50));
  }
  if (isNear(amount.value) || (unit.dimension === 'money' && isNear(amount.value / unit.size))) return true;
  if (unit.dimension === 'money')
    return (
      amount.field.isMoney &&
      Number.isInteger(amount.value) &&
      Math.abs(Math.abs(amount.value) / 100 - value * unit.size) < 1e-6
    );
  if (unit.dimension === 'temperature')
    return (
      amount.field.terms.includes('temperatur') &&
      [amount.value - 273.15, amount.value * 1.8 + 32].some((each) => isNear(each))
    );
  const isAlike =
    unit.dimension === 'percent' ? amount.value <= 1 && step * 50 <= value + 50 : !amount.supportsOnly;
  return (
    isAlike &&
    (USUAL_SIZES[unit.dimension] ?? []).some(
      (size) =>
        Math.abs((Math.abs(amount.value) * size) / unit.size - value) <= Math.min(tolerance, value / 40),
    )
  );
}

/** Payment systems give whole cents beside a currency, and don't say so. */
function isInCents({ value, node, unit }: Amount): boolean {
  return (
    Number.isInteger(value) &&
    typeof node.value === 'number' &&
    unit?.size === 1 &&
    /amount|total|balance/i.test(node.key)
  );
}
