import type { Lexicon } from '../words/lexicon.js';
import { matchesOf } from '../words/matcher.js';
import { normalise } from './normalise.js';

/** A part of normalised text. */
export interface Span {
  start: number;
  end: number;
}

export interface Passage extends Span {
  text: string;
}

export interface Line extends Passage {
  /** The list item or the heading line that this one stands under. */
  parent: Line | undefined;
  previous: Line | undefined;
  indent: number;
  isItem: boolean;
  /** For a row of a table, the line that names the columns. */
  header: Line | undefined;
}

export interface Sentence extends Passage {
  line: Line;
  clauses: Passage[];
  isQuestion: boolean;
}

/** A text, normalised and cut into sentences. */
export interface ParsedText {
  original: string;
  text: string;
  origins: number[];
  lines: Line[];
  sentences: Sentence[];
  lexicon: Lexicon;
}

const MARKER = /^ *(?:[-+•·>] |#{1,6} ?|\(?\d{1,2}[.)](?!\d) ?|\d{1,2}、|\(?[一二三四五六七八九十][、)])/;
const SENTENCE_END =
  /[。!?;]+["」』)]*|(?<!\b(?:[ap]\.m|e\.g|i\.e|mrs?|ms|dr|st|vs|approx|jan|feb|aug|sept?|oct|nov|dec))\.["')]?(?= |$)(?<!\bno\.(?= \d))/g;
const CLAUSE_END = /(?<!\d),|,(?!\d{3})|(?<!\d) - | - (?![\d$€£])|[|、]/g;
const UNBROKEN =
  /(?:https?:\/\/|\]\()[^\s)。,]*[^\s)。,.!?]|《[^》]{1,60}》|「[^」]{1,60}[?!]」|"[^"]{1,60}\?"/g;
/** Longer text with no full stop is cut, which bounds the work that any one pattern can do. */
const LONGEST_SENTENCE = 600;

export function parseText(original: string, lexicon: Lexicon): ParsedText {
  const { text, origins } = normalise(original);
  const lines = linesOf(text, (start) => original.startsWith('**', (origins[start] ?? 0) - 2));
  const sentences: Sentence[] = [];
  for (const line of lines) for (const sentence of sentencesOf(line, lexicon)) sentences.push(sentence);
  return { original, text, origins, lines, sentences, lexicon };
}

/** The original words for a span of the normalised text. */
export function quoteOf(parsed: ParsedText, span: Span): Passage {
  const start = parsed.origins[span.start] ?? 0;
  const end = (parsed.origins[span.end - 1] ?? start) + 1;
  return { text: parsed.original.slice(start, end), start, end };
}

export function clauseAt(sentence: Sentence, position: number): Passage {
  return sentence.clauses.find((clause) => position < clause.end) ?? sentence.clauses.at(-1) ?? sentence;
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** Where a match stands, if the text that was searched starts at `offset`. */
export function spanOf({ index, 0: words }: RegExpExecArray, offset = 0): Span {
  return { start: offset + index, end: offset + index + words.length };
}

/** A passage's span without the ending that `tail` matches. */
export function trimmed({ start, text }: Passage, tail: RegExp): Span {
  return { start, end: start + text.replace(tail, '').length };
}

/** The spans that lie inside another. `spans` must be sorted by start. */
export function within<S extends Span>(spans: readonly S[], { start, end }: Span): S[] {
  let [from, beyond] = [0, spans.length];
  while (from < beyond) {
    const middle = (from + beyond) >> 1;
    if ((spans[middle]?.start ?? 0) < start) from = middle + 1;
    else beyond = middle;
  }
  while ((spans[beyond]?.start ?? end) < end) beyond++;
  return spans.slice(from, beyond).filter((span) => span.end <= end);
}

function linesOf(text: string, isBoldAt: (start: number) => boolean): Line[] {
  const lines: Line[] = [];
  let start = 0;
  for (const raw of text.split('\n')) {
    if (/[^\s|:-]/.test(raw)) {
      const marker = MARKER.exec(raw)?.[0] ?? '';
      const spaces = raw.length - raw.trimStart().length;
      const skipped = Math.max(marker.length, spaces);
      const level = /#+/.exec(marker)?.[0].length;
      const isItem = marker !== '' && level === undefined && !isBoldAt(start + spaces);
      const isTitle = !isItem && isBoldAt(start + spaces) && isShortTitle(raw);
      // Bullets belong to the numbered item or plain line above them, even when they aren't indented.
      const nesting = isItem ? (/\d/.test(marker) ? 0.3 : 0.6) : isTitle ? -0.5 : 0;
      const indent = level === undefined ? spaces + nesting : level - 10;
      const previous = lines.at(-1);
      let parent = previous;
      while (parent && parent.indent >= indent) parent = parent.parent;
      const isAfterRule = previous && /\| ?:?--/.test(text.slice(previous.end, start));
      const header = raw.includes('|') ? (isAfterRule ? previous : previous?.header) : undefined;
      const own = raw.slice(skipped);
      lines.push({
        start: start + skipped,
        end: start + raw.length,
        text: own,
        parent,
        indent,
        isItem,
        header,
        previous,
      });
    }
    start += raw.length + 1;
  }
  return lines;
}

function isShortTitle(line: string): boolean {
  return line.length < 100 && !/[.。!?]\s*$/.test(line);
}

function cut(whole: Passage, positions: number[]): Passage[] {
  if (positions.length === 0 && whole.text !== '' && whole.text === whole.text.trim()) return [whole];
  const passages: Passage[] = [];
  let from = 0;
  for (const end of [...positions, whole.text.length].sort((a, b) => a - b)) {
    const raw = whole.text.slice(from, end);
    const text = raw.trim();
    const start = whole.start + end - raw.trimStart().length;
    if (text) passages.push({ text, start, end: start + text.length });
    from = end;
  }
  return passages;
}

function sentencesOf(line: Line, lexicon: Lexicon): Sentence[] {
  // A question mark in an address or a title ends nothing and asks nothing.
  const masked = line.text.replace(UNBROKEN, (found) => '_'.repeat(found.length));
  const ends = line.header ? [] : matchesOf(SENTENCE_END, masked).map((end) => end.index + end[0].length);
  return cut(line, ends)
    .flatMap((long) => {
      if (long.text.length < LONGEST_SENTENCE) return long;
      const pieces = Math.floor(long.text.length / LONGEST_SENTENCE);
      const limits = Array.from({ length: pieces }, (_, index) => (index + 1) * LONGEST_SENTENCE);
      return cut(
        long,
        limits.map((limit) => limit + long.text.slice(limit, limit + 40).indexOf(' ') + 1),
      );
    })
    .map((sentence) => {
      const words = masked.slice(sentence.start - line.start, sentence.end - line.start);
      const clauseEnds = [
        ...matchesOf(CLAUSE_END, words).map((end) => end.index + end[0].length),
        ...lexicon
          .words('grammar', 'conjunctions')
          .all(words)
          .map((word) => word.index),
      ];
      const isQuestion = words.includes('?') || lexicon.words('grammar', 'interrogative').test(words);
      const { text, start, end } = sentence;
      return { text, start, end, line, clauses: cut(sentence, clauseEnds), isQuestion };
    });
}
