import type { Field } from '../facts/facts.js';
import { meaningOf } from '../facts/keys.js';
import { HAN, spellOut } from '../read/normalise.js';
import type { Lexicon } from '../words/lexicon.js';
import { matchesOf } from '../words/matcher.js';
import { QUALITIES_NAMED, QUALITY_WORDS } from '../words/opposites.js';
import type { Quality } from '../words/opposites.js';
import { remembered } from '../memory.js';

/** A word that names a quality, and where it stands. */
export interface Worded extends Quality {
  word: string;
  at: number;
}

/** What a field says of a quality. */
export interface Given extends Worded {
  field: Field;
  holds: boolean;
}

const RUNS = /[a-z]+|[\u3400-\u9fff]+/g;
const LONGEST_WORD = 5;
const LONGEST_VALUE = 28;

/** The qualities that a text names. A word that the table lacks is its own, and "un-" makes its opposite. */
export function qualitiesIn(text: string): Worded[] {
  return matchesOf(RUNS, text).flatMap(({ 0: run, index }) => {
    if (HAN.test(run)) return chineseQualities(run, index);
    const own = QUALITY_WORDS.shape.test(run)
      ? [{ line: run.replace(/^(?:un|non)/, ''), side: Number(/^(?:un|non)/.test(run)) }]
      : [];
    return (QUALITIES_NAMED.get(run) ?? own).map(({ line, side }) => ({ line, side, word: run, at: index }));
  });
}

const qualitiesKept = remembered(qualitiesIn);

function chineseQualities(run: string, offset: number): Worded[] {
  const found: Worded[] = [];
  for (let at = 0; at < run.length; at++) {
    for (let length = Math.min(LONGEST_WORD + 1, run.length - at); length > 1; length--) {
      const word = run.slice(at, at + length);
      // 已经开始 and 未开始 have the quality of 已开始.
      const qualities =
        QUALITIES_NAMED.get(word) ?? QUALITIES_NAMED.get(word.replace(/^(?:已经|[未没])/, '已'));
      if (!qualities) continue;
      const skipped = !QUALITIES_NAMED.has(word) && !word.startsWith('已') ? 1 : 0;
      for (const { line, side } of qualities)
        found.push({ line, side, word: word.slice(skipped), at: offset + at + skipped });
      at += length - 1;
      break;
    }
  }
  return found;
}

/** A field's key, spelt out, after that of the object around it where the two read as one: `safeFor.cats`. */
export function keyOf({ key, source }: Field): string {
  const outer = spellOut(source.path.split('.').at(-2) ?? '');
  return QUALITY_WORDS.leadsOn.test(outer) ? `${outer} ${spellOut(key)}` : spellOut(key);
}

/** The qualities in a short value, in the key of a boolean, or in the key of a tally that is zero. */
export function qualitiesOf(field: Field, lexicon: Lexicon): Given[] {
  const { value } = field.source;
  if (typeof value === 'string' ? /\d/.test(value) : typeof value === 'number' && value !== 0) return [];
  const key = keyOf(field);
  if (field.isInList || (typeof value === 'number' && !QUALITY_WORDS.tally.test(key))) return [];
  const isWord = typeof value === 'string';
  if (
    isWord &&
    (value.length > LONGEST_VALUE || / .* /.test(value) || meaningOf(field.key, lexicon).isNaming)
  )
    return [];
  const words = isWord ? spellOut(value).replace(...QUALITY_WORDS.phrase) : key;
  if (QUALITY_WORDS.unreal.test(words) || (isWord && QUALITY_WORDS.unreal.test(key))) return [];
  return qualitiesKept(words, lexicon).map((worded) => ({
    ...worded,
    field,
    holds: Boolean(value) !== QUALITY_WORDS.denial.test(words.slice(0, worded.at)),
  }));
}
