import { isObject } from '../../base/json.js';
import type { Outcome } from '../../trace/events.js';
import { callStatusOf, payloadsOf } from '../../trace/outcome.js';
import { WAITS, WAIVES } from './words.js';

/** Whether a call waits for a person, or its result says so by a code or in words. */
export function waitsForPerson(outcome: Outcome): boolean {
  const { is } = callStatusOf(outcome);
  if (is !== 'succeeded' || outcome.status !== 'completed') return is === 'waiting';
  // Deeper text describes the things that were asked about, such as an order that awaits approval.
  return payloadsOf(outcome.output)
    .flatMap((payload) => (isObject(payload) ? Object.values(payload) : [payload]))
    .filter((text) => typeof text === 'string')
    .map((text) => text.slice(0, 1000).toLowerCase())
    .some((text) => WAITS.test(text) && !WAIVES.test(text));
}
