import { distinct } from './group.js';
import { isDeeperThan, LIMITS } from './limits.js';
import { quoteLongNumbers } from './long-numbers.js';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is unknown[] {
  return Array.isArray(value);
}

/** Reads an own property only, so that an untrusted key such as `constructor` finds nothing. */
export function ownValue<T>(object: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** As `ownValue`, for a value that may be no object. */
export function propertyOf(value: unknown, key: string): unknown {
  return isObject(value) ? ownValue(value, key) : undefined;
}

/** Deeper values could overflow the stack in recursive code. */
const MAX_PARSED_DEPTH = 3 * LIMITS.depth;

/** Undefined for invalid JSON, and for JSON that is nested too deeply. A number too long to hold is kept as text. */
export function parseJson(text: string): unknown {
  // Most text is not JSON, and this test is cheaper than an exception.
  if (!/^\s*(?:\{\s*["}]|[["\d-]|true|false|null)/.test(text)) return undefined;
  try {
    const value: unknown = JSON.parse(quoteLongNumbers(text));
    return text.length > 2 * MAX_PARSED_DEPTH && isDeeperThan(value, MAX_PARSED_DEPTH) ? undefined : value;
  } catch {
    return undefined;
  }
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonical(value: unknown): string {
  const sortKeys = (_key: string, item: unknown): unknown =>
    isObject(item) ? Object.fromEntries(Object.entries(item).toSorted(([a], [b]) => (a < b ? -1 : 1))) : item;
  return JSON.stringify(value, sortKeys) ?? 'undefined';
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function sameJson(a: unknown, b: unknown): boolean {
  return canonical(a) === canonical(b);
}

/** Follows a dotted path such as `events.0.id`. A list also has `length`. */
export function valueAt(root: unknown, path: string): unknown {
  return path.split('.').reduce<unknown>((value, key) => {
    if (isList(value)) return key === 'length' ? value.length : value[Number(key)];
    return propertyOf(value, key);
  }, root);
}

export function mapValues<T, U>(
  object: Record<string, T>,
  change: (value: T, key: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

export function mapStrings(value: unknown, change: (text: string) => unknown): unknown {
  if (isList(value)) return value.map((item) => mapStrings(item, change));
  if (isObject(value)) return mapValues(value, (item) => mapStrings(item, change));
  return typeof value === 'string' ? change(value) : value;
}

/** Every string, number, boolean and null inside a value, each with its key. */
export function leaves(value: unknown, key = '', found: [key: string, value: unknown][] = []): typeof found {
  if (isList(value)) for (const item of value) leaves(item, key, found);
  else if (isObject(value)) for (const [name, item] of Object.entries(value)) leaves(item, name, found);
  else if (value !== undefined) found.push([key, value]);
  return found;
}

/** Expands a dotted path in which `*` means every item. Includes paths that have no value. */
export function placesAt(root: unknown, path: string): [path: string, value: unknown][] {
  let places: [string[], unknown][] = [[[], root]];
  for (const key of path === '' ? [] : path.split('.')) {
    places = places.flatMap(([at, value]): typeof places => {
      if (key !== '*') return [[[...at, key], valueAt(value, key)]];
      const items = isList(value) || isObject(value) ? Object.entries(value) : [];
      return items.map(([name, item]) => [[...at, name], item]);
    });
  }
  return places.map(([at, value]) => [at.join('.'), value]);
}

/** The values that `placesAt` finds, with lists flattened. */
export function valuesAt(root: unknown, path: string): unknown[] {
  return placesAt(root, path).flatMap(([, value]) => value ?? []);
}

/** As `sameJson`, but a number also equals its digits, since forms take only text. */
export function sameValue(a: unknown, b: unknown): boolean {
  const isScalar = (value: unknown): boolean => typeof value === 'string' || typeof value === 'number';
  return isScalar(a) && isScalar(b) ? String(a) === String(b) : sameJson(a, b);
}

/** The deepest paths at which two values differ. A pair that `isWhole` accepts is not descended into. */
export function differences(
  from: unknown,
  to: unknown,
  path = '',
  isWhole: (from: unknown, to: unknown) => boolean = () => false,
): { path: string; from: unknown; to: unknown }[] {
  if (sameJson(from, to)) return [];
  if ((!(isObject(from) && isObject(to)) && !(isList(from) && isList(to))) || isWhole(from, to))
    return [{ path, from, to }];
  const [before, after] = [new Map(Object.entries(from)), new Map(Object.entries(to))];
  return distinct([...before.keys(), ...after.keys()]).flatMap((key) =>
    differences(before.get(key), after.get(key), path === '' ? key : `${path}.${key}`, isWhole),
  );
}
