import { expect, test } from 'vitest';
import { imported, outline, read, traceOf } from './imported.js';

const text = (words, state = 'done') => ({ type: 'text', text: words, state });
const STEP = { type: 'step-start' };
const ASK = { id: 'u', role: 'user', parts: [text('Any bikes?')] };
const says = (...parts) => ({ id: 'a', role: 'assistant', parts });
const after = (...parts) => read([ASK, says(...parts)]).slice(1);
const dock = (state, more = {}) => ({ type: 'tool-dock', toolCallId: 'c', state, input: {}, ...more });

test("a message's steps give calls, and the text after the last is the answer", () => {
  const trace = traceOf({
    id: 'chat-7',
    messages: [
      { role: 'system', parts: [text('Be brief.')] },
      ASK,
      says(
        STEP,
        { type: 'reasoning', text: 'Perhaps 99.' },
        text('I will look.'),
        dock('output-available', { output: { bikes: 8 } }),
        STEP,
        text('There are 8.'),
        STEP,
        text('Enjoy.'),
      ),
      { ...ASK, parts: [text('Thanks.')] },
      says(text('Bye.')),
    ],
  });
  expect(trace.header).toMatchObject({ source: 'ai-sdk', scenario: 'chat-7' });
  expect(outline(trace)).toEqual([
    'system: Be brief.',
    'user: Any bikes?',
    'thought: Perhaps 99.',
    'assistant: I will look.',
    'call: dock {}',
    'completed: dock {} → {"bikes":8}',
    'answer: There are 8.\n\nEnjoy.',
    'user: Thanks.',
    'answer: Bye.',
  ]);
});

const CALL = 'call: dock {}';
test.each([
  ['input-streaming', {}, ['unread: a call of "dock" whose input was still streaming in message 2']],
  ['input-available', {}, [CALL]],
  ['approval-requested', { approval: { id: 'p' } }, [CALL, 'waiting: dock {} → dialog']],
  ['approval-responded', { approval: { approved: true } }, [CALL]],
  [
    'approval-responded',
    { approval: { approved: false } },
    [CALL, 'canceled: dock {} → The user denied the call'],
  ],
  [
    'output-denied',
    { approval: { approved: false, reason: 'No' } },
    [CALL, 'canceled: dock {} → The user denied the call: No'],
  ],
  ['output-available', { output: '8 bikes' }, [CALL, 'completed: dock {} → "8 bikes"']],
  [
    'output-available',
    { output: 1, preliminary: true },
    [CALL, 'completed: dock {} → 1', 'unread: the final result of "dock" (not recorded) in message 2'],
  ],
  ['output-error', { errorText: 'Closed' }, [CALL, 'error: dock {} → Closed']],
  [
    'output-error',
    { input: undefined, rawInput: '{a', errorText: 'Bad' },
    ['call: dock "{a"', 'error: dock "{a" → Bad'],
  ],
  ['paused', {}, [CALL, `unread: a call's state "paused" in message 2`]],
])('a typed or dynamic call in the state %s, with %j', (state, more, lines) => {
  expect(after(dock(state, more))).toEqual(lines);
  expect(after({ ...dock(state, more), type: 'dynamic-tool', toolName: 'dock' })).toEqual(lines);
});

test('the messages of version 4 are read', () => {
  const toolInvocation = { state: 'result', toolCallId: 'c', toolName: 'dock', args: {}, result: 8 };
  const lines = [CALL, 'completed: dock {} → 8', 'answer: 8.'];
  expect(after({ type: 'tool-invocation', toolInvocation }, text('8.'))).toEqual(lines);
  expect(
    read([
      { role: 'user', content: 'Hm?', experimental_attachments: [{}] },
      { role: 'assistant', content: '8.', toolInvocations: [toolInvocation] },
    ]),
  ).toEqual(['user: Hm?', 'unread: a file in message 1', ...lines]);
});

test('files, sources, data and unfinished text are said to be unread', () => {
  expect(
    after(
      { type: 'file', mediaType: 'image/png', url: 'x' },
      { type: 'source-url' },
      { type: 'data-map' },
      text('Ther', 'streaming'),
    ),
  ).toEqual([
    'unread: an image in message 2',
    'unread: a part of type "source-url" in message 2',
    'unread: a part of type "data-map" in message 2',
    'assistant: Ther',
    'unread: a text that was still streaming in message 2',
  ]);
});

test('a text part with no text is an error, not an empty answer', () => {
  expect(imported([ASK, says({ type: 'text', content: '8.' })])).toEqual([
    { problem: 'message 2: `text`: expected string, received undefined' },
  ]);
});
