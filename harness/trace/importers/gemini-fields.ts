import { isList, isObject, mapValues, type JsonObject } from '../../base/json.js';
import type { Tool } from '../events.js';
import { toolOf } from './common/conversation.js';

/** Protobuf's JSON writes these as text. */
const COUNT = /^(?:min|max)(?:Items|Length|Properties)$/;

/** An object with camelCase keys and without Python's nulls. Values are left alone, since they may be a tool's data. */
export function fieldsOf(value: unknown): JsonObject {
  return Object.fromEntries(
    Object.entries(isObject(value) ? value : {})
      .filter(([, field]) => field !== null)
      .map(([key, field]) => [key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()), field]),
  );
}

/** The functions in one member of a request's `tools`. */
export function declaredTools({ functionDeclarations }: JsonObject): Tool[] {
  return [functionDeclarations ?? []].flat().flatMap((declaration) => {
    const fields = fieldsOf(declaration);
    return toolOf({ ...fields, parameters: jsonSchemaOf(fields['parameters']) });
  });
}

/** Gemini's own schemas are OpenAPI's, with types in capitals and every `enum` as text. */
function jsonSchemaOf(schema: unknown): unknown {
  if (isList(schema)) return schema.map(jsonSchemaOf);
  if (!isObject(schema)) return schema;
  const { type: given, nullable, ...rest } = fieldsOf(schema);
  const type = typeof given === 'string' ? given.toLowerCase() : given;
  const converted = mapValues(rest, (value, key) => {
    if (key === 'properties' && isObject(value)) return mapValues(value, jsonSchemaOf);
    if (key === 'enum' && isList(value) && (type === 'integer' || type === 'number'))
      return value.map(Number);
    if (COUNT.test(key) && typeof value === 'string') return Number(value);
    return key === 'items' || key === 'anyOf' ? jsonSchemaOf(value) : value;
  });
  const typed = type === undefined || type === 'type_unspecified' ? converted : { type, ...converted };
  return nullable === true ? { anyOf: [typed, { type: 'null' }] } : typed;
}
