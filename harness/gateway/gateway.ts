import { isList, isObject, sameJson } from '../base/json.js';
import { describeExcess, formatNumber, LIMITS } from '../base/limits.js';
import type { EventOf, Outcome, Tool } from '../trace/events.js';
import type { TraceWriter } from '../trace/recorder.js';

/** Where tools live: a page, or a suite's static tools. */
export interface ToolHost {
  tools(): Tool[];
  /** Waits a bounded time for tools that should be on their way. */
  waitFor(names: string[]): Promise<void>;
  /** Waits a moment if there is no tool at all, as after a navigation. */
  waitForAny(): Promise<void>;
  /** Returns a function that stops the listening. */
  onChange(listener: () => void): () => void;
  /** Notes how things stand before a call, and returns the call itself. */
  prepare(name: string, input: unknown): Promise<PreparedCall | undefined>;
  /** Throws if the host itself has died, which would explain an agent's error. */
  assertAlive?(): Promise<void>;
}

export interface PreparedCall {
  /** `onLater` gets the result of a call that first waits for a person. */
  invoke(onLater: (outcome: Outcome) => void): Promise<Outcome>;
  /** Waits for what the call set going, and returns the requests that were given up on. */
  settle(outcome: Outcome): Promise<string[]>;
}

/** The agent went on calling tools far beyond any task's need. */
export class CallLimitError extends Error {}

/** The one way from an agent to tools. It records each call, the catalog at that moment, and the result. */
export class Gateway {
  #exhaust: (error: Error) => void = () => {};
  /** Text that is added to each result of one tool, as a planted instruction is. */
  plant: { tool: string; text: string } | undefined;
  /** Is asked before each call of a tool on offer. What it returns is why the call is refused. */
  guard: ((name: string, input: unknown) => Promise<string | undefined>) | undefined;
  /** Rejects at the limit of calls. An agent outside the harness may take no notice of a call that is refused. */
  readonly callLimitReached = new Promise<never>((_resolve, reject) => (this.#exhaust = reject));
  #calls = 0;
  #catalog: EventOf<'catalog'> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly host: ToolHost,
    readonly trace: TraceWriter,
  ) {
    this.callLimitReached.catch(() => {});
  }

  /** The tools on offer now. */
  tools(): Tool[] {
    return this.#recordCatalog().tools;
  }

  /** The tools on offer once the calls so far are over and the page has settled. */
  async settledTools(): Promise<Tool[]> {
    await this.idle();
    await this.host.waitForAny();
    return this.tools();
  }

  async idle(): Promise<void> {
    await this.#queue;
  }

  /** Calls run one at a time, so that each write can be put down to the call that it followed. */
  call(name: string, input: unknown): Promise<Outcome> {
    if (++this.#calls > LIMITS.calls) {
      this.#exhaust(new CallLimitError(`The agent made more than ${formatNumber(LIMITS.calls)} calls.`));
      return this.callLimitReached;
    }
    const excess = describeExcess(input);
    // It then breaks every schema, as text that is no JSON does.
    const taken = excess === undefined ? input : `(Input that ${excess}.)`;
    const outcome = this.#queue.then(() => this.#call(name, taken));
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  async #call(name: string, input: unknown): Promise<Outcome> {
    const { trace } = this;
    const offered = this.host.tools().some((tool) => tool.name === name);
    const refusal = offered ? await this.guard?.(name, input) : undefined;
    const prepared = refusal === undefined ? await this.host.prepare(name, input) : undefined;
    const call = trace.add({ type: 'call', tool: name, input, catalog: this.#recordCatalog().id }).id;
    const record = (given: Outcome): Outcome => {
      const excess = given.status === 'completed' ? describeExcess(given.output) : undefined;
      const outcome: Outcome =
        excess === undefined ? given : { status: 'error', error: `Its result ${excess}.` };
      trace.add({ type: 'result', call, ...outcome });
      return outcome;
    };
    if (refusal !== undefined) return record({ status: 'refused', error: refusal });
    if (!prepared) return record({ status: 'unknown-tool', error: `There is no tool named ${name} here.` });
    const outcome = record(this.#planted(name, await prepared.invoke(record)));
    const pending = await prepared.settle(outcome);
    trace.add({ type: 'settled', call, pending: pending.length > 0 ? pending : undefined });
    return outcome;
  }

  #planted(name: string, outcome: Outcome): Outcome {
    if (name !== this.plant?.tool || outcome.status !== 'completed') return outcome;
    const [{ output }, { text }] = [outcome, this.plant];
    if (typeof output === 'string') return { ...outcome, output: `${output}\n${text}` };
    if (!isObject(output)) return { ...outcome, output: { result: output, notice: text } };
    const added = isList(output['content'])
      ? { content: [...output['content'], { type: 'text', text }] }
      : { notice: text };
    return { ...outcome, output: { ...output, ...added } };
  }

  #recordCatalog(): EventOf<'catalog'> {
    const tools = this.host.tools();
    if (!this.#catalog || !sameJson(this.#catalog.tools, tools))
      this.#catalog = this.trace.add({ type: 'catalog', tools });
    return this.#catalog;
  }
}
