import { EDGE } from '../words/lexicon.js';
import { Matcher } from '../words/matcher.js';
import { UNITS, type Unit, type UnitWords } from '../words/units.js';

/** A unit, and the words that gave it. */
interface WrittenUnit {
  unit: Unit;
  words: string;
}

/** Finds the unit whose words fit longest. Most text has none, so one search for any unit comes first. */
function finder(
  sourceOf: (words: UnitWords) => string,
  end: 'opening' | 'closing',
): (text: string) => WrittenUnit | undefined {
  const units = UNITS.filter(sourceOf).map((each) => ({
    unit: each.unit,
    matcher: new Matcher(sourceOf(each)),
  }));
  const any = new Matcher(units.map(({ matcher }) => matcher.source).join('|'));
  return (text) => {
    if (any[end](text) === undefined) return undefined;
    return units
      .map(({ unit, matcher }) => ({ unit, words: matcher[end](text) ?? '' }))
      .reduce((best, each) => (each.words.length > best.words.length ? each : best));
  };
}

/** The unit that normalised text begins with. */
export const unitAfter = finder(
  ({ english, chinese }) => [english && `(?:${english})${EDGE}`, chinese].filter(Boolean).join('|'),
  'opening',
);

/** The currency that normalised text ends with. */
export const currencyBefore = finder(({ before }) => (before ? `${EDGE}(?:${before})` : ''), 'closing');

/** The unit that a whole word, such as a part of a field's name, stands for. */
export function unitNamed(word: string): Unit | undefined {
  const found = unitAfter(word) ?? currencyBefore(word);
  return found?.words === word ? found.unit : undefined;
}
