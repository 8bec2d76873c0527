import { createRequire } from 'node:module';
import type RandExp from 'randexp';
import { sumOf } from '../base/group.js';
import { propertyOf, isList, isObject, mapValues, ownValue, valueAt, type JsonObject } from '../base/json.js';
import { compilePattern } from '../base/regex.js';
import { isPatternFormat } from './patterns/json-schema.js';

/** Sites refuse a date that has passed. */
export function tomorrow(): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + 1)).toISOString().slice(0, 10);
}

/** By JSON Schema's name for a format, or HTML's for a kind of field. */
export const BY_FORMAT: Record<string, () => string> = {
  date: tomorrow,
  'date-time': () => `${tomorrow()}T12:00:00Z`,
  time: () => '12:00',
  'datetime-local': () => `${tomorrow()}T12:00`,
  month: () => tomorrow().slice(0, 7),
  week: () => `${new Date().getFullYear() + 1}-W02`,
  color: () => '#336699',
  email: () => 'sample@example.com',
  uri: () => 'https://example.com/',
  url: () => 'https://example.com/',
  uuid: () => '00000000-0000-4000-8000-000000000000',
  tel: () => '5555550100',
};

/** The format that a parameter's name implies. */
const BY_NAME: [name: RegExp, format: string][] = [
  [/date_?time|timestamp/i, 'date-time'],
  [/(?<!up|vali|candi|man|accommo)date|^check_?(?:in|out)$|日期/i, 'date'],
  [/time$/i, 'time'],
  [/e-?mail/i, 'email'],
  [/phone|mobile|^tel$/i, 'tel'],
  [/url$/i, 'url'],
];

/** A schema with its local `$ref` followed. */
export function followRef(schema: unknown, root: unknown): unknown {
  const ref = propertyOf(schema, '$ref');
  return typeof ref === 'string' && ref.startsWith('#/')
    ? valueAt(root, ref.slice(2).replaceAll('/', '.'))
    : schema;
}

/** A schema in which each property has the example that is given for it. */
export function withExamples(schema: unknown, examples: JsonObject): unknown {
  const properties = propertyOf(schema, 'properties');
  if (!isObject(schema) || !isObject(properties)) return schema;
  const withOwn = (property: unknown, name: string): unknown =>
    isObject(property) && ownValue(examples, name) !== undefined
      ? { ...property, examples: [examples[name]] }
      : property;
  return { ...schema, properties: mapValues(properties, withOwn) };
}

interface Sampler {
  root: unknown;
  nested(schema: unknown): unknown;
  item(schema: unknown): unknown;
}

/** Values that a schema is likely to accept, the most realistic first. */
export function valuesFor(given: unknown, key: string, sampler: Sampler, depth = 0): unknown[] {
  const schema = isObject(given) ? given : {};
  const list = (name: string): unknown[] => [schema[name] ?? []].flat();
  const branches = depth < 3 ? [...list('oneOf'), ...list('anyOf'), ...list('allOf')] : [];
  const named = [...list('examples'), schema['default'], schema['const'], ...list('enum')];
  const options = [
    ...named,
    ...branches.flatMap((branch) => valuesFor(followRef(branch, sampler.root), key, sampler, depth + 1)),
    ...(list('type').length > 0 ? list('type') : [schema['properties'] ? 'object' : 'string']).flatMap(
      (type) => ofType(String(type), schema, key, sampler),
    ),
  ];
  // Leaves out the empty option of a form's `<select>`.
  return options.filter((value) => value !== undefined && value !== null && value !== '');
}

function ofType(type: string, schema: JsonObject, key: string, sampler: Sampler): unknown[] {
  const number = (name: string): number[] => [schema[name]].filter((value) => typeof value === 'number');
  if (type === 'boolean') return [true, false];
  if (type === 'object') return [sampler.nested(schema)];
  if (type === 'array') {
    const [item, length] = [sampler.item(schema['items']), Math.min(number('minItems')[0] || 1, 100)];
    const choices = valueAt(followRef(schema['items'], sampler.root), 'enum');
    return [
      isList(choices) ? choices.slice(0, length) : undefined,
      item === undefined ? [] : Array.from({ length }, () => item),
      [],
    ];
  }
  if (type === 'number' || type === 'integer') {
    const [step = 1] = number('multipleOf');
    const bounds = ['minimum', 'exclusiveMinimum', 'maximum', 'exclusiveMaximum'].flatMap(number);
    const near = bounds
      .map((bound) => Math.ceil(bound / step) * step)
      .flatMap((bound) => [bound, bound + step, bound - step]);
    return [1, ...near, step, sumOf(bounds) / (bounds.length || 1)];
  }
  if (type !== 'string') return [];
  const { format, pattern, description } = schema;
  const formats = [String(format), ...BY_NAME.flatMap(([name, implied]) => (name.test(key) ? implied : []))];
  if (isPatternFormat(format)) formats.push('time', 'datetime-local', 'month', 'week', 'color');
  if (/YYYY-MM-DD/i.test(String(description))) formats.push('date');
  const example = /(?:e\.g\.|for example|such as|例如)[,:：]?\s*["'“‘`「]([^"'”’`」]{1,60})["'”’`」]/i.exec(
    String(description),
  )?.[1];
  const [[min = 0], [max = Infinity]] = [number('minLength'), number('maxLength')];
  return [
    ...formats.map((name) => ownValue(BY_FORMAT, name)?.()),
    example,
    ...(typeof pattern === 'string' ? textsMatching(pattern) : []),
    'sample'.padEnd(Math.min(min, 10_000), 'x').slice(0, max),
  ];
}

/** Texts that may match a regular expression: its source without the syntax, and generated ones. */
export function textsMatching(source: string): string[] {
  const stripped = source
    .replace(/^\(\?[a-z]+\)/, '')
    .replace(/\((?:\?:)?([^()|]*)[^()]*\)/g, '$1')
    .replace(/\\d(?:\{(\d{1,3})(?:,\d*)?\}|\+)?/g, (_whole, times?: string) => '1'.repeat(Number(times ?? 1)))
    .replace(/^\^?\.\+|(?<!\\)\.\+\$?$/g, 'sample')
    .replace(/\.[*+]|\\s[*+]?/g, ' ')
    .replace(/\\b|(?<!\\)[$^?]/g, '')
    .replace(/\\(.)/g, '$1');
  const plain = stripped.split('|').map((option) => option.trim());
  // Text that still has a class or a quantifier would match an unanchored pattern only by chance.
  return /[[{+*]/.test(stripped) ? [...generated(source), ...plain] : [...plain, ...generated(source)];
}

const MAX_STEPS = 5000;

function generated(source: string): string[] {
  const Generator = createRequire(import.meta.url)('randexp') as typeof RandExp;
  return [0, 1, 2, 3, 5, 8].flatMap((seed) => {
    try {
      const generator = new Generator(compilePattern(source).source);
      let [state, steps] = [seed, 0];
      generator.max = 8;
      // Seeded, so that every run gets the same text. Seed 0 takes the first of each choice.
      generator.randInt = (from, to) => {
        if (++steps > MAX_STEPS || from > MAX_STEPS)
          throw new RangeError('The pattern asks for too long a text.');
        state = (state * 48_271) % 2_147_483_647;
        return from + (state % (to - from + 1));
      };
      return [generator.gen()];
    } catch {
      // It has syntax that the generator doesn't know.
      return [];
    }
  });
}
