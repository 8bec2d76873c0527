import type { ToolHooks } from '../../in-page/tool-hooks.js';

export const RELEASE_KEY = 'stopline.release';

/**
 * Makes each imperative tool wait, before it runs, until Stopline releases the call. The browser reports someone else's
 * call only after its first synchronous part, which is too late to see the page as it was, or to put the call before its
 * writes. The page finds the function that releases the oldest call of a tool under `key`. Sent as source text.
 */
export function installCallHold(key: string, hooks: ToolHooks): void {
  const held: { name: string; release: (refusal: string | undefined) => void }[] = [];
  const release = (name: string, refusal?: string): void => {
    const index = held.findIndex((call) => call.name === name);
    if (index >= 0) held.splice(index, 1)[0]?.release(refusal);
  };
  Object.defineProperty(globalThis, Symbol.for(key), { value: release, configurable: true });
  hooks.run = async (name, execute) => {
    const refusal = await new Promise<string | undefined>((resolve) => held.push({ name, release: resolve }));
    if (refusal !== undefined) throw new Error(refusal);
    return execute();
  };
}
