/** Items whose keys are equal as JSON. Groups keep the order of their first members. */
export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

export function distinct<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** The first of each group of items whose keys are equal as JSON. */
export function distinctBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown = (item) => item): T[] {
  return groupBy(items, keyOf).map(([first]) => first);
}

export function sumOf(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0);
}

export function shortest<T>(lists: T[][]): T[] | undefined {
  return lists.toSorted((a, b) => a.length - b.length)[0];
}

/** Removes the first item that passes the test, and returns it. */
export function takeFirst<T>(items: T[], test: (item: T) => boolean): T | undefined {
  const index = items.findIndex(test);
  return index < 0 ? undefined : items.splice(index, 1)[0];
}

export function getOrAdd<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => NoInfer<V>,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}
