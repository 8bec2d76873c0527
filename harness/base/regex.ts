import { createContext, Script, type Context } from 'node:vm';
import { codeOf } from './errors.js';

const TIME_LIMIT_MS = 1000;
const test = new Script('pattern.test(text)');
let sandbox: Context | undefined;

/** A pattern from a suite or a page backtracked past the time limit, so its answer is unknown. */
export class SlowPatternError extends Error {
  override readonly name = 'SlowPatternError';
}

/** Compiles a user's pattern. One leading `(?i)` gives the flags, as in webmcp-evals. */
export function compilePattern(source: string): RegExp {
  const [prefix = '', flags = ''] = /^\(\?([imsuv]+)\)/.exec(source) ?? [];
  return new RegExp(source.slice(prefix.length), flags);
}

export function testPattern(pattern: RegExp, text: string): boolean {
  sandbox ??= createContext({});
  Object.assign(sandbox, { pattern, text });
  try {
    return test.runInContext(sandbox, { timeout: TIME_LIMIT_MS }) === true;
  } catch (error) {
    // The time-out is made in the sandbox's realm or in ours, depending on the version of Node.js.
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && !String(error).includes('timed out')) throw error;
    throw new SlowPatternError(`The pattern ${String(pattern)} did not finish in ${TIME_LIMIT_MS} ms.`);
  }
}
