import { callWithin } from './deadline.js';
import { EnvironmentError } from './errors.js';

const TIME_LIMIT_MS = 1000;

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
  return runWithTimeLimit(pattern, text, () => pattern.test(text));
}

/** Every non-empty match, with its position. */
export function findPattern(pattern: RegExp, text: string): { text: string; start: number; end: number }[] {
  const everywhere = new RegExp(pattern, `${pattern.flags}g`);
  const found = runWithTimeLimit(everywhere, text, () => [...text.matchAll(everywhere)]);
  return Array.from(found, ({ 0: part, index }) => ({
    text: part,
    start: index,
    end: index + part.length,
  })).filter(({ start, end }) => end > start);
}

function runWithTimeLimit<T>(pattern: RegExp, text: string, match: () => T): T {
  const key = (): string => JSON.stringify([String(pattern), text]);
  if (timedOut.size > 0 && timedOut.has(key())) throw new SlowPatternError(pattern);
  const result = callWithin(TIME_LIMIT_MS, match);
  if (result !== undefined) return result;
  timedOut.add(key());
  throw new SlowPatternError(pattern);
}
