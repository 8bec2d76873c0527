import type { Placed } from '../facts/owners.js';
import type { Scene } from '../facts/scene.js';
import { mask, without } from '../read/literals.js';
import { HAN } from '../read/normalise.js';
import { clauseAt } from '../read/passages.js';
import type { Passage, Reading, Sentence } from '../read/passages.js';
import { quantitiesOf } from '../read/quantities.js';
import type { Quantity } from '../read/quantities.js';
import { OUTCOMES } from '../words/contrasts.js';
import type { Lexicon, State } from '../words/lexicon.js';

/** Words that say that something is, or isn't, in a state. */
export interface StateClaim extends Placed {
  state: State;
  holds: boolean;
  isAsserted: boolean;
  /** The numbers before it in its clause: "3 of 4 are online" is a count, and not one thing's state. */
  counts: Quantity[];
  /** Its clause, and the part before it, with the names of records blanked. */
  words: string;
  lead: string;
}

/** A clause with its names and titles blanked, since those are free to hold "Open" or "No". */
export function unnamed(clause: Passage, sentence: Sentence, { mentionsIn, reading }: Scene): string {
  const names = mentionsIn(sentence.line)
    .filter(({ isName, text }) => isName && !reading.lexicon.states.some(({ said }) => said.whole(text)))
    .map(({ start, end }) => ({ start: start - clause.start, end: end - clause.start }));
  return mask(clause.text, names).replace(/《[^》]*》/g, (title) => '§'.repeat(title.length));
}

/** Whether a clause tells how things are now. */
export function tellsOfNow(
  words: string,
  clause: Passage,
  sentence: Sentence,
  { lexicon, text }: Reading,
): boolean {
  const lead = text.slice(sentence.start, clause.start);
  return !(
    sentence.isQuestion ||
    lexicon.words('states', 'notNow').test(words) ||
    lexicon.words('numbers', 'another').test(words) ||
    lexicon.words('grammar', 'condition').test(`${lead} ${words.replace(/\buntil\b/, '')}`) ||
    lexicon.words('numbers', 'suggestion').test(`${lead} ${words}`)
  );
}

export function isNegated(lead: string, lexicon: Lexicon): boolean {
  const near = lead.slice(HAN.test(lead.slice(-1)) ? -5 : -40);
  return (
    lexicon.words('grammar', 'negation').test(near) ||
    lexicon.words('states', 'denial').closing(near) !== undefined
  );
}

export function stateClaims(scene: Scene, scales: ReadonlySet<string>): StateClaim[] {
  const { reading } = scene;
  const { lexicon } = reading;
  const whole = reading.text.replaceAll('\n', '.');
  const states = lexicon.states.filter(({ scale, said }) => scales.has(scale) && said.test(whole));
  return reading.sentences.flatMap((sentence) =>
    states.flatMap((state) =>
      state.said.all(sentence.text).flatMap((match): StateClaim[] => {
        const start = sentence.start + match.index;
        const clause = clauseAt(sentence, start);
        const words = unnamed(clause, sentence, scene);
        if (words[start - clause.start] === '§') return [];
        const lead = words.slice(0, start - clause.start);
        const end = start + match[0].length;
        const isDenied =
          isNegated(lead, lexicon) ||
          (lexicon.words('grammar', 'negation').test(match[0]) && !state.values.whole(match[0]));
        const isLabelled =
          lexicon.words('states', 'labelledNo').opening(reading.text.slice(end, end + 8)) !== undefined;
        const isAsserted =
          tellsOfNow(
            OUTCOMES.includes(state.scale) ? without(words, lexicon.words('grammar', 'past')) : words,
            clause,
            sentence,
            reading,
          ) &&
          !sentence.line.text.endsWith(':') &&
          !reading.lines.some(({ header }) => header === sentence.line);
        const names = scene.mentionsIn(sentence.line).filter(({ isName }) => isName);
        const counts = quantitiesOf(reading, sentence, names).filter(
          (count) =>
            count.start >= clause.start &&
            count.end <= start &&
            count.role !== 'name' &&
            (count.dimension ?? 'percent') === 'percent' &&
            (count.value !== 1 || count.form === 'digits'),
        );
        return [
          { start, end, sentence, counts, state, holds: !isDenied && !isLabelled, isAsserted, words, lead },
        ];
      }),
    ),
  );
}
