import { escapeRegExp } from '../../base/text.js';

const NUMERALS = '零一二兩两三四五六七八九十百千萬万';
/** Some component libraries put a space between the two characters of a Chinese button. */
const GAP = /\s+|(?<=\p{Script=Han})(?=\p{Script=Han})/u;
const NO_MINUS = '(?<!(?:^|[\\s(:$€£¥])[-−])';

/** For words with each kind of start, a lookbehind that rejects prefixes that change the meaning. */
const STARTS: [start: RegExp, guard: string][] = [
  [/^\d/, `(?<!\\d[.,]?)${NO_MINUS}`],
  [/^[$€£¥]/, NO_MINUS],
  [/^[a-z]/i, "(?<![a-z]|(?:\\bnot|n['’]t|\\bnever) (?:yet |be |been ){0,2})"],
  [new RegExp(`^[${NUMERALS}]`), `(?<![${NUMERALS}])`],
  [/^\p{Script=Han}/u, '(?<![未不沒没])'],
];

/** The source of a pattern for any of these words, as part of a text. "8 seats" is not in "18 seats", nor "Paid" in "Unpaid". */
export function wordsPattern(alternatives: string[]): string {
  return alternatives
    .map((words) => words.trim())
    .map((words) => {
      const guard = STARTS.find(([start]) => start.test(words))?.[1] ?? '';
      return `${guard}${words.split(GAP).map(escapeRegExp).join('\\s*').replace(/['’]/g, "['’]")}${/\d$/.test(words) ? '(?:\\.00)?(?![.,]?\\d)' : ''}`;
    })
    .join('|');
}
