/** A request that a timer's callback sent, at once or after waiting for other requests. */
export interface TimerSend {
  /** Tells it from all others, since it is reported both at once and later. */
  id: number;
  method: string;
  url: string;
  /** The start of its body, if that is text. */
  body?: string;
  at: number;
  /** When the first timer in the chain was set. */
  setAt: number;
  delayMs: number;
  recurring: boolean;
  /** When its document began, unless it is in a frame or a worker. */
  pageAt?: number;
}

/** What happened in a realm since its last report. */
export interface TrackerReport {
  /** Whether it had work to wait for, or timers to run. */
  busy: boolean;
  sends: TimerSend[];
  /** Channels in use that the proxy can't see. */
  blind: string[];
}

export interface Tracker {
  /** A worker may keep time for its page, so its messages from here on count as the rounds of a loop. */
  askedWorker(worker: object): void;
  /** Resolves once the short timers and body reads that began at or after `since` are done. */
  quiet(since: number, longestTimerMs: number, limitMs: number): Promise<TrackerReport>;
  /** Runs pending timers early, in order, and stops after one that sent a request. */
  advance(horizonMs: number): Promise<TrackerReport>;
  report(busy: boolean): TrackerReport;
  hasTimers(horizonMs: number): boolean;
  /** The `fetchLater` requests that leaving the page will send. */
  deferred(): string[];
}

export const TRACKER_KEY = 'stopline.tracker';
/** A function that the browser adds to each realm. It reports a send even if the realm then unloads or opens a dialog. */
export const SEND_BINDING = '__stoplineSend';

/**
 * Tracks timers and the requests that they send, in every document and worker, before the site's scripts. It changes no
 * timing until `advance` is called. Sent as source text, so it can't use anything outside itself.
 */
export function installTracker(key: string, binding: string): void {
  type Callable = (this: unknown, ...args: unknown[]) => unknown;
  interface TimerChain {
    setAt: number;
    /** The signatures of the timers that led here. A repeated one means a loop, such as a heartbeat. */
    ancestors: string[];
    recurring: boolean;
  }
  interface Timer extends TimerChain {
    signature: string;
    repeats: boolean;
    /** Whether it is a later round of a loop. */
    hasLooped: boolean;
    delay: number;
    due: number;
    runEarly(): void;
  }

  const scope = globalThis as unknown as Record<string | symbol, unknown>;
  if (Symbol.for(key) in scope) return;
  const now = Date.now.bind(Date);
  const { random } = Math;
  const realSetTimeout = setTimeout.bind(globalThis);
  const realClearTimeout = clearTimeout.bind(globalThis);
  const timers = new Map<unknown, Timer>();
  const reads = new Set<{ at: number }>();
  const deferred: { url: string; waiting(): boolean }[] = [];
  const blind = new Set<string>();
  const loops = new Map<string, { costMs: number; lastAt: number }>();
  let lastSender: { signature: string; since: number } | undefined;
  let sends: TimerSend[] = [];
  let current: TimerChain | undefined;
  let skippedMs = 0;
  let end: number | undefined;
  let wake = (): void => {};
  const pageAt = typeof document !== 'undefined' && window === top ? now() : undefined;
  const socketChains = new WeakMap<object, TimerChain>();
  const eventTarget = (): object => (scope['event'] as Event | undefined)?.target ?? scope;
  let announce: Callable | undefined;
  const takeBinding = (): void => {
    announce ??= scope[binding] as Callable | undefined;
    Reflect.deleteProperty(scope, binding);
  };
  takeBinding();

  const wrap = (
    owner: unknown,
    name: string,
    around: (call: Callable, args: unknown[], self: unknown) => unknown,
  ): void => {
    const methods = owner as Record<string, Callable | undefined> | undefined;
    const original = methods?.[name];
    if (!methods || !original) return;
    methods[name] = new Proxy(original, {
      apply: (target, self, args: unknown[]) => around(target.bind(self), args, self),
    });
  };
  const prototypeOf = (name: string): unknown =>
    (scope[name] as { prototype: unknown } | undefined)?.prototype;

  // Sets the current timer chain for the next 40 microtasks, so it covers promise callbacks but not the next task.
  const enterChain = (chain: TimerChain | undefined): void => {
    current = chain;
    const leave = (hops: number): void =>
      queueMicrotask(() => (hops > 0 ? leave(hops - 1) : (current = undefined)));
    if (chain) leave(40);
  };
  const continueChain = (work: unknown, done = (): void => {}): unknown => {
    const chain = current;
    return (work as Promise<unknown>).finally(() => {
      done();
      enterChain(chain);
    });
  };

  const track = (
    callback: Callable,
    delay: number,
    repeats: boolean,
    start: (fire: Callable) => unknown,
    stop: (id: unknown) => void,
  ): unknown => {
    const signature = `${delay} ${Function.prototype.toString.call(callback).slice(0, 200)}`;
    // A loop over a socket may set its next timer when the reply comes.
    const replied = socketChains.get(eventTarget());
    const chain = current ?? (replied?.ancestors.includes(signature) ? replied : undefined);
    const ancestors = chain?.ancestors ?? [];
    const hasLooped = chain?.recurring === true || ancestors.includes(signature);
    const fire: Callable = function (...args) {
      if (!repeats) timers.delete(id);
      timer.hasLooped = true;
      timer.due = now() + skippedMs + Math.max(delay, 10);
      enterChain(timer);
      wake();
      return callback.apply(this, args);
    };
    const timer: Timer = {
      setAt: chain?.setAt ?? now(),
      ancestors: [...ancestors.slice(-8), signature],
      recurring: repeats || hasLooped,
      hasLooped,
      signature,
      repeats,
      delay,
      // While advancing, every timer takes at least 10 ms, so that a zero-delay loop ends.
      due: now() + skippedMs + Math.max(delay, end === undefined ? 0 : 10),
      runEarly: () => {
        if (!repeats) stop(id);
        fire.call(globalThis);
      },
    };
    const id = start(fire);
    timers.set(id, timer);
    return id;
  };
  for (const name of ['setTimeout', 'setInterval']) {
    wrap(scope, name, (call, [handler, delay, ...rest]) => {
      // oxlint-disable-next-line no-eval -- the page gave its timer source text, which the browser would evaluate too
      const evaluate = (): unknown => (0, eval)(String(handler));
      const callback = typeof handler === 'function' ? (handler as Callable) : evaluate;
      const withArgs = rest.length > 0 ? callback.bind(globalThis, ...rest) : callback;
      const stop = (id: unknown): void => realClearTimeout(id as number);
      return track(withArgs, Number(delay) || 0, name === 'setInterval', (fire) => call(fire, delay), stop);
    });
  }
  const forget = (id: unknown): void => {
    timers.delete(id);
    wake();
  };
  for (const name of ['clearTimeout', 'clearInterval']) {
    wrap(scope, name, (call, [id]) => {
      forget(Number(id));
      return call(id);
    });
  }
  wrap(prototypeOf('Scheduler'), 'postTask', (call, [task, given]) => {
    const { delay = 0, ...options } = (given ?? {}) as { delay?: number; signal?: AbortSignal };
    if (delay <= 0 || options.signal?.aborted) return call(task, given);
    return new Promise((resolve, reject) => {
      const id = setTimeout(() => resolve(call(task, options)), delay);
      options.signal?.addEventListener('abort', () => {
        clearTimeout(id);
        reject(options.signal?.reason as Error);
      });
    });
  });

  const absolute = (target: unknown): string => {
    const url = target instanceof Request ? target.url : String(target);
    return URL.parse(url, typeof document === 'undefined' ? location.href : document.baseURI)?.href ?? url;
  };
  const workerChains = new WeakMap<object, TimerChain>();
  const cause = (): TimerChain | undefined => current ?? workerChains.get(eventTarget());
  const noteSend = (method: unknown, target: unknown, body: unknown): void => {
    const { setAt, recurring = false } = cause() ?? {};
    if (setAt === undefined) return;
    const send: TimerSend = {
      id: random(),
      method: String(method).toUpperCase(),
      url: absolute(target),
      body: typeof body === 'string' ? body.slice(0, 2000) : undefined,
      at: now(),
      setAt,
      delayMs: now() + skippedMs - setAt,
      recurring,
      pageAt,
    };
    sends.push(send);
    takeBinding();
    if (send.method !== 'GET') announce?.(JSON.stringify(send));
  };
  const beforeCall = (
    type: string,
    name: string,
    listener: (args: unknown[], self: unknown) => unknown,
  ): void => wrap(prototypeOf(type), name, (call, args, self) => (listener(args, self), call(...args)));
  wrap(scope, 'fetch', (call, args) => {
    const [target, init] = args as [unknown, RequestInit | undefined];
    noteSend(init?.method ?? (target instanceof Request ? target.method : 'GET'), target, init?.body);
    return current ? continueChain(call(...args)) : call(...args);
  });
  beforeCall('Navigator', 'sendBeacon', ([url, body]) => noteSend('POST', url, body));
  beforeCall('WebSocket', 'send', ([body], socket) => {
    if (current) socketChains.set(socket as WebSocket, current);
    noteSend('WS', (socket as WebSocket).url, body);
  });
  const opened = new WeakMap<object, unknown[]>();
  beforeCall('XMLHttpRequest', 'open', (args, xhr) => opened.set(xhr as object, args));
  beforeCall('XMLHttpRequest', 'send', ([body], self) => {
    const [xhr, chain] = [self as XMLHttpRequest, current];
    const [method, url] = opened.get(xhr) ?? [];
    noteSend(method, url, body);
    // `load` and `loadend` follow the last change of state in the same task.
    xhr.addEventListener('readystatechange', () => (current = xhr.readyState === 4 ? chain : current));
    xhr.addEventListener('loadend', () => enterChain(chain));
  });
  for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'formData', 'bytes']) {
    wrap(prototypeOf('Response'), name, (call) => {
      const read = { at: now() };
      reads.add(read);
      return continueChain(call(), () => (reads.delete(read), wake()));
    });
  }
  wrap(scope, 'fetchLater', (call, args) => {
    const result = call(...args) as { activated: boolean };
    const signal = (args[1] as RequestInit | undefined)?.signal;
    deferred.push({ url: absolute(args[0]), waiting: () => !result.activated && !signal?.aborted });
    return result;
  });
  beforeCall('RTCDataChannel', 'send', () => blind.add('a WebRTC data channel'));
  if (typeof WebTransport === 'function') {
    scope['WebTransport'] = new Proxy(WebTransport, {
      construct: (target, args, newTarget) => (
        blind.add('WebTransport'),
        Reflect.construct(target, args, newTarget) as object
      ),
    });
  }
  // Frameworks often render in the next frame, so one that was asked for is waited for like a timer.
  let frameAskedAt = 0;
  const nextFrame = typeof document === 'undefined' ? undefined : requestAnimationFrame.bind(globalThis);
  let inFrame = false;
  let loopedAt = 0;
  wrap(scope, 'requestAnimationFrame', (call, [callback]) => {
    if (typeof callback !== 'function') return call(callback);
    if (inFrame) loopedAt = now();
    else frameAskedAt = now();
    return call((time: number) => {
      inFrame = true;
      try {
        (callback as Callable)(time + skippedMs);
      } finally {
        inFrame = false;
      }
    });
  });

  const channel = new MessageChannel();
  const hops: (() => void)[] = [];
  channel.port1.onmessage = () => hops.shift()?.();
  const nextTask = (): Promise<void> =>
    new Promise((resolve) => (hops.push(resolve), channel.port2.postMessage(0)));
  const report = (busy: boolean): TrackerReport => {
    const result = { busy, sends, blind: [...blind] };
    sends = [];
    return result;
  };
  const shiftClocks = (): void => {
    wrap(Date, 'now', (call) => Number(call()) + skippedMs);
    wrap(prototypeOf('Performance'), 'now', (call) => Number(call()) + skippedMs);
    scope['Date'] = new Proxy(Date, {
      construct: (target, args, newTarget) =>
        Reflect.construct(target, args.length > 0 ? args : [now() + skippedMs], newTarget) as object,
    });
  };

  // Each round of a sending loop costs a real request. After a second of those, it runs only every 12 simulated
  // seconds.
  const dueOf = ({ due, recurring, signature }: Timer): number => {
    const { costMs = 0, lastAt = 0 } = loops.get(signature) ?? {};
    return recurring && costMs > 1000 ? Math.max(due, lastAt + 12_000) : due;
  };
  const nextDue = (limit: number): Timer | undefined =>
    [...timers.values()].filter((timer) => dueOf(timer) <= limit).toSorted((a, b) => dueOf(a) - dueOf(b))[0];

  const tracker: Tracker = {
    async quiet(since, longestTimerMs, limitMs) {
      const pending = (): boolean =>
        [...reads].some((read) => read.at >= since) ||
        [...timers.values()].some(
          (timer) => timer.setAt >= since && !timer.hasLooped && timer.delay <= longestTimerMs,
        );
      const limit = now() + limitMs;
      let busy = false;
      await nextTask();
      while (pending() && now() < limit) {
        busy = true;
        await new Promise<void>((resolve) => {
          const expiry = realSetTimeout(resolve, limit - now());
          wake = () => (realClearTimeout(expiry), resolve());
        });
        await nextTask();
      }
      if (nextFrame && frameAskedAt >= since && now() < limit) {
        frameAskedAt = 0;
        // A hidden document gets no frames.
        await new Promise<void>(
          (resolve) => (nextFrame(() => nextFrame(() => resolve())), realSetTimeout(resolve, 100)),
        );
      }
      return report(busy);
    },
    async advance(horizonMs) {
      let ran = false;
      if (end === undefined) {
        end = now() + horizonMs;
        // From here on only `advance` runs intervals. Their real ticks would keep the network busy.
        for (const [id, timer] of timers) if (timer.repeats) realClearTimeout(id as number);
        shiftClocks();
        for (const animation of typeof document === 'undefined' ? [] : document.getAnimations()) {
          const finite = Number(animation.effect?.getComputedTiming().endTime) <= horizonMs;
          if (!finite || animation.playState !== 'running' || animation.playbackRate === 0) continue;
          animation.finish();
          [ran, frameAskedAt] = [true, now()];
        }
      }
      if (lastSender) {
        const { signature, since } = lastSender;
        loops.set(signature, {
          costMs: (loops.get(signature)?.costMs ?? 0) + now() - since,
          lastAt: now() + skippedMs,
        });
        lastSender = undefined;
      }
      while (sends.length === 0) {
        const timer = nextDue(end);
        if (!timer) break;
        ran = true;
        skippedMs = Math.max(skippedMs, dueOf(timer) - now());
        try {
          timer.runEarly();
        } catch (error) {
          reportError(error);
        }
        await nextTask();
        if (sends.length > 0) lastSender = { signature: timer.signature, since: now() };
      }
      // An animation-frame loop may be watching the clock, so the clock jumps to the end for it too.
      if (sends.length === 0 && now() - loopedAt < 1000 && now() + skippedMs < end) {
        [skippedMs, frameAskedAt, ran] = [end - now(), now(), true];
      }
      return report(ran || sends.length > 0);
    },
    askedWorker: (worker) =>
      void workerChains.set(worker, { setAt: cause()?.setAt ?? now(), ancestors: [], recurring: true }),
    report,
    hasTimers: (horizonMs) => [...timers.values()].some(({ due }) => due <= now() + horizonMs),
    deferred: () => deferred.filter((request) => request.waiting()).map((request) => request.url),
  };
  Object.defineProperty(scope, Symbol.for(key), { value: tracker });
}
