import { sumOf } from '../../base/group.js';
import { isObject } from '../../base/json.js';
import { count } from '../../base/text.js';
import { isFromPromptfoo } from '../timeline.js';
import type { Handler } from './handler.js';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

let segmenter: Intl.Segmenter | undefined;

export const wordCount: Handler = ({ value, text }, answer, { timeline }) => {
  const bounds = isObject(value) ? value : { min: text, max: text };
  const [min, max] = [Number(bounds['min'] ?? 0), Number(bounds['max'] ?? Infinity)];
  const runs = answer.match(/\S+/g) ?? [];
  const words = isFromPromptfoo(timeline) ? runs.length : sumOf(runs.map(wordsIn));
  return { holds: words >= min && words <= max, should: `have ${span(min, max)}`, seen: `has ${words}` };
};

/** The segmenter would also split "e-mail" and addresses, so it gets only the scripts that have no spaces. */
function wordsIn(run: string): number {
  if (!UNSPACED.test(run)) return /[\p{L}\p{N}]/u.test(run) ? 1 : 0;
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  let words = 0;
  for (const { isWordLike } of segmenter.segment(run)) if (isWordLike) words++;
  return words;
}

function span(min: number, max: number): string {
  if (min === max) return count(min, 'word');
  if (max === Infinity) return `at least ${count(min, 'word')}`;
  return min === 0 ? `at most ${count(max, 'word')}` : `${min} to ${max} words`;
}
