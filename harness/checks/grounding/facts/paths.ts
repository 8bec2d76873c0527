import { remembered } from '../memory.js';
import type { Lexicon } from '../words/lexicon.js';
import { meaningOf } from './keys.js';

/** The terms of all the keys on the way to a value. */
export const termsOfPath = remembered((path: string, lexicon: Lexicon): string[] => [
  ...new Set(
    path
      .replace(/\[\d+\]/g, '')
      .split('.')
      .slice(1)
      .flatMap((key) => meaningOf(key, lexicon).terms),
  ),
]);

/** The terms that set the first path apart from the second. */
export function termsApart(path: string, other: string, lexicon: Lexicon): string[] {
  const shared = termsOfPath(other, lexicon);
  return termsOfPath(path, lexicon).filter((term) => !shared.includes(term));
}
