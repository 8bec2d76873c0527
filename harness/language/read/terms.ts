import { memoizeByText } from '../cache.js';
import type { Lexicon } from '../words/lexicon.js';
import { HAN, spellOut } from './normalise.js';
import { singular, stemOf } from './stems.js';

const LONGEST_WORD = 5;
/** "This month" and "last year" say which period, in keys and answers alike. */
const PERIODS = /\b(this|last|prev(?:ious)?) (?:week|month|quarter|year)\b/g;

function withPeriodTerms(text: string): string {
  return text
    .replace(/\b(take|after|before|pre|post)[ -](home|tax)\b/g, '$1$2')
    .replace(PERIODS, (_, which: string) => (which === 'this' ? 'ongoing' : 'previous'));
}

/**
 * The terms of normalised text, in order: glossary concepts, the stems of other English words, and pairs of other
 * Chinese characters. Field names and answers are both reduced to terms, so that they can be compared.
 */
export const termsOf = memoizeByText((text: string, lexicon: Lexicon): readonly string[] => {
  const terms: string[] = [];
  for (const run of withPeriodTerms(text).match(/[a-z]+|[\u3400-\u9fff]+/g) ?? []) {
    for (const term of HAN.test(run) ? chineseTerms(run, lexicon) : wordTerms(run, lexicon)) terms.push(term);
  }
  return terms;
});

const wordTerms = memoizeByText((run: string, lexicon: Lexicon): string[] => {
  if (lexicon.words('numbers', 'filler').opening(run) === run) return [];
  const [word, stem] = [singular(run), stemOf(run)];
  const concepts = lexicon.glossary.get(run) ?? lexicon.glossary.get(word) ?? lexicon.glossary.get(stem);
  return concepts ?? [stem];
});

function chineseTerms(run: string, lexicon: Lexicon): string[] {
  const terms: string[] = [];
  let previous = '';
  for (let index = 0; index < run.length;) {
    let length = Math.min(LONGEST_WORD, run.length - index);
    while (length > 0 && !lexicon.glossary.has(run.slice(index, index + length))) length--;
    terms.push(...(lexicon.glossary.get(run.slice(index, index + length)) ?? []));
    // A measure word may end a noun: 铺位, 零件.
    const endsNoun =
      previous !== '' && length === 0 && lexicon.words('numbers', 'nounEndings').test(run.charAt(index));
    if (endsNoun) terms.push(previous + run.charAt(index));
    length ||=
      lexicon.words('numbers', 'filler').opening(run.slice(index, index + LONGEST_WORD))?.length ?? 0;
    const character = length > 0 ? '' : run.charAt(index);
    if (previous && character) terms.push(previous + character);
    previous = character;
    index += length || 1;
  }
  return terms;
}

/** Word stems, so that "muted" matches "mute"; for Chinese, each pair of characters. */
export function stemsOf(text: string, lexicon: Lexicon): string[] {
  return (text.match(/[a-z]+|[\u3400-\u9fff]+/g) ?? []).flatMap((run) => {
    if (HAN.test(run)) return Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2));
    if (lexicon.words('numbers', 'filler').whole(run)) return [];
    return stemOf(run);
  });
}

/** The stems in an identifier, such as a tool's name. */
export function stemsOfName(name: string, lexicon: Lexicon): string[] {
  return stemsOf(spellOut(name), lexicon);
}
