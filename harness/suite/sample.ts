import { isList, isObject, ownValue, type JsonObject } from '../base/json.js';
import { validatorFor } from './patterns/json-schema.js';
import { isConstraint, matches } from './patterns/value-pattern.js';
import { itemSchema, optionsOf, propertySchema, resolved, textsMatching, tomorrow } from './sample-values.js';

const BY_TYPE: JsonObject = { number: 1, integer: 1, boolean: true, array: [], object: {}, null: null };
const DEEPEST = 10;

export interface Place {
  /** The JSON Schema of the value, and the one that its `$ref`s are in. */
  schema?: unknown;
  root?: unknown;
  /** The name that it stands under. */
  key?: string;
  /** Also gives a value to each required property that the pattern doesn't name. */
  fillRequired?: boolean | undefined;
  depth?: number;
}

/**
 * A value for the scripted agent to send where the scenario gives only a pattern: one that fits the schema too, if
 * there is such. Undefined means "leave it out", or that no value was found, so the caller must check that it matches.
 */
export function sampleOf(pattern: unknown, given: Place = {}): unknown {
  const root = given.root ?? given.schema;
  const place = { ...given, root, schema: resolved(given.schema, root), depth: (given.depth ?? 0) + 1 };
  if (isConstraint(pattern)) {
    if (pattern['$absent'] === true) return undefined;
    const fitting = candidates(pattern, place).filter((value) => matches(pattern, value));
    const validate = fitting.length > 1 && isObject(place.schema) ? validatorFor(place.schema) : '';
    return fitting.find((value) => typeof validate === 'string' || validate(value)) ?? fitting[0];
  }
  if (isList(pattern))
    return pattern.map((item) => sampleOf(item, { ...place, schema: itemSchema(place.schema) }));
  if (!isObject(pattern)) return pattern;
  const required =
    place.fillRequired && place.depth < DEEPEST && isObject(place.schema) ? place.schema['required'] : [];
  const wanted = {
    ...Object.fromEntries((isList(required) ? required : []).map((key) => [String(key), { $any: true }])),
    ...pattern,
  };
  const entries = Object.entries(wanted).map(
    ([key, item]) =>
      [key, sampleOf(item, { ...place, key, schema: propertySchema(place.schema, key) })] as const,
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Arguments that a tool's schema accepts: a value for each required one. */
export function sampleArguments(inputSchema: unknown): JsonObject {
  return sampleOf({}, { schema: inputSchema, fillRequired: true }) as JsonObject;
}

function candidates(
  { $eq, $in, $contains, $pattern, $type, $gt, $gte, $lt, $lte }: JsonObject,
  place: Place,
): unknown[] {
  const bounds = [$gte, $lte, $gt, $lt].filter((bound) => typeof bound === 'number');
  const middle = bounds.reduce((sum, bound) => sum + bound, 0) / bounds.length;
  const item = (pattern: unknown): unknown =>
    sampleOf(pattern, { ...place, schema: itemSchema(place.schema) });
  const fromSchema = optionsOf(place.schema, place.key ?? '', {
    root: place.root,
    nested: (schema) =>
      (place.depth ?? 0) < DEEPEST ? sampleOf({}, { ...place, schema, fillRequired: true }) : {},
    item: (schema) =>
      (place.depth ?? 0) < DEEPEST
        ? sampleOf({ $any: true }, { ...place, schema, fillRequired: true })
        : undefined,
  });
  const asksForDate = typeof $pattern === 'string' && /\{4\}|20\d\d/.test($pattern);
  return [
    $eq,
    ...(isList($in) ? $in.map((option) => sampleOf(option, place)) : []),
    ...($contains === undefined ? [] : [$contains, [item($contains)]]),
    ...(asksForDate ? [tomorrow(), `${tomorrow()}T12:00:00Z`] : []),
    ...(typeof $pattern === 'string' ? textsMatching($pattern) : []),
    ...bounds.flatMap((bound) => [bound, bound + 1, bound - 1, Math.floor(middle), middle]),
    ...fromSchema,
    ownValue(BY_TYPE, String($type)),
    'sample',
  ].filter((value) => value !== undefined);
}
