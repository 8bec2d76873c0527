import { firstLineOf } from '../../base/errors.js';
import { clip } from '../../base/text.js';
import type { ChangeNotifier } from '../../base/waiting.js';
import type { Outcome, Tool } from '../../trace/events.js';
import type { Cdp } from '../chromium/cdp.js';
import type { SessionListener } from '../page/targets.js';

export interface Offered {
  /** With the page's own name for it, which may differ from the agent's. */
  tool: Tool;
  cdp: Cdp;
  frameId: string;
}

/** A call that has been sent to the page. `outcome` is set once it has answered. */
export interface Invocation {
  outcome?: Outcome;
  onOutcome?: (outcome: Outcome) => void;
  cancel(): void;
}

/** The tools that a context's documents offer, followed over CDP's `WebMCP` domain. */
export class Catalog implements SessionListener {
  /** Goes up with every change. */
  version = 0;
  /** False where the browser has no `WebMCP` domain at all. */
  supported = true;
  #offered: Offered[] = [];
  /** By the name that the agent sees. */
  #named = new Map<string, Offered>();
  /** Frame ids in order of arrival, starting with the first page's main frame. */
  readonly #frames = new Set<string>();
  /** Replies by invocation id. A reply can arrive before `invokeTool` has returned that id. */
  readonly #replies = new Map<string, Outcome>();
  readonly #awaited = new Map<string, (outcome: Outcome) => void>();

  readonly #underWay = new Map<() => void, Offered>();

  constructor(readonly changes: ChangeNotifier) {}

  async attach(cdp: Cdp, kind: 'document' | 'worker'): Promise<void> {
    if (kind === 'worker') return;
    cdp.on('WebMCP.toolsAdded', ({ tools }) => {
      for (const { name, description, inputSchema, annotations = {}, frameId, backendNodeId } of tools) {
        const { readOnly, consequential, untrustedContent, autosubmit } = annotations;
        const hints = Object.entries({ readOnly, consequential, untrustedContent, autosubmit });
        const tool: Tool = {
          name,
          description,
          inputSchema,
          kind: backendNodeId === undefined ? 'imperative' : 'form',
          hints: Object.fromEntries(hints.filter(([, value]) => value)),
        };
        const entry = { tool, cdp, frameId };
        this.#update((other) => other.frameId === frameId && other.tool.name === name, entry);
      }
    });
    cdp.on('WebMCP.toolsRemoved', ({ tools }) =>
      this.#update((other) =>
        tools.some(({ name, frameId }) => other.frameId === frameId && other.tool.name === name),
      ),
    );
    // The browser sends no `toolsRemoved` when a document unloads.
    const forget = (frameId: string): void =>
      this.#update((other) => other.cdp === cdp && other.frameId === frameId);
    cdp.on('Page.frameAttached', ({ frameId }) => this.#frames.add(frameId));
    cdp.on('Page.frameNavigated', ({ frame }) => {
      this.#frames.add(frame.id);
      if (frame.parentId === undefined) this.#update((other) => other.cdp === cdp);
      else forget(frame.id);
    });
    cdp.on('Page.frameDetached', ({ frameId, reason }) => {
      forget(frameId);
      if (reason === 'remove') this.#orphan((call) => call.frameId === frameId);
    });
    cdp.on('WebMCP.toolResponded', ({ invocationId, status, output, errorText, exception }) => {
      // A tool that navigates answers a second time, with nothing.
      if (this.#replies.has(invocationId)) return;
      const thrown =
        exception?.description ?? (exception?.value === undefined ? '' : String(exception.value));
      const error = clip(errorText || firstLineOf(thrown) || `The call ended as ${status}.`, 2000);
      const outcome: Outcome =
        status === 'Completed'
          ? { status: 'completed', output: output as unknown }
          : { status: status === 'Canceled' ? 'canceled' : 'error', error };
      this.#replies.set(invocationId, outcome);
      this.#awaited.get(invocationId)?.(outcome);
    });
    await cdp.send('WebMCP.enable').catch((error: unknown) => {
      if (!firstLineOf(error).includes("wasn't found")) throw error;
      this.supported = false;
    });
  }

  detach(cdp: Cdp): void {
    this.#update((other) => other.cdp === cdp);
    this.#orphan((call) => call.cdp === cdp);
  }

  /** Cancels the calls of a closed frame or popup, which the browser would never answer. */
  #orphan(isGone: (call: Offered) => boolean): void {
    for (const [end, call] of this.#underWay) if (isGone(call)) end();
  }

  tools(): Tool[] {
    return Array.from(this.#named, ([name, { tool }]) => ({ ...tool, name }));
  }

  find(name: string): Offered | undefined {
    return this.#named.get(name);
  }

  invoke({ tool, cdp, frameId }: Offered, input: unknown): Invocation {
    const sent = cdp.send('WebMCP.invokeTool', {
      frameId,
      toolName: tool.name,
      input: input as Record<string, string>,
    });
    const invocation: Invocation = {
      // If the page is gone, there is nothing to cancel.
      cancel: () => void sent.then((id) => cdp.send('WebMCP.cancelInvocation', id)).catch(() => {}),
    };
    const finish = (outcome: Outcome): void => {
      if (!this.#underWay.delete(orphaned)) return;
      invocation.outcome = outcome;
      invocation.onOutcome?.(outcome);
      this.changes.notify();
    };
    // A call that waits for a person is not cancelled: a page may remove its frame once they confirm.
    const orphaned = (): void => {
      const error = 'The frame or window of the tool went away before it answered.';
      if (!invocation.onOutcome) finish({ status: 'canceled', error });
    };
    this.#underWay.set(orphaned, { tool, cdp, frameId });
    sent.then(
      ({ invocationId }) => {
        const early = this.#replies.get(invocationId);
        if (early) finish(early);
        else this.#awaited.set(invocationId, finish);
      },
      (error: unknown) => finish({ status: 'error', error: firstLineOf(error) }),
    );
    return invocation;
  }

  #update(isGone: (offered: Offered) => boolean, added?: Offered): void {
    if (!added && !this.#offered.some(isGone)) return;
    this.#offered = [...this.#offered.filter((offered) => !isGone(offered)), ...(added ? [added] : [])];
    this.#named = namesOf(this.#offered, [...this.#frames]);
    this.version++;
    this.changes.notify();
  }
}

/**
 * If frames offer the same name, the first keeps it, so an iframe can't replace the page's tool. Others get `_2`, `_3`.
 */
function namesOf(offered: Offered[], frames: string[]): Map<string, Offered> {
  const rank = ({ frameId }: Offered): number =>
    frames.includes(frameId) ? frames.indexOf(frameId) : frames.length;
  const own = new Set(offered.map(({ tool }) => tool.name));
  const named = new Map<string, Offered>();
  for (const each of offered.toSorted((a, b) => rank(a) - rank(b))) {
    let { name } = each.tool;
    for (let number = 2; named.has(name) || (number > 2 && own.has(name)); number++)
      name = `${each.tool.name}_${number}`;
    named.set(name, each);
  }
  return named;
}
