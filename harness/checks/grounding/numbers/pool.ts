import { getOrAdd } from '../../../base/group.js';
import { memoizeByObject } from '../../../language/cache.js';
import type { Quantity } from '../../../language/read/quantities.js';
import type { Answer } from '../answer/answer.js';
import type { Amount } from '../evidence/facts.js';
import type { Node } from '../evidence/nodes.js';
import { isComparable, isMoney } from './amounts.js';

/** With no more amounts than this, every one is near. */
export const FEW = 14;

/** The amounts in the evidence from which a figure of one dimension may be calculated. */
interface Pool {
  /** All amounts from the results and the user, and those of them that fit the dimension. */
  given: Amount[];
  alike: Amount[];
  /** A few from running text, such as a fee in a policy. */
  prose: Amount[];
  columns: Amount[][];
  isUsable: (amount: Amount) => boolean;
}

const poolsOf = memoizeByObject<Answer, [], Map<string | undefined, Pool>>(() => new Map());

export function poolFor(quantity: Quantity, answer: Answer): Pool {
  return getOrAdd(poolsOf(answer), quantity.unit?.dimension, () => makePool(quantity, answer));
}

function makePool(quantity: Quantity, { evidence }: Answer): Pool {
  const dimension = quantity.unit?.dimension;
  const current = evidence.amounts.filter((amount) => !evidence.isReplaced(amount));
  const given = current.filter(({ origin, supportsOnly, node }) =>
    'tool' in origin
      ? !supportsOnly || (evidence.isSmall && node.path.startsWith('input'))
      : origin.source !== 'system' || evidence.isSmall,
  );
  // Among few amounts, one under an unknown key may be money. A small whole number beside real money is a count.
  const hasMoney = given.some(isMoney);
  const mayBeMoney = ({ origin, value }: Amount): boolean =>
    given.length <= FEW &&
    'tool' in origin &&
    !(hasMoney && Number.isInteger(value) && Math.abs(value) <= 12);
  const isUsable = (amount: Amount): boolean =>
    dimension === 'percent' ||
    (isComparable(quantity, amount) && (dimension !== 'money' || isMoney(amount) || mayBeMoney(amount)));
  const alike = given.filter((amount) => isUsable(amount) && !(amount.members && dimension));
  const prose = current
    .filter(({ supportsOnly, unit }) => supportsOnly && unit && unit.dimension === dimension)
    .slice(0, 6);
  return { given, alike, prose, isUsable, columns: columnsOf(alike, given) };
}

/** Each field's values over a list: all of them, grouped by each other field, and times each member's quantity. */
function columnsOf(amounts: Amount[], all: Amount[]): Amount[][] {
  const columns = new Map<Node | undefined, Map<string, Amount[]>>();
  const quantities = new Map(
    all
      .filter(({ field }) => /^(?:qty|quantity|count|units|nights)$/.test(field.words))
      .map(({ node, value }) => [node.parent, value]),
  );
  for (const [at, amount] of amounts.slice(0, 600).entries()) {
    const { node } = amount;
    // The two ends of a range are no column.
    if (amounts[at - 1]?.node === node || amounts[at + 1]?.node === node) continue;
    let member = node;
    while (member.parent && !Array.isArray(member.parent.value)) member = member.parent;
    const list = member.parent ?? node.parent;
    const named = getOrAdd(columns, list, () => new Map());
    const add = (name: string, value: Amount): unknown => getOrAdd(named, name, () => []).push(value);
    const key = member.parent ? node.key : '';
    add(key, amount);
    if (amount.value < 0) add(`${key} below zero`, amount);
    const quantity = quantities.get(node.parent);
    if (quantity !== undefined) add(`${key} times`, { ...amount, value: amount.value * quantity });
    for (const { key: by, value } of member.children)
      if (typeof value === 'string' || typeof value === 'boolean')
        add(`${key} ${by} ${String(value).replace(/^(\d{4}-\d\d-\d\d).*/, '$1')}`, amount);
  }
  return [...columns.values()].flatMap((named) => [...named.values()]).filter(({ length }) => length > 1);
}
