import type { Browser } from 'playwright-core';
import type { AgentUnavailableError } from '../agents/agent.js';
import { firstLineOf } from '../base/errors.js';
import { getOrAdd } from '../base/group.js';
import { canonical } from '../base/json.js';
import type { SharedBrowser } from '../browser/chromium/shared-browser.js';
import type { RunRequest } from '../store/layout.js';
import type { Site, Suite, Timeouts } from '../suite/schema/suite.js';
import { Baselines } from './baseline.js';
import { identify, type SiteIdentity } from './site/identity.js';
import { SitePool } from './site/pool.js';

export interface RunSettings extends Pick<RunRequest, 'release' | 'revision' | 'blockWrites' | 'allowHost'> {
  out: string;
  /** Shows the browser's window. */
  headed?: boolean;
  /** Keeps a Playwright trace of each attempt. */
  trace?: boolean;
  /** Aborting it ends the attempts that are under way. */
  signal: AbortSignal;
}

/** What the attempts of one run share: a browser and each site's servers. Nothing starts until it is needed. */
export class RunResources {
  readonly baselines: Baselines;
  /** The agents that an attempt has found unable to work, as with a bad key. */
  readonly unavailableAgents = new Map<string, AgentUnavailableError>();
  #browser: Promise<SharedBrowser> | undefined;
  readonly #pools = new Map<string, SitePool>();
  readonly #identities = new Map<SitePool | undefined, Promise<SiteIdentity>>();

  constructor(
    readonly settings: RunSettings,
    readonly warn: (message: string) => void = () => {},
  ) {
    this.baselines = new Baselines(settings.out);
  }

  async browser(): Promise<Browser> {
    this.#browser ??= import('../browser/chromium/shared-browser.js').then(
      (shared) => new shared.SharedBrowser(this.settings.headed ?? false),
    );
    return (await this.#browser).get();
  }

  poolOf(site: Site, timeouts: Timeouts): SitePool {
    return getOrAdd(this.#pools, canonical(site), () => new SitePool(site, timeouts, this.settings.signal));
  }

  /** The release and revision that a suite tests. Each site is asked once. */
  identify({ site, timeouts }: Suite): Promise<SiteIdentity> {
    const pool = site && this.poolOf(site, timeouts);
    return getOrAdd(this.#identities, pool, () => identify(pool, this.settings, this.warn));
  }

  async close(): Promise<void> {
    const browser = this.#browser?.then((shared) => shared.close());
    for (const result of await Promise.allSettled([
      browser,
      ...[...this.#pools.values()].map((pool) => pool.close()),
    ]))
      if (result.status === 'rejected')
        this.warn(`Cleaning up after the run failed: ${firstLineOf(result.reason)}`);
  }
}
