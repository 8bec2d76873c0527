import type { Tracker } from './tracker.js';

export const WORKERS_KEY = 'stopline.workers';

/** A worker that a document has asked for. A shared one may be running already. */
export interface RequestedWorker {
  url: string;
  shared: boolean;
}

/**
 * Notes each worker that a document starts, since the browser reports it only later. Puts `prelude` in front of a blob
 * worker's script, as the proxy does for a fetched one. Tells the tracker when a worker is started or asked.
 * Sent as source text.
 */
export function installWorkerHooks(key: string, prelude: string, trackerKey: string): void {
  const tracker = (globalThis as unknown as Record<symbol, Tracker | undefined>)[Symbol.for(trackerKey)];
  const requested: RequestedWorker[] = [];
  Object.defineProperty(globalThis, Symbol.for(key), { value: requested, configurable: true });
  const blobs = new Map<string, WeakRef<Blob>>();
  const withPrelude = new Map<string, string>();
  const createUrl = URL.createObjectURL.bind(URL);
  URL.createObjectURL = (source) => {
    const url = createUrl(source);
    if (source instanceof Blob) blobs.set(url, new WeakRef(source));
    return url;
  };
  const noteWorker = (target: unknown, shared: boolean): unknown => {
    const blob = typeof target === 'string' ? blobs.get(target)?.deref() : undefined;
    const given = String(target);
    if (blob && !withPrelude.has(given))
      withPrelude.set(given, createUrl(new Blob([prelude, blob], { type: blob.type })));
    const used = withPrelude.get(given);
    requested.push({ url: used ?? URL.parse(given, document.baseURI)?.href ?? given, shared });
    return used ?? target;
  };

  for (const name of ['Worker', 'SharedWorker'] as const) {
    const Original = globalThis[name] as (new (...args: unknown[]) => object) | undefined;
    if (!Original) continue;
    const construct = (_target: unknown, [url, ...rest]: unknown[], newTarget: () => void): object => {
      const worker = Reflect.construct(
        Original,
        [noteWorker(url, name === 'SharedWorker'), ...rest],
        newTarget,
      ) as object;
      tracker?.askedWorker(worker);
      return worker;
    };
    Object.assign(globalThis, { [name]: new Proxy(Original, { construct }) });
  }
  // oxlint-disable-next-line typescript/unbound-method -- the proxy passes each call's own `this` on
  Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
    apply: (post, worker: Worker, args: unknown[]) => (
      tracker?.askedWorker(worker),
      Reflect.apply(post, worker, args) as unknown
    ),
  });
  if (typeof ServiceWorkerContainer === 'undefined') return;
  // oxlint-disable-next-line typescript/unbound-method -- the proxy passes each call's own `this` on
  ServiceWorkerContainer.prototype.register = new Proxy(ServiceWorkerContainer.prototype.register, {
    apply: (register, self, args: unknown[]) => (
      noteWorker(args[0], true),
      Reflect.apply(register, self, args) as unknown
    ),
  });
}
