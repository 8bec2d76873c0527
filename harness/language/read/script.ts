import { FOREIGN_WORDS } from '../words/foreign.js';
import type { Lexicon } from '../words/lexicon.js';
import { Matcher } from '../words/matcher.js';

/** Titles, code and addresses keep their own language, whatever the answer's is. */
const QUOTED =
  /https?:\/\/\S+|`[^`\n]{1,200}`|"[^"\n]{1,80}"|“[^”\n]{1,80}”|「[^」\n]{1,80}」|《[^》\n]{1,80}》/g;

const FOREIGN = new Matcher(`(?<![a-z'])(?:${[...FOREIGN_WORDS].join('|')})(?![a-z'])`);

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** Whether the word tables cover the language that most of the answer is in. */
export function isReadable(answer: string, lexicon: Lexicon): boolean {
  const unquoted = answer.replace(QUOTED, ' ');
  if (!/[^ -~\n]/.test(unquoted) && isPlainlyEnglish(unquoted.toLowerCase(), lexicon)) return true;
  const text = /\p{L}/u.test(unquoted) ? unquoted : answer;
  const words = text.match(/[\p{Script=Latin}']+/gu) ?? [];
  const lowerCase = words.filter((word) => word.length > 1 && word === word.toLowerCase());
  const functionWords = lexicon.words('grammar', 'functionWords').all(words.join(' ').toLowerCase()).length;
  const han = count(text, /\p{Script=Han}/gu);

  // Japanese is written with Han characters too, but never for long without hiragana.
  const hiragana = count(text, /\p{Script=Hiragana}/gu);
  if (hiragana >= 2 && hiragana * 5 > han + functionWords * 10) return false;
  const otherScripts = count(text, /(?![\p{Script=Latin}\p{Script=Han}])\p{L}/gu);
  if (otherScripts > 1 && otherScripts > han + functionWords * 8 + lowerCase.length) return false;
  if (han > lowerCase.length) return true;

  // A capital in mid-sentence marks a name, such as Los Angeles.
  const ordinary = [words[0]?.toLowerCase() ?? '', ...lowerCase.filter((word) => word !== words[0])];
  const foreign = ordinary.filter((word) => FOREIGN_WORDS.has(word)).length;
  const accented = lowerCase.filter((word) => /[^a-z']/.test(word)).length;
  if (foreign + accented >= 2 && foreign + accented > functionWords) return false;
  return (
    functionWords > 0 ||
    han > 0 ||
    (lowerCase.length < 12 && (accented === 0 || lowerCase.length > 2 * accented))
  );
}

/** A short cut for most answers, since counting letters by script is slow. */
function isPlainlyEnglish(text: string, lexicon: Lexicon): boolean {
  const functionWords = lexicon.words('grammar', 'functionWords');
  const foreign = FOREIGN.all(text).length;
  return foreign === 0 ? functionWords.test(text) : functionWords.all(text).length >= foreign;
}
