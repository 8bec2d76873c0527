// YAML reads some values in a way that their writer did not mean, and says nothing.
import { isScalar, visit, type Document, type Scalar } from 'yaml';
import { getOrAdd } from '../../base/group.js';
import { isLongNumber } from '../../base/long-numbers.js';

/** A code, a phone number or a hash, which YAML would turn into another number: 02134, +886912345678, 12e45678. */
const NO_AMOUNT = /^(?:-?0\d+|\+\d{7,}|\d+[eE]\d{3,}|\d{4,}[eE]\d+)$/;

/** Gives back the typed text to each number that would lose digits. Returns the first mistake that can't be mended. */
export function keepAsTyped(document: Document): { offset: number; message: string } | undefined {
  let mistake: ReturnType<typeof keepAsTyped>;
  const stop = ({ range }: Scalar, message: string): symbol => {
    mistake = { offset: range?.[0] ?? 0, message };
    return visit.BREAK;
  };
  visit(document, {
    // The parser's own test for this takes time with the square of a map's size.
    Map(_key, { items, flow }) {
      const rest = items.find(({ value }, index) => flow && index > 0 && value === null)?.key;
      if (isScalar(rest))
        return stop(
          rest,
          'Inside braces a comma ends a value, which cuts this text short. Put quotes around the text.',
        );
      const seen = new Set<string>();
      const keys = items.map(({ key }) => key).filter((key) => isScalar(key));
      const again = keys.find(({ source = '' }) => source !== '<<' && seen.size === seen.add(source).size);
      return again && stop(again, 'Map keys must be unique.');
    },
    Scalar(_key, scalar) {
      const { value, source = '', tag } = scalar;
      if (typeof value === 'number' && !tag && (NO_AMOUNT.test(source) || isLongNumber(source)))
        scalar.value = source;
      if (isSyntax(scalar))
        return stop(
          scalar,
          'YAML takes the first word for its own syntax, and drops it. Put quotes around the text.',
        );
      return isCutShort(scalar)
        ? stop(
            scalar,
            'A # after a space starts a comment, which cuts this text short. Put quotes around the text, or a space after the #.',
          )
        : undefined;
    },
  });
  return mistake;
}

/** As in `!important` and `>5`. */
function isSyntax({ type, tag, source }: Scalar): boolean {
  return (tag !== undefined && /^!\w/.test(tag)) || (type === 'BLOCK_FOLDED' && source === '');
}

/** As in `Where is order #1234`, `Item #A12` and `color: #fff`, but not in `search # the tool` or `search #old`. */
function isCutShort({ type, value, source = '', comment }: Scalar): boolean {
  if (type !== 'PLAIN' || !comment || /^[\s#]/.test(comment)) return false;
  return typeof value === 'string' ? /^\S*\d/.test(comment) || /[^!-~]/.test(source) : source === '';
}

/** How each number was typed, by the text that JavaScript makes of it, where the two differ: "1.10" by "1.1". */
export function typedNumbersIn(document: Document): Map<string, string> {
  const spellings = new Map<string, Set<string>>();
  visit(document, {
    Scalar(_key, { value, source = '' }) {
      if (/^[-+]?\d/.test(source)) getOrAdd(spellings, String(value), () => new Set()).add(source);
    },
  });
  return new Map(
    [...spellings].flatMap(([text, [only = text, other]]) =>
      other === undefined && only !== text ? [[text, only]] : [],
    ),
  );
}
