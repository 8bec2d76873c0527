import { memoizeByText } from '../../../language/cache.js';
import { spellOut } from '../../../language/read/normalise.js';
import { termsOf } from '../../../language/read/terms.js';
import { unitNamed } from '../../../language/read/units.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import type { Unit } from '../../../language/words/units.js';
import { DIMENSION_TERMS, KEYS, OPTIONAL_TERMS } from './keys.js';

/** What a value is, as far as the names around it say. Values of one field share the object. */
export interface Field {
  /** The key, spelt out. */
  words: string;
  terms: readonly string[];
  /** The terms that an answer must have to name the field. */
  requiredTerms: readonly string[];
  /** The terms of the keys above it, with one for its unit. */
  outer: readonly string[];
  tool: readonly string[];
  unit: Unit | undefined;
  isMoney: boolean;
  /** Whether its numbers are identifiers rather than amounts. */
  isIdentifier: boolean;
}

/** `keys` has one key a line: the value's own, then those above it, and last the tool's name. */
export const fieldOf = memoizeByText((keys: string, lexicon: Lexicon): Field => {
  const [words = '', ...above] = keys.split('\n').map((key) => spellOut(key).trim());
  const { unit, rest } = unitInKey(words);
  // `perCrate` is a rate, not a count of crates.
  const keyTerms = termsOf(rest.replace(/^per \w+$/, 'rate'), lexicon);
  const outer = above.slice(0, -1).flatMap((key) => termsOf(unitInKey(key).rest, lexicon));
  const inherited = unit ?? (above.length > 1 ? unitInKey(above[0] ?? '').unit : undefined);
  const namesMoney = (key: string): boolean =>
    (KEYS.money.test(key) || termsOf(key, lexicon).some((term) => term === 'pric' || term === 'payment')) &&
    !KEYS.notMoney.test(key.replace(/per \w+/, ''));
  const isMoney = inherited
    ? inherited.dimension === 'money'
    : namesMoney(words) ||
      ((above.length > 1 || words === '') &&
        namesMoney(words === '' ? (above[0] ?? '') : (above[0]?.split(' ').at(-1) ?? '')) &&
        !KEYS.notMoney.test(words));
  const implied = DIMENSION_TERMS[isMoney ? 'money' : (inherited?.dimension ?? '')];
  // A key such as `amount` or `value` says nothing, so the key above it names the field.
  const terms =
    keyTerms.length > 0
      ? keyTerms
      : termsOf(
          unitInKey((above.find(Boolean) ?? '').replace(/^(?:get|list|search|find|read|check|fetch) /, ''))
            .rest,
          lexicon,
        );
  return {
    words,
    terms,
    requiredTerms: terms.filter((term) => !OPTIONAL_TERMS.has(term)),
    tool: termsOf(above.at(-1) ?? '', lexicon),
    outer: implied ? [...outer, implied] : outer,
    unit: inherited,
    isMoney,
    isIdentifier: KEYS.identifier.test(words),
  };
});

/** `durationMinutes` and `price_usd` name their units. `price_per_night` and `min_price` don't. */
function unitInKey(words: string): { unit: Unit | undefined; rest: string } {
  const parts = words.replace(/[()]/g, ' ').trim().split(/ +/);
  const at = parts.findLastIndex((part, index) => {
    if (
      parts[index - 1] === 'per' ||
      (/^(?:day|night|week|month|year|hour|minute|second|degree|min)$/.test(part) &&
        !(part === 'min' && index > 0))
    )
      return false;
    return (part.length > 1 || index > 0) && unitOf(part, index) !== undefined;
  });
  const unit = unitOf(parts[at] ?? '', at);
  // `nights` alone is both the unit and the name.
  return {
    unit,
    rest: unit && parts.length > 1 && parts[at] !== 'nights' ? parts.toSpliced(at, 1).join(' ') : words,
  };
}

function unitOf(part: string, index: number): Unit | undefined {
  return unitNamed(index > 0 && /^[cf]$/.test(part) ? `°${part}` : part);
}
