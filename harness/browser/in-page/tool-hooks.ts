import type { ClickLog } from './click-log.js';

type Call = (this: unknown, ...args: unknown[]) => unknown;

/**
 * The browser parses a text result as JSON before it hands it over, which would round a long number, so `keepDigits`
 * gets it first. This also notes that a form has promised a result. It is sent as source text.
 */
export function installToolHooks(clickLog: ClickLog, keepDigits: (json: string) => string): void {
  const registry = (globalThis as { ModelContext?: { prototype: { registerTool: Call } } }).ModelContext
    ?.prototype;
  if (!registry) return;
  const { parse } = JSON;
  const kept = (output: unknown): unknown => {
    if (output instanceof Promise) return output.then(kept);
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
      respondWith.call(event, kept(output));
      clickLog.sentForms.delete((event.target as Element).getAttribute('toolname'));
    },
  });
  registry.registerTool = new Proxy(registry.registerTool, {
    apply(registerTool, context: unknown, [tool, ...rest]: unknown[]) {
      const given = Object(tool) as Record<string | symbol, unknown>;
      const { execute } = given;
      if (typeof execute !== 'function') return registerTool.call(context, tool, ...rest);
      const wrapped: Call = (...args) => kept((execute as Call)(...args));
      // A tool may be frozen, or have getters.
      const copy = new Proxy({}, { get: (_copy, field) => (field === 'execute' ? wrapped : given[field]) });
      return registerTool.call(context, copy, ...rest);
    },
  });
}
