/** Which model, and how to reach it. */
export interface ModelSettings {
  /** `PROVIDER:MODEL`, where the provider is `openai`, `anthropic`, `google` or `ollama`. */
  model: string;
  /** The address of a compatible server, in place of the provider's own. */
  baseUrl?: string;
  /** The variable that holds the key, in place of the provider's usual one. */
  apiKeyEnv?: string;
  /** The key itself, as a promptfoo config may hold it. */
  apiKey?: string;
  temperature?: number;
  topP?: number;
  seed?: number;
  stop?: string[];
  /** Asks for an answer in JSON: any, or one that fits this schema. */
  json?: true | Record<string, unknown>;
  maxOutputTokens?: number;
  /** Per million tokens. */
  price?: { input: number; output: number; cacheRead?: number; cacheWrite?: number } | undefined;
}

export interface OfferedTool {
  name: string;
  description: string;
  inputSchema?: unknown;
}

/** A call that a model asks for. Arguments that are not valid JSON stay a string. */
export interface ModelCall {
  id: string;
  tool: string;
  input: unknown;
}

export interface Image {
  mediaType: string;
  /** In base64. */
  data: string;
}

export interface Usage {
  inputTokens?: number | undefined;
  outputTokens?: number | undefined;
  /** Those of `inputTokens` that the provider read from its cache. */
  cachedTokens?: number | undefined;
  /** Only where the settings give a price. */
  cost?: number | undefined;
}

/** Why a reply ended. */
export interface Stop {
  kind: /** With an answer or with calls. */
    | 'finished'
    /** At the limit of output. */
    | 'cut-off'
    /** The model declined. */
    | 'refused'
    /** The provider kept back a call that it could not parse, or one of a tool that does not exist. */
    | 'malformed-call'
    | 'unknown-tool'
    /** The provider's filter stopped the request or the reply. */
    | 'filtered'
    /** The server read only part of the request. */
    | 'prompt-cut'
    /** The provider gave up for a reason of its own. */
    | 'broken';
  /** The provider's own word for it. */
  reason: string | undefined;
  message?: string | undefined;
}

export interface ModelReply extends Usage {
  text: string;
  reasoning?: string | undefined;
  calls: ModelCall[];
  stop: Stop;
  latencyMs: number;
  /** The tool declarations as they were sent, after the provider's SDK rewrote them. */
  toolsSent?: unknown;
}

export interface Retry {
  status: number | undefined;
  message: string;
  waitMs: number;
}

export interface RequestOptions {
  signal: AbortSignal;
  /** Called before the wait for each retry. */
  onRetry?: (retry: Retry) => void;
}

/** A provider gave no reply, after any retries. The message has the provider's own words. */
export class ProviderError extends Error {
  constructor(
    message: string,
    /** What to do about it. */
    readonly next: string,
    /** Trying again can't help: the key is bad or missing, the quota is spent, or there is no such model. */
    readonly permanent: boolean,
    /** What is at fault, if the provider says. */
    readonly subject?: 'key' | 'model' | 'tools',
  ) {
    super(message);
  }
}

/** A provider's error that only says how the reply ended. */
export class StoppedError extends ProviderError {
  constructor(
    message: string,
    readonly stop: Stop,
  ) {
    super(message, 'Change the text that was sent, or use another model.', false);
  }
}
