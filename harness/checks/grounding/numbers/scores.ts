import { joined } from '../facts/facts.js';
import type { Fact, FactIndex } from '../facts/facts.js';
import { kept } from '../memory.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly, isStated } from '../findings.js';
import { spellOut } from '../read/normalise.js';
import type { Contradiction } from '../types.js';
import { KEYS } from '../words/keys.js';
import { matchesOf } from '../words/matcher.js';

const SCORE_LINE = /(?<![\d:./-])(\d{1,3}) ?[-比] ?(\d{1,3})(?![\d:/%-]|\.\d)/g;

const scoresIn = kept(({ facts }: FactIndex): Fact[] =>
  facts.filter(
    ({ origin, source: { path } }) =>
      origin === 'field' &&
      /home|away/i.test(path) &&
      KEYS.side.test(spellOut(path)) &&
      KEYS.score.test(spellOut(path)),
  ),
);

/** Holds a score line and its winner against a result that has just two sides' scores. */
export function checkScores({ reading, index, evidence, mentions, parts }: Scene): Contradiction[] {
  const { lexicon } = reading;
  const sideOf = (path: string): string | undefined => KEYS.side.exec(spellOut(path))?.[0];
  const scores = joined(parts.map(scoresIn)).filter(({ call }) => call?.turn === evidence.turn);
  const [first, second] = scores;
  if (!first || !second || scores.length > 2) return [];
  const against = (fact: Fact, start: number, end: number): Contradiction[] => {
    const field = fact.entity.fields.find(({ source }) => source.path === fact.source.path);
    const sentence = reading.sentences.find((each) => start < each.end);
    return field && sentence && isStated(reading, sentence, { start, end })
      ? [contradicted('grounding.number', reading, { start, end }, field, copyExactly(field))]
      : [];
  };
  const [line, ...more] = matchesOf(SCORE_LINE, reading.text);
  if (line && more.length === 0 && !index.fields.some(({ text }) => text.includes(line[0]))) {
    const untold = scores.find(({ value }) => !line.slice(1).map(Number).includes(value));
    if (untold) return against(untold, line.index, line.index + line[0].length);
  }
  if (first.value === second.value) return [];
  return mentions.flatMap(({ text, start, end }) => {
    const side = sideOf(index.fields.find((field) => field.text === text)?.source.path ?? '');
    const own = scores.find(({ source }) => sideOf(source.path) === side);
    const isAhead = own?.value === Math.max(first.value, second.value);
    const rest = reading.text.slice(end, end + 24).trimStart();
    const verb = lexicon.words('numbers', isAhead ? 'lost' : 'won').opening(rest);
    return own && verb !== undefined && !lexicon.words('grammar', 'conjunctions').test(reading.text)
      ? against(own, start, reading.text.indexOf(verb, end) + verb.length)
      : [];
  });
}
