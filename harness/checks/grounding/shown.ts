import { plain } from './read/normalise.js';
import type { Lexicon } from './words/lexicon.js';

/** Whether a piece of page text displays a value; `undefined` where that can't be told. */
export function displays(shown: string, value: unknown, _lexicon: Lexicon): boolean | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  return plain(shown).includes(plain(String(value))) || undefined;
}
