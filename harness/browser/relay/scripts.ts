import { isList, parseJson, valueAt, type JsonObject } from '../../base/json.js';
import { AGENT_SCRIPT } from '../outside/in-page/running-script.js';
import type { Command } from './commands.js';

/** Playwright and Puppeteer find elements, read the page and call its tools from these worlds. */
const LIBRARY_WORLD = /^__(?:playwright|puppeteer)_utility_world_/;
/** What they run in the page's own world for themselves. */
const LIBRARY_SOURCE =
  /new \(module\.exports\.\w+\(\)\)|^\(\(injected\b|^\(injected\b|sourceURL=pptr:(?:internal|.*(?:puppeteer-core|third_party|WaitFor))/;
/** Playwright's wrapper has the script and its arguments in its own source or, in older versions, as its arguments. */
const PLAYWRIGHT_WRAPPER = /^\(utilityScript, \.\.\.\w+\) => (?:utilityScript\.evaluate\((.*), handles\)$)?/s;

/** Chrome DevTools MCP defines the agent's function in one command, and calls it in the next. */
const DEVTOOLS_MCP = {
  defines: /sourceURL=pptr:evaluateHandle;.*chrome-devtools-mcp/,
  calls: 'await fn(...args)',
};

/** Tells an agent's own scripts from the many that its client library runs. */
export class ScriptReader {
  /** As `SESSION CONTEXT`. */
  readonly #libraryContexts = new Set<string>();
  #defined: string | undefined;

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
    const [source, ...given] = scriptAndArguments(params);
    if (typeof source !== 'string' || LIBRARY_SOURCE.test(source)) return undefined;
    if (source.includes(DEVTOOLS_MCP.calls) && this.#defined !== undefined) return this.#defined;
    const texts = given.filter((value) => typeof value === 'string');
    // Playwright MCP gives the agent's script to a function that evaluates it.
    const parts =
      texts.length > 0 && /\beval\(/.test(source)
        ? texts
        : [source, ...texts.map((text) => JSON.stringify(text))];
    const script =
      parts
        .join(' ')
        .replace(/\/\/# sourceURL=.*/g, '')
        .trim() || undefined;
    if (!DEVTOOLS_MCP.defines.test(source)) return script;
    this.#defined = script;
    return undefined;
  }
}

function scriptAndArguments(params: JsonObject): unknown[] {
  const source = params[sourceKeyOf(params)];
  const values = isList(params['arguments']) ? params['arguments'].map((each) => valueAt(each, 'value')) : [];
  const [wrapper, inlined] = PLAYWRIGHT_WRAPPER.exec(String(source)) ?? [];
  if (wrapper === undefined) return [source, ...values];
  return inlined === undefined ? values.slice(3) : [parseJson(`[${inlined}]`)].flat(2).slice(2);
}

/** Names the script in a command, so that the page can tell what it does from what the site's own scripts do. */
export function nameScript({ params }: Command): void {
  const key = sourceKeyOf(params);
  if (typeof params[key] === 'string') params[key] += `\n//# sourceURL=${AGENT_SCRIPT}\n`;
}

function sourceKeyOf(params: JsonObject): string {
  return ['functionDeclaration', 'source', 'scriptSource'].find((key) => key in params) ?? 'expression';
}
