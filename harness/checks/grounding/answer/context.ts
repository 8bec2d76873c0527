import { memoizeByObject } from '../../../language/cache.js';
import { clauseAt, type Line, type Sentence, type Span } from '../../../language/read/passages.js';
import { termsOf } from '../../../language/read/terms.js';
import { sentenceAt, type Answer } from './answer.js';
import type { Mention } from './mentions.js';

/** What an answer says around a value, to show which record and which field it belongs to. */
export interface Context {
  /** The terms that label the value itself: the words beside it, and the heads of its row and column. */
  label: readonly string[];
  /** Those of its sentence, of the lines that it stands under, and of the user's question. */
  outer: readonly string[];
  /** The names that it is said of. A nearer name hides a farther one of the same sort. */
  names: Mention[];
  /** Names that came up before, and may still be meant. */
  guesses: Mention[];
}

const isTitle = (sort: string): boolean => /name|date|weekday|id$|number$/.test(sort);

/** The stretches of an answer that govern a position, nearest first. */
function stretchesAround(
  answer: Answer,
  sentence: Sentence,
  position: number,
): { firm: Span[]; loose: Span[] } {
  const { line } = sentence;
  const clause = clauseAt(sentence, position);
  const firm: Span[] = [clause];
  const loose: Span[] = [];
  if (line.header) firm.push(columnHead(line, position), line);
  else firm.push({ start: sentence.start, end: clause.end });
  const previous = /^(?:it|its|they)\b/.test(sentence.text)
    ? sentenceAt(answer, sentence.start - 2)
    : undefined;
  if (
    previous?.line === line &&
    !(['another', 'unnamed'] as const).some((list) =>
      answer.reading.lexicon.words('numbers', list).test(previous.text),
    )
  )
    firm.push(previous);
  (line.isItem ? firm : loose).push({ start: line.start, end: sentence.end });
  // "Name: Cedar Loft" governs the "Price:" under it, unless that label has come since.
  const isNamed = (each: Line): boolean =>
    answer
      .mentionsIn({ start: each.start, end: each.start + labelOf(each).length })
      .some(({ sorts }) => sorts.some(isTitle));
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
    firm.push({ start: above.start + label.length, end: above.end });
  }
  for (let parent = line.parent; parent; parent = parent.parent)
    (parent.text.length < 120 ? firm : loose).push(parent);
  for (let above = line.previous; above && loose.length < 5 && !line.isItem; above = above.previous)
    loose.push(above);
  return { firm, loose };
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
  const { lexicon } = answer.reading;
  const { line } = sentence;
  const termsIn = ({ start, end }: Span): readonly string[] =>
    termsOf(answer.unnamed.slice(start, end), lexicon);
  const { firm, loose } = stretchesAround(answer, sentence, span.start);
  const clause = clauseAt(sentence, span.start);
  const rowHead = line.header && cellsOf(line)[0];
  const isFirst = !/\d/.test(answer.unnamed.slice(line.start + labelOf(line).length, span.start));
  const heads = line.header
    ? [columnHead(line, span.start), ...(rowHead && rowHead.end <= span.start ? [rowHead] : [])]
    : isFirst && sentence.start === line.start
      ? [{ start: line.start, end: Math.min(span.start, line.start + labelOf(line).length) }]
      : [];
  const label = termsOf(words, lexicon).concat(...heads.map(termsIn));
  const hidden = new Set<string>();
  const namesOf = (stretches: Span[]): Mention[] => {
    const names: Mention[] = [];
    for (const stretch of stretches) {
      const from = names.length;
      for (const name of answer.mentionsIn(stretch))
        if (
          (name.end <= span.start || name.start >= span.end) &&
          !name.sorts.some((sort) => hidden.has(sort))
        )
          names.push(name);
      for (const { sorts } of names.slice(from)) for (const sort of sorts) hidden.add(sort);
    }
    return names;
  };
  // "Unlike A, it costs $7" is not said of A.
  const isTurned =
    !line.header &&
    (lexicon.words('numbers', 'another').test(answer.unnamed.slice(sentence.start, clause.end)) ||
      (lexicon.words('numbers', 'unnamed').test(answer.unnamed.slice(clause.start, span.start)) &&
        !answer.mentionsIn(clause).some(({ sorts }) => sorts.some(isTitle))));
  const [nearest, farther] = [namesOf(firm.slice(0, 2)), firm.slice(2)];
  // What comes later in the sentence may be meant, and so may unseat what came before it.
  const later = line.header ? [] : namesOf([{ start: clause.end, end: sentence.end }]);
  // A sentence above a list may well speak of things that its items are not.
  const isFirm = (name: Mention): boolean =>
    name.sorts.some(isTitle) ||
    name.start >= line.start ||
    farther.some(({ start, end }) => start <= name.start && name.end <= end && end - start <= 60);
  const above = namesOf(farther);
  const names = isTurned ? [] : [...nearest, ...above.filter(isFirm)];
  const parents = line.parent ? [line.parent, ...(line.parent.parent ? [line.parent.parent] : [])] : [];
  return {
    label: [...new Set(label)],
    outer: [
      ...new Set(termsIn(clause).concat(...parents.map((each) => termsIn(each).slice(0, 8)), answer.asked)),
    ],
    names: names.slice(0, 15),
    guesses: [
      ...(isTurned ? nearest : []),
      ...later,
      ...above.filter((name) => !names.includes(name)),
      ...namesOf(loose),
    ].slice(0, 15),
  };
}
