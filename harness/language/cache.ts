import { getOrAdd } from '../base/group.js';
import type { Lexicon } from './words/lexicon.js';

const MOST_KEPT = 20_000;

/**
 * Caches a pure function of a string. Every answer in a conversation is checked against the same prompt, field names
 * and earlier results, and reading those is most of the work.
 */
export function memoizeByText<T>(
  interpret: (text: string, lexicon: Lexicon) => T,
): (text: string, lexicon: Lexicon) => T {
  const byLexicon = new WeakMap<Lexicon, Map<string, T>>();
  let current: Lexicon | undefined;
  let cache = new Map<string, T>();
  return (text, lexicon) => {
    if (lexicon !== current) {
      cache = byLexicon.get(lexicon) ?? new Map<string, T>();
      byLexicon.set((current = lexicon), cache);
    }
    let result = cache.get(text);
    if (result === undefined) {
      if (cache.size >= MOST_KEPT) cache.clear();
      cache.set(text, (result = interpret(text, lexicon)));
    }
    return result;
  };
}

/** Caches by the first argument, for as long as that object lives. The other arguments must follow from it. */
export function memoizeByObject<K extends object, A extends unknown[], T>(
  interpret: (key: K, ...rest: A) => T,
): (key: K, ...rest: A) => T {
  const cache = new WeakMap<K, T>();
  return (key, ...rest) => getOrAdd(cache, key, () => interpret(key, ...rest));
}
