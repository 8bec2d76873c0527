import type { Lexicon } from '../words/lexicon.js';
import { matchesOf, type Matcher } from '../words/matcher.js';
import { spanOf, type Span } from './passages.js';
import { currencyBefore } from './units.js';

/** Digits that name something rather than measure it. */
export interface Literal extends Span {
  kind: 'url' | 'email' | 'time' | 'phone' | 'id' | 'title' | 'idiom';
}

const SHAPES: [Literal['kind'], RegExp][] = [
  ['url', /(?:https?:\/\/|www\.|(?<=\]\())[!-(*-~]+/g],
  ['email', /(?<![\w.+-])[\w.+-]+@[\w.-]+/g],
  ['title', /《[^》]{1,80}》|「[^」]{1,80}」|『[^』]{1,80}』|"[^"]{1,80}"/g],
  [
    'time',
    /(?<!\d)\d{4}[-/.]\d\d?[-/.]\d\d?(?:t[\d:.]+(?:z|[+-][\d:]+)?)?|(?<![\d$])(?:19|20)\d\d[-/]\d\d?(?!\d)/g,
  ],
  ['time', /(?<![\d.$])\d\d?\/\d\d?(?:\/\d{2,4})?(?!\d)|(?<!\d)\d\d?(?::\d\d){1,2}(?!\d)/g],
  [
    'phone',
    /\+\d[\d ()-]{6,18}\d|\(\d{2,4}\) ?\d[\d -]{4,12}\d|(?<![\d.,$])(?:\d{2,4}[- ]){1,3}\d{4}(?![\d元])|(?<![\d.,])0\d[\d-]*(?: \d{3,})*/g,
  ],
  ['id', /#\d+(?:,\d{3})*|(?<![\d.])\d+(?:[.-]\d+){2,}(?<!\.\d\d?-\d{1,9}(?:\.\d\d?)?)|(?<=\d)\/\d+/g],
];
const TOKEN = /[a-z\d]+(?:[-_./][a-z\d]+)*/g;

/** The literals in one normalised sentence. They may overlap. */
export function literalsOf(text: string, lexicon: Lexicon): Literal[] {
  const of = (kind: Literal['kind'], matches: RegExpExecArray[]): Literal[] =>
    matches.map((match) => ({ ...spanOf(match), kind }));
  const isId = (token: string): boolean =>
    /[a-z][-_./]?\d/.test(token) &&
    !/^x?\d+(?:\.\d+)?(?:x\d+(?:\.\d+)?)*$/.test(token) &&
    !currencyBefore(token.replace(/[\d.]+$/, ''));
  return [
    ...SHAPES.flatMap(([kind, shape]) => of(kind, matchesOf(shape, text))).filter(
      ({ kind, start, end }) => kind !== 'phone' || !isRange(text.slice(start, end)),
    ),
    ...of(
      'id',
      matchesOf(TOKEN, text).filter((token) => /\d/.test(token[0]) && isId(token[0])),
    ),
    ...of('time', lexicon.words('numbers', 'literals').all(text)),
    ...of('idiom', lexicon.words('numbers', 'idioms').all(text)),
  ];
}

/** "500-1000" has the shape of a short phone number. */
function isRange(digits: string): boolean {
  const [low = 0, high = 0] = /^([1-9]\d+)-([1-9]\d+)$/.exec(digits)?.slice(1).map(Number) ?? [];
  return low < high && high <= 5 * low;
}

/** Blanks the spans and keeps every position. */
export function mask(text: string, spans: readonly Span[]): string {
  if (spans.length === 0) return text;
  let masked = '';
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const [start, end] = [Math.max(masked.length, span.start), Math.min(text.length, span.end)];
    if (start < end) masked += text.slice(masked.length, start) + '§'.repeat(end - start);
  }
  return masked + text.slice(masked.length);
}

/** Blanks a list's phrases. */
export function without(text: string, words: Matcher): string {
  const spans = words.all(text).map((word) => spanOf(word));
  return mask(text, spans);
}
