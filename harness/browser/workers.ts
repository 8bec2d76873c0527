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

/**
 * Runs a script in a worker, before the worker's own if it has not started. A new worker has no `setTimeout` or
 * `fetch` until its script has been fetched, so it is stopped just before that script's first statement.
 */
export async function instrumentWorker(cdp: Cdp, source: string): Promise<void> {
  const install = async (): Promise<boolean> => {
    const expression = `typeof setTimeout === 'function' && (() => { ${source} return true; })()`;
    const { result } = await cdp.send('Runtime.evaluate', { expression, disableBreaks: true });
    return result.value === true;
  };
  const starting = new Promise((resolve) => {
    cdp.on('Debugger.paused', resolve);
    cdp.on('Inspector.workerScriptLoaded', resolve);
    cdp.on('Inspector.targetCrashed', resolve);
  });
  try {
    const [installed] = await Promise.all([
      install(),
      cdp.send('Debugger.enable'),
      cdp.send('Debugger.setInstrumentationBreakpoint', { instrumentation: 'beforeScriptExecution' }),
    ]);
    // It may have started between the first try and the breakpoint.
    if (installed || (await Promise.race([starting.then(() => false), install()]))) return;
    await starting;
    await install();
  } finally {
    await cdp.send('Debugger.disable');
  }
}
