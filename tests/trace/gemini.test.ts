import { expect, test } from 'vitest';
import { eventsOf } from '../../harness/trace/events.js';
import { imported, outline, read, traceOf } from './imported.js';

const user = (...parts) => ({ role: 'user', parts });
const model = (...parts) => ({ role: 'model', parts });
const ASK = user({ text: 'Any bikes?' });
const after = (...contents) => read([ASK, ...contents]).slice(1);

test.each([
  ['camelCase', (key) => key],
  ['snake_case', (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)],
])('a request in %s pairs calls that have no id by name and order', (_name, spell) => {
  const call = (name, args) => ({ [spell('functionCall')]: { name, args, id: null }, text: null });
  const response = (name, value) => ({ [spell('functionResponse')]: { name, response: value } });
  const trace = traceOf({
    [spell('systemInstruction')]: { parts: [{ text: 'Be brief.' }] },
    tools: [
      { [spell('functionDeclarations')]: [{ name: 'dock' }, { name: 'map' }] },
      { [spell('googleSearch')]: {} },
    ],
    contents: [
      { parts: [{ text: 'Any bikes?' }] },
      model(
        { text: 'Perhaps 99.', thought: true },
        call('dock', { dock_id: 1 }),
        call('dock', { dock_id: 2 }),
        call('map'),
      ),
      user(
        response('map', { result: 'North' }),
        response('dock', { bikes_left: 8 }),
        response('dock', { error: 'Closed' }),
      ),
      model({ text: 'There are ' }),
      model({ text: '8.' }, { [spell('thoughtSignature')]: 'x' }),
    ],
  });
  expect(trace.header.source).toBe('gemini');
  expect(outline(trace)).toEqual([
    'tools: dock, map',
    'system: Be brief.',
    'user: Any bikes?',
    'thought: Perhaps 99.',
    'call: dock {"dock_id":1}',
    'call: dock {"dock_id":2}',
    'call: map {}',
    'completed: map {} → "North"',
    'completed: dock {"dock_id":1} → {"bikes_left":8}',
    'error: dock {"dock_id":2} → Closed',
    'answer: There are 8.',
  ]);
});

test('ids outrank order, and an `error` that is empty is no failure', () => {
  const call = (id) => ({ functionCall: { id, name: 'dock', args: { id } } });
  const response = (id, value) => ({ functionResponse: { id, name: 'dock', response: value } });
  const results = {
    role: 'function',
    parts: [response('b', { output: 8, error: null }), response('a', { error: false })],
  };
  expect(after(model(call('a'), call('b')), results).slice(2)).toEqual([
    'completed: dock {"id":"b"} → 8',
    'completed: dock {"id":"a"} → {"error":false}',
  ]);
});

test("an SDK's arguments, with the response beside them", () => {
  const trace = traceOf({
    contents: 'Any bikes?',
    config: { systemInstruction: 'Be brief.', cachedContent: 'c' },
    modelVersion: 'gemini-test',
    candidates: [
      { content: { parts: [{ text: 'There' }] }, finishReason: 'MAX_TOKENS', groundingMetadata: {} },
    ],
  });
  expect(trace.header.agent).toBe('gemini-test');
  expect(outline(trace)).toEqual([
    'system: Be brief.',
    'unread: the cached content, which the provider keeps',
    'user: Any bikes?',
    'answer (cut off): There',
    'unread: the sources in `groundingMetadata`',
  ]);
});

test("code execution and the provider's tools are calls", () => {
  expect(
    after(
      model(
        { executableCode: { code: '1/0' } },
        { codeExecutionResult: { outcome: 'OUTCOME_FAILED', output: 'Division' } },
        { toolCall: { id: 's', toolType: 'SEARCH', args: {} } },
        { toolResponse: { id: 's', toolType: 'SEARCH', response: { hits: 0 } } },
      ),
    ),
  ).toEqual([
    'call: code_execution {"code":"1/0"}',
    'error: code_execution {"code":"1/0"} → Division',
    'call: SEARCH {}',
    'completed: SEARCH {} → {"hits":0}',
  ]);
});

test('an action of computer use is held against no catalog', () => {
  const tools = [{ computerUse: {} }, { functionDeclarations: [{ name: 'dock' }] }];
  const { events } = traceOf({
    tools,
    contents: [ASK, model({ functionCall: { name: 'click_at' } }, { functionCall: { name: 'dock' } })],
  });
  expect(eventsOf(events, 'call').map(({ catalog }) => catalog !== undefined)).toEqual([false, true]);
});

test('media and unknown parts are said to be unread, and an image is no empty answer', () => {
  const image = { inline_data: { mime_type: 'image/png', data: 'AAAA' } };
  expect(
    read({
      history: [
        user({ text: 'Draw it.' }, { fileData: { fileUri: 'x' } }, { hologram: {} }),
        model(image, { text: '' }),
      ],
    }),
  ).toEqual([
    'user: Draw it.',
    'unread: a file in content 1',
    'unread: a part of type "hologram" in content 1',
    'unread: an image in content 2',
  ]);
});

test("Gemini's own schema becomes JSON Schema, and its parameters keep their names", () => {
  const properties = {
    dock_id: { type: 'INTEGER', enum: ['1', '2'], description: null },
    type: { type: 'ARRAY', min_items: '1', items: { type: 'STRING', nullable: true } },
  };
  const tools = { functionDeclarations: [{ name: 'dock', parameters: { type: 'OBJECT', properties } }] };
  expect(eventsOf(traceOf({ tools, contents: [ASK] }).events, 'catalog')[0].tools[0].inputSchema).toEqual({
    type: 'object',
    properties: {
      dock_id: { type: 'integer', enum: [1, 2] },
      type: { type: 'array', minItems: 1, items: { anyOf: [{ type: 'string' }, { type: 'null' }] } },
    },
  });
});

test('a call with no name is named', () => {
  expect(imported([ASK, model({ functionCall: {} })])).toEqual([
    { problem: 'content 2: `name`: expected string, received undefined' },
  ]);
});
