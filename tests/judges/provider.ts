import { onTestFinished } from 'vitest';
import { serve } from '../support/server.js';

export const verdict = (pass, score = pass ? 1 : 0, reason = pass ? 'It does.' : 'It does not.') =>
  JSON.stringify({ reason, pass, score });

/**
 * A server on loopback that speaks OpenAI's wire format. `replies` maps a model to its text, to a handler of the
 * response, or for embeddings to a map from texts to vectors.
 */
export async function provider(replies) {
  const server = await serve({
    '/v1/chat/completions': ({ body }, response) => {
      const reply = replies[JSON.parse(body).model];
      return typeof reply === 'function' ? reply(response) : completion(reply);
    },
    '/v1/embeddings': ({ body }) => {
      const { model, input } = JSON.parse(body);
      return { data: input.map((text, index) => ({ index, embedding: replies[model][text] })) };
    },
  });
  onTestFinished(() => server.close());
  return {
    replies,
    hears: server.hears,
    judge: (name) => ({ model: `openai:${name}`, baseUrl: `${server.url}/v1` }),
    requests: () => server.log.map(({ body }) => JSON.parse(body.toString())),
  };
}

export const completion = (content, finish = 'stop') => ({
  id: 'reply',
  choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: finish }],
  usage: { prompt_tokens: 1, completion_tokens: 1 },
});

export const refusing = (status, message) => (response) => {
  response.statusCode = status;
  return { error: { message } };
};
