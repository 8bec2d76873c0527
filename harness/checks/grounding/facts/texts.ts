import { plain } from '../read/normalise.js';
import { termsOf } from '../read/terms.js';
import type { TextEvidence } from '../types.js';
import type { Lexicon } from '../words/lexicon.js';
import { addEntity, addFact, TIME } from './facts.js';
import type { FactIndex } from './facts.js';
import { numbersIn } from './prose.js';

const NODE = /^\s*- (\/?[a-z]+):? ?(?:"([^"]*)")?/;
const SECTION_ROLES = ['heading', 'row', 'article'];
const NAMING_ROLES = ['heading', 'link', 'article', 'cell', 'rowheader'];

/** Adds a message or a page to the index. Each section of a page is an entity, named by its heading. */
export function addText(
  index: FactIndex,
  { eventId, source: origin, text }: TextEvidence,
  lexicon: Lexicon,
): void {
  let entity = addEntity(index);
  let above = '';
  index.hasTimes ||= origin !== 'system' && TIME.test(text);
  for (const [position, raw] of text.split('\n').entries()) {
    const [, role = '', name] = (origin === 'ui' && NODE.exec(raw)) || [];
    if (role === '/url') continue;
    const line = role ? raw.replace(/^\s*- [a-z]+:? ?|\[[a-z]+=\w+\]/g, '') : raw;
    if (SECTION_ROLES.includes(role)) entity = addEntity(index);
    if (name && NAMING_ROLES.includes(role) && /^\p{L}/u.test(name)) {
      entity.strings.push(plain(name));
      entity.names.push(plain(name));
    }
    const numbers = numbersIn(line, lexicon);
    for (const number of numbers) {
      const source = {
        eventId,
        path: `${origin === 'ui' ? 'page' : origin} line ${position + 1}`,
        value: line.trim(),
      };
      // A definition's term stands on the line above it.
      const terms = number.terms.length > 0 ? number.terms : termsOf(plain(above), lexicon).slice(0, 4);
      addFact(
        index,
        { ...number, terms },
        { value: number.value, origin, key: '', entity, call: undefined, source },
      );
    }
    above = numbers.length === 0 ? line.slice(0, 60) : '';
  }
}
