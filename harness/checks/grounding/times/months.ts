import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly, isStated } from '../findings.js';
import { normalised } from '../memory.js';
import type { Contradiction } from '../types.js';
import { numberClaims } from '../numbers/claims.js';

const YEAR_MONTH = /^((?:19|20)\d\d)-(\d\d)(?!\d)/;
const MOST_DATES = 4;

/** Finds a month and a year with no day, of which just one is that of a date that goes unsaid. */
export function checkMonths(scene: Scene): Contradiction[] {
  const { reading, index, evidence } = scene;
  const { lexicon, text } = reading;
  const told = lexicon
    .words('times', 'monthOfYear')
    .all(text)
    .map(({ index: start, 0: words }) => ({
      start,
      end: start + words.length,
      year: Number(/\d{4}/.exec(words)?.[0]),
      month:
        lexicon.times.months.findIndex((name) => name.test(words)) + 1 ||
        Number(/\d{4}\D+(\d+)/.exec(words)?.[1]),
    }));
  if (told.length === 0) return [];
  const dates = index.fields.flatMap((field) => {
    const [, year, month] = YEAR_MONTH.exec(field.text) ?? [];
    return year ? [{ field, year: Number(year), month: Number(month) }] : [];
  });
  // A term in months or years may have been added.
  if (
    dates.length > MOST_DATES ||
    index.facts.some(({ dimension, terms }) => dimension === 'duration' || terms.includes('period')) ||
    numberClaims(scene).some(({ dimension }) => dimension === 'duration')
  )
    return [];
  return told.flatMap((claim) => {
    const isSame = (a: { year: number; month: number }, b: typeof a): boolean =>
      a.year === b.year && a.month === b.month;
    const sentence = reading.sentences.find(({ end }) => claim.start < end);
    const words = text.slice(claim.start, claim.end);
    const isGiven =
      dates.some((date) => isSame(date, claim)) ||
      [
        ...index.fields.map((field) => field.text),
        ...evidence.texts.map((each) => normalised(each.text, lexicon)),
      ].some((source) => source.includes(words));
    const rival = dates.find(
      (date) =>
        (date.year === claim.year || date.month === claim.month) &&
        date.field.call.turn === evidence.turn &&
        !told.some((other) => isSame(date, other)),
    );
    const hasDay = /\d(?:st|nd|rd|th)?(?: of)?[ -]$/.test(
      text.slice(Math.max(0, claim.start - 8), claim.start),
    );
    return rival &&
      sentence &&
      !isGiven &&
      !hasDay &&
      !lexicon.words('numbers', 'another').test(sentence.text) &&
      isStated(reading, sentence, claim)
      ? [contradicted('grounding.time', reading, claim, rival.field, copyExactly(rival.field))]
      : [];
  });
}
