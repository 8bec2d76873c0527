import { distinct } from '../../base/group.js';
import type { ChangeNotifier } from '../../base/waiting.js';
import type { Cdp } from '../chromium/cdp.js';
import type { TimerSend } from '../in-page/tracker.js';
import type { SessionListener } from './targets.js';

export interface Work {
  kind: 'request' | 'load' | 'popup';
  /** Such as `GET /api/poll`. */
  label: string;
  startedAt: number;
  /** The CDP session that reported it. Undefined if the proxy did. */
  owner?: Cdp;
  /** It looks like a long poll: it outlasted a wait, or directly follows a request that did. */
  isLongPoll?: boolean;
  /** A wait for it timed out, so it is not waited for again. */
  abandoned?: boolean;
  /** If a timer loop sent it, the time when that loop began. */
  loopSince?: number;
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
/** A request that starts this soon after a long poll to the same path ends is its next round. */
const NEXT_POLL_MS = 250;
const MAX_REMEMBERED = 200;

/**
 * The requests and navigations in progress. Both the browser and the proxy report here: the browser reports earlier,
 * but misses some.
 */
export class PendingWork implements SessionListener {
  readonly #open = new Map<unknown, Work>();
  /** The latest work, ended or not. */
  readonly #recent: Work[] = [];
  readonly #longPollEndedAt = new Map<string, number>();

  constructor(readonly changes: ChangeNotifier) {}

  attach(cdp: Cdp, kind: 'document' | 'worker'): Promise<unknown> {
    cdp.on('Network.requestWillBeSent', ({ requestId, request, type = 'Other', loaderId }) => {
      // A worker's script, which has no loader, finishes in another CDP session. The proxy reports it.
      const workerScript = loaderId === '' && type === 'Script';
      if (NOT_AWAITED.includes(type) || workerScript || !request.url.startsWith('http')) return;
      this.begin(requestId, labelOf(request.method, request.url), cdp);
    });
    // The browser never finishes a body that nobody reads, so the proxy and the tracker follow bodies.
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

  begin(key: unknown, label: string, owner?: Cdp, kind: Work['kind'] = 'request'): void {
    const startedAt = Date.now();
    const isLongPoll = startedAt - (this.#longPollEndedAt.get(label) ?? 0) < NEXT_POLL_MS;
    const work = { kind, label, startedAt, owner, isLongPoll };
    this.#open.set(key, work);
    if (this.#recent.push(work) > MAX_REMEMBERED) this.#recent.shift();
    this.changes.notify();
  }

  end(key: unknown): void {
    const work = this.#open.get(key);
    if (!work) return;
    // A request that is answered promptly was not a long poll.
    if (work.isLongPoll && Date.now() - work.startedAt > NEXT_POLL_MS)
      this.#longPollEndedAt.set(work.label, Date.now());
    this.#open.delete(key);
    this.changes.notify();
  }

  popupOpened(): void {
    this.end([...this.#open].find(([, work]) => work.kind === 'popup')?.[0]);
  }

  /** Marks the requests that a timer loop sent. Each has two entries: the browser's and the proxy's. */
  markLoops(sends: TimerSend[]): void {
    for (const { url, at, setAt } of sends.filter(({ recurring }) => recurring)) {
      const path = labelOf('', url);
      const fits = (work: Work): boolean =>
        work.loopSince === undefined && work.startedAt >= at - 2 && work.label.endsWith(path);
      for (const fromProxy of [false, true]) {
        const work = this.#recent.find((each) => fits(each) && (each.owner === undefined) === fromProxy);
        if (work) work.loopSince = setAt;
      }
    }
  }

  /** The open work that started at or after `since`, a wall-clock time, and is not abandoned. */
  underWay(since: number): Work[] {
    return [...this.#open.values()].filter(({ startedAt, abandoned }) => startedAt >= since && !abandoned);
  }

  abandonedWork(): Work[] {
    return [...this.#open.values()].filter(({ abandoned }) => abandoned);
  }

  recent(): Work[] {
    return [...this.#recent];
  }

  /** Stops waiting for this work, and returns its labels. */
  giveUp(works: Work[]): string[] {
    for (const work of works) Object.assign(work, { abandoned: true, isLongPoll: work.kind === 'request' });
    return distinct(works.map(({ label }) => label));
  }

  #followNavigation(cdp: Cdp): void {
    const load = (frameId: string): string => `load ${frameId}`;
    const beginLoad = (frameId: string): void => this.begin(load(frameId), 'a page load', cdp, 'load');
    cdp.on('Page.frameRequestedNavigation', ({ frameId, disposition, url }) => {
      if (disposition === 'currentTab' && url.startsWith('http')) beginLoad(frameId);
    });
    cdp.on('Page.frameStartedLoading', ({ frameId }) => beginLoad(frameId));
    cdp.on('Page.frameStoppedLoading', ({ frameId }) => this.end(load(frameId)));
    cdp.on('Page.frameDetached', ({ frameId }) => this.end(load(frameId)));
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId !== undefined) return;
      // The old document's requests end with it, and the browser sends no event for them.
      for (const [key, { owner, kind }] of this.#open) {
        if (owner === cdp && kind === 'request' && key !== frame.loaderId) this.end(key);
      }
    });
    cdp.on('Page.windowOpen', () => this.begin(Symbol(), 'a new window', undefined, 'popup'));
  }
}

export function labelOf(method: string, url: string): string {
  return `${method} ${URL.parse(url)?.pathname ?? url}`;
}
