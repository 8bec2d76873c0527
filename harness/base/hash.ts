import { createHash } from 'node:crypto';
import { canonical } from './json.js';

/** A short hash of a JSON value. The order of keys doesn't affect it. */
export function fingerprint(value: unknown): string {
  return createHash('sha256').update(canonical(value)).digest('hex').slice(0, 12);
}
