import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { EnvironmentError, headline } from '../base/errors.js';
import { seconds } from '../base/text.js';
import { within } from '../base/waiting.js';
import { accepts } from '../browser/watcher/upstream.js';
import type { Site } from '../suite/schema.js';

const LOG_TAIL = 1500;
const GRACE_MS = 3000;
/** A process that opens a port tells nobody. */
const KNOCK_EVERY_MS = 25;
const portsInUse = new Set<number>();

/** A site that the run started with `site.start`. */
export class SiteProcess {
  #log = '';
  #exit: string | undefined;
  readonly #ended: Promise<void>;
  readonly #killAtExit = (): void => this.#signal('SIGKILL');

  private constructor(
    readonly url: URL,
    readonly child: ChildProcess,
  ) {
    const keep = (chunk: string): string => (this.#log = (this.#log + chunk).slice(-LOG_TAIL));
    child.stdout?.setEncoding('utf8').on('data', keep);
    child.stderr?.setEncoding('utf8').on('data', keep);
    this.#ended = new Promise((resolve) => {
      const end = (how: string): void => {
        this.#exit = how;
        resolve();
      };
      child.once('error', (error) => end(headline(error)));
      // `close` waits for every process that shares the pipes, so a wrapper that ends first doesn't count.
      child.once('close', (code, signal) =>
        end(code === null ? `it was ended by ${signal}` : `it exited with code ${code}`),
      );
    });
    process.once('exit', this.#killAtExit);
  }

  static async start(
    site: Site,
    command: string,
    limitMs: number,
    signal: AbortSignal,
  ): Promise<SiteProcess> {
    const port = site.url.includes('{port}') ? await freePort() : undefined;
    const url = new URL(site.url.replace('{port}', String(port)));
    if (port === undefined && (await accepts(url))) {
      throw new EnvironmentError(
        'site-start',
        `Something already listens at ${url.origin}, so the run would not test the site that it starts.`,
        'Stop that server, use `{port}` in `site.url`, or pass `--url` to test the one that is running.',
      );
    }
    const withPort = (text: string): string => text.replaceAll('{port}', url.port);
    const env = Object.entries(site.env ?? {}).map(([name, value]) => [name, withPort(value)] as const);
    const child = spawn(withPort(command), {
      shell: true,
      cwd: site.cwd,
      env: { ...process.env, ...(url.port === '' ? {} : { PORT: url.port }), ...Object.fromEntries(env) },
      // Its own process group, so that whatever it starts can be stopped with it.
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const started = new SiteProcess(url, child);
    await started.#waitUntilUp(limitMs, signal);
    return started;
  }

  get running(): boolean {
    return this.#exit === undefined;
  }

  async stop(): Promise<void> {
    this.#signal('SIGTERM');
    await within(GRACE_MS, this.#ended);
    this.#signal('SIGKILL');
    process.off('exit', this.#killAtExit);
    portsInUse.delete(Number(this.url.port));
  }

  async #waitUntilUp(limitMs: number, signal: AbortSignal): Promise<void> {
    const limit = Date.now() + limitMs;
    while (this.running && Date.now() < limit && !signal.aborted) {
      if (await accepts(this.url)) return;
      await Promise.race([delay(KNOCK_EVERY_MS), this.#ended]);
    }
    const cause = this.#exit ?? `nothing listened at ${this.url.origin} within ${seconds(limitMs)}`;
    await this.stop();
    const log = stripVTControlCharacters(this.#log).trim();
    throw new EnvironmentError(
      'site-start',
      `The site did not start: ${cause}.${log === '' ? '' : ` Its last output:\n${log}`}`,
      "Run the command in `site.start` yourself, from the suite's folder. It must listen on the port in PORT.",
    );
  }

  #signal(name: NodeJS.Signals): void {
    const { pid } = this.child;
    if (pid === undefined) return;
    try {
      if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      else process.kill(-pid, name);
    } catch {
      // The whole group has ended already.
    }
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
