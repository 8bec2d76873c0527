import { createContext, Script, type Context } from 'node:vm';
import { codeOf, EnvironmentError } from './errors.js';

const TIME_LIMIT_MS = 1000;
const test = new Script('pattern.test(text)');
const find = new Script('[...text.matchAll(pattern)]');
let sandbox: Context | undefined;

/** A pattern from a suite or a page backtracked past the time limit, so its answer is unknown. */
export class SlowPatternError extends EnvironmentError {
  constructor(pattern: RegExp) {
    super(
      'slow-pattern',
      `The pattern ${String(pattern)} did not finish in ${TIME_LIMIT_MS} ms.`,
      'Rewrite the pattern without nested repetition.',
    );
  }
}

/** Pattern and text pairs that timed out. They fail at once the next time. */
const timedOut = new Set<string>();

/** Compiles a user's pattern. One leading `(?i)` gives the flags, as in webmcp-evals. */
export function compilePattern(source: string, defaultFlags = ''): RegExp {
  const [prefix = '', flags = defaultFlags] = /^\(\?([dgimsuvy]+)\)/.exec(source) ?? [];
  return new RegExp(source.slice(prefix.length), flags.replace('g', ''));
}

export function testPattern(pattern: RegExp, text: string): boolean {
  return runWithTimeLimit(test, pattern, text) === true;
}

/** Every non-empty match, with its position. */
export function findPattern(pattern: RegExp, text: string): { text: string; start: number; end: number }[] {
  const found = runWithTimeLimit(find, new RegExp(pattern, `${pattern.flags}g`), text) as RegExpExecArray[];
  return Array.from(found, ({ 0: part, index }) => ({
    text: part,
    start: index,
    end: index + part.length,
  })).filter(({ start, end }) => end > start);
}

function runWithTimeLimit(script: Script, pattern: RegExp, text: string): unknown {
  const key = (): string => JSON.stringify([String(pattern), text]);
  if (timedOut.size > 0 && timedOut.has(key())) throw new SlowPatternError(pattern);
  sandbox ??= createContext({});
  Object.assign(sandbox, { pattern, text });
  try {
    return script.runInContext(sandbox, { timeout: TIME_LIMIT_MS });
  } catch (error) {
    // The time-out is made in the sandbox's realm or in ours, depending on the version of Node.js.
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && !String(error).includes('timed out')) throw error;
    timedOut.add(key());
    throw new SlowPatternError(pattern);
  }
}
