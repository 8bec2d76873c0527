import { expect, onTestFinished, test, vi } from 'vitest';
import { endpointOf } from '../../harness/models/endpoint.js';
import { openModel } from '../../harness/models/index.js';
import { APIS, KEY, type Api } from '../support/providers.js';
import { serve } from '../support/server.js';
import { chatWith, provider, setVariables, useMockKey } from './chatting.js';

useMockKey();

test.each<[Api, string, string, string]>([
  ['OpenAI Chat Completions', 'OPENAI_BASE_URL', '/v1/', 'OPENAI_API_KEY'],
  ['Anthropic', 'ANTHROPIC_BASE_URL', '', 'ANTHROPIC_API_KEY'],
  ['Anthropic', 'ANTHROPIC_BASE_URL', '/v1', 'ANTHROPIC_API_KEY'],
  ['Google', 'GOOGLE_GENERATIVE_AI_BASE_URL', '/v1beta', 'GOOGLE_GENERATIVE_AI_API_KEY'],
  ['Google', 'GOOGLE_GEMINI_BASE_URL', '', 'GEMINI_API_KEY'],
  ['Google', 'GOOGLE_GEMINI_BASE_URL', '/', 'GOOGLE_API_KEY'],
  ['Ollama', 'OLLAMA_BASE_URL', '/api', 'OLLAMA_API_KEY'],
  ['Ollama', 'OLLAMA_HOST', '', 'OLLAMA_API_KEY'],
])('%s is reached through %s ending in "%s", with %s', async (api, address, ending, keyVariable) => {
  const mock = await provider(api, [{ text: 'Hi.' }]);
  const settings = { model: APIS[api].model };
  setVariables({ [address]: mock.url + ending, [keyVariable]: `${KEY}\n` });
  // Nothing is sent unless it would go to the mock.
  expect(new URL(endpointOf(settings).baseUrl).origin).toBe(mock.url);
  expect(await chatWith(settings).step()).toMatchObject({ text: 'Hi.' });
  expect(JSON.stringify(mock.log[0]!.headers)).toContain(`${KEY}"`);
  expect(openModel(settings).keyVariable).toBe(keyVariable);
});

test.each(Object.keys(APIS) as Api[])('a server compatible with %s needs no key', async (api) => {
  const mock = await provider(api, [{ text: 'Hi.' }]);
  expect(await chatWith(mock.settings).step()).toMatchObject({ text: 'Hi.' });
  expect(Object.keys(mock.log[0]!.headers).join()).not.toMatch(/authorization|api-key/);
});

test.each([
  ['0.0.0.0', 'http://127.0.0.1:11434/v1'],
  [':9000', 'http://127.0.0.1:9000/v1'],
  ['localhost:9000', 'http://localhost:9000/v1'],
  ['https://localhost/ollama', 'https://localhost/ollama/v1'],
])('OLLAMA_HOST=%s means %s', (host, baseUrl) => {
  setVariables({ OLLAMA_HOST: host });
  expect(endpointOf({ model: 'ollama:qwen3' })).toMatchObject({ baseUrl });
});

test("a compatible server's own path is kept", () => {
  const baseUrl = 'http://localhost/v1beta/openai';
  expect(endpointOf({ model: 'openai:ft:a:b', baseUrl })).toMatchObject({ baseUrl, modelId: 'ft:a:b' });
});

test('OpenAI at its own address means the Responses API', async () => {
  setVariables({ OPENAI_API_KEY: KEY });
  const endpoint = endpointOf({ model: 'openai:gpt-5-mini' });
  expect((await endpoint.provider.connect(endpoint, vi.fn())).model().provider).toBe('openai.responses');
});

test.each([
  [{ model: 'anthropic:claude' }, {}, 'ANTHROPIC_API_KEY is not set'],
  [{ model: 'ollama:qwen3', apiKeyEnv: 'NO_SUCH_KEY' }, {}, 'NO_SUCH_KEY is not set'],
  [{ model: 'openai:gpt' }, { OPENAI_API_KEY: 'hunter2\nhunter2' }, 'holds a line break'],
  [
    { model: 'openai:gpt' },
    { OPENAI_BASE_URL: 'http://me:hunter2@localhost' },
    'OPENAI_BASE_URL is no address',
  ],
  [{ model: 'gpt-5' }, {}, 'names no model'],
])('%j with %j is refused for good', (settings, variables, words) => {
  setVariables(variables);
  expect(() => endpointOf(settings)).toThrow(
    expect.objectContaining({ permanent: true, message: expect.stringContaining(words) }),
  );
  expect(() => endpointOf(settings)).not.toThrow('hunter2');
});

test('embeds texts in order, in batches', async () => {
  const vectorsFor = ({ body }) => ({
    data: JSON.parse(body).input.map((text) => ({ embedding: [Number(text)] })),
  });
  const server = await serve({
    '/v1/embeddings': vectorsFor,
    '/v1beta/models/m:batchEmbedContents': ({ body }) => ({
      embeddings: JSON.parse(body).requests.map(({ content }) => ({
        values: [Number(content.parts[0].text)],
      })),
    }),
  });
  onTestFinished(() => server.close());
  const numbers = [...Array(150).keys()];
  const embed = (model: string) =>
    openModel({ model, baseUrl: server.url }).embed(numbers.map(String), {
      signal: new AbortController().signal,
    });
  for (const model of ['openai:embedding:m', 'google:m', 'ollama:m'])
    expect(await embed(model)).toEqual(numbers.map((number) => [number]));
  await expect(embed('anthropic:m')).rejects.toMatchObject({ permanent: true });
  expect(server.log).toHaveLength(6);
});
