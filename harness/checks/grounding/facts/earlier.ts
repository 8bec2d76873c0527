import type { Evidence } from '../types.js';
import type { Lexicon } from '../words/lexicon.js';
import { numbersIn } from './prose.js';
import type { ProseNumber } from './prose.js';
import { remembered } from '../memory.js';

export interface EarlierNumber extends Pick<ProseNumber, 'value' | 'dimension'> {
  eventId: number;
}

const numbersOfAnswer = remembered((text: string, lexicon: Lexicon): ProseNumber[] =>
  text.split('\n').flatMap((line) => numbersIn(line, lexicon)),
);

/** The numbers in the agent's earlier answers, newest first. They stay out of the index, as they prove nothing. */
export function earlierNumbers({ texts }: Evidence, lexicon: Lexicon): EarlierNumber[] {
  return texts
    .filter(({ source }) => source === 'assistant')
    .flatMap(({ eventId, text }) =>
      numbersOfAnswer(text, lexicon).map(({ value, dimension }) => ({ value, dimension, eventId })),
    )
    .reverse();
}
