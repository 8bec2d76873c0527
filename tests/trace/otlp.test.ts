import { describe, expect, test } from 'vitest';
import { imported, jsonLines, outline, read, traceOf } from './imported.js';
import { anyValue, calls, chat, exported, pairs, result, says, span, tool, user } from './spans.js';

const ASK = user('Any bikes?');
const DOCK = 'dock {"name":"pier"}';
const WHOLE = ['user: Any bikes?', `call: ${DOCK}`, `completed: ${DOCK} → 8`, 'answer: There are 8.'];
const first = (more = {}) => chat(1, [ASK], [calls('a')], more);
const second = (more = {}) => chat(5, [ASK, calls('a'), result('a', 8)], [says('There are 8.')], more);
const RAN = { 'gen_ai.tool.call.arguments': '{"name":"pier"}', 'gen_ai.tool.call.result': '8' };
const FAILED = { status: { code: 2, message: 'Closed' } };

describe('messages are read from', () => {
  test('`gen_ai.input.messages`, with instructions, tools and the model', () => {
    const attributes = {
      'gen_ai.request.model': 'gpt-test',
      'gen_ai.system_instructions': JSON.stringify([{ type: 'text', content: 'Be brief.' }]),
      'gen_ai.tool.definitions': JSON.stringify([{ type: 'function', name: 'dock' }]),
    };
    const trace = traceOf(exported(second({ attributes }), tool(3, 'a'), first({ attributes })));
    expect(trace.header).toEqual({ source: 'otlp', scenario: 'chat', agent: 'gpt-test' });
    expect(outline(trace)).toEqual(['system: Be brief.', WHOLE[0], 'tools: dock', ...WHOLE.slice(1)]);
  });

  test('structured attributes', () => {
    const attributes = {
      'gen_ai.input.messages': [ASK, calls('a'), result('a', 8)],
      'gen_ai.output.messages': [says('There are 8.')],
    };
    expect(read(exported(span(1, attributes)))).toEqual(WHOLE);
  });

  const CHAT_CALL = { id: 'a', function: { name: 'dock', arguments: '{"name":"pier"}' } };
  const CHAT = [
    { role: 'user', content: 'Any bikes?' },
    { role: 'assistant', tool_calls: [CHAT_CALL] },
    { role: 'tool', tool_call_id: 'a', content: '8' },
  ];
  test('chat messages in `gen_ai.prompt`, with plain text in `gen_ai.completion`', () => {
    expect(
      read(exported(span(1, { 'gen_ai.prompt': JSON.stringify(CHAT), 'gen_ai.completion': 'There are 8.' }))),
    ).toEqual(WHOLE);
  });

  test('numbered attributes, in the order of their numbers', () => {
    const attributes = {
      'gen_ai.prompt.10.role': 'tool',
      'gen_ai.prompt.10.tool_call_id': 'a',
      'gen_ai.prompt.10.content': '8',
      'gen_ai.prompt.0.role': 'user',
      'gen_ai.prompt.0.content': '[{"type":"text","text":"Any bikes?"}]',
      'gen_ai.prompt.2.role': 'assistant',
      'gen_ai.prompt.2.content': 'null',
      'gen_ai.prompt.2.tool_calls.0.id': 'a',
      'gen_ai.prompt.2.tool_calls.0.name': 'dock',
      'gen_ai.prompt.2.tool_calls.0.arguments': '{"name":"pier"}',
      'gen_ai.completion.0.content': 'There',
      'gen_ai.completion.0.finish_reason': 'length',
      'llm.request.functions.0.name': 'dock',
    };
    expect(read(exported(span(1, attributes)))).toEqual([
      ...WHOLE.slice(0, 3),
      'tools: dock',
      'answer (cut off): There',
    ]);
  });

  const EVENTS = [
    ...CHAT.map(({ role, ...body }) => [`gen_ai.${role}.message`, body]),
    ['gen_ai.choice', { message: { content: 'There are 8.' } }],
  ];
  test("a span's events", () => {
    const events = EVENTS.map(([name, body]) => ({ name, attributes: pairs(body) }));
    expect(read(exported(span(1, { 'gen_ai.system': 'openai' }, { events })))).toEqual(WHOLE);
  });

  test('log records in the same file', () => {
    const logRecords = EVENTS.map(([eventName, body]) => ({
      traceId: 't1',
      spanId: 's1',
      eventName,
      body: anyValue(body),
    }));
    const logs = { resourceLogs: [{ scopeLogs: [{ logRecords }] }] };
    expect(
      read(jsonLines(logs, { resourceMetrics: [] }, exported(span(1, { 'gen_ai.system': 'openai' })))),
    ).toEqual(WHOLE);
  });

  test.each([
    [
      'Anthropic',
      { type: 'tool_use', id: 'a', name: 'dock', input: { name: 'pier' } },
      { type: 'tool_result', tool_use_id: 'a', content: '8' },
    ],
    [
      'Bedrock',
      { toolUse: { toolUseId: 'a', name: 'dock', input: { name: 'pier' } } },
      { toolResult: { toolUseId: 'a', content: [{ text: '8' }] } },
    ],
  ])("%s's blocks inside text", (_name, use, answer) => {
    const input = [
      CHAT[0],
      { role: 'assistant', content: JSON.stringify([use]), tool_calls: [CHAT_CALL] },
      { role: 'user', content: JSON.stringify([answer]) },
    ];
    expect(read(exported(chat(1, input, [says('There are 8.')])))).toEqual(WHOLE);
  });

  test("Google's Agent Development Kit, once though the client's span repeats them", () => {
    const asked = { role: 'user', parts: [{ text: 'Any bikes?' }] };
    const called = { role: 'model', parts: [{ function_call: { name: 'dock', args: { name: 'pier' } } }] };
    const kit = (start, contents, content) =>
      span(
        start,
        {
          'gcp.vertex.agent.llm_request': JSON.stringify({ contents }),
          'gcp.vertex.agent.llm_response': JSON.stringify({ content }),
        },
        { seconds: 4 },
      );
    const answered = {
      role: 'user',
      parts: [{ function_response: { name: 'dock', response: { result: 8 } } }],
    };
    const spans = [
      kit(0, [asked], called),
      tool(3, 'adk-1', {
        'gcp.vertex.agent.tool_call_args': '{"name":"pier"}',
        'gcp.vertex.agent.tool_response': '{"result":8}',
      }),
      tool(3.5, 'x', { 'gen_ai.tool.name': '(merged tools)' }),
      kit(4.5, [asked, called, answered], { parts: [{ text: 'There are 8.' }] }),
    ];
    expect(read(exported(...spans))).toEqual(WHOLE);
    expect(read(exported(...spans, first(), second()))).toEqual(WHOLE);
  });
});

describe('history that each span repeats', () => {
  test('keeps a message or a call that really came twice', () => {
    const said = [ASK, calls('a'), result('a', 7), calls('b'), result('b', 8), says('8.'), ASK, says('8.')];
    const spans = [1, 3, 5, 7].map((end) => chat(end, said.slice(0, end), [said[end]]));
    expect(read(exported(...spans))).toEqual([
      WHOLE[0],
      WHOLE[1],
      `completed: ${DOCK} → 7`,
      WHOLE[1],
      WHOLE[2],
      'answer: 8.',
      WHOLE[0],
      'answer: 8.',
    ]);
  });

  test('may be left out, where the provider keeps it', () => {
    expect(read(exported(first(), chat(5, [result('a', 8)], [says('There are 8.')])))).toEqual(WHOLE);
  });

  test("may be repeated by the agent's span too", () => {
    const agent = chat(0, [ASK], [says('There are 8.')], {
      seconds: 9,
      attributes: { 'gen_ai.operation.name': 'invoke_agent' },
    });
    expect(read(exported(agent, first(), second()))).toEqual(WHOLE);
    expect(read(exported(agent, span(1, { 'gen_ai.operation.name': 'chat' }), tool(3, 'a', RAN)))).toEqual(
      WHOLE,
    );
  });

  test('is kept apart from an unrelated model call', () => {
    const title = chat(3, [user('Write a title.')], [says('Bikes')]);
    expect(read(exported(first(), title, second()))).toEqual([
      ...WHOLE,
      'user: Write a title.',
      'answer: Bikes',
    ]);
  });

  test("may retell another agent's work, which starts no turn", () => {
    const retold = user('For context: [router] said: Ask the docks.');
    expect(read(exported(chat(1, [ASK, retold], [says('None.')])))).toEqual([
      WHOLE[0],
      'system: For context: [router] said: Ask the docks.',
      'answer: None.',
    ]);
  });
});

describe("a tool's span", () => {
  test('gives a result that no later span repeats', () => {
    expect(read(exported(first(), tool(3, 'a', RAN)))).toEqual(WHOLE.slice(0, 3));
    const unrecorded = chat(5, [ASK, calls('a'), result('a', undefined)], [says('There are 8.')]);
    expect(read(exported(first(), tool(3, 'a', RAN), unrecorded))).toEqual(WHOLE);
    expect(read(exported(first(), tool(3, undefined, RAN)))).toEqual(WHOLE.slice(0, 3));
  });

  test.each([
    [{}, FAILED],
    [
      {},
      {
        status: { code: 'STATUS_CODE_ERROR' },
        events: [{ name: 'exception', attributes: pairs({ 'exception.message': 'Closed' }) }],
      },
    ],
    [{ 'error.type': 'Closed' }, {}],
  ])('says that the call failed: %j %j', (attributes, more) => {
    expect(read(exported(first(), tool(3, 'a', attributes, more), second()))[2]).toBe(
      `error: ${DOCK} → Closed`,
    );
  });

  test('says when it lacks the arguments of a call that only it shows', () => {
    expect(read(exported(chat(1, [ASK], []), tool(3, 'a')))).toEqual([
      WHOLE[0],
      'unread: the arguments of "dock" (not recorded)',
      'call: dock {}',
    ]);
  });

  test('holds model calls that are not of the conversation', () => {
    const inner = chat(3.2, [user('Count.')], [says('99')], { parentSpanId: 's3' });
    expect(read(exported(first(), tool(3, 'a'), inner, second()))).toEqual([
      ...WHOLE,
      'unread: 1 model call inside a tool',
    ]);
  });
});

test("a model's failure is the provider's, unless a later call made it good", () => {
  const failed = chat(0, [ASK], [], FAILED);
  expect(read(exported(failed))).toEqual([WHOLE[0], "environment: The model's provider failed: Closed"]);
  expect(read(exported(failed, first(), second()))).toEqual(WHOLE);
});

test("reasoning is no answer, the provider's tools are calls, and the rest is said to be unread", () => {
  const parts = [
    { type: 'reasoning', content: 'Perhaps 99.' },
    { type: 'server_tool_call', id: 's', name: 'search', server_tool_call: { q: 'a' } },
    { type: 'server_tool_call_response', id: 's', server_tool_call_response: { hits: 0 } },
    { type: 'blob', content: 'AAAA' },
  ];
  const cut = span(3, { 'gen_ai.input.messages': '[{"role":"us' });
  expect(read(exported(chat(1, [ASK], [{ role: 'assistant', parts }]), cut))).toEqual([
    WHOLE[0],
    'thought: Perhaps 99.',
    'call: search {"q":"a"}',
    'completed: search {"q":"a"} → {"hits":0}',
    'unread: a file in reply 1',
    'unread: `gen_ai.input.messages`, which is cut short or not valid JSON',
  ]);
});

describe('a file', () => {
  test.each([
    ["of Tempo's", { batches: [{ instrumentationLibrarySpans: [{ spans: [first(), second()] }] }] }],
    ["of Tempo's second API", { trace: exported(first(), second()) }],
    ['of one line', jsonLines(exported(first(), second()))],
    [
      "of the collector's, with a span twice",
      jsonLines(exported(second()), exported(first()), exported(second())),
    ],
    ['of a list', [exported(first()), exported(second())]],
    [
      'with a trace a span',
      exported(first(), tool(3, 'a', RAN, { traceId: 't2' }), second({ traceId: 't3' })),
    ],
  ])('%s holds one conversation', (_name, content) => expect(read(content)).toEqual(WHOLE));

  test('gives each conversation, names a trace with no messages, and leaves other traces alone', () => {
    const again = [first({ traceId: 't2' }), second({ traceId: 't2' })];
    const others = [
      span(7, { 'gen_ai.system': 'openai' }, { traceId: 't3' }),
      span(8, { 'url.path': '/' }, { traceId: 't4' }),
    ];
    expect(imported(exported(first(), second(), ...again, ...others))).toMatchObject([
      { trace: { header: { scenario: 'chat-t1' } } },
      { trace: { header: { scenario: 'chat-t2' } } },
      { problem: expect.stringMatching(/^trace "t3": .*turn on the instrumentation's capture/) },
    ]);
  });

  test('keeps traces of different conversations apart', () => {
    const of = (id) => ({ traceId: id, attributes: { 'gen_ai.conversation.id': id } });
    expect(imported(exported(first(of('a')), second(of('b'))))).toHaveLength(2);
  });

  test.each([
    [exported(span(1, { 'url.path': '/' })), 'it has no span of a conversation'],
    [exported({ attributes: 7 }), '`resourceSpans.0.scopeSpans.0.spans.0.attributes`: expected array'],
    [exported(span(1, { 'gen_ai.input.messages': '[{"role":"us' })), 'cut short'],
    [exported(chat(1, [ASK], [{ parts: [{ type: 'tool_call' }] }])), 'trace "t1": reply 1: `name`'],
  ])('that gives no trace says why', (content, cause) => {
    expect(imported(content)).toEqual([{ problem: expect.stringContaining(cause) }]);
  });
});
