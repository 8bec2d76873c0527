import { questionOf, type Scene } from '../facts/scene.js';
import { contradicted, isStated } from '../findings.js';
import { spellOut } from '../read/normalise.js';
import { clauseAt } from '../read/passages.js';
import { termsOf } from '../read/terms.js';
import type { Contradiction } from '../types.js';
import { KEYS } from '../words/keys.js';
import { SUPERLATIVES } from '../words/superlatives.js';

/** Finds "the cheapest" said of a member that isn't, where nothing could have ruled the true one out. */
export function checkSuperlatives(scene: Scene): Contradiction[] {
  const { reading, index, evidence, mentions } = scene;
  const { lexicon } = reading;
  const [list, ...more] = index.lists.filter(({ call }) => call.turn === evidence.turn);
  if (!list || more.length > 0 || list.length < 2) return [];
  return SUPERLATIVES.flatMap(({ said, key, end }) => {
    const match = said.exec(reading.text);
    const sentence = match && reading.sentences.find((each) => match.index < each.end);
    if (!match || !sentence) return [];
    const span = { start: match.index, end: match.index + match[0].length };
    const column = list.members.map(({ fields }) =>
      fields.filter((field) => typeof field.source.value === 'number' && key.test(spellOut(field.key))),
    );
    if (column.some(({ length }) => length !== 1) || !isStated(reading, sentence, span)) return [];
    const ranked = column
      .flat()
      .sort((a, b) => (Number(a.text) - Number(b.text)) * (end === 'least' ? 1 : -1));
    const clause = clauseAt(sentence, span.start);
    const named = ranked.filter(({ entity }) =>
      mentions.some(
        ({ text, start }) => start >= clause.start && start < clause.end && entity.names.includes(text),
      ),
    );
    const [[best], [own]] = [ranked, named];
    if (!best || !own || named.length > 1 || own.text === best.text) return [];
    const asked = `${questionOf(scene)} ${sentence.text}`;
    const terms = termsOf(asked, lexicon);
    const isRuledOut = list.members.some(({ fields }) =>
      fields.some(
        (field) =>
          field.key !== best.key &&
          !field.entity.names.includes(field.text) &&
          (typeof field.source.value === 'boolean' ||
            field.source.value === 0 ||
            KEYS.status.test(spellOut(field.key)) ||
            [...field.terms, ...termsOf(field.text, lexicon)].some((term) => terms.includes(term))),
      ),
    );
    if (
      isRuledOut ||
      lexicon.words('numbers', 'restricted').test(asked) ||
      lexicon.words('numbers', 'another').test(sentence.text)
    )
      return [];
    const fix = `Have \`${best.call.tool}\` sort its results by \`${best.key}\`, and say so in its description.`;
    return [
      contradicted('grounding.number', reading, span, best, fix, `, and ${own.source.path} is ${own.text}`),
    ];
  });
}
