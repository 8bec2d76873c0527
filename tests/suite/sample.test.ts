import fc from 'fast-check';
import { expect, test } from 'vitest';
import { validatorFor } from '../../harness/suite/patterns/json-schema.js';
import { matches } from '../../harness/suite/patterns/value-pattern.js';
import { sampleArguments, sampleOf } from '../../harness/suite/sample.js';

test.each([
  ['Bob.*Smith', 'Bob Smith'],
  ['(?i)^red$', 'red'],
  ['^(a|b)$', 'a'],
  ['^[0-9]+$', '0'],
  ['[Jj]acket', 'Jacket'],
  ['^2026-\\d{2}$', '2026-11'],
  ['^(0-49\\.99|50-99\\.99)$', '0-49.99'],
  ['^[A-Z]{3}-\\w{2,4}$', expect.stringMatching(/^[A-Z]{3}-\w{2,4}$/)],
])('the pattern %s gives %j', ($pattern, text) => expect(sampleOf({ $pattern })).toEqual(text));

test('a date is one that is still to come', () => {
  const schema = { properties: { day: { type: 'string', format: 'date' } } };
  const sample = sampleOf(
    {
      day: { $type: 'string' },
      checkInDate: { $any: true },
      when: { $pattern: '^\\d{4}-\\d{2}-\\d{2}$' },
      update: { $type: 'string' },
    },
    { schema },
  );
  const { update, ...dates } = sample;
  expect(update).toBe('sample');
  for (const date of Object.values(dates))
    expect(new Date(`${String(date)}T00:00`).getTime()).toBeGreaterThan(Date.now());
});

test('a sample fits the schema too, and what the pattern leaves out is added only when asked', () => {
  const schema = {
    required: ['size', 'count', 'note'],
    properties: {
      size: { enum: ['', 'S', 'M'] },
      count: { type: 'integer', minimum: 8 },
      note: { type: 'string' },
    },
  };
  const pattern = { size: { $type: 'string' }, count: { $gt: 5 } };
  expect(sampleOf(pattern, { schema })).toEqual({ size: 'S', count: 8 });
  expect(sampleOf(pattern, { schema, fillRequired: true })).toEqual({ size: 'S', count: 8, note: 'sample' });
});

test('a pattern or a schema with no end gives up', () => {
  expect(sampleOf({ $pattern: '^(a{9999}){9999}$' })).toBeUndefined();
  expect(
    sampleArguments({
      $defs: { node: { type: 'object', required: ['next'], properties: { next: { $ref: '#/$defs/node' } } } },
      $ref: '#/$defs/node',
    }),
  ).toHaveProperty('next.next');
});

const range = fc.tuple(fc.integer({ min: -1000, max: 1000 }), fc.integer({ min: 2, max: 100 }));
const { schema: anySchema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 2 },
    range.map(([minimum, width]) => ({ type: 'integer', minimum, maximum: minimum + width })),
    range.map(([low, width]) => ({ type: 'number', exclusiveMinimum: low, exclusiveMaximum: low + width })),
    fc.nat(40).map((minLength) => ({ type: 'string', minLength, maxLength: minLength + 1 })),
    fc.constantFrom('date', 'email', 'uri', 'uuid').map((format) => ({ type: 'string', format })),
    fc
      .constantFrom('^[A-Z]{2}\\d{3,4}$', '^sku-[a-f0-9]+$', '^\\+?[0-9 ]{8,}$')
      .map((pattern) => ({ type: 'string', pattern })),
    fc.uniqueArray(fc.stringMatching(/^[a-z]{1,5}$/), { minLength: 1 }).map((values) => ({ enum: values })),
    fc.record({ type: fc.constant('array'), minItems: fc.nat(3), items: tie('schema') }),
    fc.array(tie('schema'), { minLength: 1, maxLength: 2 }).map((anyOf) => ({ anyOf })),
    tie('object'),
  ),
  object: fc
    .dictionary(fc.stringMatching(/^[a-z]{1,6}$/), tie('schema'), { maxKeys: 3 })
    .map((properties) => ({
      type: 'object',
      properties,
      required: Object.keys(properties),
      additionalProperties: false,
    })),
}));

test('any schema gets arguments that it accepts', () => {
  fc.assert(
    fc.property(anySchema, (value) => {
      const schema = { type: 'object', properties: { value }, required: ['value'] };
      expect(validatorFor(schema)(sampleArguments(schema))).toBe(true);
    }),
    { seed: 7, numRuns: 150 },
  );
});

test('any range gets a number inside it', () => {
  fc.assert(
    fc.property(
      fc.integer(),
      fc.integer({ min: 1, max: 1000 }),
      fc.constantFrom('$gt', '$gte'),
      fc.constantFrom('$lt', '$lte'),
      (low, width, above, below) => {
        const pattern = { [above]: low, [below]: low + width };
        expect(matches(pattern, sampleOf(pattern))).toBe(true);
      },
    ),
    { seed: 7 },
  );
});
