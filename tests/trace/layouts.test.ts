import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { aiSdk } from '../../harness/trace/importers/ai-sdk.js';
import { anthropic } from '../../harness/trace/importers/anthropic.js';
import { gemini } from '../../harness/trace/importers/gemini.js';
import { orProblem } from '../../harness/trace/importers/importer.js';
import { otlp } from '../../harness/trace/importers/otlp/index.js';
import { responses } from '../../harness/trace/importers/responses.js';
import { CONVERSATIONS, SPANS } from './conversations.js';
import { imported, jsonLines, outline, read, traceOf } from './imported.js';

const WHOLE = [
  'user: Any bikes at the pier?',
  'call: dock {"name":"pier"}',
  'completed: dock {"name":"pier"} → {"bikesLeft":8}',
  'answer: There are 8.',
];
const ALL = Object.entries(CONVERSATIONS).map(([source, { key, messagesFor }]) => ({
  source,
  key,
  list: messagesFor('There are 8.'),
}));

describe.each(ALL)('$source', ({ source, key, list }) => {
  const body = { [key]: list };
  test.each([
    ['a body', body, 1],
    ['a bare list', list, 1],
    ['a body on one line', jsonLines(body), 1],
    ['a message a line', jsonLines(...list), 1],
    ['a body a line', jsonLines(body, body), 2],
    ['a bare list a line', jsonLines(list, list), 2],
    ['a list of bodies', [body, body], 2],
    ['a list of bare lists', [list, list], 2],
  ])('is read as %s', (_name, content, traces) => {
    expect(imported(content).map(({ trace }) => [trace.header.source, outline(trace)])).toEqual(
      Array.from({ length: traces }, () => [source, WHOLE]),
    );
  });

  test('may name its scenario, attempt and agent', () => {
    expect(imported({ ...body, scenario: 'stock', attempt: 2, agent: 'mine' })).toMatchObject([
      { scenario: 'stock', attempt: 2, trace: { header: { agent: 'mine' } } },
    ]);
  });

  test('a damaged line spoils its own conversation and no other', () => {
    const problem = expect.stringContaining('not valid JSON');
    expect(imported(`{"cut\n${jsonLines(body)}`)).toMatchObject([
      { line: 1, problem },
      { line: 2, trace: {} },
    ]);
    expect(imported(`${jsonLines(...list)}\n{"cut`)).toEqual([{ line: list.length + 1, problem }]);
  });
});

test('each line may have another format', () => {
  const lines = jsonLines(...ALL.map(({ list }) => list), SPANS('There are 8.'));
  expect(imported(lines).map(({ trace }) => trace.header.source)).toEqual([
    ...Object.keys(CONVERSATIONS),
    'otlp',
  ]);
});

test('JSON Lines of something else are of an unknown format', () => {
  expect(() => imported(jsonLines({ a: 1 }, { a: 2 }))).toThrow('its format is unknown');
});

test('a chat transcript stays one, whatever stands beside its messages', () => {
  const beside = {
    system: 'x',
    tools: [{ name: 'dock', input_schema: {} }],
    input: [],
    contents: [],
    batches: [],
  };
  const texts = [
    { role: 'developer', content: 'x' },
    { role: 'user', content: 'Hm?' },
  ];
  for (const messages of [ALL[0].list, texts])
    expect(traceOf({ ...beside, messages }).header.source).toBe('transcript');
});

test('a chat transcript and a trace of the Inspector say what they do not read', () => {
  const asked = {
    role: 'user',
    content: [
      { type: 'text', text: 'Hm?' },
      { type: 'image_url', image_url: { url: 'x' } },
    ],
  };
  expect(read([asked, { role: 'assistant', content: null, audio: { id: 'a' } }])).toEqual([
    'user: Hm?',
    'unread: an image in message 1',
    'unread: audio in message 2',
  ]);
  expect(read([{ userPrompt: { message: ['Hm?', { inlineData: { mimeType: 'image/png' } }] } }])).toEqual([
    'user: Hm?',
    'unread: an image in entry 1',
  ]);
});

test('whatever stands in place of a value, an importer reads it or says why not', () => {
  const importers = { anthropic, responses, gemini, 'ai-sdk': aiSdk, otlp };
  const cases = [
    ...ALL.slice(1).map(({ source, key, list }) => [source, { [key]: list }]),
    ['otlp', SPANS('8.')],
  ];
  const placesIn = (value) =>
    typeof value === 'object' && value !== null
      ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
      : [];
  const junk = fc.oneof(fc.jsonValue(), fc.constant({ toString: 1 }), fc.json());
  fc.assert(
    fc.property(fc.constantFrom(...cases), fc.nat(), junk, ([source, body], place, value) => {
      const changed = structuredClone(body);
      const places = placesIn(changed);
      const [holder, key] = places[place % places.length];
      holder[key] = value;
      importers[source].recognises(changed);
      expect(orProblem(() => importers[source].read(changed, 'chat'))).not.toEqual([]);
    }),
    { numRuns: 3000 },
  );
});
