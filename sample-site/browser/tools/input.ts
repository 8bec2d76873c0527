import { failure, type Result } from '../result.js';
import { text } from '../text/index.js';
import type { InputSchema } from '../webmcp.js';

/** The schema of a tool that takes one id. */
export function idSchema(
  name: string,
  description: string,
  { required }: { required: boolean },
): InputSchema {
  return {
    type: 'object',
    properties: { [name]: { type: 'string', description } },
    required: required ? [name] : [],
    additionalProperties: false,
  };
}

/** The browser hands any input to a tool, whatever its schema says, so the tool checks for itself. */
export function readInput(schema: InputSchema, input: unknown): Result<{ values: Record<string, string> }> {
  const problems = text.tools.input;
  const given = input ?? {};
  if (typeof given !== 'object' || Array.isArray(given))
    return failure('INVALID_INPUT', problems.notAnObject);

  const values: Record<string, string> = {};
  for (const [name, value] of Object.entries(given as Record<string, unknown>)) {
    if (!Object.hasOwn(schema.properties, name)) return failure('INVALID_INPUT', problems.unknown(name));
    // Some models spell "left out" as null or as an empty string.
    if (value === null || value === '') continue;
    if (typeof value !== 'string') return failure('INVALID_INPUT', problems.notAString(name));
    values[name] = value;
  }

  const missing = schema.required.find((name) => !(name in values));
  return missing === undefined ? { ok: true, values } : failure('INVALID_INPUT', problems.missing(missing));
}
