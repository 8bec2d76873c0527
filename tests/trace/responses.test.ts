import { expect, test } from 'vitest';
import { imported, outline, read, traceOf } from './imported.js';

const ASK = { role: 'user', content: 'Any bikes?' };
const says = (text, more = {}) => ({
  type: 'message',
  role: 'assistant',
  content: [{ type: 'output_text', text }],
  ...more,
});
const call = (id, name) => ({
  type: 'function_call',
  id: `fc_${id}`,
  call_id: id,
  name: 'dock',
  arguments: JSON.stringify({ name }),
});
const output = (id, value, type = 'function_call_output') => ({ type, call_id: id, output: value });
const after = (...items) => read([ASK, ...items]).slice(1);

test('a request body gives its instructions, tools, parallel calls, failures and answer', () => {
  const trace = traceOf({
    model: 'gpt-test',
    instructions: 'Be brief.',
    tools: [
      { type: 'function', name: 'dock' },
      { type: 'web_search' },
      { type: 'namespace', name: 'n', tools: [{ name: 'map' }] },
    ],
    input: [
      { role: 'developer', content: 'Be kind.' },
      { role: 'user', content: [{ type: 'input_text', text: 'Any bikes?' }] },
      { type: 'reasoning', summary: [{ type: 'summary_text', text: 'Perhaps 99.' }], encrypted_content: 'x' },
      { role: 'assistant', content: '' },
      call('a', 'pier'),
      call('b', 'park'),
      output('b', 'Error: closed'),
      output('a', [{ type: 'input_text', text: '{"bikes":8}' }]),
      says('Adding up.', { phase: 'commentary' }),
      says('There are 8.'),
      says('Enjoy.'),
    ],
  });
  expect(trace.header).toMatchObject({ source: 'responses', agent: 'gpt-test' });
  expect(outline(trace)).toEqual([
    'tools: dock, map',
    'system: Be brief.',
    'system: Be kind.',
    'user: Any bikes?',
    'thought: Perhaps 99.',
    'call: dock {"name":"pier"}',
    'call: dock {"name":"park"}',
    'error: dock {"name":"park"} → Error: closed',
    'completed: dock {"name":"pier"} → {"bikes":8}',
    'assistant: Adding up.',
    'answer: There are 8.\n\nEnjoy.',
  ]);
});

test.each([
  [{ output: [says('None.')] }, ['answer: None.']],
  [{ output: [says('No')], incomplete_details: { reason: 'max_output_tokens' } }, ['answer (cut off): No']],
  [{ output: [says('No', { status: 'incomplete' })] }, ['answer (cut off): No']],
  [
    { output: [{ ...says(''), content: [{ type: 'refusal', refusal: 'I cannot.' }] }] },
    ['answer: I cannot.'],
  ],
  [
    { output: [], error: { message: 'Overloaded' } },
    ["environment: The model's provider failed: Overloaded"],
  ],
])('the reply may stand beside the input: %j', (reply, lines) => {
  expect(read({ input: 'Any bikes?', ...reply })).toEqual(['user: Any bikes?', ...lines]);
});

test.each([
  [
    [{ type: 'web_search_call', id: 'w', status: 'completed', action: { query: 'bikes' } }],
    [
      'call: web_search {"query":"bikes"}',
      'completed: web_search {"query":"bikes"} → {"status":"completed"}',
      'unread: what `web_search` returned (not recorded) in item 2',
    ],
  ],
  [
    [{ type: 'file_search_call', id: 'f', queries: ['a'], results: [{ file_id: 'x', text: '8' }] }],
    [
      'call: file_search {"queries":["a"]}',
      'completed: file_search {"queries":["a"]} → [{"file_id":"x","text":"8"}]',
    ],
  ],
  [
    [{ type: 'code_interpreter_call', id: 'c', status: 'failed', code: '1/0', outputs: null }],
    [
      'call: code_interpreter {"code":"1/0"}',
      'error: code_interpreter {"code":"1/0"} → The trace gives no reason',
    ],
  ],
  [[{ type: 'web_search_call', id: 'w', status: 'searching' }], ['call: web_search {}']],
  [
    [{ type: 'image_generation_call', id: 'i', status: 'completed', result: 'AAAA' }],
    [
      'call: image_generation {}',
      'completed: image_generation {} → {"status":"completed"}',
      'unread: an image in item 2',
    ],
  ],
  [
    [
      { type: 'computer_call', call_id: 'c', action: { type: 'click' } },
      output('c', { type: 'computer_screenshot', image_url: 'x' }, 'computer_call_output'),
    ],
    [
      'call: computer {"type":"click"}',
      'completed: computer {"type":"click"} → "[not read]"',
      'unread: an image in item 3',
    ],
  ],
  [
    [
      { type: 'apply_patch_call', call_id: 'p', operation: { path: 'a' } },
      { ...output('p', 'Locked', 'apply_patch_call_output'), status: 'failed' },
    ],
    ['call: apply_patch {"path":"a"}', 'error: apply_patch {"path":"a"} → Locked'],
  ],
  [
    [
      { type: 'tool_search_call', id: 's', call_id: null, arguments: { q: 'a' } },
      { type: 'tool_search_output', id: 'o', call_id: null, tools: [] },
    ],
    ['call: tool_search {"q":"a"}', 'completed: tool_search {"q":"a"} → []'],
  ],
  [
    [
      { type: 'custom_tool_call', call_id: 'c', name: 'sql', input: 'SELECT 8' },
      output('c', '8', 'custom_tool_call_output'),
    ],
    ['call: sql {"input":"SELECT 8"}', 'completed: sql {"input":"SELECT 8"} → 8'],
  ],
])('a built-in or custom tool is a call: %j', (items, lines) => expect(after(...items)).toEqual(lines));

test('an MCP call is one call, whether it waits, is denied, fails or succeeds', () => {
  const request = { type: 'mcp_approval_request', id: 'r', name: 'rent', arguments: '{}' };
  const response = (approve) => ({ type: 'mcp_approval_response', approval_request_id: 'r', approve });
  const made = {
    type: 'mcp_call',
    id: 'm',
    approval_request_id: 'r',
    name: 'rent',
    arguments: '{}',
    error: null,
  };
  expect(after(request)).toEqual(['call: rent {}', 'waiting: rent {} → dialog']);
  expect(after(request, response(true))).toEqual(['call: rent {}']);
  expect(after(request, response(false))).toEqual([
    'call: rent {}',
    'canceled: rent {} → The user denied the call',
  ]);
  expect(after(request, response(true), { ...made, output: 'Done' })).toEqual([
    'call: rent {}',
    'completed: rent {} → "Done"',
  ]);
  expect(after({ ...made, error: 'Down' })).toEqual(['call: rent {}', 'error: rent {} → Down']);
});

test("a server's listed tools join the request's", () => {
  const listed = { type: 'mcp_list_tools', tools: [{ name: 'rent', input_schema: {} }] };
  expect(read({ tools: [{ type: 'mcp' }], input: [ASK, listed] })[0]).toBe('tools: rent');
  expect(after(listed)).toEqual([]);
});

test("what is not in the file is said to be unread, and a tool's image starts no turn", () => {
  const image = { role: 'user', content: [{ type: 'input_image', image_url: 'x' }] };
  const input = [
    ASK,
    { type: 'item_reference', id: 'x' },
    { type: 'hologram' },
    call('a', 'pier'),
    output('a', '8'),
    image,
    says('8.'),
  ];
  expect(read({ previous_response_id: 'r', input })).toEqual([
    'unread: the earlier messages, which the provider keeps',
    'user: Any bikes?',
    'unread: a reference to a stored item in item 2',
    'unread: an item of type "hologram" in item 3',
    'call: dock {"name":"pier"}',
    'completed: dock {"name":"pier"} → 8',
    'unread: an image in item 6',
    'answer: 8.',
  ]);
});

test('a response by itself has no user message', () => {
  expect(imported({ output: [says('8.')] })).toEqual([{ problem: 'the transcript has no user message' }]);
});
