import { isList, isObject, leaves } from '../../base/json.js';
import { operationsIn } from '../../suite/batches.js';
import type { EventOf } from '../../trace/events.js';
import { mentions, plainName, sameValue, valuesOf } from './values.js';

type Write = EventOf<'request'>;
/** What was sent in a value's place, which is nothing where it is just missing. */
type Instead = { sent: unknown[] } | undefined;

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
  const sent = [...leaves(payload), ...new URL(write.url).searchParams];
  return valuesOf(argument)
    .map((value) => insteadOf(value, plainName(name), sent, write))
    .find(Boolean);
}

function insteadOf(value: unknown, name: string, sent: [string, unknown][], write: Write): Instead {
  const equals = (each: unknown): boolean =>
    sameValue(each, value) ||
    (value === true && each === 'on') ||
    // The trace keeps only the start of a long text.
    (write.bodyCapped === true &&
      typeof each === 'string' &&
      each.endsWith('…') &&
      String(value).startsWith(each.slice(0, -1)));
  // Where the write has a field of that very name, the value standing somewhere else doesn't count.
  // A small number stands in many places by chance, so for one a like name, such as `qty`, decides too.
  const under = (fits: (field: string) => boolean): unknown[] =>
    sent.filter(([field]) => fits(plainName(field))).map(([, each]) => each);
  const exact = under((field) => field === name);
  const named =
    exact.length > 0 || typeof value !== 'number'
      ? exact
      : under(
          (field) => abbreviates(field, name) || abbreviates(name, field) || counted(field) === counted(name),
        );
  if (named.length > 0) return named.some(equals) ? undefined : { sent: named };
  const inPath = new URL(write.url).pathname
    .split('/')
    .some((part) => part === encodeURIComponent(String(value)));
  const inDocument = sent.some(
    ([field, each]) => (field === '' || field === 'query') && mentions(String(each), value),
  );
  return inPath || inDocument || sent.some(([, each]) => equals(each)) || value === false
    ? undefined
    : { sent: [] };
}

function abbreviates(short: string, long: string): boolean {
  return short.length >= 3 && new RegExp(`^${short.split('').join('.*?')}`, 'u').test(long.slice(0, 40));
}

/** `bags`, `bagcount` and `numberofbags` count the same thing. */
function counted(name: string): string {
  return name.replace(/^(?:numberof|num)(?=.{3})|(?<=.{3})(?:count|qty|quantity)$/, '').replace(/s$/, '');
}

function listsNamed(node: unknown, name: string): unknown[][] {
  if (!isObject(node)) return isList(node) ? node.flatMap((item) => listsNamed(item, name)) : [];
  return Object.entries(node).flatMap(([key, value]) =>
    plainName(key) === name && isList(value) ? [[...value]] : listsNamed(value, name),
  );
}

/** Each item needs a partner of its own, in any order, which agrees with it wherever the two have the same key. */
function hasSameItems(sent: unknown[], prepared: readonly unknown[]): boolean {
  const agrees = (item: unknown, partner: unknown): boolean =>
    [...leaves(item)].every(([key, value]) => {
      const same = [...leaves(partner)].filter(([other]) => plainName(other) === plainName(key));
      return (
        valuesOf(value).length === 0 || same.length === 0 || same.some(([, each]) => sameValue(each, value))
      );
    });
  const left = sent.filter((item) => valuesOf(item).length > 0);
  const take = (item: unknown): boolean => {
    const place = left.findIndex((partner) => agrees(item, partner));
    return place >= 0 && left.splice(place, 1).length > 0;
  };
  return prepared.every(take) && left.length === 0;
}
