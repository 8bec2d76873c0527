import type { BrowserSession } from '../../browser/session.js';
import type { LoggedRequest } from '../../browser/watcher/write-log.js';
import { matchesRequest, type RequestPattern } from '../../suite/patterns/request-pattern.js';
import { isFromOtherTimer } from '../../trace/timers.js';
import { finalGatesOf } from '../session/write-policy.js';

const MOST_ROUNDS = 5;

/** The writes of one session in the step that is being played. */
export class StepWrites {
  readonly #before: number;
  readonly #at: number;
  /** How many of the session's writes had arrived when the page was last asked who sent them. */
  #asked: number;

  constructor(readonly browser: BrowserSession) {
    this.#asked = this.#before = browser.watcher.log.writes.length;
    this.#at = browser.trace.clock(Date.now());
  }

  /** Leaves out what timers that the step did not set have sent, unless it is a final write or matches one of `named`. */
  own(named: RequestPattern[] = []): LoggedRequest[] {
    return this.browser.watcher.log.writes
      .slice(this.#before)
      .filter(
        (write) =>
          !isFromOtherTimer(write.event(), this.#at) ||
          finalGatesOf(write).length > 0 ||
          named.some((pattern) => matchesRequest(pattern, write.facts)),
      );
  }

  /** A write may arrive before the page's report that a timer sent it. This waits for those reports. */
  async identify(): Promise<void> {
    const { watcher, settler } = this.browser;
    const { writes } = watcher.log;
    const hasUnknown = (): boolean => writes.slice(this.#asked).some((write) => !write.event().timer);
    for (let round = 0; round < MOST_ROUNDS && hasUnknown(); round++) {
      this.#asked = writes.length;
      await settler.collectSends();
    }
  }

  /** Waits a bounded time for as many writes as the step expects. */
  async waitFor(expected: number | RequestPattern[]): Promise<void> {
    const [count, named] = typeof expected === 'number' ? [expected, []] : [expected.length, expected];
    const haveCome = (): boolean => this.own(named).length >= count;
    const limit = Date.now() + this.browser.options.timeouts.ui;
    while (await this.browser.waitUntil(haveCome, Math.max(0, limit - Date.now()))) {
      await this.identify();
      if (haveCome()) return;
    }
  }
}
