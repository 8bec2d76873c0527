import type { Lexicon } from './words/lexicon.js';

const MOST_KEPT = 20_000;

/**
 * Keeps what a pure reading of a string gave. Every answer in a conversation is held against the same
 * prompt, field names and earlier results, and reading those is most of the work.
 */
export function memoizeByText<T>(
  interpret: (text: string, lexicon: Lexicon) => T,
): (text: string, lexicon: Lexicon) => T {
  const byLexicon = new WeakMap<Lexicon, Map<string, T>>();
  let current: Lexicon | undefined;
  let known = new Map<string, T>();
  return (text, lexicon) => {
    if (lexicon !== current) {
      known = byLexicon.get(lexicon) ?? new Map<string, T>();
      byLexicon.set((current = lexicon), known);
    }
    let result = known.get(text);
    if (result === undefined) {
      if (known.size >= MOST_KEPT) known.clear();
      known.set(text, (result = interpret(text, lexicon)));
    }
    return result;
  };
}

/** The same for a reading of one object, for as long as that lives. The other arguments must follow from it. */
export function memoizeByObject<K extends object, A extends unknown[], T>(
  interpret: (key: K, ...rest: A) => T,
): (key: K, ...rest: A) => T {
  const known = new WeakMap<K, T>();
  return (key, ...rest) => {
    let result = known.get(key);
    if (result === undefined) known.set(key, (result = interpret(key, ...rest)));
    return result;
  };
}
