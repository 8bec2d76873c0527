import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { headline } from '../../base/errors.js';
import { isObject, valueAt } from '../../base/json.js';
import { testPattern } from '../../base/regex.js';
import { show } from '../../base/text.js';
import type { Tool } from '../../trace/events.js';

const MOST_CACHED = 500;

/** A page's patterns run under a time limit, and without the `u` flag if they are only valid that way. */
function timedRegExp(source: string, flags: string): { test(text: string): boolean; toString(): string } {
  let pattern: RegExp;
  try {
    pattern = new RegExp(source, flags);
  } catch {
    pattern = new RegExp(source);
  }
  return { test: (text) => testPattern(pattern, text), toString: () => String(pattern) };
}

const OPTIONS: Options = {
  // Real pages use unknown keywords and formats, which are only annotations.
  strict: false,
  logger: false,
  meta: false,
  validateSchema: false,
  allErrors: true,
  ownProperties: true,
  multipleOfPrecision: 9,
  code: { regExp: Object.assign(timedRegExp, { code: 'timedRegExp' }) },
  // Forms and most sites take a time with no zone, which the strict formats refuse.
  formats: { date: fullFormats.date, email: fullFormats.email, uri: fullFormats.uri, uuid: fullFormats.uuid },
};

const validators = new Map<string, ValidateFunction | string>();

/** How an input breaks its tool's own schema, or why the schema can't tell. */
export function inputProblems(tool: Tool, input: unknown): { problems: string[] } | { unusable: string } {
  if (!isObject(input)) return { problems: [`the input must be an object, not ${show(input)}`] };
  if (!isObject(tool.inputSchema)) return { problems: [] };
  // A form refuses a field that it doesn't have, though its schema doesn't say so.
  const validate = validatorFor(
    tool.kind === 'form' ? { additionalProperties: false, ...tool.inputSchema } : tool.inputSchema,
  );
  if (typeof validate === 'string') return { unusable: validate };
  if (validate(input)) return { problems: [] };
  // The branches of a union each complain, and only their sum says anything.
  const errors = (validate.errors ?? []).filter(
    ({ schemaPath }) => !/\/(?:anyOf|oneOf)\/\d/.test(schemaPath),
  );
  const listed = new Set(
    errors.filter(({ keyword }) => keyword === 'enum').map(({ instancePath }) => instancePath),
  );
  const telling = errors.filter(
    ({ keyword, instancePath }) => keyword === 'enum' || !listed.has(instancePath),
  );
  return { problems: [...new Set(telling.map((error) => describe(error, input)))] };
}

function validatorFor(schema: Record<string, unknown>): ValidateFunction | string {
  const key = JSON.stringify(schema);
  const validator = validators.get(key) ?? compile(schema);
  if (validators.size >= MOST_CACHED) validators.clear();
  validators.set(key, validator);
  return validator;
}

function compile({
  $schema: _draft,
  $async: _async,
  ...schema
}: Record<string, unknown>): ValidateFunction | string {
  let complaint = '';
  // Pages rarely say which draft they write, and the two differ only where one of them refuses to compile.
  for (const Draft of [Ajv2020, Ajv]) {
    try {
      return new Draft(OPTIONS).compile(schema);
    } catch (error) {
      complaint = headline(error);
    }
  }
  return complaint;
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
