import { takeFirst } from '../../base/group.js';
import { parseJson } from '../../base/json.js';
import type { EventOf } from '../../trace/events.js';
import type { TraceWriter } from '../../trace/recorder.js';
import type { Cdp } from '../chromium/cdp.js';
import { SEND_BINDING, type TimerSend } from '../in-page/tracker.js';
import type { SessionListener } from './targets.js';

interface Arrival {
  event: EventOf<'request'>;
  body: Buffer;
}

/** A send that has not reached the proxy by then never left the browser. */
const LONGEST_DELAY_MS = 10_000;

/** Notes on each request which timer sent it. The page's report and the request itself may come in either order. */
export class TimerSends implements SessionListener {
  readonly #reported = new Set<number>();
  #sends: TimerSend[] = [];
  readonly #arrivals: Arrival[] = [];

  constructor(readonly trace: TraceWriter) {}

  attach(cdp: Cdp): Promise<unknown> {
    cdp.on('Runtime.bindingCalled', ({ name, payload }) => {
      const send = name === SEND_BINDING ? (parseJson(payload) as Partial<TimerSend> | undefined) : undefined;
      if (typeof send?.url === 'string') this.report([send as TimerSend]);
    });
    return cdp.send('Runtime.addBinding', { name: SEND_BINDING });
  }

  detach(): void {}

  report(sends: TimerSend[]): void {
    for (const send of sends.filter(({ id }) => !this.#reported.has(id))) {
      this.#reported.add(send.id);
      const arrival = takeFirst(this.#arrivals, (each) => this.#fits(send, each));
      if (arrival) this.#note(send, arrival);
      else this.#sends.push(send);
    }
  }

  arrived(arrival: Arrival): void {
    this.#sends = this.#sends.filter(({ at }) => Date.now() - at < 2 * LONGEST_DELAY_MS);
    const send = takeFirst(this.#sends, (each) => this.#fits(each, arrival));
    if (send) this.#note(send, arrival);
    else this.#arrivals.push(arrival);
  }

  #fits(send: TimerSend, { event, body }: Arrival): boolean {
    const address = (url: string): string => url.replace(/^ws/, 'http').replace(/#.*/, '');
    // Both sides read the same clock, but each rounds it.
    const delay = event.at - this.trace.clock(send.at) + 2;
    if (delay < 0 || delay > LONGEST_DELAY_MS || event.method !== send.method) return false;
    // The last character may be half of a pair.
    const start = Buffer.from(send.body?.replace(/[\ud800-\udbff]$/, '') ?? '');
    return address(event.url) === address(send.url) && body.subarray(0, start.length).equals(start);
  }

  #note({ setAt, delayMs, recurring, pageAt }: TimerSend, { event }: Arrival): void {
    const { trace } = this;
    event.timer = { setAt: trace.clock(setAt), delayMs, recurring, pageAt: pageAt && trace.clock(pageAt) };
  }
}
