// Each function lists what a part of the public surface has, so that a later list can be searched for all of it.

export const missingFrom = (now: string[], released: string[]) =>
  released.filter((fact) => !now.includes(fact));

const distinct = (facts: string[]) => [...new Set(facts)].toSorted();

/** Maps whose keys are data, such as the names of checks. */
const KEYED_BY_DATA = /\.unassessedReasons$/;

/** The path and type of every value in a JSON document. */
export function fieldsOf(value, at = ''): string[] {
  if (Array.isArray(value))
    return distinct([`${at}: list`, ...value.flatMap((item) => fieldsOf(item, `${at}[]`))]);
  if (value === null || typeof value !== 'object')
    return [`${at}: ${value === null ? 'null' : typeof value}`];
  const entries = KEYED_BY_DATA.test(at) ? [] : Object.entries(value);
  return distinct([`${at}: object`, ...entries.flatMap(([key, item]) => fieldsOf(item, `${at}.${key}`))]);
}

/** The flags in a command's help, each with whether it takes a value, its choices, and the command's arguments. */
export function flagsOf(help: string): string[] {
  const entries = help.split(/^ {2}(?=-)/m).slice(1);
  const flags = entries.flatMap((entry) => {
    const [, names, value] = /^(-[\w-]+(?:, -[\w-]+)*)( <)?/.exec(entry);
    const choices = /\(choices:([^)]*)/.exec(entry)?.[1].match(/"\w+"/g) ?? [];
    return names
      .split(', ')
      .flatMap((name) => [value ? `${name} VALUE` : name, ...choices.map((choice) => `${name} ${choice}`)]);
  });
  const operands = help.split('\n')[0].match(/[<[](?!options)[^ ]+/g) ?? [];
  return distinct([
    ...flags,
    ...operands.flatMap((operand, index) => [
      `argument ${index + 1}`,
      ...(operand.includes('...') ? ['any number of arguments'] : []),
    ]),
  ]);
}

/** Every key that a JSON Schema allows, by its path, with each of its types and listed values. */
export function keysOf(root): string[] {
  const walk = (schema, at: string, inside: string[]): string[] => {
    if (typeof schema !== 'object') return [];
    if (schema.$ref) {
      if (inside.includes(schema.$ref)) return [];
      const target = schema.$ref
        .split('/')
        .slice(1)
        .reduce((parent, key) => parent[key], root);
      return walk(target, at, [...inside, schema.$ref]);
    }
    return [
      at,
      ...[schema.type ?? []].flat().map((type) => `${at}: ${type}`),
      ...[schema.enum ?? schema.const ?? []].flat().map((value) => `${at} = ${value}`),
      ...[schema.allOf ?? [], schema.anyOf ?? [], schema.oneOf ?? []]
        .flat()
        .flatMap((each) => walk(each, at, inside)),
      ...Object.entries(schema.properties ?? {}).flatMap(([key, each]) => walk(each, `${at}.${key}`, inside)),
      ...walk(schema.additionalProperties, `${at}.*`, inside),
      ...walk(schema.items, `${at}[]`, inside),
    ];
  };
  return distinct(walk(root, '', []));
}
