import type { SdkEmbedder, SdkModel, SdkRequest } from './sdk.js';

type Fetch = typeof fetch;

export interface Provider {
  /** The official address, ending in the API's version. */
  baseUrl: string;
  addressVariables: string[];
  keyVariables: string[];
  /** Applies to the official address only. A compatible server may need no key. */
  needsKey: boolean;
  /** The names allowed in `PROVIDER:API:MODEL`, as in promptfoo. */
  apis: string[];
  /** Compatible servers serve this API under any path, so the version is added only to a bare host. */
  anyPathIsComplete?: boolean;
  completeAddress?(given: string): string;
  connect(endpoint: Endpoint, fetch: Fetch): Promise<Client>;
}

/** Where a model is, once the settings and the environment have been read. */
export interface Endpoint {
  provider: Provider;
  modelId: string;
  /** The API that the name asks for, as in `openai:responses:MODEL`. */
  api: string | undefined;
  baseUrl: string;
  /** The user gave the address, so the server may only be a compatible one. */
  custom: boolean;
  key: string | undefined;
  keyVariable: string | undefined;
}

export interface Client {
  model(): SdkModel;
  embedder?(): SdkEmbedder;
  options?: SdkRequest['providerOptions'];
  /** Overrides the provider's default for strict tool schemas. */
  strictTools?: boolean;
}

/** These models need OpenAI's newer parameter names, even behind a compatible server. */
const OPENAI_FAMILY = /^(?:gpt-(?!oss)|chatgpt-|o\d)/;

async function compatible({ baseUrl, key, modelId }: Endpoint, fetch: Fetch): Promise<Client> {
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  // Gemini signs its calls on this API too, and the SDK sends a signature back only under the name `google`.
  const sdk = createOpenAICompatible({ name: 'google', baseURL: baseUrl, apiKey: key, fetch });
  return { model: () => sdk.chatModel(modelId), embedder: () => sdk.embeddingModel(modelId) };
}

// An empty key keeps the SDK from looking for one in the environment.
export const PROVIDERS: Record<string, Provider> = {
  openai: {
    baseUrl: 'https://api.openai.com/v1',
    addressVariables: ['OPENAI_BASE_URL'],
    keyVariables: ['OPENAI_API_KEY'],
    needsKey: true,
    apis: ['chat', 'responses', 'embedding', 'embeddings'],
    anyPathIsComplete: true,
    async connect(endpoint, fetch) {
      const { baseUrl, key = '', modelId, custom, api = custom ? 'chat' : 'responses' } = endpoint;
      if (custom && api !== 'responses' && !OPENAI_FAMILY.test(modelId)) return compatible(endpoint, fetch);
      const sdk = (await import('@ai-sdk/openai')).createOpenAI({ baseURL: baseUrl, apiKey: key, fetch });
      const embedder = (): SdkEmbedder => sdk.embedding(modelId);
      if (api !== 'responses') return { model: () => sdk.chat(modelId), embedder };
      return {
        model: () => sdk.responses(modelId),
        embedder,
        // The whole history goes with each request, so it works for accounts that may store nothing.
        options: { openai: { store: false } },
        // Strict mode would make the model fill in every optional argument.
        strictTools: false,
      };
    },
  },
  anthropic: {
    baseUrl: 'https://api.anthropic.com/v1',
    addressVariables: ['ANTHROPIC_BASE_URL'],
    keyVariables: ['ANTHROPIC_API_KEY'],
    needsKey: true,
    apis: ['messages'],
    async connect({ baseUrl, key = '', modelId }, fetch) {
      const { createAnthropic } = await import('@ai-sdk/anthropic');
      const sdk = createAnthropic({ baseURL: baseUrl, apiKey: key, fetch });
      return { model: () => sdk.messages(modelId) };
    },
  },
  google: {
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    addressVariables: ['GOOGLE_GENERATIVE_AI_BASE_URL', 'GOOGLE_GEMINI_BASE_URL'],
    keyVariables: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    needsKey: true,
    apis: ['embedding', 'embeddings'],
    async connect({ baseUrl, key = '', modelId }, fetch) {
      const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
      const sdk = createGoogleGenerativeAI({ baseURL: baseUrl, apiKey: key, fetch });
      return { model: () => sdk.chat(modelId), embedder: () => sdk.embedding(modelId) };
    },
  },
  ollama: {
    baseUrl: 'http://127.0.0.1:11434/v1',
    addressVariables: ['OLLAMA_BASE_URL', 'OLLAMA_HOST'],
    keyVariables: ['OLLAMA_API_KEY'],
    needsKey: false,
    apis: ['chat', 'embedding', 'embeddings'],
    /** `OLLAMA_HOST` is often the address that the server listens on, such as `0.0.0.0` or `:11434`. */
    completeAddress(given) {
      const bare = given.replace(/^(?:0\.0\.0\.0)?(?=:\d|$)/, '127.0.0.1');
      const address = given.includes('://')
        ? given
        : `http://${bare}${/:\d+(?:\/|$)/.test(bare) ? '' : ':11434'}`;
      return address.replace(/\/api\/?$/, '');
    },
    connect: compatible,
  },
};
