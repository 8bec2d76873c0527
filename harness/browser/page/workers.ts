import type { Browser } from 'playwright-core';
import { getOrAdd, takeFirst } from '../../base/group.js';
import { watchChildren, type Cdp, type ChildTarget } from '../chromium/cdp.js';
import { WORKER_SOURCE } from '../in-page/sources.js';
import type { RequestedWorker } from '../in-page/workers.js';

type Listener = (cdp: Cdp, target: ChildTarget) => () => void;

const listenersByBrowser = new WeakMap<Browser, Promise<Map<string, Listener>>>();

/** Shared workers and service workers belong to a context, not a page, so only the browser announces them. */
export async function watchSharedWorkers(
  browser: Browser,
  contextId: string,
  listener: Listener,
): Promise<() => void> {
  const listeners = await getOrAdd(listenersByBrowser, browser, () => discover(browser));
  listeners.set(contextId, listener);
  return () => listeners.delete(contextId);
}

async function discover(browser: Browser): Promise<Map<string, Listener>> {
  const listeners = new Map<string, Listener>();
  const root = await browser.newBrowserCDPSession();
  watchChildren(root, (cdp, target) => listeners.get(target.browserContextId ?? '')?.(cdp, target));
  root.on('Target.targetCreated', ({ targetInfo: { targetId } }) => {
    // A worker may end before it is attached.
    root.send('Target.attachToTarget', { targetId, flatten: false }).catch(() => {});
  });
  await root.send('Target.setDiscoverTargets', {
    discover: true,
    filter: [{ type: 'shared_worker' }, { type: 'service_worker' }],
  });
  return listeners;
}

/**
 * Resolves once a worker's script has started and has `setTimeout` and `fetch`. Installs the tracker if the prelude has
 * not, as when a service worker served the script.
 */
export async function workerStarted(cdp: Cdp): Promise<void> {
  const loaded = new Promise((resolve) => {
    cdp.on('Inspector.workerScriptLoaded', resolve);
    cdp.on('Inspector.targetCrashed', resolve);
  });
  const evaluate = async (expression: string): Promise<unknown> =>
    (await cdp.send('Runtime.evaluate', { expression, awaitPromise: true })).result.value;
  if (!(await evaluate(`typeof setTimeout === 'function'`))) await loaded;
  await evaluate(`${WORKER_SOURCE} new Promise((resolve) => setTimeout(resolve))`);
}

/** Matches the workers that documents requested with those that have started. */
export class ExpectedWorkers {
  #awaited: RequestedWorker[] = [];
  /** The script URLs of all workers that have started. */
  readonly #started = new Set<string>();
  #unmatched: string[] = [];

  expect(requested: RequestedWorker[]): void {
    this.#awaited.push(...requested);
    this.#match();
  }

  started(url: string): void {
    this.#started.add(url);
    this.#unmatched.push(url);
    this.#match();
  }

  get complete(): boolean {
    return this.#awaited.length === 0;
  }

  /** A worker whose script can't be loaded never comes. */
  giveUp(): void {
    this.#awaited = [];
  }

  #match(): void {
    this.#awaited = this.#awaited.filter(({ url, shared }) => {
      // The browser may report a dedicated worker before it knows its URL.
      const match = takeFirst(this.#unmatched, (each) => each === url || (each === '' && !shared));
      return match === undefined && !(shared && this.#started.has(url));
    });
  }
}
