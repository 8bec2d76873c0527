import { distinct } from '../../../base/group.js';
import { memoizeByObject } from '../../../language/cache.js';
import { clauseAt, type Line, type Sentence, type Span } from '../../../language/read/passages.js';
import { termsOf } from '../../../language/read/terms.js';
import { sentenceAt, type Answer } from './answer.js';
import type { Mention } from './mentions.js';

/** What an answer says around a value, to show which record and which field it belongs to. */
export interface Context {
  /** The terms that label the value: the words beside it, and the heads of its row and column. */
  label: readonly string[];
  /** The terms of its clause, of the lines above it in the outline, and of the user's question. */
  outer: readonly string[];
  /** The names of the record that it is about. A nearer name hides a farther one of the same category. */
  names: Mention[];
  /** Names from farther away, which may or may not be meant. */
  guesses: Mention[];
}

const isTitle = (category: string): boolean => /name|date|weekday|id$|number$/.test(category);

/** The spans whose names apply to a position, surely or possibly, nearest first. */
function spansAround(
  answer: Answer,
  sentence: Sentence,
  position: number,
): { sure: Span[]; possible: Span[] } {
  const { line } = sentence;
  const clause = clauseAt(sentence, position);
  const sure: Span[] = [clause];
  const possible: Span[] = [];
  if (line.header) sure.push(columnHead(line, position), line);
  else sure.push({ start: sentence.start, end: clause.end });
  const previous = /^(?:it|its|they)\b/.test(sentence.text)
    ? sentenceAt(answer, sentence.start - 2)
    : undefined;
  if (
    previous?.line === line &&
    !(['another', 'unnamed'] as const).some((list) =>
      answer.lexicon.words('numbers', list).test(previous.text),
    )
  )
    sure.push(previous);
  (line.isItem ? sure : possible).push({ start: line.start, end: sentence.end });
  // "Name: Cedar Loft" applies to the "Price:" line under it, unless another "Price:" line lies between.
  const isNamed = (each: Line): boolean =>
    answer
      .mentionsIn({ start: each.start, end: each.start + labelOf(each).length })
      .some(({ categories }) => categories.some(isTitle));
  const labels = new Set([labelOf(line)]);
  for (
    let above = line.previous;
    above && !line.header && above.parent === line.parent;
    above = above.previous
  ) {
    const label = labelOf(above);
    if (label === '' || labels.has(label) || labels.has('') || labels.size > 12) break;
    if (isNamed(above) || isNamed(line)) break;
    labels.add(label);
    sure.push({ start: above.start + label.length, end: above.end });
  }
  for (let parent = line.parent; parent; parent = parent.parent)
    (parent.text.length < 120 ? sure : possible).push(parent);
  for (let above = line.previous; above && possible.length < 5 && !line.isItem; above = above.previous)
    possible.push(above);
  return { sure, possible };
}

/** The words before the colon of a line such as "Price: $40". */
const labelOf = memoizeByObject(
  (line: Line): string => /^[^:|.,!?。]{1,40}:(?!\d\d|\/\/)/.exec(line.text)?.[0] ?? '',
);

const cellsOf = memoizeByObject(({ text, start }: Line): Span[] =>
  [...text.matchAll(/[^|]+/g)].map(({ 0: cell, index }) => ({
    start: start + index,
    end: start + index + cell.length,
  })),
);

function columnHead(row: Line, position: number): Span {
  const column = cellsOf(row).findIndex(({ end }) => position < end);
  return (row.header && cellsOf(row.header)[column]) ?? { start: 0, end: 0 };
}

/** `words` are those right beside the value. */
export function contextOf(answer: Answer, sentence: Sentence, span: Span, words: string): Context {
  const { lexicon } = answer;
  const { line } = sentence;
  const termsIn = ({ start, end }: Span): readonly string[] =>
    termsOf(answer.masked.slice(start, end), lexicon);
  const { sure, possible } = spansAround(answer, sentence, span.start);
  const clause = clauseAt(sentence, span.start);
  const rowHead = line.header && cellsOf(line)[0];
  const isFirst = !/\d/.test(answer.masked.slice(line.start + labelOf(line).length, span.start));
  const heads = line.header
    ? [columnHead(line, span.start), ...(rowHead && rowHead.end <= span.start ? [rowHead] : [])]
    : isFirst && sentence.start === line.start
      ? [{ start: line.start, end: Math.min(span.start, line.start + labelOf(line).length) }]
      : [];
  const label = termsOf(words, lexicon).concat(...heads.map(termsIn));
  const hidden = new Set<string>();
  const namesOf = (spans: Span[]): Mention[] => {
    const names: Mention[] = [];
    for (const each of spans) {
      const from = names.length;
      for (const name of answer.mentionsIn(each))
        if (
          (name.end <= span.start || name.start >= span.end) &&
          !name.categories.some((category) => hidden.has(category))
        )
          names.push(name);
      for (const { categories } of names.slice(from)) for (const category of categories) hidden.add(category);
    }
    return names;
  };
  // "Unlike A, it costs $7" is not about A.
  const changesSubject =
    !line.header &&
    (lexicon.words('numbers', 'another').test(answer.masked.slice(sentence.start, clause.end)) ||
      (lexicon.words('numbers', 'unnamed').test(answer.masked.slice(clause.start, span.start)) &&
        !answer.mentionsIn(clause).some(({ categories }) => categories.some(isTitle))));
  const [nearest, farther] = [namesOf(sure.slice(0, 2)), sure.slice(2)];
  // A name later in the sentence may be the one meant, so it hides names from the lines above.
  const later = line.header ? [] : namesOf([{ start: clause.end, end: sentence.end }]);
  // A long sentence above a list may name things that its items are not about.
  const isSure = (name: Mention): boolean =>
    name.categories.some(isTitle) ||
    name.start >= line.start ||
    farther.some(({ start, end }) => start <= name.start && name.end <= end && end - start <= 60);
  const above = namesOf(farther);
  const names = changesSubject ? [] : [...nearest, ...above.filter(isSure)];
  const parents = line.parent ? [line.parent, ...(line.parent.parent ? [line.parent.parent] : [])] : [];
  return {
    label: distinct(label),
    outer: distinct(
      termsIn(clause).concat(...parents.map((each) => termsIn(each).slice(0, 8)), answer.asked),
    ),
    names: names.slice(0, 15),
    guesses: [
      ...(changesSubject ? nearest : []),
      ...later,
      ...above.filter((name) => !names.includes(name)),
      ...namesOf(possible),
    ].slice(0, 15),
  };
}
