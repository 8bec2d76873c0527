import type { Entity, List } from '../facts/facts.js';
import { questionOf } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { mask, without } from '../read/literals.js';
import type { Span } from '../read/passages.js';
import type { NumberClaim } from './claims.js';
import { termsOf } from '../read/terms.js';
import { hasNumeral } from '../read/numerals.js';
import { KEYS } from '../words/keys.js';
import { spellOut } from '../read/normalise.js';
import { HAN } from '../read/normalise.js';
import { isSumOfColumn } from './counts.js';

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
  if (value < 1 || !Number.isInteger(value) || index.lists.some(({ length }) => length === value))
    return undefined;
  const counts = claims.filter(({ role, dimension }) => role !== 'name' && !dimension);
  const lists = index.lists.filter(({ call, owner }) => call.turn === evidence.turn && !owner.parent);
  const [list] = lists;
  if (claim !== counts[0] || !list || lists.length > 1 || list.length === 0) return undefined;
  // The count may be of something that the members hold, or of a longer list that they are a page of.
  if (index.facts.some((fact) => fact.value === value && !fact.entity.parent)) return undefined;

  if (value === 1) return isUnderstated(claim, list, scene) ? list : undefined;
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
    const rest = mask(reading.text, given).slice(claim.end, items.at(-1)?.end ?? sentence.end);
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
    (fact) =>
      fact.origin === 'field' &&
      !fact.isLabel &&
      (fact.dimension ?? 'count') === 'count' &&
      (fact.value <= value || !fact.entity.parent || fact.terms.some((term) => claim.noun.includes(term))),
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

/** "Just one", of the thing asked for, where nothing in the list's members could set one apart. */
function isUnderstated(claim: NumberClaim, { members }: List, scene: Scene): boolean {
  const { lexicon, text } = scene.reading;
  const question = questionOf(scene);
  const fields = members.flatMap((member) => member.fields);
  return (
    lexicon.words('numbers', 'only').closing(claim.before) !== undefined &&
    claim.noun.length === 1 &&
    termsOf(question, lexicon).includes(claim.noun[0] ?? '') &&
    !lexicon.words('numbers', 'another').test(text) &&
    fields.every(
      ({ key, text: value, source }) =>
        typeof source.value === 'string' &&
        !/\d\d/.test(value) &&
        !KEYS.status.test(spellOut(key)) &&
        !termsOf(value, lexicon).some(
          (term) => !claim.noun.includes(term) && termsOf(question, lexicon).includes(term),
        ),
    ) &&
    members.some(({ fields: own }) => own.every((field) => !text.includes(field.text)))
  );
}

/** Whether a count is followed by nothing but names of records, and by more or fewer than it says. */
export function isMislisted(claim: NumberClaim, { reading, mentionsIn, index }: Scene): boolean {
  const { sentence, value } = claim;
  if (claim.dimension || claim.isOrdinal || claim.role !== 'exact' || claim.isMixed || value < 2)
    return false;
  const lead = /^[^:,\d]{1,36}:/.exec(reading.text.slice(claim.end, sentence.end))?.[0];
  if (lead === undefined || hasNumeral(lead)) return false;
  const from = claim.end + lead.length;
  const names = mentionsIn(sentence.line).filter(
    ({ isName, start, end }) => isName && start >= from && end <= sentence.end,
  );
  const rest = mask(reading.text, names)
    .slice(from, sentence.end)
    .replace(/\([^)]*\)/g, '');
  const and = reading.lexicon.words('numbers', 'and');
  const items = rest.split(/§+/).length - 1;
  if (items < 2 || items !== names.length || items === value || !/^[§ ,、.。!]*$/.test(without(rest, and)))
    return false;
  // The number may be a total of what they hold, or the names only the first few.
  if (index.facts.some((fact) => fact.value === value && fact.origin === 'field')) return false;
  const hasCounts = index.lists.some(({ members }) =>
    members.some(({ facts }) =>
      facts.some(({ dimension, isLabel }) => !isLabel && (dimension ?? 'count') === 'count'),
    ),
  );
  return (
    items > value || (and.test(rest) && !hasCounts && index.lists.every(({ length }) => length !== value))
  );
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

/** Whether a count goes on to say which members it means, each by a value of its own, and they are not so many. */
export function isMisitemised(claim: NumberClaim, { reading, index, evidence }: Scene): boolean {
  const { sentence, value } = claim;
  const { lexicon } = reading;
  if (claim.dimension || claim.isOrdinal || claim.role !== 'exact' || value < 2) return false;
  const [list, ...more] = index.lists.filter(({ call }) => call.turn === evidence.turn);
  if (!list || more.length > 0 || value > list.length + 2) return false;
  const rest = reading.text.slice(claim.end, sentence.end);
  const [cue] = lexicon.words('numbers', 'namely').all(rest);
  if (!cue || cue.index > 30 || hasNumeral(rest.slice(0, cue.index)) || hasNumeral(claim.before))
    return false;
  const listed = rest.slice(cue.index + cue[0].length).replace(/\([^)]*\)/g, '');
  const and = lexicon.words('numbers', 'and');
  if (!and.test(listed) || lexicon.words('numbers', 'another').test(listed)) return false;
  const items = without(listed, and)
    .split(/[,、§]/)
    .filter((item) => item.trim());
  const meant = items.map((item) => {
    const words = ` ${item.replace(/[^a-z\d:-]+/g, ' ')} `;
    return list.members.filter(({ fields }) =>
      fields.some(({ text }) => (HAN.test(text) ? item.includes(text) : words.includes(` ${text} `))),
    );
  });
  if (meant.some(({ length }) => length !== 1) || new Set(meant.flat()).size !== items.length) return false;
  // The number may be a field's, or the sum of what the members hold.
  const isHeld = index.facts.some((fact) => fact.value === value && !fact.isLabel);
  return (
    items.length > 1 &&
    items.length !== value &&
    !isHeld &&
    !isSumOfColumn(claim, { ...list, members: meant.flat() })
  );
}
