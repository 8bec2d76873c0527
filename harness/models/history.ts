import { isObject, parseJson } from '../base/json.js';
import type { Image, ModelCall } from './model.js';
import { TOOL_NAMES } from './name-map.js';
import { ProviderNames } from './schemas/index.js';
import { renameKeys } from './schemas/parameter-names.js';
import type { SdkMessage, SdkPart, SdkResult } from './sdk.js';

const NOT_MADE = { error: 'This call was not made.' };

interface CallResult {
  tool: string;
  output: unknown;
  images: Image[];
}

/** A message, or the results of one reply's calls by their ids. */
type Entry = SdkMessage | Map<string, CallResult>;

/** A conversation's messages, kept in a form that a provider accepts whatever the model wrote. */
export class History {
  readonly names = new ProviderNames();
  readonly #entries: Entry[];
  readonly #ids = new Set<string>();
  #results = new Map<string, CallResult>();

  constructor(system: string | undefined) {
    this.#entries = system ? [{ role: 'system', content: system }] : [];
  }

  messages(takesImagesInResults = false): SdkMessage[] {
    return this.#entries.flatMap((entry) =>
      entry instanceof Map ? this.#resultMessages(entry, takesImagesInResults) : this.#withSentNames(entry),
    );
  }

  endsWithResults(): boolean {
    return this.#entries.at(-1) === this.#results;
  }

  addUser(text: string): void {
    this.#entries.push({ role: 'user', content: [{ type: 'text', text }] });
  }

  addResult({ id, tool }: ModelCall, output: unknown, images: Image[] = []): void {
    this.#results.set(id, { tool, output, images });
  }

  /** Adds an earlier reply of the model: a text, or a call with its result. */
  addEarlier(reply: string | { tool: string; input: unknown; output: unknown }): void {
    if (typeof reply === 'string') return void this.addReply([{ type: 'text', text: reply }]);
    const toolName = this.names.tools.add(reply.tool, TOOL_NAMES);
    const [call] = this.addReply([
      { type: 'tool-call', toolCallId: '', toolName, input: JSON.stringify(reply.input ?? {}) },
    ]);
    if (call) this.addResult(call, reply.output);
  }

  /**
   * Returns the reply's calls, under the real names of tools and parameters. With `toReplay`, the reasoning goes back
   * in those fields, and not in the SDK's.
   */
  addReply(content: SdkResult['content'], toReplay?: SdkMessage['providerOptions']): ModelCall[] {
    const calls: ModelCall[] = [];
    const parts = content.flatMap((part): SdkPart<'assistant'>[] => {
      // This carries thought signatures and encrypted reasoning.
      const providerOptions = part.providerMetadata;
      if ((part.type === 'reasoning' && !toReplay) || (part.type === 'text' && part.text.trim() !== ''))
        return [{ type: part.type, text: part.text, providerOptions }];
      if (part.type !== 'tool-call' || part.providerExecuted) return [];
      const call = {
        id: this.#uniqueId(part.toolCallId),
        tool: this.names.tools.real(part.toolName),
        input: renameKeys(inputOf(part.input), (key) => this.names.parameters.real(key)),
      };
      calls.push(call);
      // Providers reject a history in which a call's arguments are not an object.
      const input = isObject(call.input) ? structuredClone(call.input) : {};
      const toolName = this.names.tools.add(call.tool, TOOL_NAMES);
      return [{ type: 'tool-call', toolCallId: call.id, toolName, input, providerOptions }];
    });
    // Providers reject a message that is empty or holds only reasoning.
    if (parts.some(({ type }) => type !== 'reasoning'))
      this.#entries.push({ role: 'assistant', content: parts, providerOptions: toReplay });
    // They need the results of all calls, in one message, before the next message.
    if (calls.length > 0) this.#entries.push((this.#results = new Map()));
    for (const call of calls) this.addResult(call, NOT_MADE);
    return calls;
  }

  /** A scenario's earlier calls are added before any tool is declared, so parameters are renamed only here. */
  #withSentNames(message: SdkMessage): SdkMessage {
    if (message.role !== 'assistant') return message;
    const rename = (key: string): string => this.names.parameters.forProvider(key);
    const content = message.content.map((part) =>
      part.type === 'tool-call' ? { ...part, input: renameKeys(part.input, rename) } : part,
    );
    return { ...message, content };
  }

  #resultMessages(results: Map<string, CallResult>, takesImages: boolean): SdkMessage[] {
    const content = [...results].map(([toolCallId, { tool, output, images }]): SdkPart<'tool'> => ({
      type: 'tool-result',
      toolCallId,
      toolName: this.names.tools.forProvider(tool),
      output: outputOf(output, takesImages ? images : []),
    }));
    const apart = takesImages ? [] : [...results.values()].flatMap(({ images }) => images);
    if (apart.length === 0) return [{ role: 'tool', content }];
    const files = apart.map((image): SdkPart<'user'> => ({ type: 'file', ...image }));
    return [
      { role: 'tool', content },
      { role: 'user', content: [{ type: 'text', text: 'The images in those results:' }, ...files] },
    ];
  }

  /** Some servers give every call the same id, or none. */
  #uniqueId(given: string): string {
    let id = given;
    for (let n = this.#ids.size; id === '' || this.#ids.has(id); n++) id = `call_${n}`;
    this.#ids.add(id);
    return id;
  }
}

function inputOf(text: string): unknown {
  if (text.trim() === '') return {};
  const json = parseJson(text);
  return json === undefined ? text : json;
}

type Output = Extract<SdkPart<'tool'>, { type: 'tool-result' }>['output'];

function outputOf(output: unknown, images: Image[]): Output {
  const isText = typeof output === 'string' && output !== '';
  const text = isText ? output : JSON.stringify(output ?? null);
  const attached = images.map((image) => ({ type: 'image-data', ...image }) as const);
  if (attached.length > 0) return { type: 'content', value: [{ type: 'text', text }, ...attached] };
  if (isText) return { type: 'text', value: text };
  return { type: 'json', value: parseJson(text) as Extract<Output, { type: 'json' }>['value'] };
}
