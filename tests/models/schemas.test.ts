import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { APIS, type Api } from '../support/providers.js';
import * as refusals from '../support/refusals.js';
import { chatting, useMockKey } from './chatting.js';

useMockKey();

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const tool = (inputSchema) => ({ name: 'book', description: 'Books.', inputSchema });
const choice = (value, title) => ({ type: 'string', const: value, title });

/** Each schema, and what a model must be shown of it in one way or another. */
const SCHEMAS = {
  'a select, as the browser writes it': [
    object({
      city: { type: 'string', anyOf: [choice('', 'Any'), choice('tpe', 'Taipei')], enum: ['', 'tpe'] },
    }),
    /Taipei/,
  ],
  'a required empty choice': [
    object({ size: { enum: ['', 'L'] } }, { required: ['size'] }),
    /\[\\?"\\?",\\?"L/,
  ],
  'bounds and a pattern': [
    object({
      code: { type: 'string', pattern: '^[A-Z]{3}$', maxLength: 3 },
      seats: { type: 'integer', minimum: 2 },
    }),
    /A-Z.*maxLength\\?":3.*minimum\\?":2/,
  ],
  'a time field, with a pattern as its format': [
    object({ at: { type: 'string', format: '^[0-2][0-9]:' } }),
    /0-2/,
  ],
  'one of two parameters': [
    object(
      { id: { type: 'string' }, slug: { type: 'string' } },
      { anyOf: [{ required: ['id'] }, { required: ['slug'] }] },
    ),
    /anyOf.*required/,
  ],
  'a union at the top': [
    {
      oneOf: [
        object({ kind: { const: 'room' }, beds: { type: 'number' } }),
        object({ kind: { const: 'car' } }),
      ],
    },
    /"beds":\{"type":"number"/,
  ],
  'references, one of them in a circle': [
    {
      $ref: '#/$defs/Part',
      $defs: {
        Part: object({ colour: { $ref: '#/$defs/Colour' }, inner: { $ref: '#/$defs/Part' } }),
        Colour: { enum: ['mauve'] },
      },
    },
    /mauve/,
  ],
  'numbers to choose from, and several types': [
    object({
      stars: { enum: [3, 5] },
      note: { type: ['string', 'number', 'null'], description: 'Any note.' },
    }),
    /\[3,5\].*Any note/,
  ],
  'a list of anything, and a required name that is not declared': [
    object({ tags: { type: 'array' }, any: true }, { required: ['gone'] }),
    /tags/,
  ],
};

describe.each(Object.keys(APIS) as Api[])('%s', (api) => {
  test.each(Object.entries(SCHEMAS))('takes %s', async (_name, [schema, shown]) => {
    const { step } = await chatting(api, [{ text: 'Hi.' }]);
    expect(JSON.stringify((await step([tool(schema)])).toolsSent)).toMatch(shown);
  });

  test("gives arguments back under the page's names, and repeats them under its own", async () => {
    const schema = object(
      {
        'guest[email]': { type: 'string' },
        guest_email_: { type: 'string' },
        room: object({ 樓層: { type: 'number' } }),
      },
      { required: ['guest[email]'] },
    );
    const isStrict = api === 'Anthropic' || api === 'Google';
    const input = { 'guest[email]': 'a@b.c', guest_email_: 'other', room: { 樓層: 2 } };
    const args = isStrict ? { guest_email__2: 'a@b.c', guest_email_: 'other', room: { __: 2 } } : input;
    const { mock, step } = await chatting(api, [{ calls: [{ tool: 'book', args }] }]);
    expect((await step([tool(schema)])).calls[0].input).toEqual(input);
    await step([tool(schema)]);
    expect(mock.log[1].body.toString().replaceAll('\\"', '"')).toContain(JSON.stringify(args));
  });

  test('takes any schema at all', async () => {
    const { schema } = fc.letrec((tie) => ({
      inner: fc.oneof({ maxDepth: 2 }, fc.constantFrom({}, { type: 'string' }, { $ref: '#' }), tie('schema')),
      schema: fc.record(
        {
          type: fc.constantFrom(
            'string',
            'object',
            'array',
            'integer',
            ['array', 'null'],
            ['string', 'object'],
          ),
          enum: fc.subarray(['', 'a', 1, null], { minLength: 1 }),
          properties: fc.dictionary(fc.constantFrom('a', 'a b', '名', '1'), tie('inner'), {
            maxKeys: 2,
            noNullPrototype: true,
          }),
          required: fc.subarray(['a', 'a b']),
          items: tie('inner'),
          anyOf: fc.array(tie('inner'), { minLength: 1, maxLength: 2 }),
          allOf: fc.array(tie('inner'), { minLength: 1, maxLength: 2 }),
        },
        { requiredKeys: [] },
      ),
    }));
    const { step } = await chatting(api, [{}]);
    const isTaken = async (each) => {
      expect((await step([tool(each)])).stop.kind).toBe('finished');
    };
    await fc.assert(fc.asyncProperty(schema, isTaken), { seed: 16, numRuns: 60 });
  });
});

test('behind a gateway, the model decides what a schema may hold', async () => {
  const { step } = await chatting('Ollama', [{}], { model: 'openai:google/gemini-3-flash' });
  const { toolsSent } = await step([tool(object({ city: { enum: ['', 'tpe'] } }))]);
  expect(toolsSent[0].function.parameters.properties.city.enum).toEqual(['tpe']);
});

test('the mocks refuse those schemas as they stand', () => {
  const { 'a select, as the browser writes it': select, 'one of two parameters': either } = SCHEMAS;
  const declared = (parameters) => ({
    tools: [{ functionDeclarations: [{ name: 'a', parameters }] }],
    contents: [],
  });
  const toClaude = (schema) =>
    refusals.anthropic({ tools: [{ name: 'a', input_schema: schema }], messages: [] }, {});
  expect(refusals.gemini(declared(select[0]))).toMatch(/cannot be empty/);
  expect(toClaude(either[0])).toMatch(/at the top level/);
  expect(toClaude(object({ 'guest[email]': {} }))).toMatch(/Property keys/);
  expect(refusals.responses({ tools: [{ name: 'a', parameters: either[0] }], input: [] })).toMatch(
    /top level/,
  );
  const thought = { role: 'assistant', content: [{ type: 'thinking', signature: 'for other tools' }] };
  expect(refusals.anthropic({ model: 'claude-opus-5-5', messages: [thought] }, {})).toMatch(
    /different conversation/,
  );
});
