import type { ErrorObject } from 'ajv';
import { distinct } from '../../base/group.js';
import { isObject, valueAt, type JsonObject } from '../../base/json.js';
import { isLongNumber } from '../../base/long-numbers.js';
import { show } from '../../base/text.js';
import { isPatternFormat, validatorFor } from '../../suite/patterns/json-schema.js';
import type { Tool } from '../../trace/events.js';

/** How an input breaks its tool's schema, or why the schema can't be used. */
export function inputProblems(tool: Tool, input: unknown): { problems: string[] } | { unusable: string } {
  if (!isObject(input)) return { problems: [`the input must be an object, not ${show(input)}`] };
  if (!isObject(tool.inputSchema)) return { problems: [] };
  // A form refuses a field that it doesn't have, though its schema doesn't say so.
  const validate = validatorFor(
    tool.kind === 'form' ? { additionalProperties: false, ...tool.inputSchema } : tool.inputSchema,
  );
  if (typeof validate === 'string') return { unusable: validate };
  if (validate(input)) return { problems: [] };
  // Each branch of a union has errors of its own. Only the error of the whole union is useful.
  const errors = (validate.errors ?? []).filter(
    (error) =>
      !/\/(?:anyOf|oneOf)\/\d/.test(error.schemaPath) &&
      !isAboutLongNumber(error, input) &&
      !isAboutEmptyField(error, tool, input),
  );
  const listed = new Set(
    errors.filter(({ keyword }) => keyword === 'enum').map(({ instancePath }) => instancePath),
  );
  const useful = errors.filter(
    ({ keyword, instancePath }) => keyword === 'enum' || !listed.has(instancePath),
  );
  return { problems: distinct(useful.map((error) => describe(error, input))) };
}

/** How any JSON value, which messages call `name`, breaks a schema. The `$id` keeps `$ref`s inside that schema. */
export function schemaProblems(
  { $schema: _draft, ...schema }: Record<string, unknown>,
  name: string,
  value: unknown,
): ReturnType<typeof inputProblems> {
  const inputSchema = { properties: { [name]: { $id: name, ...schema } }, required: [name] };
  return inputProblems({ name, description: '', hints: {}, inputSchema }, { [name]: value });
}

/** A number that was too long to hold is text here, though it was sent as a number. */
function isAboutLongNumber({ keyword, instancePath, params }: ErrorObject, input: unknown): boolean {
  const wantsNumber =
    keyword === 'anyOf' ||
    keyword === 'oneOf' ||
    (keyword === 'type' && /integer|number/.test(String(params['type'])));
  return wantsNumber && isLongNumber(valueAt(input, instancePath.slice(1).replaceAll('/', '.')));
}

/** A form holds an empty field to no format or pattern. An imported trace doesn't say which tools are forms. */
function isAboutEmptyField(
  { keyword, instancePath, params }: ErrorObject,
  { kind }: Tool,
  input: JsonObject,
): boolean {
  const isForms =
    kind === 'form' ? ['format', 'pattern'].includes(keyword) : isPatternFormat(params['format']);
  return isForms && input[instancePath.slice(1)] === '';
}

function describe({ keyword, instancePath, params, message }: ErrorObject, input: unknown): string {
  const path = instancePath.slice(1).replaceAll('/', '.');
  const named = (key: unknown): string => `\`${path === '' ? '' : `${path}.`}${String(key)}\``;
  if (keyword === 'required') return `${named(params['missingProperty'])} is required`;
  if (keyword === 'additionalProperties') return `${named(params['additionalProperty'])} is not a parameter`;
  if (path === '') return `the input ${message}`;
  const rule = keyword === 'enum' ? `must be one of ${show(params['allowedValues'])}` : message;
  return `\`${path}\` ${rule}, but is ${show(valueAt(input, path))}`;
}
