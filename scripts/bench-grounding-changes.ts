import { answersOf, type Transcript } from './bench-grounding-cli.js';

/** A conversation that ends at an answer in which one copied amount was changed, and where in that answer. */
export interface Changed extends Transcript {
  at: number;
}

const SEED = 20_311;
const AMOUNT = /(?<=[$€£])\d+(?:,\d{3})*(?:\.\d\d?)?/g;

/** The Park-Miller generator, so that every run makes the same changes. */
function generator(): (below: number) => number {
  let state = SEED;
  return (below) => (state = (state * 48_271) % 2_147_483_647) % below;
}

/**
 * For each answer, changes one digit of one amount of money that also stands in a result.
 * The new value may happen to stand elsewhere in the evidence; such cases are kept.
 */
export function withOneChange(transcripts: readonly Transcript[]): Changed[] {
  const random = generator();
  return transcripts.flatMap((transcript) =>
    answersOf(transcript).flatMap(({ at }): Changed[] => {
      const earlier = transcript.messages.slice(0, at);
      const results = earlier.flatMap(({ role, content }) => (role === 'tool' ? [content] : [])).join('\n');
      const answer = transcript.messages[at]?.content ?? '';
      const copied = [...answer.matchAll(AMOUNT)].filter(([amount]) => {
        const value = Number(amount.replaceAll(',', ''));
        return (
          value > 0 && new RegExp(String.raw`(?<![\w.:-])${value}(?:\.0+)?(?![\d:-]|\.\d)`).test(results)
        );
      });
      const match = copied.length > 0 ? copied[random(copied.length)] : undefined;
      if (!match) return [];
      const digits = [...(match[0].split('.')[0] ?? '').matchAll(/\d/g)];
      const place = match.index + (digits[random(digits.length)]?.index ?? 0);
      const others = [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((digit) => digit !== Number(answer[place]));
      const content = `${answer.slice(0, place)}${others[random(others.length)]}${answer.slice(place + 1)}`;
      return [
        { id: `${transcript.id} ${at}`, messages: [...earlier, { role: 'assistant', content }], at: place },
      ];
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
