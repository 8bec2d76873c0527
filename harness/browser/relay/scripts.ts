import { parseJson, valueAt } from '../../base/json.js';
import type { Command } from './commands.js';

/** Playwright and Puppeteer find elements, read the page and call its tools from these worlds. */
const LIBRARY_WORLD = /^__(?:playwright|puppeteer)_utility_world_/;
/** What they run in the page's own world for themselves. */
const LIBRARY_SOURCE =
  /new \(module\.exports\.\w+\(\)\)|^\(\(injected\b|^\(injected\b|sourceURL=pptr:(?:internal|[^\n]*WaitFor)/;
/** Playwright's wrapper has the script as a string in its source or, in older versions, as its fourth argument. */
const PLAYWRIGHT_WRAPPER = /^\(utilityScript, \.\.\.\w+\) =>(?:[^"]*("(?:[^"\\]|\\.)*"))?/;

/** Tells an agent's own scripts from the many that its client library runs. */
export class ScriptReader {
  /** As `SESSION CONTEXT`. */
  readonly #libraryContexts = new Set<string>();

  contextCreated(sessionId: string | undefined, context: unknown): void {
    const key = `${sessionId} ${String(valueAt(context, 'id'))}`;
    // A new process uses the same ids again.
    if (LIBRARY_WORLD.test(String(valueAt(context, 'name')))) this.#libraryContexts.add(key);
    else this.#libraryContexts.delete(key);
  }

  /** Undefined if the script is the library's. */
  sourceOf({ params, sessionId }: Command): string | undefined {
    const { contextId, executionContextId, objectId, worldName } = params;
    // V8 makes an object's id of its isolate, its context and a number.
    const context = contextId ?? executionContextId ?? String(objectId).split('.')[1];
    if (this.#libraryContexts.has(`${sessionId} ${Number(context)}`)) return undefined;
    if (LIBRARY_WORLD.test(String(worldName))) return undefined;
    const given =
      params['expression'] ?? params['functionDeclaration'] ?? params['source'] ?? params['scriptSource'];
    const [wrapper, quoted] = PLAYWRIGHT_WRAPPER.exec(String(given)) ?? [];
    const source = quoted ? parseJson(quoted) : wrapper ? valueAt(params, 'arguments.3.value') : given;
    if (typeof source !== 'string' || LIBRARY_SOURCE.test(source)) return undefined;
    return source.replace(/\/\/# sourceURL=.*/g, '').trim() || undefined;
  }
}
