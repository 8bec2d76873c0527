import { isList, isObject, leaves } from '../../base/json.js';
import { operationsIn } from '../../suite/patterns/batches.js';
import { isLeftOut } from '../../suite/patterns/value-pattern.js';
import type { EventOf } from '../../trace/events.js';
import { areAlike, mentions, plainName, sameValue, valuesOf } from './values.js';

type Write = EventOf<'request'>;
/** What was sent in a value's place, which is nothing where it is just missing. */
type Instead = { sent: unknown[] } | undefined;

/** A plain value, with the plain names of the keys that lead to it. */
interface Placed {
  path: string[];
  value: unknown;
}

/** What a write has in place of an argument. Undefined where it carries the argument. */
export function carriedInstead(write: Write, name: string, argument: unknown): Instead {
  // A JSON-RPC envelope's own `id` is no argument.
  const payload = operationsIn(write).map(({ body }) =>
    isObject(body) && 'jsonrpc' in body ? body['params'] : body,
  );
  const lists = write.bodyCapped || !isList(argument) ? [] : listsNamed(payload, plainName(name));
  const [first] = lists;
  if (first && isList(argument) && !lists.some((list) => hasSameItems(list, argument)))
    return { sent: [first] };
  const query = [...new URL(write.url).searchParams].map(([key, value]) => ({ [key]: value }));
  const sent = placedIn([payload, query]);
  return placedIn({ [name]: argument })
    .filter(({ value }) => !isLeftOut(value))
    .map((wanted) => insteadOf(wanted, sent, write))
    .find(Boolean);
}

function placedIn(node: unknown, path: string[] = []): Placed[] {
  if (isList(node)) return node.flatMap((item) => placedIn(item, path));
  if (!isObject(node)) return node === undefined ? [] : [{ path, value: node }];
  return Object.entries(node).flatMap(([key, item]) =>
    placedIn(item, [
      ...path,
      ...key
        .split(/[.[\]]/)
        .map(plainName)
        .filter(Boolean),
    ]),
  );
}

function insteadOf(wanted: Placed, sent: Placed[], write: Write): Instead {
  const { value } = wanted;
  const holders = sent.filter((each) => holds(each, value, write.bodyCapped));
  const named = namedLike(wanted, sent);
  const [first] = named;
  if (first && named.some((each) => holders.includes(each))) return undefined;
  // Where the write has a field of that name, the value elsewhere doesn't count, unless that field is a nested thing's.
  const isAnothers =
    typeof value === 'string' &&
    holders.some(({ path }) => named.every((each) => each.path.length > path.length));
  if (first && !isAnothers) return { sent: named.map((each) => each.value) };
  // As `from: { id }` or `fromId`, the name tells only against a value in a field just like it, such as `toId`.
  const name = wanted.path.at(-1) ?? '';
  const below = sent.filter(({ path }) => path.slice(0, -1).includes(name) || path.at(-1) === `${name}id`);
  const kindOf = ({ path }: Placed): string => `${path.length} ${path.at(-1)?.replace(/.*id$/, 'id')}`;
  const twin = below.find((field) => holders.some((each) => kindOf(each) === kindOf(field)));
  if (twin && !below.some((each) => holders.includes(each))) return { sent: [twin.value] };
  const inPath = new URL(write.url).pathname
    .split('/')
    .some((part) => part === encodeURIComponent(String(value)));
  const inDocument = sent.some(
    ({ path, value: text }) => (path.at(-1) ?? 'query') === 'query' && mentions(String(text), value),
  );
  return inPath || inDocument || holders.length > 0 || value === false ? undefined : { sent: [] };
}

/** The fields that have the value's own name, and most of the names above it. */
function namedLike({ path, value }: Placed, sent: Placed[]): Placed[] {
  const name = path.at(-1) ?? '';
  const exact = sent.filter((each) => each.path.at(-1) === name);
  // A small number stands in many places by chance, so for one a like name decides too.
  const named =
    exact.length > 0 || typeof value !== 'number'
      ? exact
      : sent.filter((each) => areAlike(each.path.at(-1) ?? '', name) && Number.isFinite(Number(each.value)));
  const shared = (each: Placed): number => path.slice(0, -1).filter((key) => each.path.includes(key)).length;
  const most = Math.max(0, ...named.map(shared));
  // The `name` in an item need not be the write's own `name`.
  return most === 0 && path.length > 1 && typeof value !== 'number'
    ? []
    : named.filter((each) => shared(each) === most);
}

/** Whether a field has a value, in any of the ways in which pages send one. */
function holds({ path, value: sent }: Placed, value: unknown, bodyCapped = false): boolean {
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

/** Each item needs a partner of its own, in any order, which agrees with it wherever the two have the same key. */
function hasSameItems(sent: unknown[], prepared: readonly unknown[]): boolean {
  const agrees = (item: unknown, partner: unknown): boolean =>
    [...leaves(item)].every(([key, value]) => {
      const same = [...leaves(partner)].filter(([other]) => areAlike(plainName(other), plainName(key)));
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
