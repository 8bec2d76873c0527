import { answersOf } from './bench-grounding-cli.js';
import type { Transcript } from './bench-grounding-cli.js';

/** A conversation that ends at an answer in which one copied value was changed. */
export interface Changed extends Transcript {
  kind: 'price' | 'flight number';
  turn: number;
  value: string;
}

const SEED = 20_311;
const SHAPES = [
  ['price', /(?<=\$)\d+(?:,\d{3})*(?![\d,]*\d|\.\d*[1-9])/g],
  ['flight number', /\b[A-Z]{2,3}\d{3}\b/g],
] as const;

/** The Park-Miller generator, so that every run makes the same changes. */
function generator(): (below: number) => number {
  let state = SEED;
  return (below) => (state = (state * 48_271) % 2_147_483_647) % below;
}

/**
 * For each answer, changes one digit of one price, and of one flight number, that it copied from a result.
 * The new value may happen to stand elsewhere in the evidence; such cases are kept.
 */
export function withOneChange(transcripts: readonly Transcript[]): Changed[] {
  const random = generator();
  return transcripts.flatMap((transcript) =>
    answersOf(transcript).flatMap(({ at, turn }) => {
      const earlier = transcript.messages.slice(0, at);
      const results = earlier.flatMap(({ role, content }) => (role === 'tool' ? [content] : [])).join('\n');
      const answer = transcript.messages[at]?.content ?? '';
      return SHAPES.flatMap(([kind, shape]): Changed[] => {
        const copied = [...answer.matchAll(shape)].filter(([value]) =>
          new RegExp(`": "?${value.replaceAll(',', '')}(?!\\d)`).test(results),
        );
        const match = copied[random(copied.length || 1)];
        if (!match) return [];
        const digits = [...match[0].matchAll(/\d/g)];
        const place = digits[random(digits.length)]?.index ?? 0;
        const others = [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((digit) => digit !== Number(match[0][place]));
        const value = `${match[0].slice(0, place)}${others[random(others.length)]}${match[0].slice(place + 1)}`;
        const content = answer.slice(0, match.index) + value + answer.slice(match.index + value.length);
        const messages = [...earlier, { role: 'assistant', content }];
        return [{ id: `${transcript.id} ${at} ${kind}`, messages, kind, turn, value }];
      });
    }),
  );
}

/** One conversation made of several, end to end, under the first one's system prompt. */
export function joined(transcripts: readonly Transcript[]): Transcript {
  const messages = transcripts.flatMap((transcript, at) =>
    transcript.messages.filter(({ role }) => at === 0 || role !== 'system'),
  );
  return { id: 'joined', messages };
}
