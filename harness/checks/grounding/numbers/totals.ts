import type { Line } from '../../../language/read/passages.js';
import type { Quantity } from '../../../language/read/quantities.js';
import { termsOf } from '../../../language/read/terms.js';
import type { Answer } from '../answer/answer.js';
import { inconsistent, type Assessment } from '../assessments.js';

/**
 * Checks a total against the parts listed right before it: one a line above it, or in its own paragraph. A total that
 * some working gives (`isDerived`) is wrong only if it leaves out the last part in its sentence.
 */
export function checkTotal(
  total: Quantity,
  { quantities, lexicon }: Answer,
  isDerived: boolean,
): Assessment | undefined {
  const { line } = total.sentence;
  const isTotal = ({ before, after, sentence }: Quantity): boolean =>
    termsOf(`${sentence.line.header ? sentence.text : before} ${after.slice(0, 12)}`, lexicon).includes(
      'total',
    ) || lexicon.words('numbers', 'inAll').test(before);
  if (total.role !== 'exact' || !isTotal(total)) return undefined;
  const amountsIn = (row: Line): Quantity[] =>
    quantities.filter(
      (each) =>
        each.sentence.line === row &&
        (each.unit?.dimension === total.unit?.dimension || (!each.unit && row.header)) &&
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
  const isUnfit = (part: Quantity): boolean =>
    (part.sentence.line === line && part.sentence !== total.sentence) ||
    part.role !== 'exact' ||
    isTotal(part) ||
    (part.unit !== undefined && part.unit.size !== total.unit?.size);
  if (parts.length < 2 || parts.some(isUnfit)) return undefined;
  const words = [total, ...parts].map(({ sentence }) => sentence.text).join(' ');
  const sum = parts.reduce((all, { value, isNegative }) => all + (isNegative ? -value : value), 0);
  const last = parts.at(-1);
  const leavesOut =
    last?.sentence === total.sentence &&
    parts.length > 2 &&
    sum - last.value === total.value &&
    !lexicon.words('numbers', 'difference').test(words);
  // A rate is multiplied by something that the answer may not mention.
  const hasRate = lexicon.words('numbers', 'share').test(words);
  const gap = Math.abs(sum - total.value);
  const isUnrelated = gap > Math.max(sum, total.value) * 0.4;
  if ((isDerived && !leavesOut) || hasRate || gap < total.step || isUnrelated) return undefined;
  return inconsistent('total of parts', `the parts that it lists add up to ${Number(sum.toFixed(4))}`);
}
