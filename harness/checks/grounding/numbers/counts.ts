import { distinct, groupBy } from '../../../base/group.js';
import { without } from '../../../language/read/literals.js';
import { HAN, plain } from '../../../language/read/normalise.js';
import { clauseAt } from '../../../language/read/passages.js';
import { statesNamed } from '../../../language/read/states.js';
import { termsOf } from '../../../language/read/terms.js';
import type { Answer } from '../answer/answer.js';
import {
  contradicted,
  inconsistent,
  supported,
  unverified,
  type Assessed,
  type Assessment,
} from '../assessments.js';
import type { Amount } from '../evidence/facts.js';
import { fieldOf } from '../evidence/fields.js';
import { KEYS } from '../evidence/keys.js';
import type { Node } from '../evidence/nodes.js';
import type { QuantityClaim } from './claim.js';

/** Checks a count against the list that it counts. `undefined` keeps its assessment as a plain figure. */
export function checkCount(
  claim: QuantityClaim,
  assessment: Assessment,
  answer: Answer,
): Assessment | undefined {
  const { quantity, noun, alignment, framing, matches } = claim;
  const { unit, value, role, before, isOrdinal } = quantity;
  const { evidence, lexicon } = answer;
  const isWholeNumber = !unit && !isOrdinal && Number.isInteger(value) && role === 'exact';
  const countsSomething = noun !== '' || /^ (?:are|is|were) /.test(quantity.after);
  if (!isWholeNumber || !countsSomething || framing !== 'stated' || assessment.status === 'contradicted')
    return undefined;
  const figures = matches.filter(({ members, supportsOnly }) => !members && !supportsOnly);
  if (figures.some((match) => alignment.targets.includes(match) || /count|total/.test(match.field.words)))
    return undefined;
  const lists = evidence.amounts.filter(
    (each) =>
      each.members &&
      !each.supportsOnly &&
      !each.node.path.includes('[') &&
      evidence.isFresh(each) &&
      !evidence.mayHaveChanged(each),
  );
  const terms = termsOf(noun, lexicon);
  const nounsOf = ({ field, members = [] }: Amount): string[] => [
    ...field.terms,
    ...(evidence.isSmall ? [...field.tool, ...termsOf(members[0]?.children[0]?.key ?? '', lexicon)] : []),
  ];
  const named = lists.filter((list) => nounsOf(list).some((term) => terms.includes(term)));
  const isFound = lexicon.words('numbers', 'found').test(before.slice(-16));
  const isIntroduced = isFound || lexicon.words('numbers', 'having').test(before.slice(-24));
  const [list, another] = named.length > 0 ? named : evidence.isSmall || isFound ? lists : [];
  if (!list?.members || another || evidence.isCut) return undefined;

  const listed = listedAfter(claim, list.members, answer);
  if (listed === value) return supported('count', list);
  const hasLaterCount = answer.quantities.some(
    (other) => other.start > quantity.start && !other.unit && other.sentence.line === quantity.sentence.line,
  );
  const isUnexplained = value !== list.value && figures.length === 0 && !hasLaterCount;
  if (listed > value || (listed > 1 && listed < value && evidence.isSmall && isUnexplained))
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
  const hasNumbers = list.members.some(({ children }) =>
    children.some((each) => typeof each.value === 'number'),
  );
  const mayBeSum = assessment.rule === 'derived' && hasNumbers && value > list.value && named.length === 0;
  if (figures.length > 0 || mayBeSum) return undefined;
  if (parts.length > 0 && evidence.isSmall && value <= list.value + 1)
    return contradicted('count of a part', list, `, of which ${parts[0]} fit`);

  const lacksSupport = assessment.status !== 'supported' || (assessment.rule === 'derived' && isFound);
  const namesOtherField = alignment.field === 'named' && !alignment.targets.includes(list);
  const countsThisList =
    named.length > 0
      ? isIntroduced || (evidence.isSmall && matches.length === 0)
      : isIntroduced && (isFound || HAN.test(noun)) && !namesOtherField && value <= 2 * list.value + 1;
  if (value > list.value && lacksSupport && countsThisList) return contradicted('count above the list', list);

  const claimsAll = isFound || lexicon.words('numbers', 'only').ends(before);
  const rest = answer.parsed.text.slice(quantity.end + noun.length).trim();
  const isNarrowed = listed > 0 || answer.names.length > 0 || terms.length > 1 || /^[a-z]/.test(rest);
  if (value < list.value && claimsAll && evidence.isSmall && !isNarrowed)
    return contradicted('count below the list', list);
  return value < list.value && isFound && named.length > 0 && assessment.status !== 'supported'
    ? unverified('count below the list', list, 'it is not clear which of them it counts')
    : undefined;
}

/** Checks "there are no defects" against the list of that name. */
export function checkNone({ evidence, parsed: { sentences, lexicon }, names }: Answer): Assessed[] {
  const lists =
    evidence.isSmall && names.length === 0
      ? evidence.amounts.filter(
          (each) => each.members && !each.supportsOnly && !evidence.mayHaveChanged(each),
        )
      : [];
  return (lists.length > 0 ? sentences : []).flatMap(({ clauses, isQuestion }) =>
    (isQuestion ? [] : clauses).flatMap(({ text, start }): Assessed[] => {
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
  const { lines, text, lexicon } = answer.parsed;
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
    textsOf(member).some((label) => names.includes(label) && all.indexOf(label) === all.lastIndexOf(label)),
  ).length;
  // If the answer lists more items than were recognised, some are in other words, and the count is unknown.
  const pieces =
    items.length > 0
      ? items.length
      : text.slice(end + colon.index, sentence.end).split(/, and |[,、和与及]| and /).length;
  return count === pieces || count > quantity.value ? count : 0;
}

/** Counts the members that have a value, state or flag named in the count's clause, and those that don't. */
function partsNamed(
  { quantity: { sentence, start } }: QuantityClaim,
  members: Node[],
  { lexicon }: Answer,
): number[] {
  const { text } = clauseAt(sentence, start);
  const terms = termsOf(text, lexicon);
  const isSaid = ({ key, value }: Node): boolean => {
    if (value === true) return fieldOf(key, lexicon).terms.some((term) => terms.includes(term));
    if (value === false)
      return statesNamed(key, lexicon).some((named) =>
        lexicon.states.some(
          (state) => state !== named && state.scale === named.scale && state.said.test(text),
        ),
      );
    if (typeof value !== 'string' || value.length < 3 || KEYS.title.test(key)) return false;
    return (
      text.includes(plain(value).replaceAll('_', ' ')) ||
      statesNamed(value, lexicon).some(({ said }) => said.test(text))
    );
  };
  const fields = members.slice(0, 200).flatMap(({ children }) => children.filter(isSaid));
  const counts = distinct(fields.map(({ key }) => key)).map(
    (key) => fields.filter((field) => field.key === key).length,
  );
  const isDenied = lexicon.words('grammar', 'negation').test(text);
  const whole = members.filter(({ children }) => children.filter(isSaid).length === counts.length).length;
  return counts.length === 0
    ? []
    : [...(isDenied ? counts.map((count) => members.length - count) : []), ...counts, whole];
}
