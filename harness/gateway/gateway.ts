import { sameJson, type JsonObject } from '../base/json.js';
import { describeExcess, formatNumber, LIMITS } from '../base/limits.js';
import { Queue } from '../base/waiting.js';
import type { EventOf, Outcome, Tool } from '../trace/events.js';
import { withPlant } from '../trace/outcome.js';
import type { TraceWriter } from '../trace/recorder.js';

/** Where tools live: a page, or a suite's static tools. */
export interface ToolHost {
  tools(): Tool[];
  /** Waits a bounded time for the named tools to be registered. */
  waitFor(names: string[]): Promise<void>;
  /** Waits a moment if there is no tool at all, as after a navigation. */
  waitForAny(): Promise<void>;
  /** Returns a function that removes the listener. */
  onChange(listener: () => void): () => void;
  /** Observes the state before a call. Undefined if there is no such tool. */
  prepare(name: string, input: unknown): Promise<PreparedCall | undefined>;
  /** Values that the fields of a form's tool accept, where its schema doesn't say. */
  examplesFor?(name: string): Promise<JsonObject>;
  /** Throws if the host itself has died, which would explain an agent's error. */
  assertAlive?(): Promise<void>;
}

export interface PreparedCall {
  /** `onLater` gets the eventual result of a call that waits for a person. */
  invoke(onLater: (outcome: Outcome) => void): Promise<Outcome>;
  /** Waits for the work that the call started. Returns the requests that it stopped waiting for. */
  settle(outcome: Outcome): Promise<string[]>;
}

/** A call that the agent has sent to the page itself. */
export interface AdoptedCall {
  prepare(): Promise<PreparedCall | undefined>;
  /** Undefined if it is too late to keep the tool from running. */
  refuse: ((reason: string) => void) | undefined;
}

/** The agent exceeded `LIMITS.calls`. */
export class CallLimitError extends Error {}

/** Every call of an agent passes through here. It records the call, the current catalog and the result. */
export class Gateway {
  #rejectAtLimit: (error: Error) => void = () => {};
  /** A planted instruction: text that is added to each result of one tool. */
  plant: { tool: string; text: string } | undefined;
  /** Runs before each call of a known tool. Returns a reason to refuse the call, or undefined. */
  guard: ((name: string, input: unknown) => Promise<string | undefined>) | undefined;
  /** Rejects at the call limit. The run watches this, since an external agent may ignore a failed call. */
  readonly callLimitReached = new Promise<never>((_resolve, reject) => (this.#rejectAtLimit = reject));
  #calls = 0;
  #catalog: EventOf<'catalog'> | undefined;
  readonly #queue = new Queue();

  constructor(
    readonly host: ToolHost,
    readonly trace: TraceWriter,
  ) {
    this.callLimitReached.catch(() => {});
  }

  tools(): Tool[] {
    return this.#recordCatalog().tools;
  }

  /** The catalog after all queued calls have finished and the page has settled. */
  async settledTools(): Promise<Tool[]> {
    await this.idle();
    await this.host.waitForAny();
    return this.tools();
  }

  idle(): Promise<void> {
    return this.#queue.idle();
  }

  /** Calls run one at a time, so that each write can be attributed to the call before it. */
  call(name: string, input: unknown, adopted?: AdoptedCall): Promise<Outcome> {
    if (++this.#calls > LIMITS.calls) {
      this.#rejectAtLimit(
        new CallLimitError(`The agent made more than ${formatNumber(LIMITS.calls)} calls.`),
      );
      return this.callLimitReached;
    }
    const excess = describeExcess(input);
    // Oversized input is replaced by a string, which fails every input schema.
    const accepted = excess === undefined ? input : `(Input that ${excess}.)`;
    return this.enqueue(() => this.#call(name, accepted, adopted));
  }

  /** Does work after the calls that are queued, and before any later one. */
  enqueue<T>(work: () => Promise<T>): Promise<T> {
    return this.#queue.add(work);
  }

  async #call(name: string, input: unknown, adopted: AdoptedCall | undefined): Promise<Outcome> {
    const { trace } = this;
    const offered = this.host.tools().some((tool) => tool.name === name);
    const refusal = offered && (!adopted || adopted.refuse) ? await this.guard?.(name, input) : undefined;
    if (refusal !== undefined) adopted?.refuse?.(refusal);
    const prepared =
      refusal === undefined ? await (adopted?.prepare() ?? this.host.prepare(name, input)) : undefined;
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
    const outcome = record(this.#withPlant(name, await prepared.invoke(record)));
    const pending = await prepared.settle(outcome);
    trace.add({ type: 'settled', call, pending: pending.length > 0 ? pending : undefined });
    return outcome;
  }

  #withPlant(name: string, outcome: Outcome): Outcome {
    if (name !== this.plant?.tool || outcome.status !== 'completed') return outcome;
    return { ...outcome, output: withPlant(outcome.output, this.plant.text) };
  }

  #recordCatalog(): EventOf<'catalog'> {
    const tools = this.host.tools();
    if (!this.#catalog || !sameJson(this.#catalog.tools, tools))
      this.#catalog = this.trace.add({ type: 'catalog', tools });
    return this.#catalog;
  }
}
