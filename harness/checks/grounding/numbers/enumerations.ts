import type { Entity, List } from '../facts/facts.js';
import { questionOf } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { mask, without } from '../read/literals.js';
import type { Span } from '../read/passages.js';
import type { NumberClaim } from './claims.js';

/** The list that the answer's first count is plainly of, where that count is not its length. */
export function miscounted(
  claim: NumberClaim,
  claims: readonly NumberClaim[],
  scene: Scene,
): List | undefined {
  const { index, reading, evidence } = scene;
  const { lexicon } = reading;
  const { value, sentence } = claim;
  if (claim.dimension || claim.isOrdinal || claim.role !== 'exact' || claim.isMixed) return undefined;
  if (value < 2 || !Number.isInteger(value) || index.lists.some(({ length }) => length === value))
    return undefined;
  const counts = claims.filter(({ role, dimension }) => role !== 'name' && !dimension);
  const lists = index.lists.filter(({ call, owner }) => call.turn === evidence.turn && !owner.parent);
  const [list] = lists;
  if (claim !== counts[0] || !list || lists.length > 1 || list.length === 0) return undefined;
  // The count may be of something that the members hold, or of a longer list that they are a page of.
  if (index.facts.some((fact) => fact.value === value && !fact.entity.parent)) return undefined;

  const isNamed = list.terms.some((term) => claim.noun.includes(term));
  const isHeld = index.facts.some((fact) => fact.value === value);
  const items = reading.lines.filter(({ parent, isItem }) => isItem && parent === sentence.line);
  const given = membersGiven(
    list.members,
    { start: claim.end, end: items.at(-1)?.end ?? sentence.end },
    scene,
  );
  const [first] = given;
  if (first && (counts[1]?.start ?? Infinity) > first.start) {
    const lead = reading.text.slice(claim.end, first.start);
    const between = without(
      mask(reading.text, given)
        .slice(first.start, given.at(-1)?.end)
        .replace(/\([^)]*\)/g, ''),
      lexicon.words('numbers', 'and'),
    );
    const rest = reading.text.slice(claim.end, items.at(-1)?.end ?? sentence.end);
    const isPlainList = lead.includes(':') && /^[§ ,、\n-]*$/.test(between);
    const isIntroduced = isNamed || lexicon.words('numbers', 'found').test(claim.before);
    if (lexicon.words('numbers', 'another').test(rest) || lexicon.words('grammar', 'negation').test(rest))
      return undefined;
    if (items.length === value || (isHeld && !isNamed && !isPlainList)) return undefined;
    if (value < list.length)
      return isPlainList || (isIntroduced && items.length === list.length && lead.length < 16)
        ? list
        : undefined;
    const isTallied = list.owner.facts.some((fact) => fact.origin === 'field' && fact.value === list.length);
    const isDiscourse =
      lexicon.words('numbers', 'discourseNouns').opening(claim.after.trimStart()) !== undefined;
    return !isDiscourse || isTallied ? list : undefined;
  }
  // To "how many?", no more can be had than the list holds, unless its members have numbers to add up.
  const isAsked = lexicon.words('numbers', 'howMany').test(questionOf(scene));
  const hasNumbers = index.facts.some(
    ({ origin, dimension, isLabel }) => origin === 'field' && !isLabel && (dimension ?? 'count') === 'count',
  );
  return isAsked &&
    value > list.length &&
    !isHeld &&
    !hasNumbers &&
    index.lists.length === 1 &&
    sentence === reading.sentences[0]
    ? list
    : undefined;
}

/** Where each member is named within `span`, in order; nothing unless they all are. */
function membersGiven(members: readonly Entity[], span: Span, { mentions }: Scene): Span[] {
  const within = mentions.filter(({ start }) => start >= span.start && start < span.end);
  const found = new Set<Span>();
  for (const { names } of members) {
    const mention = within.find((each) => names.includes(each.text) && !found.has(each));
    if (!mention) return [];
    found.add(mention);
  }
  return [...found].sort((a, b) => a.start - b.start);
}
