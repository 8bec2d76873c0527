/** Lets code wait for a condition that only events can change, with no polling. */
export class ChangeNotifier {
  readonly #waiters = new Set<() => void>();

  /** Call after anything that a condition may depend on has changed. */
  notify(): void {
    for (const waiter of this.#waiters) waiter();
  }

  /** Returns a function that stops the listening. */
  listen(listener: () => void): () => void {
    this.#waiters.add(listener);
    return () => void this.#waiters.delete(listener);
  }

  /** Resolves with true once the condition holds, or with false after the limit. */
  async until(condition: () => boolean, limitMs: number, signal?: AbortSignal): Promise<boolean> {
    if (condition()) return true;
    let waiter = (): void => {};
    const held = new Promise<true>((resolve) => {
      waiter = () => {
        if (condition()) resolve(true);
      };
    });
    this.#waiters.add(waiter);
    try {
      return (await within(limitMs, held, signal)) ?? condition();
    } finally {
      this.#waiters.delete(waiter);
    }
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

/** Rejects with the signal's reason as soon as it aborts, whatever the work still waits for. */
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
