import { kept } from '../memory.js';
import type { Line, Reading, Sentence, Span } from '../read/passages.js';
import { clauseAt } from '../read/passages.js';
import type { FactIndex } from './facts.js';

/** A string from the evidence, where the answer repeats it. */
export interface Mention extends Span {
  text: string;
  isName: boolean;
}

/** How many lines above a list item its subject may stand. */
const REACH = 10;

/** A result repeats most of its strings many times. */
export const stringsOf = kept(({ entities }: FactIndex): [text: string, isName: boolean][] => {
  const names = new Set(entities.flatMap((entity) => entity.names));
  return [...new Set([...entities.flatMap(({ strings }) => strings), ...names])].map((text) => [
    text,
    names.has(text),
  ]);
});

function pairAt(text: string, at: number): number {
  return (text.charCodeAt(at) * 61 + text.charCodeAt(at + 1)) & 4095;
}

/** Which pairs of characters a text has. Most strings fail on their first or last, which spares a search. */
function pairsOf(text: string): Uint8Array {
  const pairs = new Uint8Array(4096);
  for (let at = 0; at < text.length - 1; at++) pairs[pairAt(text, at)] = 1;
  return pairs;
}

export function mentionsOf({ text, original, origins }: Reading, parts: readonly FactIndex[]): Mention[] {
  const [names, strings] = [new Set<string>(), new Set<string>()];
  const pairs = pairsOf(text);
  for (const part of parts) {
    for (const [string, isName] of stringsOf(part)) {
      const isAbsent =
        string.length > 1 && !(pairs[pairAt(string, 0)] && pairs[pairAt(string, string.length - 2)]);
      if (isAbsent || !text.includes(string)) continue;
      strings.add(string);
      if (isName) names.add(string);
    }
  }
  const found: Mention[] = [];
  for (const string of strings) {
    if (string.length < 2 && !(names.has(string) && /^[b-hj-z]$/.test(string))) continue;
    for (let start = text.indexOf(string); start >= 0; start = text.indexOf(string, start + string.length)) {
      const end = start + string.length;
      const isInsideWord = (at: number): boolean => at > 0 && /^[a-z\d]{2}/.test(text.slice(at - 1, at + 1));
      // A size or a zone may be named by one capital, which is a unit after a number.
      if (
        string.length === 1 &&
        (original[origins[start] ?? 0] === string ||
          /[\d°] ?$|'$/.test(text.slice(Math.max(0, start - 2), start)) ||
          isInsideWord(end))
      )
        continue;
      const isPlural = text[end] === 's' && !isInsideWord(end + 1);
      if (!isInsideWord(start) && (!isInsideWord(end) || isPlural))
        found.push({ start, end, text: string, isName: names.has(string) });
    }
  }
  // "Garden" inside "Garden Suite" is no mention of the garden.
  found.sort((a, b) => a.start - b.start || b.end - a.end);
  let reached = 0;
  return found.filter((mention) => {
    if (mention.end <= reached) return false;
    if (mention.isName) reached = mention.end;
    return true;
  });
}

/**
 * The strings that say what the value at `span` belongs to. `values` are the spans of the sentence's
 * other values: in "A is 5 and B is 7", they part the names.
 */
export function subjectOf(
  span: Span,
  sentence: Sentence,
  values: readonly Span[],
  reading: Reading,
  mentionsIn: (line: Line) => Mention[],
): Set<string> {
  const { line } = sentence;
  const inLine = mentionsIn(line);
  const clause = clauseAt(sentence, span.start);
  const nearest = inLine.findLast((mention) => mention.isName && mention.end <= span.start);
  // "Besides A there is another. It costs 7" has moved on from A.
  const earlier =
    nearest && nearest.start < sentence.start
      ? reading.text.slice(Math.max(line.start, nearest.start - 20), sentence.start)
      : '';
  const since =
    nearest && nearest.end <= clause.start
      ? reading.text.slice(Math.max(nearest.end, span.start - 200), span.start)
      : '';
  const hasMovedOn =
    reading.lexicon.words('numbers', 'mixing').test(earlier) ||
    reading.lexicon.words('numbers', 'unnamed').test(since);
  const last = hasMovedOn ? undefined : nearest;
  const from = last
    ? (values.findLast((value) => value.end <= last.start)?.end ?? Math.min(sentence.start, last.start))
    : hasMovedOn
      ? clause.start
      : sentence.start;
  const next = values.find((value) => value.start >= span.end);
  const to = next
    ? Math.max(span.end, Math.min(clause.end, next.start))
    : last && last.start >= clause.start
      ? clause.end
      : sentence.end;
  const subject = inLine.filter(
    (mention) => !mention.isName || (mention.start >= from && mention.start < to),
  );

  if (line.isItem && !subject.some((mention) => mention.isName)) {
    const position = reading.lines.indexOf(line);
    for (const above of reading.lines.slice(Math.max(0, position - REACH), position).reverse()) {
      subject.push(...mentionsIn(above));
      if (above === line.parent || mentionsIn(above).some((mention) => mention.isName)) break;
    }
  }
  const isNamed = subject.some((mention) => mention.isName);
  for (let above = line.parent; above; above = above.parent) {
    subject.push(...mentionsIn(above).filter((mention) => !isNamed || !mention.isName || above.isItem));
  }
  return new Set(subject.map((mention) => mention.text));
}
