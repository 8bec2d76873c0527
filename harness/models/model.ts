/** Which model, and how to reach it. */
export interface ModelSettings {
  /** `PROVIDER:MODEL`, where the provider is `openai`, `anthropic`, `google` or `ollama`. */
  model: string;
  /** The address of a compatible server, in place of the provider's own. */
  baseUrl?: string | undefined;
  /** The variable that holds the key, in place of the provider's usual one. */
  apiKeyEnv?: string | undefined;
  temperature?: number | undefined;
  maxOutputTokens?: number | undefined;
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
  onRetry?: ((retry: Retry) => void) | undefined;
}

/** One conversation with a model. It keeps the history in the provider's own form, signatures included. */
export interface Chat {
  addUser(text: string): void;
  addResult(call: ModelCall, output: unknown): void;
  /** Adds an earlier reply of the model: a text, or a call with its result. */
  addEarlier(reply: string | { tool: string; input: unknown; output: unknown }): void;
  /** Asks for the next reply, and adds it to the history. */
  step(tools: OfferedTool[], options: RequestOptions): Promise<ModelReply>;
}

export interface Model {
  /** `PROVIDER:MODEL`. */
  name: string;
  /** The variable that its key is read from. */
  keyVariable: string | undefined;
  chat(system: string | undefined): Chat;
  /** One vector for each text. */
  embed(texts: string[], options: RequestOptions): Promise<number[][]>;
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
