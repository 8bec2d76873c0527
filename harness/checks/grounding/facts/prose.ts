import { plain } from '../read/normalise.js';
import { hasNumeral } from '../read/numerals.js';
import { read } from '../read/passages.js';
import { quantitiesOf } from '../read/quantities.js';
import { termsOf } from '../read/terms.js';
import type { Dimension } from '../words/language.js';
import type { Lexicon } from '../words/lexicon.js';
import { remembered } from '../memory.js';

/** A number in running text, with the words around it in place of a field's name. */
export interface ProseNumber {
  value: number;
  step: number;
  dimension: Dimension | undefined;
  size: number | undefined;
  terms: string[];
  isLabel: boolean;
}

export const numbersIn = remembered(parse);

function parse(line: string, lexicon: Lexicon): ProseNumber[] {
  if (/^[A-Za-z]+[_-]?[A-Za-z_]+[_-]\d+$/.test(line) || !hasNumeral(plain(line))) return [];
  if (isCode(plain(line), lexicon)) return [];
  // In evidence, quotation marks hold a node's name or a message, whose numbers count.
  const reading = read(withDecimalPoints(line).replace(/["「」]/g, ' '), lexicon);
  const numbers = reading.sentences
    .flatMap((sentence) => quantitiesOf(reading, sentence))
    .map(({ value, step, dimension, size, before, after, role, isOrdinal }) => ({
      value,
      step,
      dimension,
      size: dimension && size,
      terms: [...new Set([...termsOf(before, lexicon).slice(-4), ...termsOf(after, lexicon).slice(0, 4)])],
      isLabel: role === 'name' || isOrdinal,
    }));
  // A repeat adds nothing but work for every claim.
  if (numbers.length < 2) return numbers;
  return [...new Map(numbers.map((number) => [JSON.stringify(number), number])).values()];
}

/** Results are full of codes, and a reading of each would find nothing. */
function isCode(text: string, lexicon: Lexicon): boolean {
  return (
    /^[a-z\d]*[a-z]\d[a-z\d]*$/.test(text) &&
    /^[a-wyz\d]/.test(text) &&
    lexicon.words('numbers', 'currencies').opening(text) === undefined
  );
}

/** "1.284,50" and "18,00 EUR", as much of the world writes them. */
function withDecimalPoints(line: string): string {
  return line.replace(/(?<![\d.,])(?:\d{1,3}(?:\.\d{3})+,\d\d?|\d+,\d\d)(?![\d,])/g, (number) =>
    number.replaceAll('.', '').replace(',', '.'),
  );
}
