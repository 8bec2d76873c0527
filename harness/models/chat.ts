import { distinctBy } from '../base/group.js';
import { isObject, valueAt } from '../base/json.js';
import { History } from './history.js';
import type { ModelReply, ModelSettings, OfferedTool, RequestOptions, Usage } from './model.js';
import { request } from './request.js';
import type { SdkResult, SdkTool } from './sdk.js';
import type { ToolNames } from './tool-names.js';

/** One conversation with a model. It keeps the history in the provider's own form, signatures included. */
export class Chat extends History {
  constructor(
    readonly settings: ModelSettings,
    system: string | undefined,
  ) {
    super(system);
  }

  /** Asks for the next reply, and adds it to the history. */
  async step(tools: OfferedTool[], options: RequestOptions): Promise<ModelReply> {
    const { settings } = this;
    const declared = declare(tools, this.names);
    const prompt = this.messages();
    const { result, latencyMs, sent } = await request(settings, options, (client) =>
      client.model().doGenerate({
        prompt,
        tools:
          declared.length > 0 ? declared.map((tool) => ({ ...tool, strict: client.strictTools })) : undefined,
        temperature: settings.temperature,
        maxOutputTokens: settings.maxOutputTokens,
        providerOptions: client.options,
        abortSignal: options.signal,
      }),
    );
    return {
      text: joined(result, 'text'),
      reasoning: joined(result, 'reasoning') || undefined,
      calls: this.addReply([...result.content, ...malformedCall(result, declared)]),
      cutOff: result.finishReason.unified === 'length',
      latencyMs,
      toolsSent: valueAt(sent, 'tools') ?? [],
      ...usageOf(result, settings),
    };
  }
}

function declare(tools: OfferedTool[], names: ToolNames): SdkTool[] {
  names.reserve(tools.map(({ name }) => name));
  // Two frames of a page may offer the same name, which providers refuse.
  return distinctBy(tools, ({ name }) => name).map(({ name, description, inputSchema }) => ({
    type: 'function',
    name: names.forProvider(name),
    description,
    // A page may omit the schema or these two keys, but providers require them.
    inputSchema: { type: 'object', properties: {}, ...(isObject(inputSchema) ? inputSchema : {}) },
  }));
}

function joined({ content }: SdkResult, type: 'text' | 'reasoning'): string {
  return content.map((part) => (part.type === type ? part.text : '')).join('');
}

/** Gemini drops a call that it can't parse and only quotes it in the finish message. This recovers it. */
function malformedCall(
  { finishReason, providerMetadata }: SdkResult,
  tools: SdkTool[],
): SdkResult['content'] {
  const quoted = valueAt(providerMetadata, 'google.finishMessage');
  if (finishReason.raw !== 'MALFORMED_FUNCTION_CALL' || typeof quoted !== 'string') return [];
  const toolName = quoted.match(/[\w-]+/g)?.find((word) => tools.some(({ name }) => name === word));
  return toolName === undefined ? [] : [{ type: 'tool-call', toolCallId: '', toolName, input: quoted }];
}

function usageOf({ usage }: SdkResult, { price }: ModelSettings): Usage {
  const [inputTokens, outputTokens] = [usage.inputTokens.total, usage.outputTokens.total];
  const cost =
    price && inputTokens !== undefined && outputTokens !== undefined
      ? (inputTokens * price.input + outputTokens * price.output) / 1_000_000
      : undefined;
  return { inputTokens, outputTokens, cost };
}
