import { leaves } from '../base/json.js';

/** Ollama never keeps fewer tokens than this of a prompt. */
const SMALLEST_CONTEXT = 1024;
/** A word, a number, or two characters of a script with no spaces: no tokenizer takes less than a token for one. */
const AT_LEAST_A_TOKEN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|[\p{L}\p{M}]+|\p{N}+/gu;
/** The fields of a request that a chat template always shows. */
const SHOWN = ['content', 'text', 'arguments', 'description'];
const CHARACTERS_A_TOKEN = 4;

/**
 * Whether a server read only part of a request, going by the tokens that it counted. `before` is its count for the
 * request that this one only added to.
 */
export function wasPromptCut(request: unknown, counted: number, before: number | undefined): boolean {
  if (counted < SMALLEST_CONTEXT) return false;
  const text = leaves(request)
    .flatMap(([key, value]) => (SHOWN.includes(key) && typeof value === 'string' ? value : []))
    .join(' ');
  if ((text.match(AT_LEAST_A_TOKEN)?.length ?? 0) > counted) return true;
  // A context's size is a power of two, and a cut prompt fills it to within a few tokens.
  const fillsContext = Math.abs(counted - 2 ** Math.round(Math.log2(counted))) <= 2;
  return text.length / CHARACTERS_A_TOKEN > counted && (fillsContext || counted <= (before ?? 0));
}
