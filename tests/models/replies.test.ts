import { createRequire } from 'node:module';
import { Agent, fetch as undiciFetch } from 'undici';
import { describe, expect, test } from 'vitest';
import { splitReasoning } from '../../harness/base/text.js';
import { wasPromptCut } from '../../harness/models/cut-prompt.js';
import { endpointOf } from '../../harness/models/endpoint.js';
import { splitImages } from '../../harness/trace/outcome.js';
import { APIS, type Api } from '../support/providers.js';
import { chatting, setVariables, useMockKey } from './chatting.js';

useMockKey();

const LOOK = { name: 'look', description: 'Looks.' };
const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk';
const completion = (message, usage = {}) => ({
  status: 200,
  body: { choices: [{ index: 0, finish_reason: 'stop', message }], usage },
});

test.each([
  ['<think>Maybe $4.</think>\n\n3 loaves.', 'Maybe $4.', '3 loaves.'],
  ['\n<thinking>Hm.</thinking>Yes.', 'Hm.', 'Yes.'],
  ['<think>It was cut o', 'It was cut o', ''],
  ['The template opened it.\n</think>\n\nYes.', 'The template opened it.', 'Yes.'],
  ['Use <think> and </think>\nas tags.', '', 'Use <think> and </think>\nas tags.'],
  ['Close it with </think> at the end.', '', 'Close it with </think> at the end.'],
])('sets apart the reasoning in %j', (text, reasoning, answer) => {
  expect(splitReasoning(text)).toEqual({ reasoning, answer });
});

test('finds images in MCP blocks and in data addresses, and nothing else', () => {
  const others = [
    { mimeType: 'image/svg+xml', data: 'PHN2Zz4=' },
    { mimeType: 'image/png', data: '/a.png' },
  ];
  const result = {
    content: [{ type: 'image', mimeType: 'image/png', data: PNG }, ...others],
    photo: `data:image/jpeg;base64,${PNG}`,
  };
  expect(splitImages(result)).toEqual({
    rest: {
      content: [{ type: 'image', mimeType: 'image/png', data: '[image 1]' }, ...others],
      photo: '[image 2]',
    },
    images: [
      { mediaType: 'image/png', data: PNG },
      { mediaType: 'image/jpeg', data: PNG },
    ],
  });
});

describe.each(Object.keys(APIS) as Api[])('%s', (api) => {
  test("gets a result's image as an image", async () => {
    const { mock, chat, step } = await chatting(api, [
      { calls: [{ tool: 'look', args: {} }] },
      { text: 'A cat.' },
    ]);
    chat.addResult((await step([LOOK])).calls[0], { photo: '[image 1]' }, [
      { mediaType: 'image/png', data: PNG },
    ]);
    await step([LOOK]);
    const sent = mock.log[1].body.toString();
    expect(sent).toMatch(
      new RegExp(`(?:"image_url":(?:\\{"url":)?"data:image/png;base64,|"image/png","data":")${PNG}`),
    );
    expect(sent.split(PNG)).toHaveLength(2);
  });
});

test('thinking blocks survive a change of tools, on the models that bind them', async () => {
  const replies = [{ reasoning: 'Look first.', calls: [{ tool: 'look', args: {} }] }, { text: 'Done.' }];
  for (const [model, drops] of [
    ['claude-opus-5-5', true],
    ['claude-fable-5-20260101', false],
  ] as const) {
    const { mock, step } = await chatting('Anthropic', replies, { model: `anthropic:${model}` });
    await step([LOOK]);
    expect((await step([{ ...LOOK, name: 'leave' }])).text).toBe('Done.');
    expect('thinking' in mock.requests()[1]).toBe(drops);
  }
});

test('reasoning goes back to a compatible server in the fields that it came in', async () => {
  const fields = { reasoning: 'Hm.', reasoning_details: [{ type: 'reasoning.encrypted', data: 'abc' }] };
  const { mock, chat, step } = await chatting('Ollama', [completion({ content: 'Hi.', ...fields })], {
    model: 'openai:x/y',
  });
  await step();
  chat.addUser('Again.');
  await step();
  expect(mock.requests()[1].messages[2]).toEqual({ role: 'assistant', content: 'Hi.', ...fields });
});

describe('the prompt cache', () => {
  const price = { input: 10, output: 0 };

  test('Anthropic is told where the stable start ends, and its cache has its own prices', async () => {
    const usage = {
      input_tokens: 100,
      cache_read_input_tokens: 1000,
      cache_creation_input_tokens: 200,
      output_tokens: 5,
    };
    const reply = { status: 200, body: { ...APIS.Anthropic.write({ text: 'Hi.' }, 1), usage } };
    const { mock, step } = await chatting('Anthropic', [reply], { price });
    expect(await step([{ ...LOOK, name: 'first' }, LOOK])).toMatchObject({
      inputTokens: 1300,
      cachedTokens: 1000,
      cost: 0.0045,
    });
    const { tools, system, messages } = mock.requests()[0];
    expect([...tools, ...system, ...messages[0].content].map((each) => each.cache_control?.type)).toEqual([
      undefined,
      'ephemeral',
      'ephemeral',
      'ephemeral',
    ]);
  });

  test.each([
    [{}, 0.006],
    [{ cacheRead: 1 }, 0.0028],
  ])('cached tokens are priced by %j', async (more, cost) => {
    const usage = {
      prompt_tokens: 1000,
      completion_tokens: 5,
      prompt_tokens_details: { cached_tokens: 800 },
    };
    const { step } = await chatting('OpenAI Chat Completions', [completion({ content: 'Hi.' }, usage)], {
      price: { ...price, ...more },
    });
    expect(await step()).toMatchObject({ cachedTokens: 800, cost });
  });
});

test.each([
  ['https://api.openai.com/v1', 'gpt-5-mini', '/v1/responses', true],
  ['https://gateway.test/v1', 'gpt-5-pro', '/v1/responses', false],
  ['https://gateway.test/v1', 'gpt-5-mini', '/v1/chat/completions', false],
])('OpenAI at %s takes %s at %s', async (baseUrl, model, path, hasCacheKey) => {
  setVariables({ OPENAI_API_KEY: 'key' });
  const endpoint = endpointOf({ model: `openai:${model}`, baseUrl });
  const client = await endpoint.provider.connect(endpoint, (url) =>
    Promise.reject(new Error(new URL(url).pathname)),
  );
  await expect(client.model().doGenerate({ prompt: [] })).rejects.toThrow(path);
  expect('promptCacheKey' in client.options('key').openai).toBe(hasCacheKey);
});

test.each([
  ['fewer tokens than words', 5000, 3000, undefined, true],
  ['a full context', 3000, 4096, undefined, true],
  ['no more tokens than before', 3000, 3500, 3600, true],
  ['a prompt that fits', 3000, 3500, 3000, false],
  ['a short prompt that comes to a power of two', 1000, 2048, undefined, false],
  ['a count too small for any context', 5000, 100, undefined, false],
])("Ollama's count tells of a cut prompt: %s", (_name, words, counted, before, isCut) => {
  expect(
    wasPromptCut({ messages: [{ role: 'user', content: 'teapot '.repeat(words) }] }, counted, before),
  ).toBe(isCut);
});

test('a reply may take longer to begin than the 300 s that `fetch` allows', async () => {
  const clock = createRequire(import.meta.url)('undici/lib/util/timers.js');
  const { mock, step, controller, retries } = await chatting('Ollama', ['hang']);
  const { path } = APIS.Ollama;
  const [asked, heard] = [step().catch((error) => error), mock.hears(path)];
  await heard;
  const plain = undiciFetch(mock.url + path, {
    method: 'POST',
    body: '{"messages":[]}',
    dispatcher: new Agent(),
  }).catch((error) => error);
  await mock.hears(path);
  for (const ms of [1000, 301_000]) clock.tick(ms);
  expect((await plain).cause.code).toBe('UND_ERR_HEADERS_TIMEOUT');
  controller.abort(new Error('Our own limit.'));
  expect([(await asked).message, retries]).toEqual(['Our own limit.', []]);
});
