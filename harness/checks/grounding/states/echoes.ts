import type { Field } from '../facts/facts.js';
import { questionOf, smallResult } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly } from '../findings.js';
import { HAN, spellOut } from '../read/normalise.js';
import { termsOf } from '../read/terms.js';
import type { Contradiction } from '../types.js';
import { KEYS } from '../words/keys.js';
import type { Lexicon } from '../words/lexicon.js';
import { PERMISSION } from '../words/permission.js';
import { topicOf } from './fields.js';

/**
 * Holds a Chinese reply to "may I…?" or "does it include…?" against the result's only flag. The reply repeats the
 * question's words, so the flag's English name needn't be known.
 */
export function checkEchoes(scene: Scene): Contradiction[] {
  const { reading } = scene;
  const { lexicon } = reading;
  const [sentence] = reading.sentences;
  if (!sentence || !HAN.test(sentence.text)) return [];
  const question = questionOf(scene);
  const asked = PERMISSION.asked.exec(question)?.groups;
  const { verb = '', thing } = asked ?? {};
  if (thing === undefined || lexicon.words('states', 'notYesOrNo').test(question)) return [];
  const fields = smallResult(scene);
  const flags = fields.filter(
    (field) =>
      (typeof field.source.value === 'string' && grants(field, lexicon) !== undefined) ||
      (typeof field.source.value === 'boolean' && !KEYS.success.test(field.key)),
  );
  const [flag, ...more] = flags;
  if (!flag || more.length > 0 || flag.entity.parent || flag.call.outcome !== 'succeeded') return [];
  const name = spellOut(`${flag.key} ${flag.text}`);
  if (!PERMISSION.verbs.some(([said, key]) => said.test(verb) && key.test(name))) return [];
  const isGranted = grants(flag, lexicon);
  const terms = termsOf(thing, lexicon);
  // The question may be answered by another field, or the flag be known to mean something else.
  const isElsewhere = fields.some(
    (field) =>
      field !== flag &&
      !question.includes(field.text) &&
      [...field.terms, ...termsOf(field.text, lexicon)].some((term) => terms.includes(term)),
  );
  const topic = topicOf(spellOut(flag.key), lexicon);
  const known = terms.filter((term) => !HAN.test(term));
  const isOther = topic.length > 0 && known.length > 0 && !known.some((term) => topic.includes(term));
  if (isGranted === undefined || isElsewhere || isOther) return [];
  const ending = thing.slice(-2);
  const [clause, ...others] = reading.sentences
    .flatMap(({ clauses }) => clauses)
    .filter(({ text }) => text.includes(ending));
  if (!clause || others.length > 0 || clause.start >= sentence.end || sentence.isQuestion) return [];
  if (PERMISSION.hedged.test(clause.text) || PERMISSION.hedged.test(reading.text.slice(0, clause.start)))
    return [];
  const lead = clause.text.slice(0, clause.text.indexOf(ending));
  if (!PERMISSION[isGranted ? 'denied' : 'granted'].test(lead)) return [];
  if (!isGranted && PERMISSION.denied.test(reading.text)) return [];
  const span = { start: clause.start, end: clause.start + clause.text.replace(/[,。!;]+$/, '').length };
  return [contradicted('grounding.state', reading, span, flag, copyExactly(flag))];
}

/** Whether a flag says yes; `undefined` for any other field, or where its name is a denial. */
function grants({ key, source: { value }, isInList }: Field, lexicon: Lexicon): boolean | undefined {
  const name = spellOut(key);
  if (isInList || lexicon.words('states', 'keyNegation').test(name)) return undefined;
  const flag = typeof value === 'string' && /^[YN]$/.test(value) ? value === 'Y' : value;
  if (typeof flag === 'boolean') return flag !== PERMISSION.withheld.test(name);
  if (typeof value !== 'string' || !PERMISSION.value.test(spellOut(value))) return undefined;
  return !PERMISSION.withheld.test(spellOut(value));
}
