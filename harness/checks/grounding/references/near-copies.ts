import type { Field } from '../facts/facts.js';
import { numbersIn } from '../facts/prose.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly, isStated } from '../findings.js';
import { momentsIn, normalised } from '../memory.js';
import type { Contradiction } from '../types.js';

const MOST_FIELDS = 48;
const LONGEST_NAME = 40;

/** Finds a name or a code of a result that goes unsaid, and stands in the answer with other digits. */
export function checkNearCopies({ reading, index, evidence }: Scene): Contradiction[] {
  const { lexicon, text } = reading;
  const fields = index.fields.filter(({ call }) => call.turn === evidence.turn);
  if (fields.length > MOST_FIELDS) return [];
  const isName = ({ text: name, source: { value }, entity }: Field): boolean =>
    typeof value === 'string' &&
    name.length >= 3 &&
    /[a-z\u3400-\u9fff]/.test(name) &&
    !/^\d{4}-\d\d/.test(name) &&
    !text.includes(name) &&
    momentsIn(name, lexicon).length === 0 &&
    numbersIn(value, lexicon).every(
      ({ isLabel, dimension }) => isLabel || (!dimension && entity.names.includes(name)),
    );
  const shape = shapeOf(text);
  return fields
    .filter(
      (field) =>
        field.text.length <= LONGEST_NAME &&
        /\d/.test(field.text) &&
        shape.includes(shapeOf(field.text)) &&
        isName(field),
    )
    .flatMap((field) => {
      const copy = placesOf(shapeOf(field.text), shape)
        .map((index) => ({ index, words: text.slice(index, index + field.text.length) }))
        .find(
          ({ words }) =>
            ![...index.fields, ...index.inputs].some((other) => other.text.includes(words)) &&
            !evidence.texts.some((each) => normalised(each.text, lexicon).includes(words)),
        );
      const sentence = copy && reading.sentences.find(({ end }) => copy.index < end);
      if (
        !copy ||
        !sentence ||
        lexicon.words('numbers', 'another').test(sentence.text.slice(0, copy.index - sentence.start))
      )
        return [];
      const span = { start: copy.index, end: copy.index + copy.words.length };
      return isStated(reading, sentence, span)
        ? [contradicted('grounding.reference', reading, span, field, copyExactly(field))]
        : [];
    });
}

function shapeOf(text: string): string {
  return text.replace(/\d/g, '0');
}

/** Where a name stands in a text as a whole, and not inside a longer word or number. */
function placesOf(name: string, text: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const isInside =
      /[a-z\d]/.test(text.charAt(at - 1)) ||
      /^(?:[a-z\d]|\.\d)/.test(text.slice(at + name.length, at + name.length + 2));
    if (!isInside) places.push(at);
  }
  return places;
}
