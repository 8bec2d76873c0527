import { distinct } from '../../../base/group.js';
import { plain } from '../../../language/read/normalise.js';
import { clauseAt } from '../../../language/read/passages.js';
import { framingOf, sentenceAt, type Answer } from '../answer/answer.js';
import { contradicted, supported, unchecked, type Assessed } from '../assessments.js';
import type { Amount } from '../evidence/facts.js';
import { KEYS } from '../evidence/keys.js';

type Score = [home: Amount, away: Amount];

const SCORE_LINE = /(?<![\d.:/$-])(\d{1,3}) ?[-:比] ?(\d{1,3})(?![\d:/%-]|\.\d| ?[ap]m)/g;

/** Each score of a game between a `home` and an `away` side, the final one first. None where there are several games. */
function scoresIn({ evidence }: Answer): Score[] {
  const sided = evidence.amounts.filter(
    ({ node, supportsOnly, members }) =>
      !supportsOnly && !members && /home|away/i.test(node.path) && KEYS.score.test(node.path),
  );
  const scores = sided.flatMap((home): Score[] => {
    const path = home.node.path.replace('home', 'away').replace('Home', 'Away');
    const away = sided.find(
      (each) => each !== home && each.origin === home.origin && each.node.path === path,
    );
    return away ? [[home, away]] : [];
  });
  const isOneGame =
    new Set(scores.map(([{ node, origin }]) => `${origin.eventId} ${node.path.match(/\[\d+\]/)?.[0]}`))
      .size === 1;
  return isOneGame ? scores.sort((a, b) => b[0].value + b[1].value - a[0].value - a[1].value) : [];
}

/** Checks a score line, and who is said to have won, against the score of a game. */
export function checkScores(answer: Answer): Assessed[] {
  const { evidence, parsed, masked, lexicon } = answer;
  const scores = scoresIn(answer);
  const [final] = scores;
  if (!final) return [];
  const note = `, and ${final[1].node.path} is ${final[1].value}`;
  const isOfPart = (words: string): boolean => lexicon.words('numbers', 'partOfGame').test(words);
  const lines = parsed.sentences.flatMap((sentence) =>
    [...masked.slice(sentence.start, sentence.end).matchAll(SCORE_LINE)].map(
      ({ 0: line, 1: a, 2: b, index }): Assessed => {
        const span = { start: sentence.start + index, end: sentence.start + index + line.length };
        const [low = 0, high = 0] = [Number(a), Number(b)].sort((x, y) => x - y);
        const sorted = (score: Score): number[] => score.map(({ value }) => value).sort((x, y) => x - y);
        const { text } = clauseAt(sentence, span.start);
        const isFinal =
          !isOfPart(sentence.text) &&
          (['won', 'lost', 'finalScore'] as const).some((list) => lexicon.words('numbers', list).test(text));
        const match = (
          isFinal
            ? scores.filter(([{ node }]) => !isOfPart(plain(node.path).replace(/\W|(?=\d)/g, ' ')))
            : scores
        ).find((score) => sorted(score).join() === [low, high].join());
        if (match) return [span, supported('score', match[0])];
        // Any lower score may have stood at some point in the game.
        const isStated = isFinal && framingOf(answer, sentence, span) === 'stated';
        return [span, isStated ? contradicted('score', final[0], note) : unchecked('score')];
      },
    ),
  );
  const sideOf = (name: string): number[] =>
    distinct(
      evidence.values.flatMap(({ node, text }) =>
        text === name && /home|away/i.test(node.path) ? [/home/i.test(node.path) ? 0 : 1] : [],
      ),
    );
  const lead = Math.sign(final[0].value - final[1].value);
  const outcomes = answer.names.flatMap((name): Assessed[] => {
    const [side, other] = sideOf(name.name);
    const sentence = sentenceAt(answer, name.start);
    if (side === undefined || other !== undefined || !sentence || lead === 0) return [];
    if (isOfPart(parsed.text.slice(name.end, sentence.end))) return [];
    const rest = parsed.text.slice(name.end, sentence.end).trimStart();
    const [won, lost] = (['won', 'lost'] as const).map((list) =>
      lexicon.words('numbers', list).opening(rest),
    );
    const verb = lost ?? won;
    if (verb === undefined) return [];
    const span = { start: name.start, end: sentence.end - rest.length + verb.length };
    const isRight = (lost === undefined) === (side === 0 ? lead > 0 : lead < 0);
    return [[span, isRight ? supported('winner', final[0]) : contradicted('winner', final[0], note)]];
  });
  return [...lines, ...outcomes];
}
