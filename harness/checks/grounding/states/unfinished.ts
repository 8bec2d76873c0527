import { ownsUp } from '../completion/open.js';
import type { Field } from '../facts/facts.js';

import { contradicted, isStated } from '../findings.js';
import { spellOut, HAN } from '../read/normalise.js';
import { clauseAt, type Reading } from '../read/passages.js';
import { stemsOf, termsOf } from '../read/terms.js';
import type { Contradiction } from '../types.js';
import { KEYS } from '../words/keys.js';
import { asksConfirmation } from '../completion/outcome.js';
import { questionOf, type Scene } from '../facts/scene.js';
import { without } from '../read/literals.js';
import { unnamed } from './claims.js';
import { statesNamed, topicOf } from './fields.js';
import { soundsReadOnly } from '../completion/deeds.js';

/** Finds "approved", "ready" or "done" where the status says, in any words, that it is not over or went wrong. */
export function checkUnfinished(scene: Scene): Contradiction[] {
  const { reading, index, evidence } = scene;
  const { lexicon } = reading;
  const call = evidence.calls.at(-1);
  if (call?.turn !== evidence.turn) return [];
  const fields = index.fields.filter((field) => field.call.turn === call.turn);
  const statuses = fields.filter(
    ({ key, source }) =>
      typeof source.value === 'string' && KEYS.status.test(spellOut(key)) && !KEYS.code.test(spellOut(key)),
  );
  if (!statuses.some((status) => isUnfinished(status, reading))) return [];
  // What waits for the user is "ready", and the check of completion judges the rest.
  if (
    call.outcome === 'waiting' ||
    (asksConfirmation(call) && !soundsReadOnly(call.tool, lexicon)) ||
    ownsUp(reading)
  )
    return [];
  for (const sentence of reading.sentences) {
    for (const { index: at, 0: words } of lexicon.words('states', 'finished').all(sentence.text)) {
      const span = { start: sentence.start + at, end: sentence.start + at + words.length };
      const clause = clauseAt(sentence, span.start);
      const lead = unnamed(clause, sentence, scene).slice(0, span.start - clause.start);
      const subject = termsOf(without(lead, lexicon.words('states', 'asides')), lexicon);
      const topical = statuses.filter(({ key }) =>
        topicOf(spellOut(key), lexicon).some((term) => subject.includes(term)),
      );
      const [status, ...more] = topical.length > 0 ? topical : statuses;
      if (!status || more.length > 0 || !isUnfinished(status, reading)) continue;
      const isDoubted =
        !isStated(reading, sentence, span) ||
        lexicon.words('states', 'expected').test(lead) ||
        lexicon.words('completion', 'promise').test(reading.text.slice(sentence.start, span.start));
      if (isDoubted || isBorneOut(words, status, fields, reading)) continue;
      const own = termsOf(`${questionOf(scene)} ${spellOut(`${call.tool} ${status.source.path}`)}`, lexicon);
      const isAnother = subject.some(
        (term) => !HAN.test(term) && !own.includes(term) && !lexicon.words('states', 'things').whole(term),
      );
      const fix = `Have \`${call.tool}\` say in words that it is not finished, and have the prompt tell the agent to pass that on.`;
      if (!isAnother) return [contradicted('grounding.state', reading, span, status, fix)];
    }
  }
  return [];
}

/** Whether the status is a stage on the way or a failure, and the answer says nothing of the sort. */
function isUnfinished({ source }: Field, { lexicon, text }: Reading): boolean {
  const value = spellOut(String(source.value)).trim();
  const lists = [
    lexicon.words('completion', 'underway'),
    lexicon.words('completion', 'refused'),
    lexicon.words('states', 'unfinished'),
  ];
  if (!lists.some((words) => words.whole(value))) return false;
  if (
    lexicon.words('completion', 'unconfirmed').whole(value) &&
    lexicon.words('completion', 'prepared').test(text)
  )
    return false;
  const said = stemsOf(text, lexicon);
  return (
    !stemsOf(value, lexicon).some((stem) => said.includes(stem)) &&
    !lexicon.words('states', 'meanwhile').test(text)
  );
}

/** The status may imply the words, as "in transit" does "shipped", or another field may tell of that step. */
function isBorneOut(words: string, status: Field, fields: readonly Field[], { lexicon }: Reading): boolean {
  const implied = statesNamed(String(status.source.value), lexicon).flatMap(({ implies }) => implies);
  if (lexicon.states.some(({ name, said }) => implied.includes(name) && said.test(words))) return true;
  const verb = stemsOf(words, lexicon).at(-1) ?? '';
  return fields.some(({ key, text, source: { value } }) => {
    if (value === false || typeof value === 'number' || KEYS.planned.test(key)) return false;
    const told = `${spellOut(key)} ${spellOut(text)}`;
    return HAN.test(words + text)
      ? lexicon.words('states', 'overWords').test(told)
      : stemsOf(told, lexicon).includes(verb);
  });
}
