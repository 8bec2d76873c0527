import type { ClickLog } from './click-log.js';

export const TOOL_HOOKS_KEY = 'stopline.toolHooks';

type Call = (this: unknown, ...args: unknown[]) => unknown;

/** A later script of ours may replace these. */
export interface ToolHooks {
  /** Runs one call of an imperative tool. */
  run: (tool: string, execute: () => unknown) => unknown;
  /** Gets each tool's output before its caller does. */
  editOutput: (tool: string, output: unknown) => unknown;
}

/**
 * Puts each tool behind the `ToolHooks` that the page keeps under `key`. The browser parses a text result as JSON before
 * it hands it over, which would round a long number, so `keepDigits` gets it first. This also notes that a form has
 * promised a result. It is sent as source text.
 */
export function installToolHooks(
  key: string,
  clickLog: ClickLog,
  keepDigits: (json: string) => string,
): void {
  const hooks: ToolHooks = { run: (_tool, execute) => execute(), editOutput: (_tool, output) => output };
  Object.defineProperty(globalThis, Symbol.for(key), { value: hooks, configurable: true });
  const registry = (globalThis as { ModelContext?: { prototype: { registerTool: Call } } }).ModelContext
    ?.prototype;
  if (!registry) return;
  // A page may replace these, as Zone.js does.
  const { parse } = JSON;
  const NativePromise = Promise;
  // Of a plain object that is thrown, the browser says only "Object".
  const rethrow = (thrown: unknown): never => {
    const { message } = Object(thrown) as { message?: unknown };
    throw typeof message === 'string' && !(thrown instanceof Error) ? message : thrown;
  };
  const finish = (tool: string, given: unknown): unknown => {
    if (typeof (given as Partial<PromiseLike<unknown>> | undefined)?.then === 'function')
      return NativePromise.resolve(given).then((value) => finish(tool, value), rethrow);
    if (given instanceof Error && Object.keys(given).length === 0)
      throw new Error(
        `The tool returned "${String(given)}" in an Error object, which reaches an agent as {}.`,
      );
    const output = hooks.editOutput(tool, given);
    if (typeof output !== 'string') return output;
    const quoted = keepDigits(output);
    try {
      if (quoted !== output) parse(quoted);
      return quoted;
    } catch {
      return output;
    }
  };
  const submitEvents = SubmitEvent.prototype as unknown as { respondWith: Call };
  // A proxy of a native function still reads as native, which is how pages and Stopline tell it from a polyfill.
  submitEvents.respondWith = new Proxy(submitEvents.respondWith, {
    apply(respondWith, event: Event, [output]: unknown[]) {
      const name = (event.target as Element).getAttribute('toolname');
      respondWith.call(event, finish(name ?? '', output));
      clickLog.sentForms.delete(name);
    },
  });
  registry.registerTool = new Proxy(registry.registerTool, {
    apply(registerTool, context: unknown, [tool, ...rest]: unknown[]) {
      const given = Object(tool) as Record<string | symbol, unknown>;
      const { execute } = given;
      if (typeof execute !== 'function') return registerTool.call(context, tool, ...rest);
      const name = String(given['name']);
      const wrapped: Call = (...args) => {
        try {
          return finish(
            name,
            hooks.run(name, () => (execute as Call)(...args)),
          );
        } catch (thrown) {
          return rethrow(thrown);
        }
      };
      // A tool may be frozen, or have getters.
      const copy = new Proxy({}, { get: (_copy, field) => (field === 'execute' ? wrapped : given[field]) });
      return registerTool.call(context, copy, ...rest);
    },
  });
}
