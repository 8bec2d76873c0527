import type { FactIndex, List } from '../facts/facts.js';
import type { Mention } from '../facts/mentions.js';
import { without } from '../read/literals.js';
import { spellOut } from '../read/normalise.js';
import { clauseAt } from '../read/passages.js';
import type { Reading } from '../read/passages.js';
import { termsOf } from '../read/terms.js';
import type { Lexicon } from '../words/lexicon.js';
import { agrees } from './agreement.js';
import type { NumberClaim } from './claims.js';

/** The lists whose members the claim may be counting, oldest first. */
export function listsCountedBy(
  claim: NumberClaim,
  { lists, facts }: FactIndex,
  { lexicon }: Reading,
): List[] {
  if (claim.dimension !== undefined || claim.isOrdinal || !Number.isInteger(claim.value)) return [];
  const named = lists.filter((list) => {
    const terms =
      list.terms.length > 0 || list.owner.parent ? list.terms : termsOf(spellOut(list.call.tool), lexicon);
    return terms.some((term) => claim.noun.includes(term));
  });
  if (named.length > 0) return named;
  const spelt = facts.some((fact) => agrees(fact, claim)) ? [] : listsSpeltOut(claim, lists, lexicon);
  if (spelt.length > 0) return spelt;

  // With no noun to go by, only the newest result's one list will do, and only if no field fits the noun.
  const outer = lists.filter((list) => !list.owner.parent);
  const lastCall = facts.findLast((fact) => fact.call)?.call ?? outer.at(-1)?.call;
  const newest = outer.filter(
    ({ call }) => call.eventId >= (lastCall?.eventId ?? 0) && call === outer.at(-1)?.call,
  );
  const lead = claim.before.slice(-24);
  const isResults = lexicon.words('numbers', 'resultNouns').test(claim.after.slice(0, 16));
  const isFound = lexicon.words('numbers', 'found').test(lead);
  const isHeld = lexicon.words('numbers', 'having').closing(lead) !== undefined;
  const isRecords = (list: List): boolean =>
    list.members.every((member) => member.strings.length + member.facts.length > 0);
  const fitsField = facts.some(
    (fact) =>
      fact.origin === 'field' &&
      fact.terms.some((term) => term !== 'total' && term !== 'price' && claim.noun.includes(term)),
  );
  const hasNoun = claim.after.trim().length > 0 && !claim.terms.has('remaining');
  return (isResults || isFound || (isHeld && hasNoun)) && !fitsField ? newest.filter(isRecords) : [];
}

/** "Four are due: A, B and C" counts the list whose every member it goes on to name. */
function listsSpeltOut(
  { sentence, end, value }: NumberClaim,
  lists: readonly List[],
  lexicon: Lexicon,
): List[] {
  const rest = /^[^:,\d]{1,30}:(\D+)$/.exec(sentence.text.slice(end - sentence.start))?.[1];
  if (rest === undefined || lexicon.words('numbers', 'another').test(rest)) return [];
  const named = without(rest, lexicon.words('numbers', 'and'))
    .split(/[,、§]/)
    .filter((part) => part.trim());
  return lists.filter(
    ({ members }) =>
      members.length === named.length &&
      members.length > 1 &&
      members.length < value &&
      members.every(({ names }) => names.some((name) => rest.includes(name))),
  );
}

/** Whether the claim is a true count of the lists, or of a part of one that the answer picks out. */
export function isTrueCount(
  claim: NumberClaim,
  lists: readonly List[],
  others: readonly NumberClaim[],
  mentions: readonly Mention[],
  reading: Reading,
): boolean {
  const { lexicon } = reading;
  const { value, sentence } = claim;
  const turn = lists.filter((list) => list.call.turn === lists.at(-1)?.call.turn);
  const together = turn.reduce((total, list) => total + list.length, 0);
  if (value === together || lists.some((list) => list.length === value)) return true;
  // A page of results may come with the count of them all.
  const tallies = [...new Set(lists.map((list) => list.owner))].flatMap((owner) => owner.facts);
  const isTally = (terms: string[]): boolean =>
    terms.every(
      (term) =>
        term === 'total' ||
        claim.context.has(term) ||
        lexicon.words('numbers', 'resultNouns').test(term) ||
        lists.some((list) => list.terms.includes(term)),
    );
  if (tallies.some((fact) => fact.origin !== 'input' && agrees(fact, claim) && isTally(fact.terms)))
    return true;
  if (value > together) return false;

  const members = turn.flatMap((list) => list.members);
  const namedIn = (from: number, to: number): number => {
    const names = new Set(
      mentions.filter(({ start }) => start >= from && start < to).map(({ text }) => text),
    );
    return members.filter((member) => member.names.some((name) => names.has(name))).length;
  };
  const items = reading.lines.filter((line) => line.parent === sentence.line && line.isItem);
  const next = others.find(
    (other) => other.start > claim.start && other.sentence === sentence && !other.dimension,
  );
  const named = [
    namedIn(claim.end, next?.start ?? sentence.end),
    namedIn(sentence.start, sentence.end),
    namedIn(0, Infinity),
  ];
  if (items.length === value || named.includes(value)) return true;

  // Fewer than the list holds may be a part of it, unless the answer goes on to give more than that.
  const lead = claim.before.slice(-24);
  const isFound = lexicon.words('numbers', 'found').test(lead);
  if (!isFound && !lexicon.words('numbers', 'having').test(lead)) return true;
  const clause = clauseAt(sentence, claim.start);
  const introduces = clause.text.includes(':') && next === undefined;
  if (introduces && Math.max(items.length, named[0] ?? 0) > value) return false;
  const asked = new Set(
    turn.flatMap((list) => [
      ...list.terms,
      ...termsOf(`${spellOut(list.call.tool)} ${list.owner.strings.join(' ')}`, lexicon),
    ]),
  );
  const qualifiers = termsOf(claim.after, lexicon).filter(
    (term) => !asked.has(term) && !lexicon.words('numbers', 'resultNouns').test(term),
  );
  return (
    qualifiers.length > 0 ||
    next !== undefined ||
    clause !== sentence.clauses[0] ||
    /§/.test(clause.text) ||
    termsOf(claim.before, lexicon).length > 2
  );
}

/** "Five items" may add up the quantities of three lines. */
export function isSumOfColumn(claim: NumberClaim, { members }: List): boolean {
  const columns = new Map<string, number>();
  for (const { key, value, dimension, isLabel } of members.flatMap((member) => member.facts)) {
    if (!isLabel && (dimension ?? 'count') === 'count') columns.set(key, (columns.get(key) ?? 0) + value);
  }
  return [...columns.values()].includes(claim.value);
}
