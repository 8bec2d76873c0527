import type { Line } from '../../../language/read/passages.js';
import type { Quantity } from '../../../language/read/quantities.js';
import { termsOf } from '../../../language/read/terms.js';
import type { Answer } from '../answer/answer.js';
import { inconsistent } from '../rulings.js';
import type { Ruling } from '../types.js';

/**
 * Holds a total against the parts that the answer lists right before it: in the lines above, one part a line, or in
 * its own paragraph. One that some working gives is wrong only if it leaves out the last part of its own sentence.
 */
export function checkTotal(
  total: Quantity,
  { quantities, reading: { lexicon } }: Answer,
  isDerived: boolean,
): Ruling | undefined {
  const { line } = total.sentence;
  const isTotal = ({ before, after, sentence }: Quantity): boolean =>
    termsOf(`${sentence.line.header ? sentence.text : before} ${after.slice(0, 12)}`, lexicon).includes(
      'total',
    ) || lexicon.words('numbers', 'inAll').test(before);
  if (total.role !== 'exact' || !isTotal(total)) return undefined;
  const amountsIn = (own: Line): Quantity[] =>
    quantities.filter(
      (each) =>
        each.sentence.line === own &&
        (each.unit?.dimension === total.unit?.dimension || (!each.unit && own.header)) &&
        each.role !== 'name' &&
        each.start < total.start,
    );
  const parts = amountsIn(line);
  if (parts.length === 0) {
    const last = line.previous;
    for (
      let above = last;
      above && above.indent === last?.indent && (above.isItem || above.header);
      above = above.previous
    ) {
      const amounts = amountsIn(above);
      if (amounts.length > 1) return undefined;
      if (amounts[0]) parts.unshift(amounts[0]);
    }
  }
  if (
    parts.length < 2 ||
    parts.some((part) => part.sentence.line === line && part.sentence !== total.sentence) ||
    parts.some(
      (part) => part.role !== 'exact' || isTotal(part) || (part.unit && part.unit.size !== total.unit?.size),
    )
  )
    return undefined;
  // A rate is multiplied by something, and that may go unsaid.
  const words = [total, ...parts].map(({ sentence }) => sentence.text).join(' ');
  const sum = parts.reduce((all, { value, isNegative }) => all + (isNegative ? -value : value), 0);
  const last = parts.at(-1);
  const leavesOut =
    last?.sentence === total.sentence &&
    parts.length > 2 &&
    sum - last.value === total.value &&
    !lexicon.words('numbers', 'difference').test(words);
  if (
    (isDerived && !leavesOut) ||
    lexicon.words('numbers', 'share').test(words) ||
    Math.abs(sum - total.value) < total.step ||
    Math.abs(sum - total.value) > Math.max(sum, total.value) * 0.4
  )
    return undefined;
  return inconsistent('total of parts', `the parts that it lists add up to ${Number(sum.toFixed(4))}`);
}
