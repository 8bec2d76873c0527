import { setMaxListeners } from 'node:events';
import { createContext, Script, type Context } from 'node:vm';
import { codeOf } from './errors.js';
import { seconds } from './text.js';
import { ChangeNotifier, unlessAborted } from './waiting.js';

export class OutOfTimeError extends Error {
  override readonly name = 'OutOfTimeError';
}

/** The time that an attempt has left. Every wait goes through it, so one abort ends them all at once. */
export class Deadline {
  #controller = new AbortController();
  #end = 0;
  #limitMs = 0;
  #timer: NodeJS.Timeout | undefined;
  readonly #aborts = new ChangeNotifier();

  /** Without a limit, the clock starts at the first `renew`. */
  constructor(limitMs?: number) {
    if (limitMs !== undefined) this.renew(limitMs);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Restarts the clock with a new signal. Waits that were already aborted stay aborted. */
  renew(limitMs: number): void {
    clearTimeout(this.#timer);
    this.#controller = new AbortController();
    setMaxListeners(0, this.signal);
    this.#limitMs = limitMs;
    this.#endIn(limitMs);
  }

  /** Waits for work that has a limit of its own, with this clock stopped. */
  async pauseFor<T>(work: Promise<T>): Promise<T> {
    const [leftMs, { signal }] = [this.#end - Date.now(), this];
    clearTimeout(this.#timer);
    try {
      return await this.wait(work);
    } finally {
      if (!signal.aborted) this.#endIn(leftMs);
    }
  }

  #endIn(leftMs: number): void {
    this.#end = Date.now() + leftMs;
    const reason = `the limit of ${seconds(this.#limitMs)}`;
    this.#timer = setTimeout(() => this.abort(new OutOfTimeError(reason)), leftMs);
  }

  abort(reason: Error): void {
    clearTimeout(this.#timer);
    this.#controller.abort(reason);
    this.#aborts.notify();
  }

  /** Caps a wait at 70% of the time left, so that there is still time to report what never came. */
  shorten(limitMs: number): number {
    return Math.min(limitMs, (this.#end - Date.now()) * 0.7);
  }

  /**
   * Bounds work that has waits of its own, whether or not each of them goes through this deadline. After an abort the
   * work has `graceMs` to record why it ends, and is then given up.
   */
  async bound<T>(work: Promise<T>, graceMs: number): Promise<T> {
    const overdue = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    const startGrace = (): void => {
      const { signal } = this;
      if (signal.aborted) timer ??= setTimeout(() => overdue.abort(signal.reason), graceMs);
    };
    const stopListening = this.#aborts.listen(startGrace);
    startGrace();
    try {
      return await unlessAborted(overdue.signal, work);
    } finally {
      stopListening();
      clearTimeout(timer);
    }
  }

  wait<T>(work: Promise<T>): Promise<T> {
    return unlessAborted(this.signal, work);
  }
}

const callWork = new Script('work()');
let context: Context | undefined;

/** The result of synchronous work, or undefined if it was stopped at the limit. This is no sandbox. */
export function callWithin<T>(limitMs: number, work: () => T): T | undefined {
  context ??= createContext({});
  try {
    return callWork.runInContext(Object.assign(context, { work }), { timeout: limitMs }) as T;
  } catch (error) {
    // The time-out is made in the context's realm or in ours, depending on the version of Node.js.
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && !String(error).includes('timed out')) throw error;
    return undefined;
  }
}
