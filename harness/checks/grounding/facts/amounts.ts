import { DECIMAL_PLACES, KEYS, SPLIT_NUMBERS } from '../words/keys.js';
import type { Meaning } from './keys.js';

/** The one number that an object spells with several fields, as `{ units: 8, nanos: 500000000 }` does 8.5. */
export function amountIn(object: object): number | undefined {
  const fields = object as Record<string, unknown>;
  for (const [whole, part, worth] of SPLIT_NUMBERS) {
    const amount = Number(fields[whole]) + Number(fields[part]) * worth;
    if (Number.isFinite(amount)) return amount;
  }
  const places = DECIMAL_PLACES.map((key) => fields[key]).find((value) => typeof value === 'number');
  const digits = Number(fields['amount'] ?? fields['value']);
  return places !== undefined && Number.isInteger(digits) ? digits / 10 ** Math.abs(places) : undefined;
}

/** Whether a result says, or shows by the habits of payment systems, that its amounts are in cents. */
export function keepsCents(output: unknown): boolean {
  return KEYS.minorUnits.test(typeof output === 'string' ? output : (JSON.stringify(output) ?? ''));
}

export function inCents(meaning: Meaning, key: string): Meaning {
  const isAmount =
    meaning.dimension === 'money' || (meaning.dimension === undefined && KEYS.amount.test(key));
  return isAmount && meaning.size === undefined ? { ...meaning, dimension: 'money', size: 0.01 } : meaning;
}
