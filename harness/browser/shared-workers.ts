import type { Browser } from 'playwright-core';
import { watchChildren, type Cdp, type ChildTarget } from './cdp.js';

type Listener = (cdp: Cdp, target: ChildTarget) => () => void;

const listenersByBrowser = new WeakMap<Browser, Promise<Map<string, Listener>>>();

/** Shared workers and service workers belong to a context, not a page, so only the browser announces them. */
export async function watchSharedWorkers(
  browser: Browser,
  contextId: string,
  listener: Listener,
): Promise<() => void> {
  const discovering = listenersByBrowser.get(browser) ?? discover(browser);
  listenersByBrowser.set(browser, discovering);
  const listeners = await discovering;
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
