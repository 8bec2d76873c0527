import type { Changes } from '../base/waiting.js';
import type { Cdp } from './cdp.js';
import type { SessionListener } from './targets.js';

interface Work {
  /** Such as `GET /api/poll`. Work that has once outlasted a wait is known by it afterwards. */
  label: string;
  startedAt: number;
  owner?: Cdp | undefined;
}

/** Loads that can't make the page act, or that never end by their nature. */
const NOT_AWAITED = [
  'Image',
  'Font',
  'Media',
  'EventSource',
  'Manifest',
  'Prefetch',
  'TextTrack',
  'Preflight',
];

/**
 * The requests and navigations that are under way. The browser tells of a request the moment that it starts, and
 * the proxy of those that the browser doesn't tell, so both report here.
 */
export class Activity implements SessionListener {
  /** Goes up whenever work starts. */
  version = 0;
  readonly #open = new Map<unknown, Work>();
  readonly #longLived = new Set<string>();

  constructor(readonly changes: Changes) {}

  attach(cdp: Cdp, kind: 'document' | 'worker'): Promise<unknown> {
    cdp.on('Network.requestWillBeSent', ({ requestId, request, type = 'Other' }) => {
      if (NOT_AWAITED.includes(type) || !request.url.startsWith('http')) return;
      this.begin(requestId, labelOf(request.method, request.url), cdp);
    });
    // The body is followed at the proxy and in the page, since the browser never finishes one that nobody reads.
    cdp.on('Network.responseReceived', ({ requestId, type }) => {
      if (type === 'Fetch' || type === 'Ping') this.end(requestId);
    });
    cdp.on('Network.loadingFinished', ({ requestId }) => this.end(requestId));
    cdp.on('Network.loadingFailed', ({ requestId }) => this.end(requestId));
    cdp.on('Network.webSocketCreated', ({ requestId, url }) =>
      this.begin(requestId, labelOf('WS', url), cdp),
    );
    cdp.on('Network.webSocketHandshakeResponseReceived', ({ requestId }) => this.end(requestId));
    cdp.on('Network.webSocketClosed', ({ requestId }) => this.end(requestId));
    if (kind === 'document') this.#followNavigation(cdp);
    return cdp.send('Network.enable', { maxTotalBufferSize: 0, maxPostDataSize: 1 });
  }

  detach(cdp: Cdp): void {
    for (const [key, work] of this.#open) if (work.owner === cdp) this.end(key);
  }

  begin(key: unknown, label: string, owner?: Cdp): void {
    if (this.#longLived.has(label)) return;
    this.#open.set(key, { label, startedAt: Date.now(), owner });
    this.version++;
    this.changes.notify();
  }

  end(key: unknown): void {
    if (this.#open.delete(key)) this.changes.notify();
  }

  /** A popup that was announced has arrived. */
  popupOpened(): void {
    this.end([...this.#open].find(([, work]) => work.label === POPUP)?.[0]);
  }

  /** Whether any work that began in this span of wall-clock time is still under way. */
  busy(from: number, to = Infinity): boolean {
    return [...this.#open.values()].some(({ startedAt }) => startedAt >= from && startedAt <= to);
  }

  /** Stops waiting for the work that began in this span and says what it was. A long poll is never waited for again. */
  giveUp(from: number, to: number, asLongPoll: boolean): string[] {
    const stale = [...this.#open].filter(([, { startedAt }]) => startedAt >= from && startedAt <= to);
    for (const [key, { label }] of stale) {
      if (asLongPoll && label !== LOAD && label !== POPUP) this.#longLived.add(label);
      this.end(key);
    }
    return [...new Set(stale.map(([, { label }]) => label))];
  }

  #followNavigation(cdp: Cdp): void {
    const load = (frameId: string): string => `load ${frameId}`;
    cdp.on('Page.frameRequestedNavigation', ({ frameId, disposition, url }) => {
      if (disposition === 'currentTab' && url.startsWith('http')) this.begin(load(frameId), LOAD, cdp);
    });
    cdp.on('Page.frameStartedLoading', ({ frameId }) => this.begin(load(frameId), LOAD, cdp));
    cdp.on('Page.frameStoppedLoading', ({ frameId }) => this.end(load(frameId)));
    cdp.on('Page.frameDetached', ({ frameId }) => this.end(load(frameId)));
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId !== undefined) return;
      // The old document's requests end with it, unannounced.
      for (const [key, work] of this.#open) {
        if (work.owner === cdp && work.label !== LOAD && work.label !== POPUP && key !== frame.loaderId)
          this.end(key);
      }
    });
    cdp.on('Page.windowOpen', () => this.begin(Symbol(), POPUP));
  }
}

const LOAD = 'a page load';
const POPUP = 'a new window';

export function labelOf(method: string, url: string): string {
  return `${method} ${URL.canParse(url) ? new URL(url).pathname : url}`;
}
