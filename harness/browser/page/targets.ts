import type { BrowserContext, Page } from 'playwright-core';
import type { Deadline } from '../../base/deadline.js';
import { unlessAborted, within, type ChangeNotifier } from '../../base/waiting.js';
import { watchChildren, type Cdp, type ChildTarget } from '../chromium/cdp.js';
import { asOwnScript } from '../in-page/sources.js';
import type { Dialogs } from './dialogs.js';
import { watchSharedWorkers, ExpectedWorkers, workerStarted } from './workers.js';

/** A JavaScript global of the site: a document or a worker. */
export interface Realm {
  cdp: Cdp;
  /** Both are set for a document. */
  contextId?: number;
  frameId?: string;
}

/** A context's first page. */
export interface MainPage {
  page: Page;
  cdp: Cdp;
  frameId: string;
}

/** Listens to every CDP session of a context, as `Catalog` and `PendingWork` do. */
export interface SessionListener {
  attach(cdp: Cdp, kind: 'document' | 'worker'): Promise<unknown>;
  detach(cdp: Cdp): void;
}

/** A worker may stay busy forever in a working page, so waits for it are bounded. The proxy still sees its requests. */
const WORKER_MS = 8000;

/** Keeps a CDP session with every page, frame and worker of one context. */
export class Targets {
  /** Each frame's parent. A page's main frame has none. */
  readonly parents = new Map<string, string>();
  /** The ids of the pages whose events have been asked for. */
  readonly followedPages = new Set<string>();
  readonly workers = new ExpectedWorkers();
  #realms: Realm[] = [];
  #listeners: SessionListener[] = [];
  #attaching = 0;
  #stopWatching = (): void => {};

  constructor(
    readonly context: BrowserContext,
    readonly dialogs: Dialogs,
    readonly deadline: Deadline,
    readonly changes: ChangeNotifier,
  ) {}

  /** Opens the context's first page. `source` runs in each of its documents before their own scripts. */
  async open(listeners: SessionListener[], source: string): Promise<MainPage> {
    this.#listeners = listeners;
    await this.context.addInitScript(asOwnScript(source));
    const page = this.context.pages()[0] ?? (await this.context.newPage());
    // A tab that has crashed answers nothing.
    const crash = new AbortController();
    page.once('crash', () => crash.abort(new Error('The tab crashed.')));
    const { cdp, targetInfo } = await unlessAborted(crash.signal, this.#attachPage(page));
    this.context.on('page', (popup) => this.#track(this.#attachPage(popup)));
    const browser = this.context.browser();
    if (browser && targetInfo.browserContextId !== undefined) {
      this.#stopWatching = await watchSharedWorkers(browser, targetInfo.browserContextId, (child, target) =>
        this.#attachChild(child, target),
      );
    }
    return { page, cdp, frameId: targetInfo.targetId };
  }

  close(): void {
    this.#stopWatching();
  }

  /** Whether a new popup, frame or worker is not yet being followed. */
  get attaching(): boolean {
    return this.#attaching > 0 || !this.workers.complete;
  }

  realms(): Realm[] {
    return [...this.#realms];
  }

  documents(): Realm[] {
    return this.#realms.filter((realm) => realm.frameId !== undefined);
  }

  documentIn(frameId: string | undefined): Realm | undefined {
    return this.documents().find((realm) => realm.frameId === frameId);
  }

  /** Waits for a condition on the context, and rejects if the attempt's time runs out. False after `limitMs`. */
  until(condition: () => boolean, limitMs: number): Promise<boolean> {
    return this.changes.until(condition, limitMs, this.deadline.signal);
  }

  evaluateInDocuments<T>(expression: string): Promise<(T | undefined)[]> {
    return Promise.all(this.documents().map((realm) => this.evaluate<T>(realm, expression)));
  }

  /**
   * Waits for a reply from a realm. Undefined means that none can come: the realm is gone, or a native dialog
   * has stopped its page.
   */
  async ask<T>(realm: Realm, question: () => Promise<T>): Promise<T | undefined> {
    const cannotReply = (): boolean => this.dialogs.held !== undefined || !this.#realms.includes(realm);
    if (cannotReply()) return undefined;
    let reply: { value: T | undefined } | undefined;
    const settle = (value: T | undefined): void => {
      reply = { value };
      this.changes.notify();
    };
    question().then(settle, () => settle(undefined));
    const limitMs = realm.frameId === undefined ? WORKER_MS : Infinity;
    const isDone = (): boolean => reply !== undefined || cannotReply();
    const inTime = await this.until(isDone, limitMs);
    if (!inTime) this.#drop((each) => each === realm);
    return reply?.value;
  }

  /** Evaluates without giving the page user activation. */
  async evaluate<T>(realm: Realm, source: string): Promise<T | undefined> {
    const { cdp, contextId } = realm;
    const expression = asOwnScript(source);
    const reply = await this.ask(realm, () =>
      cdp.send('Runtime.evaluate', { expression, contextId, returnByValue: true, awaitPromise: true }),
    );
    return reply?.exceptionDetails ? undefined : (reply?.result.value as T | undefined);
  }

  async #attachPage(page: Page): Promise<{ cdp: Cdp; targetInfo: ChildTarget }> {
    const cdp = await this.context.newCDPSession(page);
    const { ready, detach } = this.#attach(cdp, 'document');
    page.once('close', detach);
    const [{ targetInfo }] = await Promise.all([cdp.send('Target.getTargetInfo'), ready]);
    this.followedPages.add(targetInfo.targetId);
    return { cdp, targetInfo };
  }

  #attachChild(cdp: Cdp, target: ChildTarget): () => void {
    if (target.type === 'service_worker' && target.url.startsWith('chrome')) return () => {};
    const { ready, detach } = this.#attach(cdp, target.type === 'iframe' ? 'document' : 'worker');
    let onGone = (): void => {};
    const gone = new Promise<void>((resolve) => (onGone = resolve));
    const followed = Promise.race([gone, Promise.all([ready, cdp.send('Runtime.runIfWaitingForDebugger')])]);
    this.#track(followed.finally(() => target.type === 'iframe' || this.workers.started(target.url)));
    return () => {
      onGone();
      detach();
    };
  }

  #attach(cdp: Cdp, kind: 'document' | 'worker'): { ready: Promise<unknown>; detach: () => void } {
    const closeChildren = watchChildren(cdp, (child, target) => this.#attachChild(child, target));
    const detach = (): void => {
      closeChildren();
      for (const listener of this.#listeners) listener.detach(cdp);
      this.#drop((realm) => realm.cdp === cdp);
    };
    const ready = Promise.all([
      kind === 'document' ? this.#followDocuments(cdp) : this.#followWorker(cdp, detach),
      ...this.#listeners.map((listener) => listener.attach(cdp, kind)),
      cdp.send('Target.setAutoAttach', {
        autoAttach: true,
        waitForDebuggerOnStart: true,
        flatten: false,
        filter: [{ type: 'iframe' }, { type: 'worker' }],
      }),
    ]);
    return { ready, detach };
  }

  #followDocuments(cdp: Cdp): Promise<unknown> {
    cdp.on('Runtime.executionContextCreated', ({ context: { id, origin, auxData } }) => {
      const frameId = auxData?.['frameId'];
      if (!auxData?.['isDefault']) return;
      this.#drop((realm) => realm.frameId === frameId);
      // An extension's pages and the browser's own are not the site's.
      if (!/^(?:chrome|devtools)/.test(origin)) this.#add({ cdp, contextId: id, frameId });
    });
    cdp.on('Runtime.executionContextDestroyed', ({ executionContextId }) =>
      this.#drop((realm) => realm.cdp === cdp && realm.contextId === executionContextId),
    );
    cdp.on('Runtime.executionContextsCleared', () => this.#drop((realm) => realm.cdp === cdp));
    cdp.on('Page.frameAttached', ({ frameId, parentFrameId }) => this.parents.set(frameId, parentFrameId));
    return Promise.all([cdp.send('Page.enable'), cdp.send('Runtime.enable')]);
  }

  async #followWorker(cdp: Cdp, onGone: () => void): Promise<void> {
    let gone = false;
    // A shared worker that has ended keeps its session, but never answers again.
    cdp.on('Inspector.targetCrashed', () => {
      gone = true;
      onGone();
    });
    await workerStarted(cdp);
    if (!gone) this.#add({ cdp });
  }

  #track(attachment: Promise<unknown>): void {
    this.#attaching++;
    void within(WORKER_MS, attachment)
      // A popup, frame or worker may be gone before it is attached.
      .catch(() => {})
      .then(() => {
        this.#attaching--;
        this.changes.notify();
      });
  }

  #add(realm: Realm): void {
    this.#realms.push(realm);
    this.changes.notify();
  }

  #drop(isGone: (realm: Realm) => boolean): void {
    this.#realms = this.#realms.filter((realm) => !isGone(realm));
    this.changes.notify();
  }
}
