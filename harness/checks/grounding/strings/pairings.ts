import type { Entity, Field } from '../facts/facts.js';
import { isWithin } from '../facts/owners.js';
import { questionOf, smallResult } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, isStated } from '../findings.js';
import { mask } from '../read/literals.js';
import { HAN, spellOut } from '../read/normalise.js';
import { stemsOf, termsOf } from '../read/terms.js';
import { standingsOf, topicOf } from '../states/fields.js';
import type { Contradiction } from '../types.js';
import type { Lexicon } from '../words/lexicon.js';
import { SUPERLATIVES } from '../words/superlatives.js';

const LONGEST_PHRASE = 40;

/** Finds a reply that names one member of a list, where what the user asked for is true only of others. */
export function wrongMember(scene: Scene): Contradiction[] {
  const { reading, index, evidence, mentions } = scene;
  const { lexicon } = reading;
  const [sentence] = reading.sentences;
  const fields = smallResult(scene);
  const [list, ...more] = index.lists.filter(
    ({ call, owner }) => call.turn === evidence.turn && !owner.parent,
  );
  if (!sentence || !list || more.length > 0 || fields.length === 0 || list.length < 2) return [];
  const question = questionOf(scene);
  const isOwnName = (member: Entity, text: string): boolean =>
    member.names.includes(text) &&
    list.members.every((other) => other === member || !other.names.includes(text));
  const named = list.members.filter((member) =>
    mentions.some(({ text }) => isOwnName(member, text) && !question.includes(text)),
  );
  const [member] = named;
  const mention = mentions.find(({ text }) => member && isOwnName(member, text));
  if (!member || !mention || named.length > 1 || mention.end > sentence.end) return [];
  const isTurned = [lexicon.words('grammar', 'negation'), lexicon.words('numbers', 'another')].some(
    (words) => words.test(sentence.text) || words.test(question),
  );
  if (
    isTurned ||
    !isStated(reading, sentence, mention) ||
    lexicon.words('states', 'absent').test(sentence.text)
  )
    return [];
  const told = mask(reading.text, [mention]).slice(sentence.start, sentence.end);
  const isBare = termsOf(told, lexicon).length === 0 && !SUPERLATIVES.some(({ said }) => said.test(question));
  const own = fields.filter(({ entity }) => isWithin(entity, member));
  const holder = fields.find((field) => {
    if (own.includes(field) || !list.members.some((other) => isWithin(field.entity, other))) return false;
    if (list.members.some(({ names }) => names.includes(field.text))) return false;
    // A flag or a count of nothing may rule the other member out.
    const isRuledOut = field.entity.fields.some(
      (other) => other !== field && (typeof other.source.value === 'boolean' || other.source.value === 0),
    );
    if (isRuledOut) return false;
    const rivals = own.filter((other) => columnOf(other) === columnOf(field));
    return (
      rivals.length > 0 &&
      ((isSaid(field, question, lexicon) && (isBare || isSaid(field, told, lexicon))) ||
        isSetApart(field, own, [question, told], lexicon)) &&
      !rivals.some((other) => isSaid(other, isBare ? question : told, lexicon)) &&
      !own.some(({ text }) => text.includes(field.text) && typeof field.source.value === 'string') &&
      // A higher tier may hold "everything in" a lower one.
      !rivals.some(({ text }) => lexicon.words('completion', 'every').test(text))
    );
  });
  if (!holder) return [];
  const fix = `The agent named the wrong item: let \`${holder.call.tool}\` filter its results, or have the prompt tell the agent to check the item that it names.`;
  return [contradicted('grounding.text', reading, mention, holder, fix, ', which belongs to another item')];
}

/** Whether a phrase has a word that all the texts use, and that the named member lacks. */
function isSetApart(
  field: Field,
  own: readonly Field[],
  texts: readonly string[],
  lexicon: Lexicon,
): boolean {
  if (
    HAN.test(field.text) ||
    field.text.length > LONGEST_PHRASE ||
    lexicon.words('grammar', 'negation').test(field.text)
  )
    return false;
  const shared = stemsOf(
    own.map(({ source, text, call }) => `${spellOut(`${call.tool} ${source.path}`)} ${text}`).join(' '),
    lexicon,
  );
  const stems = stemsOf(field.text, lexicon);
  // Phrases that have no word in common may say the same in other words.
  return (
    stems.some((stem) => shared.includes(stem)) &&
    stems.some(
      (stem) => !shared.includes(stem) && texts.every((text) => stemsOf(text, lexicon).includes(stem)),
    )
  );
}

function columnOf({ source }: Field): string {
  return source.path.replace(/\[\d+\]/g, '');
}

/** Whether a text has all the words of a value, or of a flag that is set, in either language. */
function isSaid(field: Field, text: string, lexicon: Lexicon): boolean {
  const { value } = field.source;
  if (typeof value === 'number' || value === false || /\d/.test(field.text)) return false;
  const isState = standingsOf(field, lexicon).some(
    ({ state, holds, topic }) =>
      holds &&
      topic.length === 0 &&
      lexicon.states.some(
        (each) =>
          (each === state || state.implies.includes(each.name)) && each.said.test(text.replace(/\?$/, '')),
      ),
  );
  if (isState) return true;
  const words = spellOut(value === true ? field.key : String(value));
  const terms = value === true ? topicOf(words, lexicon) : termsOf(words, lexicon);
  const isIn = (parts: readonly string[], all: readonly string[]): boolean =>
    parts.length > 0 && parts.every((part) => all.includes(part));
  return isIn(stemsOf(words, lexicon), stemsOf(text, lexicon)) || isIn(terms, termsOf(text, lexicon));
}
