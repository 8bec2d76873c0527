import type { RequestEvent } from './events.js';

/**
 * Whether a request came from a timer that an action at time `at` did not set: one that was running already, or a loop
 * of a page that has loaded since.
 */
export function isFromOtherTimer({ timer }: Pick<RequestEvent, 'timer'>, at: number): boolean {
  // The page and the trace round the same clock differently, by up to 1 ms.
  return timer !== undefined && (timer.setAt < at - 1 || (timer.recurring && (timer.pageAt ?? -1) > at));
}
