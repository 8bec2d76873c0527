import { spellOut } from '../read/normalise.js';
import { termsOf } from '../read/terms.js';
import type { Dimension } from '../words/language.js';
import type { Lexicon } from '../words/lexicon.js';
import { remembered } from '../memory.js';
import { KEYS, PERIODS, periodTerm } from '../words/keys.js';

/** What a field's name says of its value. */
export interface Meaning {
  terms: string[];
  /** `count` where the value is plainly a number of things; `undefined` where the name doesn't say. */
  dimension: Dimension | 'count' | undefined;
  /** The size of its unit, if the name gives one. */
  size: number | undefined;
  /** Whether it only identifies something. */
  isLabel: boolean;
}

export interface KeyMeaning extends Meaning {
  /** Whether the field says which thing its record is about. */
  isNaming: boolean;
}

const LABEL =
  /(?:^| )(?:id|no|number|code|zip|year|version|index|sku|lat|lng|lon|latitude|longitude|timestamp)$/;
const COUNT = /\b(?:count|qty|quantity|num|number of)\b/;
const COUNTED = ['seat', 'stock', 'position', 'rating'];
const NAMING = /(?:^| )(?:name|title|label|id|no|number|code|sku|symbol|subject)$|名称|标题/;

/** `key` is a field's name, after the name of the object that groups it, if there is one. */
export const meaningOf = remembered(interpret);

function interpret(key: string, lexicon: Lexicon): KeyMeaning {
  const spelt = spellOut(key).trim().replace(KEYS.vacant, 'available').replace(PERIODS, periodTerm);
  const words = spelt.replace(/\bsq (?=ft|m\b)/, 'sq').split(' ');
  const units = words.map((word, index) => {
    // `minOrder` is no number of minutes, nor `pricePerNight` one of nights.
    if (words[index - 1] === 'per' || ((word === 'min' || word.length === 1) && index < words.length - 1))
      return undefined;
    // Nor is `dayChange` one of days.
    if (KEYS.period.test(word) && index < words.length - 1 && !COUNT.test(spelt)) return undefined;
    if (lexicon.anyUnit.opening(word) === undefined) return undefined;
    return lexicon.units.find((unit) => unit.matcher.opening(word) === word);
  });
  const named = termsOf(words.filter((_, index) => !units[index]).join(' '), lexicon);
  // `perCrate` is no number of crates.
  const divisor =
    words.includes('per') && !named.includes('price') && !named.includes('rate')
      ? termsOf(words.slice(words.indexOf('per')).join(' '), lexicon)
      : [];
  const terms = [...new Set(named)].filter((term) => !divisor.includes(term));
  const isPrice = terms.includes('price') && !COUNT.test(spelt);
  const unit = units.findLast(
    (found) =>
      found && (!isPrice || ['money', 'percent'].includes(found.dimension) || found === units.at(-1)),
  );
  const implied = isPrice
    ? 'money'
    : terms.includes('temperature') || / [cf]$/.test(spelt)
      ? 'temperature'
      : undefined;
  const isCount = COUNT.test(spelt) || COUNTED.some((term) => terms.includes(term));
  return {
    terms,
    dimension: unit?.dimension ?? implied ?? (isCount ? 'count' : undefined),
    size: unit?.size,
    isLabel: LABEL.test(spelt),
    isNaming: NAMING.test(spelt),
  };
}
