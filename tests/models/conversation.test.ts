import { describe, expect, test, vi } from 'vitest';
import { APIS, KEY, SIGNATURE, type Api } from '../support/providers.js';
import { chatting, useMockKey } from './chatting.js';

useMockKey();

const SCHEMA = { type: 'object', properties: { q: { type: 'string' } }, required: ['q'] };
const SEARCH = { name: 'shop.search', description: 'Searches.', inputSchema: SCHEMA };
const DECLARED = { name: 'shop_search', description: 'Searches.' };
const [ARGS, RESULT] = ['{"q":"tea"}', '{"found":2}'];
const text = (words: string, type = 'text') => [{ type, text: words }];

const chatRequest = (systemRole: string, call = {}) => ({
  tools: [{ type: 'function', function: { ...DECLARED, parameters: SCHEMA } }],
  messages: [
    { role: systemRole, content: 'Be brief.' },
    { role: 'user', content: 'Find tea.' },
    {
      role: 'assistant',
      tool_calls: [{ id: 'id_1_0', function: { name: 'shop_search', arguments: ARGS }, ...call }],
    },
    { role: 'tool', tool_call_id: 'id_1_0', content: RESULT },
    { role: 'assistant', content: 'Two teas.' },
    { role: 'user', content: 'Thanks.' },
  ],
});

/** The last request of the two turns, which holds all that came before. */
const EXPECTED = {
  'OpenAI Chat Completions': {
    headers: { authorization: `Bearer ${KEY}` },
    body: { model: 'gpt-5-mini', max_completion_tokens: 500, ...chatRequest('developer') },
  },
  'OpenAI Responses': {
    headers: { authorization: `Bearer ${KEY}` },
    body: {
      model: 'gpt-5-mini',
      max_output_tokens: 500,
      store: false,
      tools: [{ type: 'function', ...DECLARED, parameters: SCHEMA, strict: false }],
      input: [
        { role: 'developer', content: 'Be brief.' },
        { role: 'user', content: text('Find tea.', 'input_text') },
        { type: 'reasoning', encrypted_content: SIGNATURE },
        { type: 'function_call', call_id: 'id_1_0', name: 'shop_search', arguments: ARGS },
        { type: 'function_call_output', call_id: 'id_1_0', output: RESULT },
        { role: 'assistant' },
        { role: 'user', content: text('Thanks.', 'input_text') },
      ],
    },
  },
  Anthropic: {
    headers: { 'x-api-key': KEY },
    body: {
      model: 'claude-sonnet-4-5',
      max_tokens: 500,
      system: text('Be brief.'),
      tools: [{ ...DECLARED, input_schema: SCHEMA }],
      messages: [
        { role: 'user', content: text('Find tea.') },
        {
          role: 'assistant',
          content: [
            { type: 'thinking', signature: SIGNATURE },
            { type: 'tool_use', id: 'id_1_0', name: 'shop_search', input: { q: 'tea' } },
          ],
        },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'id_1_0', content: RESULT }] },
        { role: 'assistant', content: text('Two teas.') },
        { role: 'user', content: text('Thanks.') },
      ],
    },
  },
  Google: {
    headers: { 'x-goog-api-key': KEY },
    body: {
      generationConfig: { maxOutputTokens: 500 },
      systemInstruction: { parts: [{ text: 'Be brief.' }] },
      tools: [{ functionDeclarations: [DECLARED] }],
      contents: [
        { role: 'user', parts: [{ text: 'Find tea.' }] },
        {
          role: 'model',
          parts: [
            { thought: true },
            { functionCall: { name: 'shop_search', args: { q: 'tea' } }, thoughtSignature: SIGNATURE },
          ],
        },
        {
          role: 'user',
          parts: [{ functionResponse: { name: 'shop_search', response: { content: { found: 2 } } } }],
        },
        { role: 'model', parts: [{ text: 'Two teas.' }] },
        { role: 'user', parts: [{ text: 'Thanks.' }] },
      ],
    },
  },
  Ollama: {
    headers: { authorization: `Bearer ${KEY}` },
    body: {
      model: 'qwen3:8b',
      max_tokens: 500,
      ...chatRequest('system', { extra_content: { google: { thought_signature: SIGNATURE } } }),
    },
  },
};

describe.each(Object.keys(APIS) as Api[])('%s', (api) => {
  test('holds a conversation of two turns with a tool', async () => {
    const { mock, chat, step } = await chatting(
      api,
      [
        { reasoning: 'I should search.', calls: [{ tool: 'shop_search', args: { q: 'tea' } }] },
        { text: 'Two teas.' },
        { text: 'Enjoy.' },
      ],
      { maxOutputTokens: 500, price: { input: 2, output: 10 } },
    );
    const first = await step([SEARCH]);
    expect(first).toMatchObject({
      calls: [{ tool: 'shop.search', input: { q: 'tea' } }],
      reasoning: api === 'OpenAI Chat Completions' ? undefined : 'I should search.',
      stop: { kind: 'finished' },
      inputTokens: 100,
      outputTokens: 20,
      cost: 0.0004,
      toolsSent: mock.requests()[0].tools,
    });
    chat.addResult(first.calls[0]!, { found: 2 });
    expect(await step([SEARCH])).toMatchObject({ text: 'Two teas.', calls: [] });
    chat.addUser('Thanks.');
    expect(await step([SEARCH])).toMatchObject({ text: 'Enjoy.' });

    expect(mock.log[2]).toMatchObject({ path: APIS[api].path, headers: EXPECTED[api].headers });
    expect(mock.requests()[2]).toMatchObject(EXPECTED[api].body);
    expect(mock.requests()[2].stream).toBeFalsy();
  });

  test('says that a reply was cut off', async () => {
    const { step } = await chatting(api, [{ text: 'There are tw', cutOff: true }]);
    const reply = await step();
    expect(reply).toMatchObject({ text: 'There are tw', stop: { kind: 'cut-off' } });
    expect(reply.cost).toBeUndefined();
  });

  test('returns an empty reply, and leaves it out of the history', async () => {
    const { mock, chat, step } = await chatting(api, [{}]);
    expect(await step()).toMatchObject({ text: '', calls: [], stop: { kind: 'finished' } });
    chat.addUser('Hello?');
    await step();
    expect(mock.log[1]!.body.toString()).not.toMatch(/"role":"(?:assistant|model)"/);
  });

  test('returns a guessed tool and unparseable arguments as calls, and answers both', async () => {
    const calls = [
      { tool: 'buy now!', args: {} },
      { tool: 'shop_search', args: '{"q": te' },
    ];
    const { mock, chat, step } = await chatting(api, [{ calls }, { text: 'Sorry.' }]);
    const reply = await step([SEARCH]);
    expect(reply.calls[0]).toMatchObject({ tool: 'buy now!', input: {} });
    expect(reply.calls[1]).toMatchObject({ tool: 'shop.search', input: '{"q": te' });
    chat.addResult(reply.calls[0]!, { error: 'No such tool.' });
    await step([SEARCH]);
    const sent = mock.log[1]!.body.toString();
    expect(sent).toMatch(/buy_now_.*No such tool.*This call was not made/);
    expect(sent).not.toMatch(/buy now|": te/);
  });

  test('prints nothing about a setting that the model ignores', async () => {
    const spies = (['log', 'info', 'warn'] as const).map((name) => vi.spyOn(console, name));
    await (await chatting(api, [{ text: 'Hi.' }], { temperature: 1.5 })).step();
    expect(spies.flatMap((spy) => spy.mock.calls)).toEqual([]);
    vi.restoreAllMocks();
  });
});

test('tools whose names would clash on the wire stay apart', async () => {
  const names = ['a.b', 'a_b', '1st', `${'x'.repeat(70)}1`, `${'x'.repeat(70)}2`];
  const onWire = ['a_b_2', 'a_b', '_1st', 'x'.repeat(64), `${'x'.repeat(58)}_2`];
  const { mock, step } = await chatting('Ollama', [{ calls: onWire.map((tool) => ({ tool, args: '' })) }]);
  const { calls } = await step([...names, 'a.b'].map((name) => ({ name, description: '' })));
  expect(calls).toMatchObject(names.map((tool) => ({ tool, input: {} })));
  expect(mock.requests()[0].tools).toMatchObject(
    onWire.map((name) => ({ function: { name, parameters: { type: 'object', properties: {} } } })),
  );
});

test('calls that share an id each get their own result', async () => {
  const call = { tool: 'shop_search', args: {}, id: 'same' };
  const { mock, chat, step } = await chatting('Ollama', [{ calls: [call, call] }]);
  for (const [index, each] of (await step([SEARCH])).calls.entries()) chat.addResult(each, `result ${index}`);
  await step([SEARCH]);
  expect(mock.requests()[1].messages.slice(2)).toMatchObject([
    { tool_calls: [{ id: 'same' }, { id: 'call_1' }] },
    { tool_call_id: 'same', content: 'result 0' },
    { tool_call_id: 'call_1', content: 'result 1' },
  ]);
});

test('a call that Gemini could not parse comes back as a call', async () => {
  const finishMessage = 'Malformed function call: print(default_api.shop_search(q=))';
  const body = { candidates: [{ finishReason: 'MALFORMED_FUNCTION_CALL', finishMessage }] };
  const { step } = await chatting('Google', [{ status: 200, body }]);
  expect((await step([SEARCH])).calls).toMatchObject([{ tool: 'shop.search', input: finishMessage }]);
});
