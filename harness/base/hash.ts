import { hash } from 'node:crypto';
import { canonical } from './json.js';

/** A short hash of a JSON value. The order of keys doesn't affect it. */
export function fingerprint(value: unknown, length = 12): string {
  return hash('sha256', canonical(value)).slice(0, length);
}
