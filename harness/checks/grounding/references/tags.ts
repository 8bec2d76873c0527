import { displacedField, ownersOf } from '../facts/owners.js';
import { smallResult } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { isStated, misplaced } from '../findings.js';
import type { Contradiction } from '../types.js';
import { matchesOf } from '../words/matcher.js';
import { TAG } from '../words/numbered.js';

/** Finds a number that only labels something, as "12 號" does, given to another member than the one that has it. */
export function checkTags(scene: Scene): Contradiction[] {
  const { reading } = scene;
  if (!/[号#]|number \d|no\. /.test(reading.text)) return [];
  const fields = smallResult(scene).filter(({ entity }) => entity.parent);
  if (fields.length === 0) return [];
  return reading.sentences.flatMap((sentence) => {
    const [match, ...more] = matchesOf(TAG, sentence.text);
    if (!match || more.length > 0) return [];
    const start = sentence.start + match.index;
    const tag = { start, end: start + match[0].length, sentence };
    const holders = fields.filter(({ text }) => text === match[0].replace(/\D/g, ''));
    const rival = displacedField(tag, holders, ownersOf(tag, [tag], scene), scene);
    const isNamed = rival?.entity.names.some((name) => sentence.text.includes(name));
    const numbers: string[] = reading.text.match(/\d+/g) ?? [];
    return rival && isNamed && !numbers.includes(rival.text) && isStated(reading, sentence, tag)
      ? [misplaced('grounding.reference', reading, tag, rival, holders[0])]
      : [];
  });
}
