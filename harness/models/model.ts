/** Which model, and how to reach it. */
export interface ModelSettings {
  /** `PROVIDER:MODEL`, where the provider is `openai`, `anthropic`, `google` or `ollama`. */
  model: string;
  /** The address of a compatible server, in place of the provider's own. */
  baseUrl?: string;
  /** The variable that holds the key, in place of the provider's usual one. */
  apiKeyEnv?: string;
  temperature?: number;
  maxOutputTokens?: number;
  /** Per million tokens. */
  price?: { input: number; output: number } | undefined;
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

export interface Usage {
  inputTokens: number | undefined;
  outputTokens: number | undefined;
  /** Only where the settings give a price. */
  cost: number | undefined;
}

export interface ModelReply extends Usage {
  text: string;
  reasoning: string | undefined;
  calls: ModelCall[];
  /** The model reached its limit of output before it had finished. */
  cutOff: boolean;
  latencyMs: number;
  /** The tool declarations as they were sent, after the provider's SDK rewrote them. */
  toolsSent: unknown;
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
  ) {
    super(message);
  }
}
