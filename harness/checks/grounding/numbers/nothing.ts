import type { Scene } from '../facts/scene.js';
import { says } from '../findings.js';
import { without } from '../read/literals.js';
import { clauseAt, quoteOf } from '../read/passages.js';
import { termsOf } from '../read/terms.js';
import type { Contradiction } from '../types.js';
import { KEYS } from '../words/keys.js';

/** Finds a flat "no issues" where the result's list of them has members, and the answer names none. */
export function checkNothing({ reading, index, evidence, mentions }: Scene): Contradiction[] {
  const { lexicon } = reading;
  const lists = index.lists.filter(({ call, owner }) => call.turn === evidence.turn && !owner.parent);
  if (lists.length === 0 || lists.some(({ length }) => length === 0)) return [];
  return reading.sentences.flatMap((sentence) => {
    const [none] = sentence.isQuestion
      ? []
      : lexicon
          .words('numbers', 'none')
          .all(sentence.text)
          .filter(({ index: at, 0: word }) => !/[,.!]/.test(sentence.text.charAt(at + word.length)));
    if (!none || lexicon.words('grammar', 'condition').test(sentence.text)) return [];
    const start = sentence.start + none.index;
    const clause = clauseAt(sentence, start);
    const rest = reading.text.slice(start + none[0].length, clause.end).replace(/[ ,.!;。]+$/, '');
    const noun = termsOf(without(rest, lexicon.words('numbers', 'noneAfter')), lexicon);
    const list = lists.find(
      ({ terms }) =>
        noun.length > 0 && terms.length === noun.length && noun.every((term) => terms.includes(term)),
    );
    // Members that have a state or a date may be past, or not of the sort that was asked for.
    const isSetApart = list?.members.some(
      ({ strings, fields }) =>
        mentions.some(({ text }) => strings.includes(text)) ||
        fields.some(
          ({ key, text, source }) =>
            typeof source.value === 'boolean' ||
            source.value === 0 ||
            KEYS.status.test(key) ||
            /\d[-:]\d/.test(text),
        ),
    );
    if (
      !list ||
      isSetApart ||
      /\d/.test(clause.text) ||
      lexicon.words('numbers', 'another').test(reading.text)
    )
      return [];
    const quote = quoteOf(reading, { start, end: start + none[0].length + rest.length });
    const { call, path, length } = list;
    return [
      {
        check: 'grounding.number',
        message: `${says(quote)}, but ${path} of ${call.tool} has ${length} ${length === 1 ? 'item' : 'items'}.`,
        quote,
        source: { eventId: call.eventId, path: `${path}.length`, value: length },
        nextFix: `Have the prompt tell the agent to report each item in \`${path}\` of \`${call.tool}\`.`,
      },
    ];
  });
}
