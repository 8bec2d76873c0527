import type { Browser } from 'playwright-core';
import { canonical } from '../base/json.js';
import type { SharedBrowser } from '../browser/shared-browser.js';
import type { Site, Timeouts } from '../suite/schema.js';
import { SitePool } from './site-pool.js';

/** What a run's attempts share: one browser, and each site's servers. Nothing starts until it is needed. */
export class Venue {
  #browser: Promise<SharedBrowser> | undefined;
  readonly #pools = new Map<string, SitePool>();

  constructor(
    readonly signal: AbortSignal,
    readonly headed = false,
  ) {}

  async browser(): Promise<Browser> {
    this.#browser ??= import('../browser/shared-browser.js').then(
      (shared) => new shared.SharedBrowser(this.headed),
    );
    return (await this.#browser).get();
  }

  poolOf(site: Site, timeouts: Timeouts): SitePool {
    const pool = this.#pools.get(canonical(site)) ?? new SitePool(site, timeouts, this.signal);
    this.#pools.set(canonical(site), pool);
    return pool;
  }

  async close(): Promise<void> {
    const browser = await this.#browser;
    await Promise.all([browser?.close(), ...[...this.#pools.values()].map((pool) => pool.close())]);
  }
}
