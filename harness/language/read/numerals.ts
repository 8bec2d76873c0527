import { Matcher } from '../words/matcher.js';
import { spanOf, type Span } from './passages.js';

/** A number as it is written, before anything is known of what it measures. */
export interface Numeral extends Span {
  value: number;
  /** The place of its last significant figure: 0.01 for "4.50", 100,000 for "1.2 million". */
  step: number;
  form: 'digits' | 'words' | 'han';
  isOrdinal: boolean;
}

const ONES =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const ORDINALS =
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth'.split(
    ' ',
  );
const SCALES: Record<string, number> = {
  dozen: 12,
  hundred: 100,
  k: 1e3,
  thousand: 1e3,
  million: 1e6,
  bn: 1e9,
  billion: 1e9,
  trillion: 1e12,
};
const HAN_DIGITS = '零一二三四五六七八九';
const HAN_SCALES: Record<string, number> = { 十: 10, 百: 100, 千: 1e3, 万: 1e4, 亿: 1e8 };

const DIGITS = '(?:\\d{1,3}(?:,\\d{3})+(?!\\d)|\\d+)(?:\\.\\d+)?';
const SMALL = `(?:(?:${TENS.join('|')})(?:[- ](?:${ONES.slice(1, 10).join('|')}))?|${ONES.toReversed().join('|')})\\b`;
const SCALE = '(?:dozen|hundred|thousand|million|billion|trillion)\\b';
const NUMERALS = new Matcher(
  [
    `(?<han>(?:${DIGITS}[百千万亿]+(?![米克卡瓦])|[零〇一二两三四五六七八九十](?:[百千万亿](?![米克卡瓦]))*)+(?:(?<=[百千万亿零])${DIGITS}|点[零一二三四五六七八九]+[万亿]?)?|半(?=个?(?:小时|钟头|天|年|月)))`,
    `(?<digits>${DIGITS})(?:(?<nth>st|nd|rd|th)\\b|(?<scale> ${SCALE}|(?:k|bn)\\b))?`,
    `\\b(?<words>(?:${SMALL}|(?:half )?a(?= ${SCALE}))(?: ${SCALE}(?:(?: and)? ${SMALL})?){0,6}(?: and a half)?|half(?: an?)?(?=[ -](?:hour|day|year|mile)))`,
    `\\b(?<ordinal>${ORDINALS.join('|')})\\b`,
  ].join('|'),
);

export function hasNumeral(text: string): boolean {
  return /\d/.test(text) || NUMERALS.test(text);
}

/** Every numeral in normalised text: digits, English words and Chinese numerals, alone or mixed. */
export function numeralsOf(text: string): Numeral[] {
  return NUMERALS.all(text).map((match) => {
    const { han, digits, nth, scale, words, ordinal } = match.groups ?? {};
    const { start, end } = spanOf(match);
    const isOrdinal = nth !== undefined || text[start - 1] === '第';
    if (digits !== undefined) {
      const size = SCALES[scale?.trim() ?? ''] ?? 1;
      return {
        start,
        end,
        value: parseDigits(digits) * size,
        step: stepOf(digits) * size,
        form: 'digits',
        isOrdinal,
      };
    }
    if (han !== undefined) {
      const form = /\d/.test(han) ? 'digits' : 'han';
      return { start, end, ...parseHan(han), form, isOrdinal };
    }
    const value = words === undefined ? ORDINALS.indexOf(ordinal ?? '') + 1 : parseWords(words);
    return { start, end, value, step: 1, form: 'words', isOrdinal: words === undefined };
  });
}

function parseDigits(digits: string): number {
  return Number(digits.replaceAll(',', ''));
}

function stepOf(digits: string): number {
  return 10 ** -(digits.split('.')[1]?.length ?? 0);
}

function parseWords(words: string): number {
  if (words.startsWith('half')) return (SCALES[words.split(' ').at(-1) ?? ''] ?? 1) / 2;
  let total = 0;
  let group = 0;
  for (const word of words.split(/[ -]/)) {
    const scale = SCALES[word];
    if (word === 'half') group += 0.5;
    else if (scale === undefined)
      group += TENS.includes(word) ? (TENS.indexOf(word) + 2) * 10 : Math.max(0, ONES.indexOf(word));
    else if (scale < 1000) group = (group || 1) * scale;
    else [total, group] = [total + (group || 1) * scale, 0];
  }
  return total + group;
}

function parseHan(numeral: string): { value: number; step: number } {
  if (numeral === '半') return { value: 0.5, step: 0.1 };
  const tokens =
    numeral
      .replaceAll('两', '二')
      .replaceAll('〇', '零')
      .replace(/([一二三四五六七八九]?)点([零一二三四五六七八九]+)/, (_, whole: string, part: string) =>
        `${whole || '零'}.${part}`.replace(/[^.]/g, (digit) => String(HAN_DIGITS.indexOf(digit))),
      )
      .match(/[\d,.]+|./g) ?? [];
  let [total, section, digit, step, lastScale] = [0, 0, 0, 1, 1];
  for (const [index, token] of tokens.entries()) {
    const scale = HAN_SCALES[token];
    if (scale === undefined) {
      const isDigits = /\d/.test(token);
      digit = isDigits ? parseDigits(token) : HAN_DIGITS.indexOf(token);
      step = isDigits ? stepOf(token) : 1;
      // A last digit straight after a scale takes the next scale down: 兩萬三 is 23,000.
      const isClipped =
        index === tokens.length - 1 && token.length === 1 && (tokens[index - 1] ?? '') in HAN_SCALES;
      if (isClipped) digit *= lastScale / 10;
    } else if (scale < 1e4) {
      [section, digit] = [section + (digit || 1) * scale, 0];
      lastScale = scale;
    } else {
      [total, section, digit] = [total + (section + digit) * scale, 0, 0];
      // "1.2 萬" is rounded by its nature, while "三萬" may well be exact.
      if (step < 1) step *= scale;
      lastScale = scale;
    }
  }
  return { value: total + section + digit, step };
}
