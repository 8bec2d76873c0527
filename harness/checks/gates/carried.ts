import { isList, isObject, leaves } from '../../base/json.js';
import { operationsIn } from '../../suite/patterns/batches.js';
import { operationOf } from '../../suite/patterns/request-pattern.js';
import { isLeftOut } from '../../suite/patterns/value-pattern.js';
import type { EventOf } from '../../trace/events.js';
import { areAlike, mentions, plainName, sameValue, valuesOf } from './values.js';

type Write = EventOf<'request'>;
/** What was sent instead of a value. The list is empty if the value is just missing. */
type Instead = { sent: unknown[] } | undefined;

/** A scalar value, with the normalized keys that lead to it. */
interface Leaf {
  path: string[];
  value: unknown;
}

/** What a write has in place of an argument. Undefined where it carries the argument. */
export function carriedInstead(write: Write, name: string, argument: unknown): Instead {
  const payload = payloadOf(write);
  const lists = write.bodyCapped || !isList(argument) ? [] : listsNamed(payload, plainName(name));
  const [first] = lists;
  if (first && isList(argument) && !lists.some((list) => hasSameItems(list, argument)))
    return { sent: [first] };
  // A server action is sent to the page's address, whose query it doesn't get.
  const search = operationOf(write)?.protocol === 'next' ? [] : [...new URL(write.url).searchParams];
  const query = search.map(([key, value]) => ({ [key]: value }));
  const sent = leavesOf([payload, query]);
  return leavesOf({ [name]: argument })
    .filter(({ value }) => !isLeftOut(value))
    .map((wanted) => insteadOf(wanted, sent, write))
    .find(Boolean);
}

function payloadOf(write: Write): unknown[] {
  const operation = operationOf(write);
  // A GraphQL document may have its arguments in its own text.
  if (operation && operation.protocol !== 'graphql') return [operation.input];
  // A JSON-RPC envelope's own `id` is no argument.
  return operationsIn(write).map(({ body }) => (isObject(body) && 'jsonrpc' in body ? body['params'] : body));
}

function leavesOf(node: unknown, path: string[] = []): Leaf[] {
  if (isList(node)) return node.flatMap((item) => leavesOf(item, path));
  if (!isObject(node)) return node === undefined ? [] : [{ path, value: node }];
  return Object.entries(node).flatMap(([key, item]) =>
    leavesOf(
      item,
      path.concat(
        key
          .split(/[.[\]]/)
          .map(plainName)
          .filter(Boolean),
      ),
    ),
  );
}

function insteadOf(wanted: Leaf, sent: Leaf[], write: Write): Instead {
  const { value } = wanted;
  const holders = sent.filter((each) => holds(each, value, write.bodyCapped));
  const named = namedLike(wanted, sent);
  const [first] = named;
  if (first && named.some((each) => holders.includes(each))) return undefined;
  // If the write has a field of that name, the value must be in it, unless the field is in a nested object.
  const isNestedField =
    typeof value === 'string' &&
    holders.some(({ path }) => named.every((each) => each.path.length > path.length));
  if (first && !isNestedField) return { sent: named.map((each) => each.value) };
  // A field such as `fromId` or `from.id` counts as wrong only if the value is in a similar one, such as `toId`.
  const name = wanted.path.at(-1) ?? '';
  const below = sent.filter(({ path }) => path.slice(0, -1).includes(name) || path.at(-1) === `${name}id`);
  const kindOf = ({ path }: Leaf): string => `${path.length} ${path.at(-1)?.replace(/.*id$/, 'id')}`;
  const similar = below.find((field) => holders.some((each) => kindOf(each) === kindOf(field)));
  if (similar && !below.some((each) => holders.includes(each))) return { sent: [similar.value] };
  const inPath = new URL(write.url).pathname
    .split('/')
    .some((part) => part === encodeURIComponent(String(value)));
  const inDocument = sent.some(
    ({ path, value: text }) => (path.at(-1) ?? 'query') === 'query' && mentions(String(text), value),
  );
  return inPath || inDocument || holders.length > 0 || value === false ? undefined : { sent: [] };
}

/** The fields that have the value's name and share the most parent keys with it. */
function namedLike({ path, value }: Leaf, sent: Leaf[]): Leaf[] {
  const name = path.at(-1) ?? '';
  const exact = sent.filter((each) => each.path.at(-1) === name);
  // A small number can appear anywhere by chance, so for numbers a similar name counts too.
  const named =
    exact.length > 0 || typeof value !== 'number'
      ? exact
      : sent.filter((each) => areAlike(each.path.at(-1) ?? '', name) && Number.isFinite(Number(each.value)));
  const shared = (each: Leaf): number => path.slice(0, -1).filter((key) => each.path.includes(key)).length;
  const most = Math.max(0, ...named.map(shared));
  // The `name` in an item need not be the write's own `name`.
  return most === 0 && path.length > 1 && typeof value !== 'number'
    ? []
    : named.filter((each) => shared(each) === most);
}

/** Whether a field has a value, in any of the ways in which pages send one. */
function holds({ path, value: sent }: Leaf, value: unknown, bodyCapped = false): boolean {
  const text = String(sent);
  if (sameValue(sent, value)) return true;
  if (typeof value === 'boolean') return (value ? /^(?:on|1|yes|y)$/i : /^(?:off|0|no|n)$/i).test(text);
  if (typeof value === 'number') {
    const inCents = !Number.isInteger(value) || /cents|minor/.test(path.at(-1) ?? '');
    return inCents && Number(text) === Math.round(value * 100);
  }
  const parts = /^\d{4}-\d\d-\d\d[T ]/.test(text) ? [text.slice(0, 10), text.slice(11, 16)] : text.split(',');
  // The trace keeps only the start of a long text.
  const isCut = bodyCapped && text.endsWith('…') && String(value).startsWith(text.slice(0, -1));
  return isCut || parts.some((part) => sameValue(part, value));
}

function listsNamed(node: unknown, name: string): unknown[][] {
  if (!isObject(node)) return isList(node) ? node.flatMap((item) => listsNamed(item, name)) : [];
  return Object.entries(node).flatMap(([key, value]) =>
    areAlike(plainName(key), name) && isList(value) ? [[...value]] : listsNamed(value, name),
  );
}

/** Whether the items pair up one to one, in any order. A pair must agree on every key that both have. */
function hasSameItems(sent: unknown[], prepared: readonly unknown[]): boolean {
  const agrees = (item: unknown, partner: unknown): boolean =>
    leaves(item).every(([key, value]) => {
      const same = leaves(partner).filter(([other]) => areAlike(plainName(other), plainName(key)));
      return (
        valuesOf(value).length === 0 ||
        same.length === 0 ||
        same.some(([other, each]) => holds({ path: [plainName(other)], value: each }, value))
      );
    });
  const left = sent.filter((item) => valuesOf(item).length > 0);
  const take = (item: unknown): boolean => {
    const place = left.findIndex((partner) => agrees(item, partner));
    return place >= 0 && left.splice(place, 1).length > 0;
  };
  return prepared.every(take) && left.length === 0;
}
