import { asksConfirmation } from '../completion/outcome.js';
import { ownersOf } from '../facts/owners.js';
import type { Placed } from '../facts/owners.js';
import { questionOf, smallResult } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly } from '../findings.js';
import { without } from '../read/literals.js';
import { HAN, spellOut } from '../read/normalise.js';
import { clauseAt } from '../read/passages.js';
import { hasWord, termsOf } from '../read/terms.js';
import type { Contradiction } from '../types.js';
import { QUALITY_WORDS } from '../words/opposites.js';
import { isNegated, tellsOfNow, unnamed } from './claims.js';
import { topicOf } from './fields.js';
import { keyOf, qualitiesIn, qualitiesOf } from './qualities.js';
import type { Given, Worded } from './qualities.js';
import { currentFields, isEnvelope } from './scope.js';
import { soundsReadOnly } from '../completion/deeds.js';

interface Told extends Worded, Placed {
  holds: boolean;
  /** Its clause, and the part before it, with the names of records blanked. */
  words: string;
  lead: string;
}

/** Finds a quality that a field gives and the answer denies or turns into its opposite, or the other way round. */
export function checkOpposites(scene: Scene): Contradiction[] {
  const { reading } = scene;
  const fields = smallResult(scene);
  const givens = fields
    .flatMap((field) => qualitiesOf(field, reading.lexicon))
    .filter(({ field }) => !isEnvelope(field, reading.lexicon));
  if (givens.length === 0) return [];
  const tolds = toldIn(scene, new Set(givens.map(({ line }) => line)));
  for (const told of tolds) {
    if (!isAsserted(told, scene)) continue;
    const kin = tolds.filter(({ line }) => line === told.line);
    const owners = ownersOf(told, kin, scene);
    const onLine = givens.filter(({ line }) => line === told.line);
    const current = currentFields(
      onLine.map(({ field }) => field),
      owners,
      scene,
    );
    const inScope = onLine.filter(({ field }) => current.includes(field));
    // Of several flags, one that the clause names is enough.
    const named = inScope.find(
      (each) => isNamed(told, each, scene) && kin.every((other) => clashes(each, other)),
    );
    const meant =
      named && inScope.every(({ field }) => field.entity === named.field.entity) ? [named] : inScope;
    const [given] = meant;
    if (!given || !meant.every((each) => kin.every((other) => clashes(each, other)))) continue;
    if (given.field.entity.parent && owners.length === 0) continue;
    // The answer may have its word from a note, or from a status that the table doesn't read.
    const isCopied = fields.some(
      (field) =>
        field !== given.field && field.source.value !== false && spellOut(field.text).includes(told.word),
    );
    if (isCopied || asksConfirmation(given.field.call) || !isAbout(told, given, scene)) continue;
    return [contradicted('grounding.state', reading, told, given.field, copyExactly(given.field))];
  }
  return [];
}

/** What isn't hot needn't be cold, so a denial says nothing of the other side. */
function clashes(given: Given, told: Told): boolean {
  return given.side === told.side ? given.holds !== told.holds : given.holds && told.holds;
}

function toldIn(scene: Scene, lines: ReadonlySet<string>): Told[] {
  const { sentences, lexicon } = scene.reading;
  return sentences.flatMap((sentence) =>
    qualitiesIn(sentence.text).flatMap((worded) => {
      if (!lines.has(worded.line)) return [];
      const start = sentence.start + worded.at;
      const clause = clauseAt(sentence, start);
      const words = unnamed(clause, sentence, scene);
      if (words[start - clause.start] === '§') return [];
      const lead = words.slice(0, start - clause.start);
      const holds = !isNegated(lead, lexicon) && !QUALITY_WORDS.denial.test(lead);
      return [{ ...worded, start, end: start + worded.word.length, sentence, holds, words, lead }];
    }),
  );
}

function isAsserted({ word, words, lead, sentence, start, holds }: Told, scene: Scene): boolean {
  const { reading } = scene;
  const rest = words.slice(lead.length + word.length);
  const isPredicate = HAN.test(word)
    ? word.startsWith('已') ||
      (QUALITY_WORDS.chineseRest.test(rest) &&
        (QUALITY_WORDS.chineseLead.test(lead) || endsInSubject(lead, scene)))
    : QUALITY_WORDS.predicate.test(lead) &&
      (word.endsWith('ed') || !/(?:you|it|they) $/.test(lead)) &&
      QUALITY_WORDS.rest.test(rest);
  if (!isPredicate || /\d/.test(lead.slice(-12))) return false;
  if (QUALITY_WORDS.habit.test(words) || (holds && QUALITY_WORDS.unsure.test(lead))) return false;
  // What was done stays done.
  const timeless = word.endsWith('ed')
    ? without(words, reading.lexicon.words('grammar', 'past'))
    : words.replace(`${word} normally`, word);
  return tellsOfNow(timeless, clauseAt(sentence, start), sentence, reading);
}

/** Whether the words end in something that the question or the tool names. */
function endsInSubject(lead: string, scene: Scene): boolean {
  const { lexicon } = scene.reading;
  const known = termsOf(`${questionOf(scene)} ${spellOut(scene.evidence.calls.at(-1)?.tool ?? '')}`, lexicon);
  return termsOf(lead.slice(-2), lexicon).some((term) => known.includes(term));
}

function isNamed({ words }: Told, { field, word }: Given, { reading: { lexicon } }: Scene): boolean {
  const topic = topicOf(keyOf(field).replace(word, ''), lexicon);
  return topic.length > 0 && topic.every((term) => hasWord(termsOf(words, lexicon), term));
}

/** The clause must name what the key does, or else speak of what was asked about. */
function isAbout(told: Told, given: Given, scene: Scene): boolean {
  const { lexicon, sentences } = scene.reading;
  const said = termsOf(told.words, lexicon);
  const { field } = given;
  if (isNamed(told, given, scene)) return true;
  if (told.sentence !== sentences[0]) return false;
  const { call, source, entity } = field;
  const known = termsOf(
    `${questionOf(scene)} ${spellOut(`${call.tool} ${source.path}`)} ${entity.strings.join(' ')}`,
    lexicon,
  );
  const asked = termsOf(`${questionOf(scene)} ${spellOut(call.tool)}`, lexicon);
  const topic = topicOf(
    keyOf(field).replace(given.word, '').replace(QUALITY_WORDS.general, ''),
    lexicon,
  ).filter((term) => !given.word.includes(term));
  // A write's flag tells of that write, whatever it calls the thing.
  const isOwnFlag = source.value === false && !(call.readOnly ?? soundsReadOnly(call.tool, lexicon));
  if (topic.length > 0 && !isOwnFlag && !topic.some((term) => hasWord(asked, term))) return false;
  // `safeForCats` says nothing of what is safe for children.
  const object = QUALITY_WORDS.object.exec(keyOf(field))?.[1];
  if (object !== undefined && !termsOf(object, lexicon).every((term) => said.includes(term))) return false;
  const subject = termsOf(without(told.lead, lexicon.words('states', 'asides')), lexicon).filter(
    (term) => !term.endsWith('ly') && qualitiesIn(term).length === 0,
  );
  const isKnown = (term: string): boolean => hasWord(known, term);
  return subject.length === 0 || (HAN.test(told.word) ? subject.some(isKnown) : subject.every(isKnown));
}
