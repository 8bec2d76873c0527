/**
 * JSON text in which each whole number that JavaScript would round has become a string of its digits. Such a number
 * is an id, and no amount. This is also sent to pages as source text.
 */
export function quoteLongNumbers(json: string): string {
  if (!/\d{16}/.test(json)) return json;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*(?:"|$)|-?\d[\d.eE+-]*/gs, (token) =>
    /^-?[1-9]\d{15,}$/.test(token) && String(Number(token)) !== token ? `"${token}"` : token,
  );
}

/** Whether a value may be a number that `quoteLongNumbers` has kept as text. */
export function isLongNumber(value: unknown): value is string {
  return typeof value === 'string' && /^-?\d+$/.test(value) && quoteLongNumbers(value) !== value;
}

/** Takes the quotes off the long numbers that had none in the `original` text. */
export function restoreLongNumbers(json: string, original: string): string {
  return json.replace(/"(-?\d{16,})"/g, (quoted, digits: string) =>
    original.includes(digits) && !original.includes(quoted) && isLongNumber(digits) ? digits : quoted,
  );
}
