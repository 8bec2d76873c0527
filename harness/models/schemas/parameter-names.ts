import { isList, isObject, type JsonObject } from '../../base/json.js';
import type { NameMap, NameRule } from '../name-map.js';
import { describedAs, listAt, mapSchemas, objectAt, type SchemaChange } from './keywords.js';

/** Gives each parameter a name that the provider accepts, such as `guest_email_` for `guest[email]`. */
export function renameParameters(
  root: JsonObject,
  rule: NameRule,
  names: NameMap,
  changes: SchemaChange[],
): JsonObject {
  const all: string[] = [];
  mapSchemas(root, (schema) => {
    all.push(...Object.keys(objectAt(schema, 'properties')));
    return schema;
  });
  names.register(all, rule);
  return mapSchemas(root, (schema) => {
    const properties = Object.entries(objectAt(schema, 'properties')).map(
      ([name, inner]): [string, unknown] => {
        const sent = names.forProvider(name);
        if (sent === name || !isObject(inner)) return [sent, inner];
        changes.push({ effect: 'refuses', what: `the parameter name \`${name}\`` });
        return [
          sent,
          { ...inner, description: describedAs(inner['description'], `(The page calls it "${name}".)`) },
        ];
      },
    );
    const required = listAt(schema, 'required').map((name) => names.forProvider(String(name)));
    return {
      ...schema,
      ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
      ...(required.length > 0 && { required }),
    };
  });
}

/** A call's input with each key renamed, at any depth. */
export function renameKeys(value: unknown, rename: (key: string) => string): unknown {
  if (isList(value)) return value.map((item) => renameKeys(item, rename));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [rename(key), renameKeys(item, rename)]),
  );
}
