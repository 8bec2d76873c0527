import { memoizeByText } from '../cache.js';
import type { Lexicon } from '../words/lexicon.js';
import type { Unit } from '../words/units.js';
import { literalsOf, mask } from './literals.js';
import { HAN } from './normalise.js';
import { hasNumeral, numeralsOf, type Numeral } from './numerals.js';
import { clauseAt, parseText, type ParsedText, type Sentence, type Span } from './passages.js';
import { currencyBefore, unitAfter } from './units.js';

/** A number with its unit. Its span includes the minus sign, the currency and the unit; its value has no sign. */
export interface Quantity extends Numeral {
  unit: Unit | undefined;
  isNegative: boolean;
  /** `limit` is a bound, `range` is one end of a range, and `name` only labels something, as in "gate 27". */
  role: 'exact' | 'about' | 'limit' | 'range' | 'name';
  sentence: Sentence;
  /** The words of its clause before and after it, up to any other number. */
  before: string;
  after: string;
}

type Measured = Numeral & Pick<Quantity, 'unit'>;

export const literalsIn = memoizeByText(literalsOf);

const RANGE = /^ ?(?:-|~|to|至|到) ?-?$/;
const LETTER_SCALES: Record<string, number> = { m: 1e6, b: 1e9, t: 1e12 };

/** The quantities in one sentence. `names` are spans of the text whose digits belong to a name. */
export function quantitiesOf(
  parsed: ParsedText,
  sentence: Sentence,
  names: readonly Span[] = [],
): Quantity[] {
  const { lexicon } = parsed;
  if (!hasNumeral(sentence.text)) return [];
  const local = names.map(({ start, end }) => ({ start: start - sentence.start, end: end - sentence.start }));
  const literals = literalsIn(sentence.text, lexicon);
  const text = mask(sentence.text, [...literals, ...local]);
  // An idiom holds no number, but its words still say something: 一共 is "in all".
  const words = mask(sentence.text, [...literals.filter(({ kind }) => kind !== 'idiom'), ...local]);
  const originalAt = (at: number): string =>
    parsed.original.charAt(parsed.origins[sentence.start + at] ?? -1);
  const measured = joinCompounds(
    numeralsOf(text).flatMap((numeral) => measure(numeral, text, originalAt(numeral.end), lexicon) ?? []),
    text,
  );
  const quantities = measured.map(({ start, end, value, step, form, isOrdinal, unit }, index): Quantity => {
    const [previous, next] = [measured[index - 1], measured[index + 1]];
    const clause = clauseAt(sentence, sentence.start + start);
    const before = words.slice(Math.max(clause.start - sentence.start, previous?.end ?? 0), start);
    const rest = words.slice(end, Math.min(clause.end - sentence.start, next?.start ?? Infinity));
    // Chinese puts a label before its amount, so the words between two amounts belong to the second.
    const isNextLabel = unit && next && sentence.start + next.start < clause.end && HAN.test(rest.charAt(0));
    const after = isNextLabel ? (/^(?:左右|上下|以[上下内])/.exec(rest)?.[0] ?? '') : rest;
    const hasMinus =
      /(?:^|[ (:|~\u3400-\u9fff])-$/.test(text.slice(Math.max(0, start - 2), start)) &&
      originalAt(start - 1) !== '—';
    // The fields are listed, because spreading is several times slower.
    const quantity: Quantity = {
      start: sentence.start + start - Number(hasMinus),
      end: sentence.start + end,
      value,
      step,
      form,
      isOrdinal,
      unit,
      isNegative:
        hasMinus || /[$€£¥]-\d/.test(text.slice(start, end)) || /(?:零下|负|\bnegative )$/.test(before),
      sentence,
      before,
      after,
      role: 'name',
    };
    if (!isName(quantity, parsed)) quantity.role = roleOf(before, after, lexicon);
    return quantity;
  });
  for (const [index, high] of quantities.entries()) joinRange(quantities[index - 1], high, parsed.text);
  return quantities;
}

/** The ends of a range share their unit and their words. */
function joinRange(low: Quantity | undefined, high: Quantity, text: string): void {
  if (!low || (low.unit && high.unit && low.unit.dimension !== high.unit.dimension)) return;
  const between = text.slice(low.end, high.start);
  if (!RANGE.test(between) && !(between === ' and ' && low.before.endsWith('between '))) return;
  // With spaces, a dash before a smaller number is a minus sign.
  if (between === ' - ' && low.value >= high.value) return;
  const role = low.role === 'about' || high.role === 'about' ? 'about' : 'range';
  const shared = { role, before: low.before, after: high.after } as const;
  Object.assign(low, shared, { unit: low.unit ?? high.unit });
  Object.assign(high, shared, { unit: high.unit ?? low.unit });
}

/** `letter` is the character after the numeral, in its own case. */
function measure(numeral: Numeral, text: string, letter: string, lexicon: Lexicon): Measured | undefined {
  const { form, isOrdinal } = numeral;
  const head = text.slice(Math.max(0, numeral.start - 8), numeral.start);
  const sign = /[$€£¥]-$/.test(head) ? 1 : 0;
  const currency = currencyBefore(head.slice(0, head.length - sign));
  const start = numeral.start - (currency ? currency.words.length + sign : 0);
  // "$577B" and "3.1M views", but not seat 12B.
  const isScaled =
    /^[mbt](?![a-z\d])/.test(text.slice(numeral.end, numeral.end + 2)) &&
    (currency !== undefined || letter === 'M' || (letter === 'B' && numeral.step < 1));
  const scale = isScaled ? (LETTER_SCALES[letter.toLowerCase()] ?? 1) : 1;
  const [value, step, end] = [numeral.value * scale, numeral.step * scale, numeral.end + Number(isScaled)];
  const tail = text.slice(end, end + 24);
  const gap = /^(?:[ -]|[多余](?=\p{Script=Han})|个半)?/u.exec(tail)?.[0] ?? '';
  // "5G" is a network.
  const found =
    isOrdinal || letter + tail.charAt(1).replace(/[^a-z]/, '') === 'G'
      ? undefined
      : unitAfter(tail.slice(gap.length));
  const unitEnd = end + (found ? gap.length + found.words.length : 0);
  if (currency) {
    const code = found?.unit.currencies?.length === 1 ? found.unit : undefined;
    const isMoney = found?.unit.dimension === 'money';
    return { start, end: isMoney ? unitEnd : end, value, step, form, isOrdinal, unit: code ?? currency.unit };
  }
  if (found) {
    // In 100 元人民币, the last word says which 元.
    const code = found.unit.currencies && unitAfter(text.slice(unitEnd, unitEnd + 8));
    if (code?.unit.currencies?.length === 1)
      return { start, end: unitEnd + code.words.length, value, step, form, isOrdinal, unit: code.unit };
    const half = gap === '个半' || /^(?:半| and a half)/.test(text.slice(unitEnd, unitEnd + 12)) ? 0.5 : 0;
    // "三十多公里" is anything from 30 to 40.
    const rough = /[多余]/.test(gap) ? 2 * 10 ** Math.floor(Math.log10(value || 1)) : step;
    return {
      start,
      end: unitEnd,
      value: value + half,
      step: half ? 0.5 : rough,
      form,
      isOrdinal,
      unit: found.unit,
    };
  }
  // Chinese numerals are parts of many words, and count only before a measure word. "12a" is a seat.
  const isCounting = lexicon.words('numbers', 'classifiers').starts(tail.slice(gap.length));
  const isAmount = /^[一二两三四五六七八九十][^万千]*[万千]/.test(text.slice(start, end));
  if ((form === 'han' && !isCounting && !isAmount) || /^(?!x(?![a-z]))[a-z]/.test(tail)) return undefined;
  return { start, end, value, step, form, isOrdinal, unit: undefined };
}

/** "2 hours 45 minutes" and "3 dollars and 50 cents" are one quantity each. */
function joinCompounds(quantities: Measured[], text: string): Measured[] {
  const joined: Measured[] = [];
  for (const part of quantities) {
    const whole = joined.at(-1);
    // The 半 of 六个半小时 has been read with the six.
    if (whole && part.start < whole.end) continue;
    const isMinutes =
      whole?.unit?.size === 3600 && /^[分m]/.test(text.slice(part.unit ? part.end - 1 : part.end));
    const unit = isMinutes ? { dimension: 'duration', size: 60 } : part.unit;
    const isAdjacent = whole && /^(?:,? (?:and )?|又|零)?$/.test(text.slice(whole.end, part.start));
    if (
      isAdjacent &&
      unit &&
      whole.unit?.dimension === unit.dimension &&
      unit.size < whole.unit.size &&
      unit.dimension !== 'data'
    ) {
      const value = (whole.value * whole.unit.size) / unit.size + part.value;
      joined[joined.length - 1] = { ...whole, value, unit, end: part.end };
    } else joined.push(part);
  }
  return joined;
}

function roleOf(before: string, after: string, lexicon: Lexicon): Quantity['role'] {
  const [head, tail] = [before.slice(-24), after.trimStart()];
  const classifier = lexicon.words('numbers', 'classifiers').opening(tail) ?? '';
  const follows = (list: 'aboutAfter' | 'boundAfter'): boolean =>
    [tail, tail.slice(classifier.length)].some((rest) => lexicon.words('numbers', list).starts(rest));
  if (lexicon.words('numbers', 'about').ends(head) || follows('aboutAfter')) return 'about';
  return lexicon.words('numbers', 'bound').ends(head) || follows('boundAfter') ? 'limit' : 'exact';
}

function isName(quantity: Quantity, { lexicon, original, origins }: ParsedText): boolean {
  const { before, after, unit, form, value, step } = quantity;
  if (unit !== undefined || form !== 'digits' || quantity.isOrdinal) return false;
  if (lexicon.words('numbers', 'classifiers').starts(after)) return false;
  const [start, end] = [origins[quantity.start] ?? 0, (origins[quantity.end - 1] ?? 0) + 1];
  if (/^\d{7,}$/.test(original.slice(start, end))) return true;
  const nextWord = /^ ([a-z]+)/.exec(after)?.[1];
  const countsSomething = nextWord?.endsWith('s') && !lexicon.words('numbers', 'filler').starts(nextWord);
  if (countsSomething && /^ [a-z]/.test(original.slice(end, end + 2))) return false;
  const label = before.slice(-24).replace(/(?<=id|number|code|no\.)(?::| is) $/, ' ');
  if (lexicon.words('numbers', 'labels').ends(label)) return true;
  // Capitals mark a name, as in "Boeing 737" and "18 Thistle Lane"; a line's first word has one anyway.
  const afterName = /[^\s.!?-] +[A-Z][A-Za-z]* $/.test(original.slice(Math.max(0, start - 30), start));
  const beforeName =
    /^ [A-Z]/.test(original.slice(end, end + 2)) && !HAN.test(before) && value > 12 && step === 1;
  return afterName || beforeName;
}

/**
 * The quantities in a line of a result or a page. Quotation marks there enclose a message, not a title, so they are
 * dropped.
 */
export const quantitiesIn = memoizeByText((line: string, lexicon: Lexicon): Quantity[] => {
  if (/^[ -~]*$/.test(line) && !hasNumeral(line.toLowerCase())) return [];
  const parsed = parseText(withDecimalPoints(line).replace(/["「」]/g, ' '), lexicon);
  return parsed.sentences.flatMap((sentence) => quantitiesOf(parsed, sentence));
});

/** "1.284,50" and "18,00 EUR", as much of the world writes them. */
function withDecimalPoints(line: string): string {
  return line.replace(/(?<![\d.,])(?:\d{1,3}(?:\.\d{3})+,\d\d?|\d+,\d\d)(?![\d,])/g, (number) =>
    number.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')),
  );
}
