import { createHash } from 'node:crypto';
import { canonical } from './json.js';

/** A short name for a JSON value, which changes when the value does. */
export function fingerprint(value: unknown): string {
  return createHash('sha256').update(canonical(value)).digest('hex').slice(0, 12);
}
