import { isList, isObject, mapValues, propertyOf, type JsonObject } from '../../base/json.js';

/** Something in a tool's definition that a provider does not take as it stands. */
export interface SchemaChange {
  /** What the provider would do: refuse the request, or keep that part from its model. */
  effect: 'refuses' | 'drops';
  what: string;
}

export const COMBINERS = ['allOf', 'anyOf', 'oneOf'];
const SCHEMAS_BY_NAME = ['properties', 'patternProperties', '$defs', 'definitions'];
const SCHEMAS = [...COMBINERS, 'items', 'prefixItems', 'additionalProperties', 'not', 'if', 'then', 'else'];

export function objectAt(schema: JsonObject, key: string): JsonObject {
  const value = schema[key];
  return isObject(value) ? value : {};
}

export function listAt(schema: JsonObject, key: string): unknown[] {
  const value = schema[key];
  return isList(value) ? value : [];
}

/** A copy in which `change` was applied to every schema, the inner ones first. */
export function mapSchemas(schema: JsonObject, change: (schema: JsonObject) => JsonObject): JsonObject {
  const visit = (inner: unknown): unknown => {
    if (isList(inner)) return inner.map(visit);
    return isObject(inner) ? mapSchemas(inner, change) : inner;
  };
  return change(
    mapValues(schema, (value, key) => {
      if (SCHEMAS_BY_NAME.includes(key) && isObject(value)) return mapValues(value, visit);
      return SCHEMAS.includes(key) ? visit(value) : value;
    }),
  );
}

/** A schema with what its `$ref` points at in place of it, if that is inside `root`. */
export function followRef(schema: JsonObject, root: JsonObject): JsonObject {
  const { $ref, ...own } = schema;
  if (typeof $ref !== 'string' || !/^#(?:\/|$)/.test($ref)) return schema;
  const keys = $ref.split('/').slice(1);
  const target = keys.reduce<unknown>(
    (value, key) =>
      isList(value) ? value[Number(key)] : propertyOf(value, key.replaceAll('~1', '/').replaceAll('~0', '~')),
    root,
  );
  return isObject(target) ? { ...target, ...own } : schema;
}

/** A description followed by more sentences. */
export function describedAs(description: unknown, ...more: string[]): string {
  return [typeof description === 'string' ? description : '', ...more].filter(Boolean).join(' ');
}

/** The sentence that tells a model of keywords which its provider does not take. */
export function inWords(keywords: JsonObject): string {
  return Object.keys(keywords).length === 0
    ? ''
    : `Also follows this JSON Schema: ${JSON.stringify(keywords)}`;
}
