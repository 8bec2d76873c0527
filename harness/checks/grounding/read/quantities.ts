import type { Dimension } from '../words/language.js';
import type { Lexicon } from '../words/lexicon.js';
import { remembered } from '../memory.js';
import { literalsOf, mask } from './literals.js';
import { HAN } from './normalise.js';
import { hasNumeral, numeralsOf } from './numerals.js';
import type { Numeral } from './numerals.js';
import { clauseAt } from './passages.js';
import type { Reading, Sentence, Span } from './passages.js';

/** A number with its unit. Its span takes in the currency sign and the unit. */
export interface Quantity extends Numeral {
  dimension: Dimension | undefined;
  /** The size of its unit; 1 if it has none. */
  size: number;
  /** `limit` is a bound or one end of a range; `name` only labels something, as in "gate 27". */
  role: 'exact' | 'about' | 'limit' | 'name';
  sentence: Sentence;
  /** The words of its clause before and after it, up to any other number. */
  before: string;
  after: string;
}

type Measured = Numeral & Pick<Quantity, 'dimension' | 'size'>;

const literalsIn = remembered(literalsOf);

const RANGE = /^ ?(?:-|~|to|or|至|到|或|、) ?$/;

/** The quantities in one sentence. `names` are stretches of the text whose digits belong to a name. */
export function quantitiesOf(reading: Reading, sentence: Sentence, names: readonly Span[] = []): Quantity[] {
  const { lexicon } = reading;
  if (!hasNumeral(sentence.text)) return [];
  const local = names.map(({ start, end }) => ({ start: start - sentence.start, end: end - sentence.start }));
  const literals = literalsIn(sentence.text, lexicon);
  const text = mask(sentence.text, [...literals, ...local]);
  // An idiom holds no number, but its words still say something: 一共 is "in all".
  const words = mask(sentence.text, [...literals.filter(({ kind }) => kind !== 'idiom'), ...local]);
  const measured = joinCompounds(
    numeralsOf(text).flatMap((numeral) => measure(numeral, text, lexicon) ?? []),
    text,
  );
  return measured.map((quantity, index) => {
    const [previous, next] = [measured[index - 1], measured[index + 1]];
    const clause = clauseAt(sentence, sentence.start + quantity.start);
    const before = words.slice(Math.max(clause.start - sentence.start, previous?.end ?? 0), quantity.start);
    const rest = words.slice(quantity.end, Math.min(clause.end - sentence.start, next?.start ?? Infinity));
    // Chinese puts a label before its amount, so the words between two amounts belong to the second.
    const isNextLabel =
      quantity.dimension && next && sentence.start + next.start < clause.end && HAN.test(rest.charAt(0));
    const after = isNextLabel ? (/^(?:左右|上下|以[上下内])/.exec(rest)?.[0] ?? '') : rest;
    const isRange =
      (previous !== undefined && isOneRange(previous, quantity, text)) ||
      (next !== undefined && isOneRange(quantity, next, text));
    const { value, step, form, isOrdinal, dimension, size } = quantity;
    const [start, end] = [sentence.start + quantity.start, sentence.start + quantity.end];
    // Spelt out, because spreading costs several times as much.
    const placed: Quantity = {
      start,
      end,
      value,
      step,
      form,
      isOrdinal,
      dimension,
      size,
      sentence,
      before,
      after,
      role: 'name',
    };
    if (!isName(placed, reading)) placed.role = isRange ? 'limit' : roleOf(before, after, lexicon);
    return placed;
  });
}

function isOneRange(low: Measured, high: Measured, text: string): boolean {
  const between = text.slice(low.end, high.start);
  return (
    low.value < high.value &&
    (RANGE.test(between) || (between === ' and ' && text.slice(0, low.start).endsWith('between ')))
  );
}

function measure(numeral: Numeral, text: string, lexicon: Lexicon): Measured | undefined {
  const { start, form, isOrdinal } = numeral;
  const head = text.slice(Math.max(0, start - 8), numeral.start);
  const tail = text.slice(numeral.end, numeral.end + 24);
  const currency = lexicon.words('numbers', 'currencies').closing(head);
  const gap = /^(?:[ -]|[多余](?=\p{Script=Han})|个半)?/u.exec(tail)?.[0] ?? '';
  let words = '';
  let unit: Lexicon['units'][number] | undefined;
  for (const candidate of lexicon.anyUnit.opening(tail.slice(gap.length)) === undefined
    ? []
    : lexicon.units) {
    const found = candidate.matcher.opening(tail.slice(gap.length)) ?? '';
    if (found.length > words.length) [words, unit] = [found, candidate];
  }
  const end = numeral.end + (unit ? gap.length + words.length : 0);
  if (currency !== undefined) {
    const scale = words === 'm' && gap === '' ? 1e6 : 1;

    const isOwnUnit = unit?.dimension === 'money' || scale > 1;
    return {
      form,
      isOrdinal,
      dimension: 'money',
      size: 1,
      start: numeral.start - currency.length,
      value: numeral.value * scale,
      step: numeral.step * scale,
      end: isOwnUnit ? end : numeral.end,
    };
  }
  // "多" stays outside the span, where it marks the number as rough.
  if (unit && !numeral.isOrdinal) {
    const half = gap === '个半' || /^(?:半| and a half)/.test(text.slice(end, end + 12)) ? 0.5 : 0;
    const step = /[多余]/.test(gap) ? 2 * 10 ** Math.floor(Math.log10(numeral.value || 1)) : numeral.step;
    return {
      start,
      form,
      isOrdinal,
      value: numeral.value + half,
      step,
      end,
      dimension: unit.dimension,
      size: unit.size,
    };
  }
  // Chinese numerals are parts of many words, and count only before a measure word. "12a" is a seat.
  const isCounting = lexicon.words('numbers', 'classifiers').opening(tail.slice(gap.length)) !== undefined;
  const isAmount = /^[一二两三四五六七八九十][^万千]*[万千]/.test(text.slice(start, numeral.end));
  if (numeral.form === 'han' && !isCounting && !isAmount) return undefined;
  const isSymbol = (lexicon.words('numbers', 'symbols').opening(tail)?.length ?? 0) > 1;
  if (/^(?!x\b)[a-z]/.test(tail) && !isSymbol) return undefined;
  return {
    start,
    form,
    isOrdinal,
    value: numeral.value,
    step: numeral.step,
    end: numeral.end,
    dimension: undefined,
    size: 1,
  };
}

/** "2 hours 45 minutes" and "3 dollars and 50 cents" are one quantity each. */
function joinCompounds(quantities: Measured[], text: string): Measured[] {
  const joined: Measured[] = [];
  for (const part of quantities) {
    const whole = joined.at(-1);
    // The 半 of 六个半小时 has been read with the six.
    if (whole && part.start < whole.end) continue;
    const isAdjacent =
      whole?.dimension && /^(?:,? (?:and )?|又|零)?$/.test(text.slice(whole.end, part.start));
    const isMinutes =
      whole?.size === 3600 && /^[分m]/.test(text.slice(part.dimension ? part.end - 1 : part.end));
    const size = isMinutes ? 60 : part.size;
    if (whole && isAdjacent && (isMinutes || (part.dimension === whole.dimension && size < whole.size))) {
      joined[joined.length - 1] = {
        ...whole,
        value: (whole.value * whole.size) / size + part.value,
        size,
        end: part.end,
      };
    } else joined.push(part);
  }
  return joined;
}

function roleOf(before: string, after: string, lexicon: Lexicon): Quantity['role'] {
  const [head, tail] = [before.slice(-24), after.trimStart()];
  const classifier = lexicon.words('numbers', 'classifiers').opening(tail) ?? '';
  const follows = (list: 'aboutAfter' | 'boundAfter'): boolean =>
    [tail, tail.slice(classifier.length)].some(
      (rest) => lexicon.words('numbers', list).opening(rest) !== undefined,
    );
  if (lexicon.words('numbers', 'about').closing(head) !== undefined || follows('aboutAfter')) return 'about';
  return lexicon.words('numbers', 'bound').closing(head) !== undefined || follows('boundAfter')
    ? 'limit'
    : 'exact';
}

function isName(quantity: Omit<Quantity, 'role'>, { lexicon, original, origins }: Reading): boolean {
  const { before, after, dimension, form, value } = quantity;
  // "2.4M" may be millions, metres or megabits.
  if (
    dimension === 'distance' &&
    /\dM$/.test(original.slice(origins[quantity.start], (origins[quantity.end - 1] ?? 0) + 1))
  )
    return true;
  if (dimension !== undefined || form !== 'digits' || quantity.isOrdinal) return false;
  if (lexicon.words('numbers', 'classifiers').opening(after) !== undefined) return false;
  const [start, end] = [origins[quantity.start] ?? 0, (origins[quantity.end - 1] ?? 0) + 1];
  if (/^\d{7,}$/.test(original.slice(start, end))) return true;
  if (lexicon.words('numbers', 'symbols').opening(after.trimStart()) !== undefined) return false;
  const nextWord = /^ ([a-z]+)/.exec(after)?.[1];
  const countsSomething =
    nextWord !== undefined &&
    nextWord.endsWith('s') &&
    lexicon.words('numbers', 'filler').opening(nextWord) === undefined;
  if (countsSomething && /^ [a-z]/.test(original.slice(end, end + 2))) return false;
  if (
    lexicon
      .words('numbers', 'labels')
      .closing(before.slice(-24).replace(/(?<=id|number|code|no\.)(?::| is) $/, ' ')) !== undefined
  )
    return true;
  // Capitals mark a name, as in "Boeing 737" and "18 Thistle Lane"; a line's first word has one anyway.
  const afterName = /[^\s.!?-] +[A-Z][A-Za-z]* $/.test(original.slice(Math.max(0, start - 30), start));
  const beforeName = /^ [A-Z]/.test(original.slice(end, end + 2)) && !HAN.test(before) && value > 12;
  return afterName || beforeName;
}
