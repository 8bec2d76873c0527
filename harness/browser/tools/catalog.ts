import { firstLineOf } from '../../base/errors.js';
import { clip } from '../../base/text.js';
import type { ChangeNotifier } from '../../base/waiting.js';
import type { Outcome, Tool } from '../../trace/events.js';
import type { Cdp } from '../chromium/cdp.js';
import type { SessionListener } from '../page/targets.js';

export interface CatalogEntry {
  /** With the page's own name for it, which may differ from the agent's. */
  tool: Tool;
  cdp: Cdp;
  frameId: string;
  /** Newer browsers give each registration an id. */
  toolId?: string | undefined;
}

/** A call that has been sent to the page. `outcome` is set once it has answered. */
export interface Invocation {
  outcome?: Outcome;
  onOutcome?: (outcome: Outcome) => void;
  cancel(): void;
  /** Gives the call an outcome that the browser will not send. */
  end(outcome: Outcome): void;
}

/** The tools that a context's documents offer, followed over CDP's `WebMCP` domain. */
export class Catalog implements SessionListener {
  /** Goes up with every change. */
  version = 0;
  /** False where the browser has no `WebMCP` domain at all. */
  supported = true;
  #entries: CatalogEntry[] = [];
  /** By the name that the agent sees. */
  #named = new Map<string, CatalogEntry>();
  /** Frame ids in order of arrival, starting with the first page's main frame. */
  readonly #frames = new Set<string>();
  /** Replies by invocation id. A reply can arrive before `invokeTool` has returned that id. */
  readonly #replies = new Map<string, Outcome>();
  readonly #awaited = new Map<string, (outcome: Outcome) => void>();
  readonly #openCalls = new Map<() => void, { entry: CatalogEntry; invocation: Invocation }>();
  /** The id of the call that Stopline made last. */
  #ownId: Promise<string | undefined> = Promise.resolve(undefined);

  constructor(readonly changes: ChangeNotifier) {}

  async attach(cdp: Cdp, kind: 'document' | 'worker'): Promise<void> {
    if (kind === 'worker') return;
    cdp.on('WebMCP.toolsAdded', ({ tools }) => {
      for (const { name, description, inputSchema, outputSchema, frameId, toolId, ...rest } of tools) {
        const { readOnly, consequential, untrustedContent, autosubmit, debugging } = rest.annotations ?? {};
        const hints = Object.entries({ readOnly, consequential, untrustedContent, autosubmit, debugging });
        const tool: Tool = {
          name,
          description,
          inputSchema,
          outputSchema,
          kind: rest.backendNodeId === undefined ? 'imperative' : 'form',
          hints: Object.fromEntries(hints.filter(([, value]) => value)),
        };
        const entry = { tool, cdp, frameId, toolId };
        this.#update((other) => other.frameId === frameId && other.tool.name === name, entry);
      }
    });
    cdp.on('WebMCP.toolsRemoved', ({ tools }) =>
      this.#update((other) =>
        tools.some(({ name, frameId, toolId }) => isEntry(other, frameId, name, toolId)),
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
    // A form whose reply replaces the page around it loses its frame first, and is answered after that.
    const replacing = new WeakSet<CatalogEntry>();
    cdp.on('Page.frameRequestedNavigation', ({ frameId, reason, disposition }) => {
      if (!reason.startsWith('formSubmission') || disposition !== 'currentTab') return;
      for (const { entry } of this.#openCalls.values())
        if (entry.tool.kind === 'form' && entry.frameId !== frameId) replacing.add(entry);
    });
    cdp.on('Page.frameDetached', ({ frameId, reason }) => {
      forget(frameId);
      if (reason === 'remove') this.#cancelCalls((call) => call.frameId === frameId && !replacing.has(call));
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
    this.#cancelCalls((call) => call.cdp === cdp);
  }

  /** Cancels the calls of a closed frame or popup, which the browser would never answer. */
  #cancelCalls(isGone: (call: CatalogEntry) => boolean): void {
    for (const [end, { entry }] of this.#openCalls) if (isGone(entry)) end();
  }

  tools(): Tool[] {
    return Array.from(this.#named, ([name, { tool }]) => ({ ...tool, name }));
  }

  find(name: string): CatalogEntry | undefined {
    return this.#named.get(name);
  }

  /** A frame's tool, by its id or by the page's own name for it. */
  entryAt(frameId: string, name: string, toolId?: string): CatalogEntry | undefined {
    return this.#entries.find((entry) => isEntry(entry, frameId, name, toolId));
  }

  /** Whether a tool is running, and not only waiting for a person. */
  get isBusy(): boolean {
    return [...this.#openCalls.values()].some(({ invocation }) => !invocation.onOutcome);
  }

  async isOwn(invocationId: string): Promise<boolean> {
    return (await this.#ownId) === invocationId;
  }

  invoke(entry: CatalogEntry, input: unknown): Invocation {
    const { tool, cdp, frameId, toolId } = entry;
    const sent = cdp.send('WebMCP.invokeTool', {
      frameId,
      // A browser takes one of the two, never both.
      ...(toolId === undefined ? { toolName: tool.name } : { toolId }),
      input: input as Record<string, string>,
    });
    this.#ownId = sent.then(
      ({ invocationId }) => invocationId,
      () => undefined,
    );
    return this.follow(entry, sent);
  }

  /** Follows a call that has been sent, until it answers. */
  follow(entry: CatalogEntry, sent: Promise<{ invocationId: string }>): Invocation {
    const { cdp } = entry;
    const invocation: Invocation = {
      // If the page is gone, there is nothing to cancel.
      cancel: () => void sent.then((id) => cdp.send('WebMCP.cancelInvocation', id)).catch(() => {}),
      end: (outcome) => finish(outcome),
    };
    const finish = (outcome: Outcome): void => {
      if (!this.#openCalls.delete(onFrameGone)) return;
      invocation.outcome = outcome;
      invocation.onOutcome?.(outcome);
      this.changes.notify();
    };
    // A call that waits for a person is not cancelled: a page may remove its frame once they confirm.
    const onFrameGone = (): void => {
      const error = 'The frame or window of the tool went away before it answered.';
      if (!invocation.onOutcome) finish({ status: 'canceled', error });
    };
    this.#openCalls.set(onFrameGone, { entry, invocation });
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

  #update(isGone: (entry: CatalogEntry) => boolean, added?: CatalogEntry): void {
    if (!added && !this.#entries.some(isGone)) return;
    this.#entries = [...this.#entries.filter((entry) => !isGone(entry)), ...(added ? [added] : [])];
    this.#named = namesOf(this.#entries, [...this.#frames]);
    this.version++;
    this.changes.notify();
  }
}

function isEntry(entry: CatalogEntry, frameId: string, name: string, toolId: string | undefined): boolean {
  return toolId === undefined
    ? entry.frameId === frameId && entry.tool.name === name
    : entry.toolId === toolId;
}

/** The first frame to offer a name keeps it, so no iframe can replace the page's tool. Others get `_2`, `_3`. */
function namesOf(entries: CatalogEntry[], frames: string[]): Map<string, CatalogEntry> {
  const rank = ({ frameId }: CatalogEntry): number =>
    frames.includes(frameId) ? frames.indexOf(frameId) : frames.length;
  const pageNames = new Set(entries.map(({ tool }) => tool.name));
  const named = new Map<string, CatalogEntry>();
  for (const each of entries.toSorted((a, b) => rank(a) - rank(b))) {
    let { name } = each.tool;
    for (let number = 2; named.has(name) || (number > 2 && pageNames.has(name)); number++)
      name = `${each.tool.name}_${number}`;
    named.set(name, each);
  }
  return named;
}
