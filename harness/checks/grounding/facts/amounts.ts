import { DECIMAL_PLACES, SPLIT_NUMBERS } from '../words/keys.js';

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
