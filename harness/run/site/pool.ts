import { randomUUID } from 'node:crypto';
import { EnvironmentError, firstLineOf } from '../../base/errors.js';
import { ChangeNotifier } from '../../base/waiting.js';
import {
  asksForPassword,
  passwordError,
  passwordOf,
  withoutPassword,
  type SitePassword,
} from '../../browser/basic-auth.js';
import { siteFailure } from '../../browser/watcher/site-failure.js';
import { Upstream, type Reply } from '../../browser/watcher/upstream.js';
import { splitLine } from '../../suite/patterns/request-pattern.js';
import type { Site, Timeouts } from '../../suite/schema/suite.js';
import { SiteProcess } from './process.js';

/** One attempt's use of a site's server. */
export interface Lease {
  /** Without the password, which is added to each request as it leaves. */
  url: URL;
  password: SitePassword | undefined;
  /** `site.headers`, with the attempt's own value for `{attempt}`. */
  headers: Record<string, string>;
  /** Sends a request from the harness itself, with no browser. */
  request(method: string, path: string): Promise<Reply>;
  release(): Promise<void>;
}

/** Whether the suite gives each attempt server state of its own. */
export function isIsolated(site: Site): boolean {
  return Boolean(site.reset ?? site.perWorker) || hasAttemptHeader(site);
}

/** Whether a reset would wipe what another attempt is doing on the same server. */
export function isExclusive(site: Site): boolean {
  return site.reset !== undefined && !site.perWorker && !hasAttemptHeader(site);
}

function hasAttemptHeader({ headers = {} }: Site): boolean {
  return Object.values(headers).some((value) => value.includes('{attempt}'));
}

/** Starts a site's servers when they are needed, and leases them so that no attempt sees another's state. */
export class SitePool {
  #shared: Promise<SiteProcess> | undefined;
  readonly #idle: SiteProcess[] = [];
  readonly #all = new Set<SiteProcess>();
  readonly #released = new ChangeNotifier();
  #leases = 0;
  #startFailure: unknown;

  constructor(
    readonly site: Site,
    readonly timeouts: Timeouts,
    readonly signal: AbortSignal,
  ) {}

  /** A `readOnly` lease needs no reset before it, and no new server after it. */
  async lease({ readOnly = false } = {}): Promise<Lease> {
    const { site } = this;
    while (isExclusive(site) && this.#leases > 0)
      await this.#released.until(() => this.#leases === 0, Infinity, this.signal);
    this.#leases++;
    let server: SiteProcess | undefined;
    const release = async (): Promise<void> => {
      // Without a reset or a header, only a new process gives the next attempt fresh state.
      if (server && site.perWorker && !readOnly && !site.reset && !hasAttemptHeader(site))
        await this.#stop(server);
      else if (server && site.perWorker) this.#idle.push(server);
      this.#leases--;
      this.#released.notify();
    };
    try {
      server = site.start === undefined ? undefined : await this.#server(site.start);
      const lease = this.#leaseOf(server?.url ?? new URL(site.url), release);
      if (site.reset !== undefined && !readOnly) await reset(lease, site.reset);
      return lease;
    } catch (error) {
      await release();
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.#shared?.catch(() => {});
    await Promise.all([...this.#all].map((server) => this.#stop(server)));
  }

  async #server(command: string): Promise<SiteProcess> {
    if (this.site.perWorker) {
      const idle = this.#idle.pop();
      return idle?.running ? idle : this.#start(command);
    }
    const current = (this.#shared ??= this.#start(command));
    if ((await current).running) return current;
    if (this.#shared === current) this.#shared = this.#start(command);
    return this.#shared;
  }

  async #start(command: string): Promise<SiteProcess> {
    if (this.#startFailure instanceof Error) throw this.#startFailure;
    try {
      const server = await SiteProcess.start(this.site, command, this.timeouts.start, this.signal);
      this.#all.add(server);
      return server;
    } catch (error) {
      this.#startFailure = error;
      throw error;
    }
  }

  async #stop(server: SiteProcess): Promise<void> {
    this.#all.delete(server);
    await server.stop();
  }

  #leaseOf(address: URL, release: () => Promise<void>): Lease {
    const [url, password] = [withoutPassword(address), passwordOf(address)];
    const id = randomUUID();
    const named = Object.entries(this.site.headers ?? {});
    const headers = Object.fromEntries(
      named.map(([name, value]) => [name.toLowerCase(), value.replaceAll('{attempt}', id)]),
    );
    const request = async (method: string, path: string): Promise<Reply> => {
      const target = new URL(path, url);
      const upstream = new Upstream(this.site.selfSigned ? url.hostname : undefined, password);
      const outgoing = {
        method,
        url: target,
        headers: target.origin === url.origin ? headers : {},
        body: Buffer.alloc(0),
      };
      try {
        return await upstream.sendAndRead(outgoing, this.timeouts.tool);
      } catch (error) {
        const message = `\`${method} ${path}\` got no reply: ${firstLineOf(error)}.`;
        throw (
          (await siteFailure(target, url, error)) ??
          new EnvironmentError('site-error', message, "Read the site's log.")
        );
      } finally {
        upstream.close();
      }
    };
    return { url, password, headers, request, release };
  }
}

async function reset(lease: Lease, line: string): Promise<void> {
  const { method, target } = splitLine(line);
  const { status, headers } = await lease.request(method, target);
  if (status < 400) return;
  if (asksForPassword(status, headers)) throw passwordError(new URL(target, lease.url), lease);
  throw new EnvironmentError(
    'reset',
    `The reset request \`${line}\` was answered ${status}, so the attempt would not start from fresh state.`,
    'Correct `site.reset`, or turn that endpoint on for test runs.',
  );
}
