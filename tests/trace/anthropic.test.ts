import { expect, test } from 'vitest';
import { eventsOf } from '../../harness/trace/events.js';
import { imported, outline, read, traceOf } from './imported.js';

const user = (content) => ({ role: 'user', content });
const says = (content, more = {}) => ({ role: 'assistant', content, ...more });
const text = (words) => ({ type: 'text', text: words });
const use = (id, name, type = 'tool_use') => ({ type, id, name: 'dock', input: { name } });
const result = (id, content, more = {}) => ({ type: 'tool_result', tool_use_id: id, content, ...more });
const IMAGE = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };

test('a request body gives its system prompt, tools, parallel calls, failures and answer', () => {
  const trace = traceOf({
    model: 'claude-test',
    system: [text('Be brief.'), text('Be kind.')],
    tools: [{ name: 'dock', input_schema: { type: 'object' } }],
    messages: [
      user('Any bikes?'),
      says([
        { type: 'thinking', thinking: 'Perhaps 99.', signature: 'x' },
        { type: 'redacted_thinking', data: 'x' },
        text('I will look.'),
        use('a', 'pier'),
        use('b', 'park'),
        use('c', 'mill'),
      ]),
      user([result('b', 'Closed', { is_error: true }), result('a', [text('{"bikes":8}')])]),
      says([text('There are '), { ...text('8'), citations: [] }, text(' bikes.')]),
    ],
  });
  expect(trace.header).toEqual({ source: 'anthropic', scenario: 'chat', agent: 'claude-test' });
  expect(outline(trace)).toEqual([
    'tools: dock',
    'system: Be brief.\nBe kind.',
    'user: Any bikes?',
    'thought: Perhaps 99.',
    'assistant: I will look.',
    'call: dock {"name":"pier"}',
    'call: dock {"name":"park"}',
    'call: dock {"name":"mill"}',
    'error: dock {"name":"park"} → Closed',
    'completed: dock {"name":"pier"} → {"bikes":8}',
    'answer: There are 8 bikes.',
  ]);
});

test('neighbouring messages of one role are one message, and words beside results start a turn', () => {
  expect(
    read([
      user('Hi.'),
      user('Any bikes?'),
      says([use('a', 'pier')]),
      user([result('a', '8'), text('Stop.')]),
      says('O'),
      says('K.'),
    ]),
  ).toEqual([
    'user: Hi.\nAny bikes?',
    'call: dock {"name":"pier"}',
    'completed: dock {"name":"pier"} → 8',
    'user: Stop.',
    'answer: OK.',
  ]);
});

test("the provider's tools and MCP tools are calls that the catalog need not list", () => {
  const content = [
    use('a', 'pier', 'server_tool_use'),
    {
      ...result('a', [{ type: 'web_search_result', title: 'Pier', encrypted_content: 'x' }]),
      type: 'web_search_tool_result',
    },
    use('b', 'park', 'server_tool_use'),
    {
      ...result('b', { type: 'web_fetch_tool_result_error', error_code: 'unavailable' }),
      type: 'web_fetch_tool_result',
    },
    use('c', 'mill', 'mcp_tool_use'),
    { ...result('c', [text('Down')], { is_error: true }), type: 'mcp_tool_result' },
    { ...use('d', 'quay'), toolset_name: 'computer' },
    text('None.'),
  ];
  const trace = traceOf({
    tools: [{ name: 'map', input_schema: {} }],
    messages: [user('Any bikes?'), says(content)],
  });
  expect(eventsOf(trace.events, 'call').map(({ catalog }) => catalog)).toEqual(Array(4).fill(undefined));
  expect(outline(trace).filter((line) => !line.startsWith('call'))).toEqual([
    'tools: map',
    'user: Any bikes?',
    'completed: dock {"name":"pier"} → [{"type":"web_search_result","title":"Pier","encrypted_content":"[not read]"}]',
    'unread: encrypted text in message 2',
    'error: dock {"name":"park"} → {"type":"web_fetch_tool_result_error","error_code":"unavailable"}',
    'error: dock {"name":"mill"} → Down',
    'answer: None.',
  ]);
});

test('images, files, unknown blocks and stray results are said to be unread, and a text document is evidence', () => {
  const document = (source) => ({ type: 'document', source });
  expect(
    read([
      user([IMAGE, document({ type: 'url', url: 'x' }), document({ type: 'text', data: 'Pier: 8' })]),
      says([use('a', 'pier')]),
      user([result('a', [text('See this.'), IMAGE]), result('z', 'Stray')]),
      says([{ type: 'hologram' }]),
    ]),
  ).toEqual([
    'user: ',
    'unread: an image in message 1',
    'unread: a file in message 1',
    'system: Pier: 8',
    'call: dock {"name":"pier"}',
    'completed: dock {"name":"pier"} → "See this."',
    'unread: a result that no call waits for',
    'unread: an image in message 3',
    'unread: a part of type "hologram" in message 4',
  ]);
});

test.each([
  [
    'data with a type of `file` is kept',
    result('a', '[{"type":"file","name":"a"}]'),
    'completed: dock {"name":"pier"} → [{"type":"file","name":"a"}]',
  ],
  [
    'each block of JSON is read',
    result('a', [text('{"a":1}'), text('{"a":2}')]),
    'completed: dock {"name":"pier"} → [{"a":1},{"a":2}]',
  ],
  [
    'an error may be empty',
    result('a', undefined, { is_error: true }),
    'error: dock {"name":"pier"} → The trace gives no reason',
  ],
  [
    'an error that asks for confirmation is no failure',
    result('a', '{"code":"CONFIRMATION_REQUIRED"}', { is_error: true }),
    'completed: dock {"name":"pier"} → {"code":"CONFIRMATION_REQUIRED"}',
  ],
])('in a result, %s', (_name, block, line) => {
  expect(read([user('Hm?'), says([use('a', 'pier')]), user([block])]).at(-1)).toBe(line);
});

test('a reply may be cut off or empty', () => {
  const reply = (content, reason) => read([user('Hm?'), says(content, { stop_reason: reason })]).at(-1);
  expect(reply([text('There')], 'max_tokens')).toBe('answer (cut off): There');
  expect(reply([], 'end_turn')).toBe('answer: ');
});

test('a message may add a tool', () => {
  const addition = { type: 'tool_addition', tool: { type: 'tool_definition', definition: { name: 'dock' } } };
  const messages = [user('Hm?'), { role: 'system', content: [addition] }, says([use('a', 'pier')])];
  expect(read({ tools: [{ name: 'map' }], messages })[0]).toBe('tools: dock, map');
});

test.each([
  [says([{ type: 'tool_use', id: 'a' }]), 'message 2: `name`: expected string, received undefined'],
  [
    { role: 'robot', content: [use('a', 'pier')] },
    'message 2: `role`: expected one of user, assistant, system, received "robot"',
  ],
])('a malformed message is named', (message, problem) => {
  expect(imported([user('Hm?'), message])).toEqual([{ problem }]);
});
