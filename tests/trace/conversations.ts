import { calls, chat, exported, result, says, user } from './spans.js';

const ASKED = 'Any bikes at the pier?';
const INPUT = { name: 'pier' };
const OUTPUT = { bikesLeft: 8 };

/** One conversation in each format: the key that holds it in a request, and its messages for an answer. */
export const CONVERSATIONS = {
  transcript: {
    key: 'messages',
    messagesFor: (text) => [
      { role: 'user', content: ASKED },
      {
        role: 'assistant',
        tool_calls: [{ id: 'a', function: { name: 'dock', arguments: JSON.stringify(INPUT) } }],
      },
      { role: 'tool', tool_call_id: 'a', content: JSON.stringify(OUTPUT) },
      { role: 'assistant', content: text },
    ],
  },
  anthropic: {
    key: 'messages',
    messagesFor: (text) => [
      { role: 'user', content: ASKED },
      { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'dock', input: INPUT }] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: JSON.stringify(OUTPUT) }] },
      { role: 'assistant', content: text },
    ],
  },
  responses: {
    key: 'input',
    messagesFor: (text) => [
      { role: 'user', content: ASKED },
      { type: 'function_call', call_id: 'a', name: 'dock', arguments: JSON.stringify(INPUT) },
      { type: 'function_call_output', call_id: 'a', output: JSON.stringify(OUTPUT) },
      { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] },
    ],
  },
  gemini: {
    key: 'contents',
    messagesFor: (text) => [
      { role: 'user', parts: [{ text: ASKED }] },
      { role: 'model', parts: [{ functionCall: { name: 'dock', args: INPUT } }] },
      { role: 'user', parts: [{ functionResponse: { name: 'dock', response: OUTPUT } }] },
      { role: 'model', parts: [{ text }] },
    ],
  },
  'ai-sdk': {
    key: 'messages',
    messagesFor: (text) => [
      { role: 'user', parts: [{ type: 'text', text: ASKED }] },
      {
        role: 'assistant',
        parts: [
          { type: 'tool-dock', toolCallId: 'a', state: 'output-available', input: INPUT, output: OUTPUT },
          { type: 'text', text },
        ],
      },
    ],
  },
};

/** The same conversation as spans. */
export const SPANS = (text) =>
  exported(
    chat(1, [user(ASKED)], [calls('a')]),
    chat(3, [user(ASKED), calls('a'), result('a', OUTPUT)], [says(text)]),
  );
