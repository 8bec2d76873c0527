import { fingerprint } from '../base/hash.js';
import { sameJson, valueAt } from '../base/json.js';
import { splitReasoning } from '../base/text.js';
import { wasPromptCut } from './cut-prompt.js';
import { endpointOf } from './endpoint.js';
import { History } from './history.js';
import {
  StoppedError,
  type ModelReply,
  type ModelSettings,
  type OfferedTool,
  type RequestOptions,
  type Stop,
  type Usage,
} from './model.js';
import type { Client, Endpoint } from './providers.js';
import { request } from './request.js';
import { adaptTools } from './schemas/index.js';
import type { SdkRequest, SdkResult, SdkTool } from './sdk.js';
import { stopOf } from './stop.js';

/** One conversation with a model. It keeps the history in the provider's own form, signatures included. */
export class Chat extends History {
  #last: { tools: SdkTool[]; inputTokens: number | undefined } | undefined;

  constructor(
    readonly settings: ModelSettings,
    readonly system: string | undefined,
  ) {
    super(system);
  }

  /** Asks for the next reply, and adds it to the history. */
  async step(offered: OfferedTool[], options: RequestOptions): Promise<ModelReply> {
    const start = performance.now();
    const endpoint = endpointOf(this.settings);
    const tools = adaptTools(offered, endpoint.provider.dialect(endpoint.modelId), this.names).map(
      ({ name, description, inputSchema }): SdkTool => ({ type: 'function', name, description, inputSchema }),
    );
    try {
      return await this.#ask(tools, endpoint, options);
    } catch (error) {
      if (!(error instanceof StoppedError)) throw error;
      return { text: '', calls: [], stop: error.stop, latencyMs: Math.round(performance.now() - start) };
    }
  }

  async #ask(tools: SdkTool[], endpoint: Endpoint, options: RequestOptions): Promise<ModelReply> {
    const { result, latencyMs, sent, client } = await request(this.settings, options, (client) =>
      client.model().doGenerate({ ...this.#requestFor(client, tools), abortSignal: options.signal }),
    );
    const usage = usageOf(result, this.settings, endpoint);
    const before = this.endsWithResults() && sameJson(this.#last?.tools, tools) ? this.#last : undefined;
    const isCut =
      endpoint.provider.cutsPrompts && wasPromptCut(sent, usage.inputTokens ?? 0, before?.inputTokens);
    this.#last = { tools, inputTokens: usage.inputTokens };

    const stop = stopOf(result);
    const recovered = malformedCall(stop, tools);
    const { answer, reasoning } = splitReasoning(joined(result, 'text'));
    const content = [...result.content, ...recovered];
    return {
      text: answer,
      reasoning: joined(result, 'reasoning') + reasoning || undefined,
      calls: this.addReply(content, client.toReplay?.(result.response?.body)),
      stop: { ...stop, kind: isCut ? 'prompt-cut' : recovered.length > 0 ? 'finished' : stop.kind },
      latencyMs,
      toolsSent: valueAt(sent, 'tools') ?? [],
      ...usage,
    };
  }

  #requestFor(
    { cacheMark, strictTools, takesImagesInResults, options }: Client,
    tools: SdkTool[],
  ): SdkRequest {
    const { temperature, maxOutputTokens, topP, seed, stop: stopSequences, json } = this.settings;
    // Every attempt shares the tools and the system prompt, and each step shares all of the step before it.
    const marked = <T extends object>(item: T, index: number, all: T[]): T =>
      cacheMark && (index === all.length - 1 || ('role' in item && item.role === 'system'))
        ? { ...item, providerOptions: cacheMark }
        : item;
    return {
      prompt: this.messages(takesImagesInResults).map(marked),
      tools:
        tools.length > 0 ? tools.map((tool) => ({ ...tool, strict: strictTools })).map(marked) : undefined,
      temperature,
      maxOutputTokens,
      topP,
      seed,
      stopSequences,
      responseFormat: json && { type: 'json', schema: json === true ? undefined : json },
      providerOptions: options?.(fingerprint([this.system, tools])),
    };
  }
}

function joined({ content }: SdkResult, type: 'text' | 'reasoning'): string {
  return content.map((part) => (part.type === type ? part.text : '')).join('');
}

/** Gemini drops a call that it can't parse and only quotes it in the finish message. This recovers it. */
function malformedCall({ kind, message = '' }: Stop, tools: SdkTool[]): SdkResult['content'] {
  if (kind !== 'malformed-call') return [];
  const toolName = message.match(/[\w-]+/g)?.find((word) => tools.some(({ name }) => name === word));
  return toolName === undefined ? [] : [{ type: 'tool-call', toolCallId: '', toolName, input: message }];
}

function usageOf({ usage }: SdkResult, { price }: ModelSettings, { provider }: Endpoint): Usage {
  const { total: inputTokens, cacheRead = 0, cacheWrite = 0 } = usage.inputTokens;
  const outputTokens = usage.outputTokens.total;
  const counts = { inputTokens, outputTokens, cachedTokens: cacheRead || undefined };
  if (!price || inputTokens === undefined || outputTokens === undefined) return counts;
  const { input, output, cacheRead: readPrice, cacheWrite: writePrice } = price;
  const cost =
    (inputTokens - cacheRead - cacheWrite) * input +
    cacheRead * (readPrice ?? input * provider.cachePrices.read) +
    cacheWrite * (writePrice ?? input * provider.cachePrices.write) +
    outputTokens * output;
  return { ...counts, cost: cost / 1_000_000 };
}
