import { propertyOf, valueAt } from '../base/json.js';
import { dialectBehindGateway, DIALECTS, type Dialect } from './schemas/dialects.js';
import type { SdkEmbedder, SdkModel, SdkRequest } from './sdk.js';

type Fetch = typeof fetch;
type Options = SdkRequest['providerOptions'];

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
  /** What reading and writing its cache costs, as a share of the input price. Where models differ, it is the dearest. */
  cachePrices: { read: number; write: number };
  /** Set if it cuts a prompt to its context, and does not say so. */
  cutsPrompts?: boolean;
  dialect(modelId: string): Dialect;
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
  key: string | undefined;
  keyVariable: string | undefined;
}

export interface Client {
  model(): SdkModel;
  embedder?(): SdkEmbedder;
  /** `cacheKey` is the same for all requests that start alike. */
  options?: (cacheKey: string) => Options;
  /** Marks a place up to which the provider may cache a request. */
  cacheMark?: Options;
  /** The fields of a reply that must go back with it. */
  toReplay?: (body: unknown) => Options;
  /** Without this, a result's images follow it in a message of the user. */
  takesImagesInResults?: boolean;
  /** Overrides the provider's default for strict tool schemas. */
  strictTools?: boolean;
}

/** These models need OpenAI's newer parameter names, even behind a compatible server. */
const OPENAI_FAMILY = /^(?:gpt-(?!oss)|chatgpt-|o\d)/;
const RESPONSES_ONLY = /-(?:pro|codex|deep-research)\b/;
/** These bind each thinking block to the tools of its request, which change with the page's route. */
const BINDS_THINKING = /claude-(?:(?:opus|sonnet)-5-[5-9]|fable-5-[1-9]|[a-z]+-[6-9])(?!\d)/;
const REASONING_FIELDS = ['reasoning', 'reasoning_content', 'reasoning_details'];

/** Servers differ in where they put reasoning, and one may refuse another's field. So it goes back where it came. */
function reasoningIn(body: unknown): Options {
  const message = valueAt(body, 'choices.0.message');
  const fields = REASONING_FIELDS.map((key) => [key, propertyOf(message, key) || undefined]);
  return { openaiCompatible: Object.fromEntries(fields) as NonNullable<Options>[string] };
}

async function compatible({ baseUrl, key, modelId }: Endpoint, fetch: Fetch): Promise<Client> {
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  // Gemini signs its calls on this API too, and the SDK sends a signature back only under the name `google`.
  const sdk = createOpenAICompatible({
    name: 'google',
    baseURL: baseUrl,
    apiKey: key,
    fetch,
    supportsStructuredOutputs: true,
  });
  return {
    model: () => sdk.chatModel(modelId),
    embedder: () => sdk.embeddingModel(modelId),
    toReplay: reasoningIn,
  };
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
    cachePrices: { read: 0.5, write: 1 },
    dialect: dialectBehindGateway,
    async connect(endpoint, fetch) {
      const { baseUrl, key = '', modelId } = endpoint;
      const isOwn = /(?:^|\.)api\.openai\.com$/.test(new URL(baseUrl).hostname);
      const isFamily = OPENAI_FAMILY.test(modelId);
      const { api = isOwn || (isFamily && RESPONSES_ONLY.test(modelId)) ? 'responses' : 'chat' } = endpoint;
      if (!isOwn && !isFamily && api !== 'responses') return compatible(endpoint, fetch);
      // A compatible server may refuse a field that it does not know.
      const caching = (promptCacheKey: string): object => (isOwn ? { promptCacheKey } : {});
      const sdk = (await import('@ai-sdk/openai')).createOpenAI({ baseURL: baseUrl, apiKey: key, fetch });
      const embedder = (): SdkEmbedder => sdk.embedding(modelId);
      if (api !== 'responses')
        return {
          model: () => sdk.chat(modelId),
          embedder,
          options: (key) => ({ openai: { ...caching(key) } }),
        };
      return {
        model: () => sdk.responses(modelId),
        embedder,
        // The whole history goes with each request, so it works for accounts that may store nothing.
        options: (key) => ({ openai: { store: false, ...caching(key) } }),
        takesImagesInResults: true,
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
    cachePrices: { read: 0.1, write: 1.25 },
    dialect: () => DIALECTS.anthropic,
    async connect({ baseUrl, key = '', modelId }, fetch) {
      const { createAnthropic } = await import('@ai-sdk/anthropic');
      const sdk = createAnthropic({ baseURL: baseUrl, apiKey: key, fetch });
      const thinking = { blockBinding: { prefixMismatchBehavior: 'drop_block' } };
      return {
        model: () => sdk.messages(modelId),
        options: () => (BINDS_THINKING.test(modelId) ? { anthropic: { thinking } } : undefined),
        cacheMark: { anthropic: { cacheControl: { type: 'ephemeral' } } },
        takesImagesInResults: true,
      };
    },
  },
  google: {
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    addressVariables: ['GOOGLE_GENERATIVE_AI_BASE_URL', 'GOOGLE_GEMINI_BASE_URL'],
    keyVariables: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    needsKey: true,
    apis: ['embedding', 'embeddings'],
    cachePrices: { read: 0.25, write: 1 },
    dialect: () => DIALECTS.google,
    async connect({ baseUrl, key = '', modelId }, fetch) {
      const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
      const sdk = createGoogleGenerativeAI({ baseURL: baseUrl, apiKey: key, fetch });
      return {
        model: () => sdk.chat(modelId),
        embedder: () => sdk.embedding(modelId),
        takesImagesInResults: true,
      };
    },
  },
  ollama: {
    baseUrl: 'http://127.0.0.1:11434/v1',
    addressVariables: ['OLLAMA_BASE_URL', 'OLLAMA_HOST'],
    keyVariables: ['OLLAMA_API_KEY'],
    needsKey: false,
    apis: ['chat', 'embedding', 'embeddings'],
    cachePrices: { read: 1, write: 1 },
    cutsPrompts: true,
    dialect: () => DIALECTS.ollama,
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
