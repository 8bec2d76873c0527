import type { Browser } from 'playwright-core';
import { launchBrowser } from './launch.js';

interface Launched {
  browser: Browser;
  /** `isConnected` stays true for a moment after the process has died, so only a reply proves that it lives. */
  isAlive(): Promise<boolean>;
}

/** The one browser of a run. If it dies, the next attempt gets a new one. */
export class SharedBrowser {
  #current: Promise<Launched> | undefined;

  constructor(readonly headed: boolean) {}

  async get(): Promise<Browser> {
    const start = (): Promise<Launched> => launch(this.headed);
    const current = (this.#current ??= start());
    const launched = await current;
    if (await launched.isAlive()) return launched.browser;
    if (this.#current === current) this.#current = launched.browser.close().then(start, start);
    return (await this.#current).browser;
  }

  async close(): Promise<void> {
    const launched = await this.#current?.catch(() => undefined);
    await launched?.browser.close();
  }
}

async function launch(headed: boolean): Promise<Launched> {
  const browser = await launchBrowser({ headed });
  const session = browser.newBrowserCDPSession().catch(() => undefined);
  const isAlive = (): Promise<boolean> =>
    new Promise((resolve) => {
      const finish = (alive: boolean): void => {
        browser.off('disconnected', gone);
        resolve(alive);
      };
      const gone = (): void => finish(false);
      if (!browser.isConnected()) return gone();
      // A CDP call that is in flight when the browser dies may never be rejected.
      browser.on('disconnected', gone);
      session
        .then((cdp) => cdp?.send('Browser.getVersion'))
        .then((reply) => finish(reply !== undefined), gone);
    });
  return { browser, isAlive };
}
