import type { Browser } from 'playwright-core';
import { within } from '../../base/waiting.js';
import { closeBrowser, launchBrowser, whileConnected } from './launch.js';

/** A browser that takes longer than this to say its version has stopped for good. */
const REPLY_MS = 15_000;

interface Launched {
  browser: Browser;
  /** `isConnected` stays true for a moment after the process has died, so only a reply proves that it lives. */
  isAlive(): Promise<boolean>;
}

/** The one browser of a run. If it dies, the next attempt gets a new one. */
export class SharedBrowser {
  #current: Promise<Launched> | undefined;

  #isClosed = false;

  constructor(readonly headed: boolean) {}

  async get(): Promise<Browser> {
    const start = (): Promise<Launched> => launch(this.headed);
    const current = (this.#current ??= start());
    const launched = await current;
    if (await launched.isAlive()) return launched.browser;
    // A browser that was started now would never be closed, and would keep the process alive.
    if (this.#isClosed) throw new Error('The browser has been closed.');
    if (this.#current === current) this.#current = closeBrowser(launched.browser).then(start);
    return (await this.#current).browser;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const launched = await this.#current?.catch(() => undefined);
    if (launched) await closeBrowser(launched.browser);
  }
}

async function launch(headed: boolean): Promise<Launched> {
  // A failure to start holds for the rest of the run, so one that may be chance is tried again.
  const browser = await launchBrowser({ headed }).catch(() => launchBrowser({ headed }));
  const session = browser.newBrowserCDPSession().catch(() => undefined);
  const isAlive = async (): Promise<boolean> => {
    const asking = session.then((cdp) => cdp?.send('Browser.getVersion'));
    return (await within(REPLY_MS, whileConnected(browser, asking)).catch(() => undefined)) !== undefined;
  };
  return { browser, isAlive };
}
