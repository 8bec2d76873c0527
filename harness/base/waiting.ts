/** Waits for conditions without polling: each `notify` checks them again. */
export class ChangeNotifier {
  readonly #listeners = new Set<() => void>();

  /** Call after anything that a condition may depend on has changed. */
  notify(): void {
    for (const listener of this.#listeners) listener();
  }

  /** Returns a function that removes the listener. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Resolves with true once the condition holds, or with false after the limit. */
  async until(condition: () => boolean, limitMs: number, signal?: AbortSignal): Promise<boolean> {
    if (condition()) return true;
    let stop = (): void => {};
    const satisfied = new Promise<true>(
      (resolve) => (stop = this.listen(() => condition() && resolve(true))),
    );
    try {
      return (await within(limitMs, satisfied, signal)) ?? condition();
    } finally {
      stop();
    }
  }
}

/** Runs work one piece at a time, in the order given. A piece that fails does not stop the next. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  add<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }

  /** Resolves once the work that has been added so far is done. */
  async idle(): Promise<void> {
    await this.#last;
  }
}

/** The promise's value, or undefined if it takes longer than the limit. */
export async function within<T>(
  limitMs: number,
  work: Promise<T>,
  signal?: AbortSignal,
): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<undefined>((resolve) => {
    if (limitMs !== Infinity) timer = setTimeout(() => resolve(undefined), Math.max(0, limitMs));
  });
  try {
    const first = Promise.race([work, expiry]);
    return await (signal ? unlessAborted(signal, first) : first);
  } finally {
    clearTimeout(timer);
  }
}

/** Rejects with the signal's reason as soon as it aborts, without waiting for the work. */
export async function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  let stop = (): void => {};
  const aborted = new Promise<never>((_resolve, reject) => {
    stop = () => reject(signal.reason as Error);
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
  });
  try {
    return await Promise.race([aborted, work]);
  } finally {
    signal.removeEventListener('abort', stop);
  }
}
