import { isObject, parseJson } from '../base/json.js';
import type { ModelCall } from './model.js';
import type { SdkMessage, SdkPart, SdkResult } from './sdk.js';
import { ToolNames } from './tool-names.js';

const NOT_MADE = { error: 'This call was not made.' };

/** A conversation's messages, kept in a form that a provider accepts whatever the model wrote. */
export class History {
  readonly names = new ToolNames();
  readonly #messages: SdkMessage[];
  readonly #ids = new Set<string>();
  /** The last reply's calls by id, each with its result so far. */
  readonly #openCalls = new Map<string, { tool: string; output: unknown }>();

  constructor(system: string | undefined) {
    this.#messages = system ? [{ role: 'system', content: system }] : [];
  }

  messages(): SdkMessage[] {
    this.#closeCalls();
    return [...this.#messages];
  }

  addUser(text: string): void {
    this.#closeCalls();
    this.#messages.push({ role: 'user', content: [{ type: 'text', text }] });
  }

  addResult({ id, tool }: ModelCall, output: unknown): void {
    this.#openCalls.set(id, { tool, output });
  }

  /** Adds an earlier reply of the model: a text, or a call with its result. */
  addEarlier(reply: string | { tool: string; input: unknown; output: unknown }): void {
    this.#closeCalls();
    if (typeof reply === 'string') return void this.addReply([{ type: 'text', text: reply }]);
    const toolName = this.names.forProvider(reply.tool);
    const [call] = this.addReply([
      { type: 'tool-call', toolCallId: '', toolName, input: JSON.stringify(reply.input ?? {}) },
    ]);
    if (call) this.addResult(call, reply.output);
  }

  /** Returns the reply's calls, under the tools' real names. */
  addReply(content: SdkResult['content']): ModelCall[] {
    const calls: ModelCall[] = [];
    const parts = content.flatMap((part): SdkPart<'assistant'>[] => {
      // This carries thought signatures and encrypted reasoning.
      const providerOptions = part.providerMetadata;
      if (part.type === 'reasoning' || (part.type === 'text' && part.text.trim() !== ''))
        return [{ type: part.type, text: part.text, providerOptions }];
      if (part.type !== 'tool-call' || part.providerExecuted) return [];
      const call = {
        id: this.#uniqueId(part.toolCallId),
        tool: this.names.real(part.toolName),
        input: inputOf(part.input),
      };
      calls.push(call);
      this.addResult(call, NOT_MADE);
      // Providers reject a history in which a call's arguments are not an object.
      const input = isObject(call.input) ? structuredClone(call.input) : {};
      const toolName = this.names.forProvider(call.tool);
      return [{ type: 'tool-call', toolCallId: call.id, toolName, input, providerOptions }];
    });
    // Providers reject a message that is empty or holds only reasoning.
    if (parts.some(({ type }) => type !== 'reasoning'))
      this.#messages.push({ role: 'assistant', content: parts });
    return calls;
  }

  /** Providers need the results of all calls, in one message, before the next message. */
  #closeCalls(): void {
    const content = [...this.#openCalls].map(([toolCallId, { tool, output }]): SdkPart<'tool'> => ({
      type: 'tool-result',
      toolCallId,
      toolName: this.names.forProvider(tool),
      output: outputOf(output),
    }));
    if (content.length > 0) this.#messages.push({ role: 'tool', content });
    this.#openCalls.clear();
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

function outputOf(output: unknown): Output {
  if (typeof output === 'string' && output !== '') return { type: 'text', value: output };
  const value = parseJson(JSON.stringify(output ?? null)) as Extract<Output, { type: 'json' }>['value'];
  return { type: 'json', value };
}
