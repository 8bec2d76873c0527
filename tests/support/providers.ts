import * as refusals from './refusals.js';
import { serve } from './server.js';

/** What a model says, before a provider's format is put on it. `args` that are text go out unparsed. */
export interface Say {
  text?: string;
  reasoning?: string;
  calls?: { tool: string; args: unknown; id?: string }[];
  cutOff?: boolean;
}

export interface Raw {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

/** A function gets the text of the request. */
export type Reply = Say | Raw | 'hang' | 'drop' | ((request: string) => Say);

export const KEY = 'k3y-for-the-mock-0a1b2c3d';
export const SIGNATURE = 'c2lnbmF0dXJl';

const AT_ONCE = { 'retry-after': '0' };
const argumentsOf = (args) => (typeof args === 'string' ? args : JSON.stringify(args));
const some = (value, make) => (value ? [make(value)] : []);

const openAiError = (status, code, message, headers = {}) => ({
  status,
  headers,
  body: { error: { message, type: code, param: null, code } },
});
const anthropicError = (status, type, message, headers = {}) => ({
  status,
  headers,
  body: { type: 'error', error: { type, message } },
});
const googleError = (code, status, message, details: object[] = [], headers = {}) => ({
  status: code,
  headers,
  body: { error: { code, message, status, details } },
});
const googleQuota = (quotaId, retryDelay) =>
  googleError(429, 'RESOURCE_EXHAUSTED', 'You exceeded your current quota, please check your plan.', [
    { '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations: [{ quotaId }] },
    { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay },
  ]);

const OPENAI_ERRORS = {
  rateLimit: openAiError(429, 'rate_limit_exceeded', 'Rate limit reached.', AT_ONCE),
  badKey: openAiError(401, 'invalid_api_key', `Incorrect API key provided: ${KEY}.`),
  broken: openAiError(500, 'server_error', 'Something broke.', AT_ONCE),
  spent: openAiError(429, 'insufficient_quota', 'You exceeded your current quota.', AT_ONCE),
  noModel: openAiError(404, 'model_not_found', 'That model does not exist.'),
};

const chatCompletion = ({ text, reasoning, calls, cutOff }: Say, n: number) => ({
  id: `chat_${n}`,
  choices: [
    {
      index: 0,
      finish_reason: cutOff ? 'length' : calls ? 'tool_calls' : 'stop',
      message: {
        role: 'assistant',
        content: text ?? null,
        reasoning,
        tool_calls: calls?.map(({ tool, args, id }, index) => ({
          id: id ?? `id_${n}_${index}`,
          type: 'function',
          function: { name: tool, arguments: argumentsOf(args) },
          extra_content: { google: { thought_signature: SIGNATURE } },
        })),
      },
    },
  ],
  usage: { prompt_tokens: 100, completion_tokens: 20 },
});

/** Each API: a model's name, where it listens, what it refuses, how it writes a reply, and its errors. */
export const APIS = {
  'OpenAI Chat Completions': {
    model: 'openai:gpt-5-mini',
    refuses: refusals.chatCompletions,
    path: '/v1/chat/completions',
    errors: OPENAI_ERRORS,
    write: chatCompletion,
  },
  'OpenAI Responses': {
    model: 'openai:responses:gpt-5-mini',
    path: '/v1/responses',
    refuses: refusals.responses,
    errors: OPENAI_ERRORS,
    write: ({ text, reasoning, calls = [], cutOff }: Say, n: number) => ({
      id: `resp_${n}`,
      created_at: 1,
      model: 'gpt-5-mini',
      incomplete_details: cutOff ? { reason: 'max_output_tokens' } : null,
      output: [
        ...some(reasoning, (summary) => ({
          type: 'reasoning',
          id: `rs_${n}`,
          encrypted_content: SIGNATURE,
          summary: [{ type: 'summary_text', text: summary }],
        })),
        ...some(text, () => ({
          type: 'message',
          role: 'assistant',
          id: `msg_${n}`,
          content: [{ type: 'output_text', text, annotations: [] }],
        })),
        ...calls.map(({ tool, args, id }, index) => ({
          type: 'function_call',
          id: `fc_${n}_${index}`,
          call_id: id ?? `id_${n}_${index}`,
          name: tool,
          arguments: argumentsOf(args),
        })),
      ],
      usage: { input_tokens: 100, output_tokens: 20 },
    }),
  },
  Anthropic: {
    model: 'anthropic:claude-sonnet-4-5',
    path: '/v1/messages',
    refuses: refusals.anthropic,
    errors: {
      rateLimit: anthropicError(429, 'rate_limit_error', 'Too many requests.', AT_ONCE),
      badKey: anthropicError(401, 'authentication_error', `invalid x-api-key ${KEY}`),
      broken: anthropicError(500, 'api_error', 'Something broke.', AT_ONCE),
      spent: anthropicError(400, 'invalid_request_error', 'Your credit balance is too low.'),
      noModel: anthropicError(404, 'not_found_error', 'model: claude-sonnet-4-5'),
    },
    write: ({ text, reasoning, calls, cutOff }: Say, n: number, request = {}) => ({
      type: 'message',
      id: `msg_${n}`,
      stop_reason: cutOff ? 'max_tokens' : calls ? 'tool_use' : 'end_turn',
      content: [
        ...some(reasoning, (thinking) => ({
          type: 'thinking',
          thinking,
          signature: SIGNATURE + refusals.bindingOf(request),
        })),
        ...some(text, () => ({ type: 'text', text })),
        ...(calls ?? []).map(({ tool, args, id }, index) => ({
          type: 'tool_use',
          id: id ?? `id_${n}_${index}`,
          name: tool,
          input: args,
        })),
      ],
      usage: { input_tokens: 100, output_tokens: 20 },
    }),
  },
  Google: {
    model: 'google:gemini-3-flash',
    path: '/v1beta/models/gemini-3-flash:generateContent',
    refuses: refusals.gemini,
    errors: {
      rateLimit: googleQuota('GenerateRequestsPerMinutePerProjectPerModel', '0s'),
      badKey: googleError(400, 'INVALID_ARGUMENT', `API key not valid: ${KEY}`),
      broken: googleError(500, 'INTERNAL', 'Something broke.', [], AT_ONCE),
      spent: googleQuota('GenerateRequestsPerDayPerProjectPerModel', '0s'),
      noModel: googleError(404, 'NOT_FOUND', 'That model is not found.'),
    },
    write: ({ text, reasoning, calls = [], cutOff }: Say) => ({
      candidates: [
        {
          finishReason: cutOff ? 'MAX_TOKENS' : 'STOP',
          content: {
            role: 'model',
            parts: [
              ...some(reasoning, (thought) => ({ text: thought, thought: true })),
              ...some(text, () => ({ text })),
              ...calls.map(({ tool, args }) => ({
                functionCall: { name: tool, args },
                thoughtSignature: SIGNATURE,
              })),
            ],
          },
        },
      ],
      usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 20 },
    }),
  },
  Ollama: {
    model: 'ollama:qwen3:8b',
    refuses: refusals.ollama,
    path: '/v1/chat/completions',
    errors: {
      rateLimit: { status: 429, headers: AT_ONCE, body: { error: 'too many requests' } },
      badKey: { status: 401, body: { error: `unauthorized: ${KEY}` } },
      broken: openAiError(500, 'api_error', 'Something broke.', AT_ONCE),
      spent: { status: 402, body: { error: 'payment required' } },
      noModel: openAiError(404, 'api_error', 'model "qwen3:8b" not found, try pulling it first'),
    },
    write: chatCompletion,
  },
};

export type Api = keyof typeof APIS;

/** A provider on loopback that gives these replies in order, and then the last one for ever. It refuses what the real one would. */
export async function mockProvider(api: Api, replies: Reply[], options?: Parameters<typeof serve>[1]) {
  const { model, path, write, refuses } = APIS[api];
  const refused: string[] = [];
  let served = 0;
  const server = await serve(
    {
      [path]: (request, response) => {
        const sent = JSON.parse(request.body.toString());
        const message = refuses(sent, request.headers);
        if (message) {
          refused.push(message);
          return void response.writeHead(400).end(JSON.stringify({ error: { message } }));
        }
        const next = replies[Math.min(served++, replies.length - 1)]!;
        const reply = typeof next === 'function' ? next(request.body.toString()) : next;
        if (reply === 'drop') response.destroy();
        if (typeof reply === 'string') return undefined;
        if (!('status' in reply)) return write(reply, served, sent);
        const { status, headers, body } = reply;
        return void response.writeHead(status, headers).end(argumentsOf(body));
      },
    },
    options,
  );
  return {
    ...server,
    refused,
    settings: { model, baseUrl: server.url },
    requests: () => server.log.map(({ body }) => JSON.parse(body.toString())),
  };
}

/** Blanks every variable that could bring a real key or address into a test. */
export const NO_PROVIDERS = Object.fromEntries(
  [
    'OPENAI_API_KEY',
    'OPENAI_BASE_URL',
    'ANTHROPIC_API_KEY',
    'ANTHROPIC_BASE_URL',
    'GOOGLE_GENERATIVE_AI_API_KEY',
    'GEMINI_API_KEY',
    'GOOGLE_API_KEY',
    'GOOGLE_GENERATIVE_AI_BASE_URL',
    'GOOGLE_GEMINI_BASE_URL',
    'OLLAMA_API_KEY',
    'OLLAMA_BASE_URL',
    'OLLAMA_HOST',
  ].map((name) => [name, '']),
);
