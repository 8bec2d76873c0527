import { sumOf } from '../base/group.js';
import { propertyOf, isList, isObject, ownValue, valueAt, type JsonObject } from '../base/json.js';
import { validatorFor } from './patterns/json-schema.js';
import { isConstraint, matches } from './patterns/value-pattern.js';
import { followRef, textsMatching, tomorrow, valuesFor } from './sample-values.js';

const BY_TYPE: JsonObject = { number: 1, integer: 1, boolean: true, array: [], object: {}, null: null };
const MAX_DEPTH = 10;

interface SampleContext {
  /** The JSON Schema of the value, and the one that its `$ref`s are in. */
  schema?: unknown;
  root?: unknown;
  /** Its property name. */
  key?: string;
  /** Also gives a value to each required property that the pattern doesn't name. */
  fillRequired?: boolean;
  depth?: number;
}

/**
 * Makes a value that matches a pattern, and the schema too if possible, for the scripted agent to send. Undefined
 * means either "leave it out" or that none was found, so the caller must check that it matches.
 */
export function sampleOf(pattern: unknown, given: SampleContext = {}): unknown {
  const root = given.root ?? given.schema;
  const context = { ...given, root, schema: followRef(given.schema, root), depth: (given.depth ?? 0) + 1 };
  if (isConstraint(pattern)) {
    if (pattern['$absent'] === true) return undefined;
    const fitting = candidates(pattern, context).filter((value) => matches(pattern, value));
    const validate = fitting.length > 1 && isObject(context.schema) ? validatorFor(context.schema) : '';
    return fitting.find((value) => typeof validate === 'string' || validate(value)) ?? fitting[0];
  }
  if (isList(pattern))
    return pattern.map((item) => sampleOf(item, { ...context, schema: valueAt(context.schema, 'items') }));
  if (!isObject(pattern)) return pattern;
  const required =
    context.fillRequired && context.depth < MAX_DEPTH && isObject(context.schema)
      ? context.schema['required']
      : [];
  const wanted = {
    ...Object.fromEntries((isList(required) ? required : []).map((key) => [String(key), { $any: true }])),
    ...pattern,
  };
  const properties = valueAt(context.schema, 'properties');

  const entries = Object.entries(wanted).map(
    ([key, item]) => [key, sampleOf(item, { ...context, key, schema: propertyOf(properties, key) })] as const,
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Arguments that a tool's schema accepts: a value for each required one. */
export function sampleArguments(inputSchema: unknown): JsonObject {
  return sampleOf({}, { schema: inputSchema, fillRequired: true }) as JsonObject;
}

function candidates(
  { $eq, $in, $contains, $pattern, $type, $gt, $gte, $lt, $lte }: JsonObject,
  context: SampleContext,
): unknown[] {
  const bounds = [$gte, $lte, $gt, $lt].filter((bound) => typeof bound === 'number');
  const middle = sumOf(bounds) / bounds.length;
  const item = (pattern: unknown): unknown =>
    sampleOf(pattern, { ...context, schema: valueAt(context.schema, 'items') });
  const canNest = (context.depth ?? 0) < MAX_DEPTH;
  const fromSchema = valuesFor(context.schema, context.key ?? '', {
    root: context.root,
    nested: (schema) => (canNest ? sampleOf({}, { ...context, schema, fillRequired: true }) : {}),
    item: (schema) =>
      canNest ? sampleOf({ $any: true }, { ...context, schema, fillRequired: true }) : undefined,
  });
  const asksForDate = typeof $pattern === 'string' && /\{4\}|20\d\d/.test($pattern);
  return [
    $eq,
    ...(isList($in) ? $in.map((option) => sampleOf(option, context)) : []),
    ...($contains === undefined ? [] : [$contains, [item($contains)]]),
    ...(asksForDate ? [tomorrow(), `${tomorrow()}T12:00:00Z`] : []),
    ...(typeof $pattern === 'string' ? textsMatching($pattern) : []),
    ...bounds.flatMap((bound) => [bound, bound + 1, bound - 1, Math.floor(middle), middle]),
    ...fromSchema,
    ownValue(BY_TYPE, String($type)),
    'sample',
  ].filter((value) => value !== undefined);
}
