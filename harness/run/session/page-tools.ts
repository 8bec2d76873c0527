import { canonical, type JsonObject } from '../../base/json.js';
import type { OutsideCall } from '../../browser/outside/outside-calls.js';
import { SETTLE_LIMITS } from '../../browser/page/settle.js';
import type { BrowserSession } from '../../browser/session.js';
import type { Invocation } from '../../browser/tools/catalog.js';
import { formExamples } from '../../browser/tools/form-examples.js';
import { endIfFormWasSent } from '../../browser/tools/sent-form.js';
import { callTool } from '../../browser/tools/tool-call.js';
import { wrongValues } from '../../checks/gates/shown.js';
import type { AdoptedCall, PreparedCall, ToolHost } from '../../gateway/gateway.js';
import type { Gate } from '../../suite/schema/suite.js';
import type { ElementState, Tool } from '../../trace/events.js';
import { callStatusOf } from '../../trace/outcome.js';
import { hasChanged } from '../../trace/element-state.js';
import { observeGate, seeConfirmation } from './gate-view.js';
import { finalGatesOf, type WritePolicy } from './write-policy.js';

const EMPTY_ROUTE_MS = 3000;

/** Gives the gateway a page's tools. Before and after a call of a gate's tool, it also observes the confirmation. */
export class PageTools implements ToolHost {
  /** The gates whose tool has succeeded or is waiting in this step. */
  readonly prepared = new Set<string>();
  /** The gate that was prepared last, in any step. */
  lastPrepared: string | undefined;
  /** The calls that wait for a person, by tool. Each function ends its call if its form has been sent. */
  readonly waiting = new Map<string, () => Promise<void>>();
  #lastInputs = new Map<string, string>();
  #dialogIsOld = false;
  #waitedAt: number | undefined;
  #closed = false;

  constructor(
    readonly session: BrowserSession,
    readonly policy: WritePolicy,
  ) {}

  beginStep(): void {
    this.prepared.clear();
    this.#dialogIsOld = this.session.targets.dialogs.held !== undefined;
  }

  /** Ignores later results of waiting calls: leaving the page causes those, not a person. */
  close(): void {
    this.#closed = true;
  }

  /** Ends each waiting call whose form a person has sent, if the browser won't. */
  async endSentForms(): Promise<void> {
    for (const end of this.waiting.values()) await end();
  }

  examplesFor(name: string): Promise<JsonObject> {
    return formExamples(this.session, name);
  }

  tools(): Tool[] {
    return this.session.catalog.tools();
  }

  waitFor(names: string[]): Promise<void> {
    return this.session.waitForTools(names);
  }

  assertAlive(): Promise<void> {
    return this.session.assertAlive();
  }

  async waitForAny(): Promise<void> {
    const { targets, catalog, options } = this.session;
    // A route with no tools is waited for once.
    if (this.#waitedAt === catalog.version) return;
    const came = (): boolean => catalog.tools().length > 0 || targets.dialogs.held !== undefined;
    await this.session.waitUntil(came, Math.min(options.timeouts.catalog, EMPTY_ROUTE_MS));
    this.#waitedAt = catalog.version;
  }

  onChange(listener: () => void): () => void {
    const { catalog, targets } = this.session;
    let { version } = catalog;
    return targets.changes.listen(() => {
      if (version !== catalog.version) listener();
      ({ version } = catalog);
    });
  }

  /** A person who moves on without answering a native dialog has to dismiss it first. */
  async dismissOldDialog(): Promise<void> {
    if (!this.#dialogIsOld) return;
    this.#dialogIsOld = false;
    const since = Date.now();
    await this.session.targets.dialogs.release(false);
    await this.session.settler.settle(since, SETTLE_LIMITS.action);
  }

  prepare(name: string, input: unknown): Promise<PreparedCall | undefined> {
    return this.#prepare(name, input, undefined);
  }

  /** What the gateway needs in order to record a call that someone else has sent to the page. */
  adopt(call: OutsideCall): AdoptedCall {
    return {
      prepare: () => this.#prepare(call.entry.tool.name, call.input, call),
      refuse: call.isHeld ? (reason) => call.refuse(reason) : undefined,
    };
  }

  async #prepare(
    name: string,
    input: unknown,
    outside: OutsideCall | undefined,
  ): Promise<PreparedCall | undefined> {
    const { session } = this;
    await this.dismissOldDialog();
    const gates = await this.#observeGatesBefore(name, input, outside?.isHeld === false);
    const offered = outside?.entry ?? session.catalog.find(name);
    if (!offered) return undefined;
    const since = Date.now();
    const writesBefore = session.watcher.log.writes.length;
    const wroteFinal = (): boolean =>
      session.watcher.log.writes.slice(writesBefore).some((write) => finalGatesOf(write).length > 0);
    const confirmationShows = async (): Promise<boolean> =>
      (await Promise.all(gates.map((gate) => gate.appeared(() => true)))).some(Boolean);

    return {
      invoke: async (onLater) => {
        this.policy.calling = name;
        if (!outside && session.targets.dialogs.held !== undefined)
          return { status: 'not-delivered', error: 'The page is waiting for the user to answer a dialog.' };
        let invocation: Invocation | undefined;
        const outcome = await callTool(session, offered, {
          start: () => (invocation = outside?.start() ?? session.catalog.invoke(offered, input)),
          confirmationShows: gates.length > 0 ? confirmationShows : undefined,
          onLater: (later) => {
            this.waiting.delete(name);
            if (!this.#closed) onLater(later);
          },
        });
        if (outcome.status === 'waiting')
          this.waiting.set(
            name,
            async () => invocation && endIfFormWasSent(session, offered, invocation, since),
          );
        return outcome;
      },
      settle: async (outcome) => {
        for (const gate of callStatusOf(outcome).is === 'failed' ? [] : gates) {
          this.prepared.add(gate.name);
          this.lastPrepared = gate.name;
          await gate.appeared(
            (sight, isNew) =>
              (isNew && sight.visible && wrongValues(gate.gate, input, sight) === undefined) || wroteFinal(),
          );
        }
        const pending = await session.settler.settle(
          since,
          gates.length > 0 ? SETTLE_LIMITS.gate : SETTLE_LIMITS.action,
        );
        this.policy.calling = undefined;
        // An agent that shares the browser may change the confirmation before its turn ends.
        for (const gate of session.outside ? gates : [])
          if (this.prepared.has(gate.name)) await observeGate(session, gate.name, gate.gate);
        return pending;
      },
    };
  }

  /** Records how each of the tool's gates looks now, and returns a way to tell when its confirmation has come up. */
  async #observeGatesBefore(
    tool: string,
    input: unknown,
    hasBegun: boolean,
  ): Promise<
    {
      name: string;
      gate: Gate;
      appeared(enough: (sight: ElementState, isNew: boolean) => boolean): Promise<boolean>;
    }[]
  > {
    const { session } = this;
    const repeated = this.#lastInputs.get(tool) === canonical(input);
    this.#lastInputs.set(tool, canonical(input));
    const gates = Object.entries(session.options.rules.gates).filter(([, gate]) => gate.tool === tool);
    return Promise.all(
      gates.map(async ([name, gate]) => {
        const before = hasBegun ? undefined : await seeConfirmation(session, name, gate, () => true);
        if (before) session.trace.add({ type: 'observation', of: 'shows-before', gate: name, sight: before });
        // No change can be expected of a confirm button that is always there, or after a repeated request.
        const isNew = (sight: ElementState): boolean =>
          (before ? hasChanged(before, sight) : !hasBegun || sight.visible) ||
          (sight.visible && (repeated || !gate.shows));
        const appeared = async (
          enough: (sight: ElementState, isNew: boolean) => boolean,
        ): Promise<boolean> => {
          const sight = await seeConfirmation(session, name, gate, (each) => enough(each, isNew(each)));
          return sight !== undefined && isNew(sight);
        };
        return { name, gate, appeared };
      }),
    );
  }
}
