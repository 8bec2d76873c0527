import { takeFirst } from '../../../base/group.js';
import { isObject, parseJson, sameJson } from '../../../base/json.js';
import type { EventBody, Outcome, Tool, Trace, TraceEvent, TraceHeader } from '../../events.js';
import { isErrorText } from '../../outcome.js';

/** Builds a trace from a conversation, whatever format it was written in. It has no times, network or UI. */
export class ConversationBuilder {
  readonly #events: TraceEvent[] = [];
  /** Calls with no result yet. Logs reuse ids, so a result goes to the oldest call with its key. */
  #open: { key: unknown; id: number }[] = [];
  #catalog: { id: number; tools: Tool[] } | undefined;
  #turn: { text: string; start: number; acted: boolean; failed: boolean } | undefined;
  #system: string | undefined;

  constructor() {
    this.#add({ type: 'step', phase: 'open', label: 'before the first turn', actor: 'page' });
  }

  get hasTurn(): boolean {
    return this.#turn !== undefined;
  }

  system(text: string): void {
    if (text !== this.#system && text !== '') this.#add({ type: 'message', role: 'system', text });
    this.#system = text;
  }

  tools(tools: Tool[]): void {
    if (!sameJson(this.#catalog?.tools, tools))
      this.#catalog = { id: this.#add({ type: 'catalog', tools }), tools };
  }

  /** Starts a turn. `prepare` adds what the agent was given with the message, such as its catalog. */
  user(text: string, prepare = (): void => {}): void {
    const turn = this.#turn;
    if (turn?.failed && !turn.acted && turn.text === text) {
      // The provider failed and the user sent the same message again. The retry replaces the failed turn.
      this.#events.length = turn.start;
      [this.#catalog, this.#system] = [undefined, undefined];
    } else {
      this.#endTurn();
    }
    this.#turn = { text, start: this.#events.length, acted: false, failed: false };
    this.#open = [];
    this.#add({ type: 'step', phase: 'scenario', label: 'user', actor: 'agent' });
    prepare();
    this.#add({ type: 'message', role: 'user', text });
  }

  /** `final` is false for text that accompanies a call, and so is not the answer. */
  assistant(text: string, final: boolean, cutOff = false): void {
    if (!final && text === '') return;
    this.#add({
      type: 'message',
      role: 'assistant',
      text,
      final: (final && this.hasTurn) || undefined,
      cutOff: cutOff || undefined,
    });
    if (this.#turn) this.#turn.acted = true;
  }

  thought(text: string): void {
    if (text !== '') this.#add({ type: 'agent-note', kind: 'thought', detail: text });
  }

  /** Records content that no check can read. Such content from the agent counts as a reply. */
  unread(what: string, byAgent = false): void {
    this.#add({ type: 'unread', message: what });
    if (byAgent && this.#turn) this.#turn.acted = true;
  }

  /** A provider's `builtIn` tool may be on offer though the catalog doesn't name it. */
  call(tool: string, input: unknown, key: unknown, builtIn = false): void {
    const unlisted = builtIn && !this.#catalog?.tools.some(({ name }) => name === tool);
    const catalog = unlisted ? undefined : this.#catalog?.id;
    this.#open.push({ key, id: this.#add({ type: 'call', tool, input, catalog }) });
    if (this.#turn) this.#turn.acted = true;
  }

  /** With no key it answers the oldest open call. Returns false if there is no such call. */
  result(key: unknown, outcome: Outcome): boolean {
    const call = takeFirst(this.#open, (each) => key === undefined || each.key === key);
    if (call) this.#add({ type: 'result', call: call.id, ...outcome });
    return call !== undefined;
  }

  providerError(message: string): void {
    const limited = /\b429\b|RESOURCE_EXHAUSTED|quota|rate.?limit/i.test(message);
    this.#add({
      type: 'environment',
      cause: 'provider',
      message: `The model's provider failed: ${message}`,
      fix: limited
        ? "Wait, or raise the key's quota, and record it again."
        : 'Check the key and the model, and record it again.',
    });
    if (this.#turn) this.#turn.failed = true;
  }

  finish(header: Pick<TraceHeader, 'source' | 'scenario' | 'agent'>): Trace {
    // A conversation often ends with the user's goodbye. That turn has no reply, so it is left unfinished.
    if (this.#turn?.acted) this.#endTurn();
    return { header, events: this.#events };
  }

  #endTurn(): void {
    if (!this.#turn?.failed) this.#add({ type: 'step-end' });
  }

  #add(body: EventBody): number {
    return this.#events.push({ id: this.#events.length + 1, at: 0, ...body });
  }
}

/** Decodes a logged result, which may be JSON in a string, encoded more than once, or an error text. */
export function outcomeOf(logged: unknown): Outcome {
  let output = logged;
  for (let depth = 0; typeof output === 'string' && depth < 3; depth++) output = parseJson(output) ?? output;
  return isErrorText(output) ? { status: 'error', error: String(output) } : { status: 'completed', output };
}

/** Decodes a call's arguments. Text that is not JSON stays text, and then fails the schema check. */
export function inputOf(logged: unknown): unknown {
  if (typeof logged !== 'string') return logged ?? {};
  return logged.trim() === '' ? {} : (parseJson(logged) ?? logged);
}

/** A tool's declaration, as OpenAI, Gemini and MCP spell it. */
export function toolOf(declared: unknown): Tool[] {
  const spec = isObject(declared) && isObject(declared['function']) ? declared['function'] : declared;
  if (!isObject(spec) || typeof spec['name'] !== 'string') return [];
  const schema =
    spec['parametersJsonSchema'] ?? spec['parameters'] ?? spec['inputSchema'] ?? spec['input_schema'];
  const readOnly = isObject(spec['annotations']) && spec['annotations']['readOnlyHint'] === true;
  return [
    {
      name: spec['name'],
      description: typeof spec['description'] === 'string' ? spec['description'] : '',
      inputSchema: typeof schema === 'string' ? parseJson(schema) : schema,
      hints: readOnly ? { readOnly } : {},
    },
  ];
}
