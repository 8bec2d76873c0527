import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { EnvironmentError } from '../../base/errors.js';
import { mapValues } from '../../base/json.js';
import { ProcessTree } from '../../base/system/process-tree.js';
import { seconds } from '../../base/text.js';
import { acceptsConnections } from '../../browser/watcher/upstream.js';
import type { Site } from '../../suite/schema/suite.js';

/** No event tells that a process has opened its port, so the port is polled. */
const POLL_MS = 25;
const portsInUse = new Set<number>();

/** A site that the run started with `site.start`. */
export class SiteProcess {
  #exitCause: string | undefined;

  private constructor(
    readonly url: URL,
    readonly tree: ProcessTree,
  ) {
    // This waits for the whole tree, since a wrapper such as npm may exit before its server.
    void tree.closed.then(({ description }) => (this.#exitCause = description));
  }

  static async start(
    site: Site,
    command: string,
    limitMs: number,
    signal: AbortSignal,
  ): Promise<SiteProcess> {
    const port = site.url.includes('{port}') ? await freePort() : undefined;
    const url = new URL(site.url.replace('{port}', String(port)));
    if (port === undefined && (await acceptsConnections(url))) {
      throw new EnvironmentError(
        'site-start',
        `Something already listens at ${url.origin}, so the run would not test the site that it starts.`,
        'Stop that server, use `{port}` in `site.url`, or pass `--url` to test the one that is running.',
      );
    }
    const withPort = (text: string): string => text.replaceAll('{port}', url.port);
    const env = {
      ...process.env,
      ...(url.port === '' ? {} : { PORT: url.port }),
      ...mapValues(site.env ?? {}, withPort),
    };
    const tree = new ProcessTree(
      withPort(command),
      [],
      { shell: true, cwd: site.cwd, env, stdio: ['ignore', 'pipe', 'pipe'] },
      ['stdout', 'stderr'],
    );
    tree.endWithThisProcess();
    const started = new SiteProcess(url, tree);
    await started.#waitUntilUp(limitMs, signal);
    return started;
  }

  get running(): boolean {
    return this.#exitCause === undefined;
  }

  async stop(): Promise<void> {
    await this.tree.stop();
    portsInUse.delete(Number(this.url.port));
  }

  async #waitUntilUp(limitMs: number, signal: AbortSignal): Promise<void> {
    const limit = Date.now() + limitMs;
    while (this.running && Date.now() < limit && !signal.aborted) {
      if (await acceptsConnections(this.url)) return;
      await Promise.race([delay(POLL_MS), this.tree.closed]);
    }
    const cause = this.#exitCause ?? `nothing listened at ${this.url.origin} within ${seconds(limitMs)}`;
    await this.stop();
    const { log } = this.tree;
    throw new EnvironmentError(
      'site-start',
      `The site did not start: ${cause}.${log === '' ? '' : ` Its last output:\n${log}`}`,
      "Run the command in `site.start` yourself, from the suite's folder. It must listen on the port in PORT.",
    );
  }
}

/** Below the range that the system hands out by itself, so that no proxy takes it before the site does. */
async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(20_000, 32_000);
    if (portsInUse.has(port)) continue;
    portsInUse.add(port);
    const free = await new Promise<boolean>((resolve, reject) => {
      const server = createServer();
      server.once('error', (error: NodeJS.ErrnoException) =>
        error.code === 'EADDRINUSE' ? resolve(false) : reject(error),
      );
      server.listen(port, '127.0.0.1', () => server.close(() => resolve(true)));
    });
    if (free) return port;
  }
}
