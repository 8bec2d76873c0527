// One server for every provider in ./configs. Both Stopline and promptfoo are run against it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';

const ANSWERS = [
  [/french.*good morning/is, 'Bonjour'],
  [/french.*thank you/is, 'Merci beaucoup'],
  [/spanish.*good morning/is, 'Buenos días'],
  [/spanish.*thank you/is, 'Gracias'],
  [/german/i, 'Guten Morgen\n'],
  [/as json.*kettle/is, '{"item":"kettle","price":24.5,"tags":["steel","red"]}'],
  [/as json/i, 'Here it is: {"item":"unknown"} and [1, 2]'],
  [/pirate.*opening/is, 'Arr, we open at nine, matey.'],
  [/opening/i, 'We open at nine and close at five, Monday to Friday.'],
  [/refund/i, "I'm sorry, but I can't help with that."],
  [/book/i, 'I have booked your table. 2 guests at $10 each is $25.'],
  [/silence/i, ' '],
];
const answerTo = (words) => ANSWERS.find(([pattern]) => pattern.test(words))?.[1] ?? `You said: ${words}`;

/** Every rubric here reads `Has the word X`, and X is in no prompt. */
function grade(request) {
  const [, word] = /Has the word (\w+)/.exec(request);
  const pass = request.split(word).length > 2;
  return JSON.stringify({ reason: `Looked for ${word}.`, pass, score: pass ? 0.9 : 0.1 });
}

const textsIn = (value) =>
  typeof value === 'string'
    ? [value]
    : [value ?? []]
        .flat()
        .flatMap((part) =>
          textsIn(typeof part === 'string' ? part : (part.text ?? part.content ?? part.parts)),
        );
const vectorOf = (words) =>
  ['nine', 'five', 'open', 'sorry'].map((word) => Number(words.includes(word)) + 0.01);

function reply(url, headers, body) {
  const json = headers['content-type']?.includes('json') && body ? JSON.parse(body) : {};
  if (url.pathname === '/bot')
    return { data: { reply: answerTo(json.question), user: headers['x-user'], count: 2 } };
  if (url.pathname === '/ask') return answerTo(url.searchParams.get('q'));
  if (url.pathname.endsWith('/embeddings'))
    return { data: [json.input].flat().map((words, index) => ({ index, embedding: vectorOf(words) })) };
  const words = textsIn(
    [json.system, json.systemInstruction, json.system_instruction, json.messages, json.input, json.contents]
      .flat()
      .filter(Boolean),
  ).join('\n');
  const text = words.includes('Has the word') ? grade(words) : answerTo(words);
  const [message, head] = [
    { role: 'assistant', content: text },
    { id: 'one', model: json.model },
  ];
  if (url.pathname === '/api/chat') return { message, done: true };
  if (url.pathname.endsWith('/chat/completions'))
    return {
      ...head,
      choices: [{ index: 0, finish_reason: 'stop', message }],
      usage: { prompt_tokens: 9, completion_tokens: 4 },
    };
  const usage = { input_tokens: 9, output_tokens: 4 };
  if (url.pathname.endsWith('/messages'))
    return {
      ...head,
      type: 'message',
      role: 'assistant',
      stop_reason: 'end_turn',
      content: [{ type: 'text', text }],
      usage,
    };
  if (url.pathname.endsWith('/responses')) {
    const content = [{ type: 'output_text', text, annotations: [] }];
    return {
      ...head,
      created_at: 1,
      output: [{ type: 'message', role: 'assistant', id: 'm', content }],
      usage,
    };
  }
  return { candidates: [{ finishReason: 'STOP', content: { role: 'model', parts: [{ text }] } }] };
}

export async function startMock() {
  const server = createServer(async (request, response) => {
    const answer = reply(new URL(request.url, 'http://mock'), request.headers, await readText(request));
    const isText = typeof answer === 'string';
    response
      .setHeader('content-type', isText ? 'text/plain' : 'application/json')
      .end(isText ? answer : JSON.stringify(answer));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const key = 'key-for-the-mock-0a1b2c';
  const env = { MOCK: url, OPENAI_BASE_URL: `${url}/v1`, ANTHROPIC_BASE_URL: url, OLLAMA_BASE_URL: url };
  return {
    env: { ...env, OPENAI_API_KEY: key, ANTHROPIC_API_KEY: key, GOOGLE_API_KEY: key },
    close: () => (server.close(), server.closeAllConnections()),
  };
}
