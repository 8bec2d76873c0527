import { keptForNow, momentsIn, normalised } from '../memory.js';
import type { Line, Reading } from '../read/passages.js';
import type { Evidence } from '../types.js';
import { collectFacts } from './collect.js';
import type { FactIndex, Field } from './facts.js';
import { mentionsOf } from './mentions.js';
import type { Mention } from './mentions.js';

/** An answer beside its indexed evidence: what every kind of claim is judged in. */
export interface Scene {
  reading: Reading;
  evidence: Evidence;
  index: FactIndex;
  /** The index a call or a text at a time, so that what is read from one serves every later answer. */
  parts: FactIndex[];
  mentions: Mention[];
  mentionsIn(this: void, line: Line): Mention[];
}

export function sceneOf(reading: Reading, evidence: Evidence): Scene {
  const { index, parts, calls } = collectFacts(evidence, reading.lexicon);
  const mentions = [...mentionsOf(reading, parts), ...daysMentioned(reading, index)].sort(
    (a, b) => a.start - b.start,
  );
  const byLine = new Map<Line, Mention[]>();
  let next = 0;
  for (const line of reading.lines) {
    const from = next;
    while ((mentions[next]?.start ?? Infinity) < line.end) next++;
    byLine.set(line, mentions.slice(from, next));
  }
  return {
    reading,
    evidence: { ...evidence, calls },
    index,
    parts,
    mentions,
    mentionsIn: (line) => byLine.get(line) ?? [],
  };
}

/** The user's last message, normalised. */
export function questionOf({ evidence, reading }: Scene): string {
  return normalised(evidence.texts.findLast(({ source }) => source === 'user')?.text ?? '', reading.lexicon);
}

/** A record that is named by its date, as a day of a forecast is, is mentioned by that date in any spelling. */
function daysMentioned({ sentences, lexicon }: Reading, { entities }: FactIndex): Mention[] {
  const names = new Set<string>();
  for (const entity of entities)
    for (const name of entity.names)
      if (name.length === 10 && /^\d{4}-\d\d-\d\d$/.test(name)) names.add(name);
  if (names.size < 2) return [];
  const byDay = new Map(
    [...names].map((name) => [`${Number(name.slice(5, 7))} ${Number(name.slice(8))}`, name]),
  );
  return sentences.flatMap((sentence) =>
    momentsIn(sentence.text, lexicon).flatMap((moment) => {
      const [day] = moment.kind === 'date' && !moment.isBare ? moment.days : [];
      const text = byDay.get(`${day?.month} ${day?.day}`);
      const [start, end] = [sentence.start + moment.start, sentence.start + moment.end];
      return text === undefined || sentence.text.includes(text) ? [] : [{ start, end, text, isName: true }];
    }),
  );
}

/** An answer gives only a part of a large result, so nothing can be told from what it leaves out. */
const MOST_FIELDS = 32;

/** The fields of this turn's results; none if there are many. */
export const smallResult = keptForNow(({ index, evidence }: Scene): Field[] => {
  const fields = index.fields.filter(({ call }) => call.turn === evidence.turn);
  return fields.length > MOST_FIELDS ? [] : fields;
});
