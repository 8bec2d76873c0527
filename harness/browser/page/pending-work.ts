import { distinct } from '../../base/group.js';
import type { ChangeNotifier } from '../../base/waiting.js';
import type { Cdp } from '../chromium/cdp.js';
import type { TimedSend } from '../in-page/tracker.js';
import type { SessionListener } from './targets.js';

export interface Work {
  /** Such as `GET /api/poll`. */
  label: string;
  startedAt: number;
  /** The session that told of it. The proxy has none. */
  owner?: Cdp | undefined;
  /** It outlasted a wait, or took over from one that did, as a long poll does. */
  lingers?: boolean;
  /** It was waited for in vain, and is not waited for again. */
  abandoned?: boolean;
  /** A loop of timers sent it, which began at this time. */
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
const LOAD = 'a page load';
const POPUP = 'a new window';
/** A long poll is asked again as soon as it is answered. */
const HANDOVER_MS = 250;
const MOST_REMEMBERED = 200;

/**
 * The requests and navigations that are under way. The browser tells of a request the moment that it starts, and
 * the proxy of those that the browser doesn't tell, so both report here.
 */
export class PendingWork implements SessionListener {
  readonly #open = new Map<unknown, Work>();
  /** The latest work, ended or not. */
  readonly #recent: Work[] = [];
  readonly #lingeredUntil = new Map<string, number>();

  constructor(readonly changes: ChangeNotifier) {}

  attach(cdp: Cdp, kind: 'document' | 'worker'): Promise<unknown> {
    cdp.on('Network.requestWillBeSent', ({ requestId, request, type = 'Other', loaderId }) => {
      // A worker's own script, which has no loader, ends in another session. The proxy tells of that one.
      const workerScript = loaderId === '' && type === 'Script';
      if (NOT_AWAITED.includes(type) || workerScript || !request.url.startsWith('http')) return;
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
    const startedAt = Date.now();
    const work = {
      label,
      startedAt,
      owner,
      lingers: startedAt - (this.#lingeredUntil.get(label) ?? 0) < HANDOVER_MS,
    };
    this.#open.set(key, work);
    if (this.#recent.push(work) > MOST_REMEMBERED) this.#recent.shift();
    this.changes.notify();
  }

  end(key: unknown): void {
    const work = this.#open.get(key);
    if (!work) return;
    // One that is answered promptly was no long poll after all.
    if (work.lingers && Date.now() - work.startedAt > HANDOVER_MS)
      this.#lingeredUntil.set(work.label, Date.now());
    this.#open.delete(key);
    this.changes.notify();
  }

  /** A popup that was announced has arrived. */
  popupOpened(): void {
    this.end([...this.#open].find(([, work]) => work.label === POPUP)?.[0]);
  }

  /** Marks the requests that a loop of timers sent. Each is known twice: from the browser and from the proxy. */
  markLoops(sends: TimedSend[]): void {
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

  /** The work that is under way and not yet given up on, since a wall-clock time. */
  underWay(since: number): Work[] {
    return [...this.#open.values()].filter(({ startedAt, abandoned }) => startedAt >= since && !abandoned);
  }

  /** Whether any request that was given up on is still unanswered. */
  hasAbandonedWork(): boolean {
    return [...this.#open.values()].some(({ abandoned }) => abandoned);
  }

  /** The latest work, to tell by comparison whether any has begun. */
  recent(): Work[] {
    return [...this.#recent];
  }

  /** Stops waiting for this work, and says what it was. */
  giveUp(works: Work[]): string[] {
    for (const work of works)
      Object.assign(work, { abandoned: true, lingers: work.label !== LOAD && work.label !== POPUP });
    return distinct(works.map(({ label }) => label));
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
      for (const [key, { owner, label }] of this.#open) {
        if (owner === cdp && label !== LOAD && label !== POPUP && key !== frame.loaderId) this.end(key);
      }
    });
    cdp.on('Page.windowOpen', () => this.begin(Symbol(), POPUP));
  }
}

export function labelOf(method: string, url: string): string {
  return `${method} ${URL.canParse(url) ? new URL(url).pathname : url}`;
}
