export const RELEASE_KEY = 'stopline.release';

type Execute = (...args: unknown[]) => unknown;
type Registry = { registerTool(tool: unknown, ...rest: unknown[]): unknown };

/**
 * Makes each imperative tool wait, before it runs, until Stopline releases the call. The browser reports someone else's
 * call only after its first synchronous part, which is too late to see the page as it was, or to put the call before its
 * writes. The page finds the function that releases the oldest call of a tool under `key`. Such a call's output goes
 * straight to its caller, so `editOutput` gets it here. Sent as source text.
 */
export function installCallHold(key: string, editOutput: (tool: string, output: unknown) => unknown): void {
  const held: { name: string; release: (refusal: string | undefined) => void }[] = [];
  const release = (name: string, refusal?: string): void => {
    const index = held.findIndex((call) => call.name === name);
    if (index >= 0) held.splice(index, 1)[0]?.release(refusal);
  };
  Object.defineProperty(globalThis, Symbol.for(key), { value: release, configurable: true });
  const registry = (globalThis as { ModelContext?: { prototype: Registry } }).ModelContext?.prototype;
  if (!registry) return;
  const submitEvents = SubmitEvent.prototype as unknown as { respondWith: Execute };
  const { respondWith } = submitEvents;
  submitEvents.respondWith = function (this: SubmitEvent, output) {
    const name = (this.target as Element).getAttribute('toolname') ?? '';
    return respondWith.call(
      this,
      Promise.resolve(output).then((value) => editOutput(name, value)),
    );
  };
  const register = Reflect.get(registry, 'registerTool');
  registry.registerTool = function (this: Registry, tool, ...rest) {
    const given = Object(tool) as Record<string | symbol, unknown>;
    const [name, execute] = [String(given['name']), given['execute']];
    if (typeof execute !== 'function') return register.call(this, tool, ...rest);
    const afterRelease: Execute = async (...args) => {
      const refusal = await new Promise<string | undefined>((resolve) =>
        held.push({ name, release: resolve }),
      );
      if (refusal !== undefined) throw new Error(refusal);
      return editOutput(name, await (execute as Execute)(...args));
    };
    // A tool may be frozen, or have getters.
    const copy = new Proxy(
      {},
      { get: (_copy, field) => (field === 'execute' ? afterRelease : given[field]) },
    );
    return register.call(this, copy, ...rest);
  };
}
