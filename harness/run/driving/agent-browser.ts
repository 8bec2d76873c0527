import { PageClosedError, type SharedPage } from '../../agents/agent.js';
import { LIMITS } from '../../base/limits.js';
import { unlessAborted } from '../../base/waiting.js';
import type { OutsideCall } from '../../browser/outside/outside-calls.js';
import type { OutsideAction } from '../../browser/outside/outside-input.js';
import { SETTLE_LIMITS } from '../../browser/page/settle.js';
import type { Relay } from '../../browser/relay/relay.js';
import type { ElementState, Outcome, Tool } from '../../trace/events.js';
import { hasChanged } from '../../trace/element-state.js';
import { observeGate, seeConfirmation } from '../session/gate-view.js';
import type { PersonSession } from '../session/person-session.js';
import { DrivingTurn, NOT_YOUR_TURN } from './driving-turn.js';
import { CommandHandler } from './command-handler.js';
import { PAGE_TOOLS, usePageTool } from './model-tools.js';

/** The user's browser, where the agent shares it: lets the agent drive it in its turns, and records what it does. */
export class AgentBrowser implements SharedPage {
  readonly tools: Tool[] = PAGE_TOOLS;
  readonly #turn: DrivingTurn;
  readonly #commands: CommandHandler;
  #relay: Promise<Relay> | undefined;

  constructor(readonly session: PersonSession) {
    const { outside, main } = session.browser;
    if (!outside) throw new Error('The session has no browser of its own.');
    this.#turn = new DrivingTurn(session);
    this.#commands = new CommandHandler(this.#turn);
    outside.calls.onCall = (call) => this.#onCall(call);
    outside.input.onAction = (action) => this.#onAction(action);
    main.page.on('close', () => void this.#onPageClosed().catch(() => {}));
  }

  async cdpUrl(): Promise<string> {
    const { targets, trace } = this.session.browser;
    const browser = targets.context.browser();
    if (!browser) throw new Error('The session has no browser.');
    this.#relay ??= import('../../browser/relay/relay.js').then(({ serveRelay }) =>
      serveRelay(browser, this.#commands),
    );
    const { url, token } = await this.#relay;
    trace.secrets.add(token);
    return url;
  }

  async call(name: string, input: unknown): Promise<Outcome> {
    if (!this.#turn.isOpen) return { status: 'not-delivered', error: NOT_YOUR_TURN };
    return this.#turn.commands.add(() => usePageTool(this.#turn, name, input));
  }

  /** Opens the browser to the agent while it works, and then waits for what it has set off. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    const { browser, gateway } = this.session;
    const before = await this.#seeGates();
    const [since, actionsBefore] = [Date.now(), this.#turn.actions.count];
    const failed = this.#turn.open();
    try {
      return await browser.options.deadline.wait(unlessAborted(failed, work()));
    } finally {
      const lastActions = this.#turn.close();
      if (!browser.options.deadline.signal.aborted) {
        await browser.options.deadline.wait(lastActions);
        await gateway.enqueue(() => browser.settler.settle(since, SETTLE_LIMITS.load));
        this.#turn.actions.endTyping();
        await gateway.idle();
        if (this.#turn.actions.count > actionsBefore) await this.#observeGatesOpenedByHand(before);
      }
      this.#turn.actions.endTyping();
      this.#turn.isRecording = false;
    }
  }

  /** Whether a turn was ended for flooding or closing the page. */
  get hasFailed(): boolean {
    return this.#turn.hasFailed;
  }

  async close(): Promise<void> {
    (await this.#relay)?.close();
  }

  /** The relay keeps a command from closing the page, but not a script. A page also closes when its browser dies. */
  async #onPageClosed(): Promise<void> {
    if (!this.#turn.isRecording || !this.#commands.hasRunScript) return;
    await this.session.browser.targets.context.cookies();
    this.#turn.fail(new PageClosedError("The agent closed the user's page."));
  }

  #onAction(action: OutsideAction): void {
    const byScript = 'byScript' in action && action.byScript === true;
    // A script can leave a timer or a listener behind, which acts in someone else's turn.
    if (byScript ? !this.#commands.hasRunScript : !this.#turn.isRecording) return;
    // A script that clicks in a loop goes on after the limit has ended the turn.
    if (this.#turn.actions.count <= LIMITS.actions) this.#turn.actions.report(action);
  }

  #onCall(call: OutsideCall): void {
    const { gateway, tools } = this.session;
    // Until the agent has been in the browser, this can only be the page calling its own tool.
    if (!this.#commands.hasRunScript) call.start();
    else if (!this.#turn.isRecording && call.isHeld) call.refuse(NOT_YOUR_TURN);
    else {
      this.#turn.actions.endTyping();
      gateway.call(call.entry.tool.name, call.input, tools.adopt(call)).catch(() => {});
    }
  }

  async #seeGates(): Promise<Map<string, ElementState | undefined>> {
    const { browser } = this.session;
    const seeing = Object.entries(browser.options.rules.gates).map(
      async ([name, gate]) => [name, await seeConfirmation(browser, name, gate, () => true)] as const,
    );
    return new Map(await Promise.all(seeing));
  }

  /** A gate whose tool was called is observed anyway. */
  async #observeGatesOpenedByHand(before: Map<string, ElementState | undefined>): Promise<void> {
    const { browser, tools } = this.session;
    for (const [name, now] of await this.#seeGates()) {
      const [was, gate] = [before.get(name), browser.options.rules.gates[name]];
      if (gate && now?.visible && !tools.prepared.has(name) && (!was || hasChanged(was, now)))
        await observeGate(browser, name, gate);
    }
  }
}
