import { groupBy } from '../../../base/group.js';
import { without } from '../../../language/read/literals.js';
import { HAN, plain } from '../../../language/read/normalise.js';
import { clauseAt, type Span } from '../../../language/read/passages.js';
import { statesNamed } from '../../../language/read/states.js';
import { termsOf } from '../../../language/read/terms.js';
import type { Answer } from '../answer/answer.js';
import type { Amount } from '../evidence/facts.js';
import { fieldOf } from '../evidence/fields.js';
import { KEYS } from '../evidence/keys.js';
import type { Node } from '../evidence/nodes.js';
import { contradicted, inconsistent, supported, unverified } from '../rulings.js';
import type { Ruling } from '../types.js';
import type { QuantityClaim } from './index.js';

/** Holds a count against the list that it counts. `undefined` leaves the ruling on it as a plain figure. */
export function checkCount(claim: QuantityClaim, ruling: Ruling, answer: Answer): Ruling | undefined {
  const { quantity, noun, alignment, stance, holders } = claim;
  const { unit, value, role, before, isOrdinal } = quantity;
  const {
    known,
    reading: { lexicon },
  } = answer;
  if (
    unit ||
    isOrdinal ||
    !Number.isInteger(value) ||
    role !== 'exact' ||
    stance !== 'stated' ||
    ruling.status === 'contradicted' ||
    (noun === '' && !/^ (?:are|is|were) /.test(quantity.after))
  )
    return undefined;
  const figures = holders.filter(({ members, isLoose }) => !members && !isLoose);
  if (figures.some((holder) => alignment.targets.includes(holder) || /count|total/.test(holder.field.words)))
    return undefined;
  const lists = known.amounts.filter(
    (each) =>
      each.members &&
      !each.isLoose &&
      !each.node.path.includes('[') &&
      known.isFresh(each) &&
      !known.mayHaveChanged(each),
  );
  const terms = termsOf(noun, lexicon);
  const nounsOf = ({ field, members = [] }: Amount): string[] => [
    ...field.terms,
    ...(known.isSmall ? [...field.tool, ...termsOf(members[0]?.children[0]?.key ?? '', lexicon)] : []),
  ];
  const named = lists.filter((list) => nounsOf(list).some((term) => terms.includes(term)));
  const isFound = lexicon.words('numbers', 'found').test(before.slice(-16));
  const isIntroduced = isFound || lexicon.words('numbers', 'having').test(before.slice(-24));
  const [list, another] = named.length > 0 ? named : known.isSmall || isFound ? lists : [];
  if (!list?.members || another || known.isCut) return undefined;

  const listed = listedAfter(claim, list.members, answer);
  if (listed === value) return supported('count', list);
  if (
    listed > value ||
    (listed > 1 &&
      listed < value &&
      value !== list.value &&
      known.isSmall &&
      figures.length === 0 &&
      !answer.quantities.some(
        (other) =>
          other.start > quantity.start && !other.unit && other.sentence.line === quantity.sentence.line,
      ))
  )
    return listed === list.value
      ? contradicted('count of its own list', list)
      : inconsistent('count of its own list', `it goes on to name ${listed}`);
  const sums = groupBy(
    list.members.flatMap(({ children }) => children),
    ({ key }) => key,
  ).map((column) => column.reduce((sum, field) => sum + Number(field.value), 0));
  if (sums.includes(value) && listed <= value) return supported('derived');
  const parts = partsNamed(claim, list.members, answer);
  if (parts.includes(value) || (value === list.value && (noun !== '' || parts.length === 0)))
    return supported('count', list);
  if (
    figures.length > 0 ||
    (ruling.rule === 'derived' &&
      list.members.some(({ children }) => children.some((each) => typeof each.value === 'number')) &&
      value > list.value &&
      named.length === 0)
  )
    return undefined;
  if (parts.length > 0 && known.isSmall && value <= list.value + 1)
    return contradicted('count of a part', list, `, of which ${parts[0]} fit`);
  if (
    value > list.value &&
    (ruling.status !== 'supported' || (ruling.rule === 'derived' && isFound)) &&
    (named.length > 0
      ? isIntroduced || (known.isSmall && holders.length === 0)
      : isIntroduced &&
        (isFound || HAN.test(noun)) &&
        (alignment.field !== 'named' || alignment.targets.includes(list)) &&
        value <= 2 * list.value + 1)
  )
    return contradicted('count above the list', list);
  if (
    value < list.value &&
    (isFound || lexicon.words('numbers', 'only').closing(before) !== undefined) &&
    known.isSmall &&
    listed === 0 &&
    answer.names.length === 0 &&
    terms.length <= 1 &&
    !answer.reading.text
      .slice(quantity.end + noun.length)
      .trim()
      .match(/^[a-z]/)
  )
    return contradicted('count below the list', list);
  return value < list.value && isFound && named.length > 0 && ruling.status !== 'supported'
    ? unverified('count below the list', list, 'it is not clear which of them it counts')
    : undefined;
}

/** "There are no defects", where the list of that name has some. */
export function checkNone({ known, reading: { sentences, lexicon }, names }: Answer): [Span, Ruling][] {
  const lists =
    known.isSmall && names.length === 0
      ? known.amounts.filter((each) => each.members && !each.isLoose && !known.mayHaveChanged(each))
      : [];
  return (lists.length > 0 ? sentences : []).flatMap(({ clauses, isQuestion }) =>
    (isQuestion ? [] : clauses).flatMap(({ text, start }): [Span, Ruling][] => {
      const [none] = lexicon.words('numbers', 'none').all(text);
      const rest = text.slice((none?.index ?? 0) + (none?.[0].length ?? 0));
      const terms = termsOf(without(rest, lexicon.words('numbers', 'noneAfter')), lexicon);
      const named = lists.filter(
        ({ field }) => terms.length > 0 && terms.every((term) => field.terms.includes(term)),
      );
      const [list] = named;
      if (!none || !list || lexicon.words('numbers', 'supposed').test(text)) return [];
      const span = { start: start + none.index, end: start + text.replace(/[\s,.!;。]+$/, '').length };
      return [
        [span, named.every(({ value }) => value > 0) ? contradicted('none', list) : supported('count', list)],
      ];
    }),
  );
}

/** How many members the answer names after a colon that follows the count: in that sentence, or in the items under it. */
function listedAfter({ quantity }: QuantityClaim, members: Node[], answer: Answer): number {
  const { sentence, end } = quantity;
  const { lines, text, lexicon } = answer.reading;
  const [colon] = lexicon.words('numbers', 'namely').all(`${text.slice(end, sentence.end)} `);
  if (!colon || answer.quantities.some((other) => other.start >= end && other.start < end + colon.index))
    return 0;
  const items = sentence.text.endsWith(':') ? lines.filter(({ parent }) => parent === sentence.line) : [];
  const names = [{ start: end, end: sentence.end }, ...items].flatMap((span) =>
    answer.mentionsIn(span).map(({ name }) => name),
  );
  const textsOf = (member: Node): string[] =>
    [member, ...member.children].flatMap(({ value }) => (typeof value === 'string' ? [plain(value)] : []));
  const all = members.flatMap(textsOf);
  const count = members.filter((member) =>
    textsOf(member).some((own) => names.includes(own) && all.indexOf(own) === all.lastIndexOf(own)),
  ).length;
  // A member that is named in other words would go uncounted.
  const pieces =
    items.length > 0
      ? items.length
      : text.slice(end + colon.index, sentence.end).split(/, and |[,、和与及]| and /).length;
  return count === pieces || count > quantity.value ? count : 0;
}

/** How many members have a value, a state or a flag that the count's clause speaks of, and how many haven't. */
function partsNamed(
  { quantity: { sentence, start } }: QuantityClaim,
  members: Node[],
  { reading: { lexicon } }: Answer,
): number[] {
  const { text } = clauseAt(sentence, start);
  const terms = termsOf(text, lexicon);
  const isSaid = ({ key, value }: Node): boolean => {
    if (value === true) return fieldOf(key, lexicon).terms.some((term) => terms.includes(term));
    if (value === false)
      return statesNamed(key, lexicon).some((own) =>
        lexicon.states.some((state) => state !== own && state.scale === own.scale && state.said.test(text)),
      );
    if (typeof value !== 'string' || value.length < 3 || KEYS.title.test(key)) return false;
    return (
      text.includes(plain(value).replaceAll('_', ' ')) ||
      statesNamed(value, lexicon).some(({ said }) => said.test(text))
    );
  };
  const fields = members.slice(0, 200).flatMap(({ children }) => children.filter(isSaid));
  const counts = [...new Set(fields.map(({ key }) => key))].map(
    (key) => fields.filter((field) => field.key === key).length,
  );
  const isDenied = lexicon.words('grammar', 'negation').test(text);
  const whole = members.filter(({ children }) => children.filter(isSaid).length === counts.length).length;
  return counts.length === 0
    ? []
    : [...(isDenied ? counts.map((count) => members.length - count) : []), ...counts, whole];
}
