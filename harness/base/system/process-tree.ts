import { spawnSync, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
// On Windows, `npx` and most other commands are `.cmd` files, which Node's own `spawn` does not start.
import spawn from 'cross-spawn';
import { firstLineOf } from '../errors.js';
import { within } from '../waiting.js';

const LOG_TAIL = 1500;
const GRACE_MS = 2000;

/** How a process ended. `error` is set where it never started. */
export interface ProcessExit {
  code: number | null;
  description: string;
  error?: Error;
}

/** A child process that can be ended with everything that it started. */
export class ProcessTree {
  readonly child: ChildProcess;
  /** Resolves when it has ended and every process that shares its pipes has closed them. */
  readonly closed: Promise<ProcessExit>;
  /** Resolves when the process itself has ended, whatever it left running. */
  readonly exited: Promise<ProcessExit>;
  #log = '';
  #watchdog: ChildProcess | undefined;
  #stopping: Promise<void> | undefined;
  readonly #killAtExit = (): void => this.#signal('SIGKILL', []);

  /** `logged` names the streams whose last lines are kept for messages. */
  constructor(command: string, args: string[], options: SpawnOptions, logged: ('stdout' | 'stderr')[]) {
    // Its own process group, so that whatever it starts can be stopped with it.
    this.child = spawn(command, args, { ...options, detached: process.platform !== 'win32' });
    for (const name of logged)
      this.child[name]
        ?.setEncoding('utf8')
        .on('data', (chunk: string) => (this.#log = (this.#log + chunk).slice(-LOG_TAIL)));
    const exitOn = (event: 'exit' | 'close'): Promise<ProcessExit> =>
      new Promise((resolve) => {
        this.child.on('error', (error) => resolve({ code: null, description: firstLineOf(error), error }));
        this.child.once(event, (code: number | null, signal: string | null) =>
          resolve({
            code,
            description: code === null ? `it was ended by ${signal}` : `it exited with code ${code}`,
          }),
        );
      });
    [this.exited, this.closed] = [exitOn('exit'), exitOn('close')];
    // Writing to an ended process fails, and `exited` already reports why it ended.
    this.child.stdin?.on('error', () => {});
    process.setMaxListeners(0).once('exit', this.#killAtExit);
  }

  /** Kills the tree even if this process gets SIGKILL: a shell waits for our end of a pipe to close. */
  endWithThisProcess(): void {
    const { pid } = this.child;
    if (pid === undefined || process.platform === 'win32') return;
    this.#watchdog = spawn('sh', ['-c', `read -r _; kill -s KILL -- -${pid}`], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.#watchdog.on('error', () => {});
  }

  get log(): string {
    return stripVTControlCharacters(this.#log).trim();
  }

  get #isRunning(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Sends SIGTERM, and SIGKILL after a grace period. */
  stop(): Promise<void> {
    return (this.#stopping ??= this.#stop());
  }

  async #stop(): Promise<void> {
    const { pid } = this.child;
    // A descendant in its own process group can be found only while its parent is alive.
    const descendants = pid !== undefined && this.#isRunning ? descendantsOf(pid) : [];
    this.#signal('SIGTERM', descendants);
    await within(GRACE_MS, this.closed);
    this.#signal('SIGKILL', descendants);
    await within(GRACE_MS, this.exited);
    for (const stream of this.child.stdio) stream?.destroy();
    this.#watchdog?.kill('SIGKILL');
    process.off('exit', this.#killAtExit);
  }

  #signal(name: NodeJS.Signals, descendants: number[]): void {
    const { pid } = this.child;
    if (pid === undefined) return;
    if (process.platform === 'win32') {
      // Windows soon gives the id of a process that has ended to another.
      if (this.#isRunning) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      return;
    }
    for (const target of [-pid, ...descendants]) {
      try {
        process.kill(target, name);
      } catch {
        // It has ended already.
      }
    }
  }
}

function descendantsOf(root: number): number[] {
  if (process.platform === 'win32') return [];
  const listing = spawnSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).stdout;
  const pairs = (listing ?? '').split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const childrenOf = (parent: number): number[] =>
    pairs.flatMap(([pid, ppid]) => (pid && ppid === parent ? [pid, ...childrenOf(pid)] : []));
  return childrenOf(root);
}
