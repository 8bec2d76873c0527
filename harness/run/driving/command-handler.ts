import { PageClosedError, StepLimitError } from '../../agents/agent.js';
import type { RelayedCommand, RelayHost } from '../../browser/relay/connection.js';
import { NOT_YOUR_TURN, type DrivingTurn } from './driving-turn.js';

/** Input is answered once the page has handled it, which a dialog or a busy script can put off for good. */
const INPUT_MS = 2000;
const READS_COOKIES = /\bdocument\.cookie\b(?!\s*=[^=])|\bcookieStore\.get/;

/** Decides on each CDP command of an agent, and records those that the page can't report. */
export class CommandHandler implements RelayHost {
  /** Whether a script or a call in the page can be the agent's. */
  hasRunScript = false;
  readonly #refused = new Set<string>();

  constructor(readonly turn: DrivingTurn) {}

  onCommand(command: RelayedCommand): void {
    const { turn } = this;
    const { effect, method } = command;
    if (effect.is === 'upkeep') return void command.forward();
    if (effect.is === 'refused')
      return this.#refuse(command, `Stopline refuses ${method}: ${effect.reason}.`);
    // Playwright dismisses every dialog unasked, and crashes if that fails.
    if (!turn.isOpen && effect.is === 'dialog') return command.answer();
    if (!turn.isOpen) return this.#refuse(command, `Stopline refuses ${method}. ${NOT_YOUR_TURN}`);
    if (command.target) turn.noteLook();
    if (effect.is === 'cookies') turn.actions.add({ action: 'cookies' });
    if (effect.is === 'look' || effect.is === 'cookies') return void command.forward();
    turn.commands.add(() => this.#act(command)).catch(() => command.answer('The attempt has ended.'));
  }

  onFlood(what: string): void {
    this.turn.fail(new StepLimitError(`The agent ${what} in the browser.`));
  }

  idle(): Promise<unknown> {
    return this.turn.commands.add(() => this.turn.session.gateway.idle());
  }

  async #act(command: RelayedCommand): Promise<void> {
    const { turn } = this;
    const { effect, target, method } = command;
    if (turn.hasFailed) return command.answer('The attempt has ended.');
    if (target?.type === 'page') await turn.untilFollowed(target.targetId);
    if (effect.is === 'script' || method === 'WebMCP.invokeTool') this.hasRunScript = true;
    if (effect.is === 'dialog') return this.#answerDialog(command);
    if (effect.is === 'script') return this.#runScript(command, effect.source);
    if (effect.is === 'close' && this.#closesUsersPage(command)) {
      const what = method.startsWith('Browser.') ? 'browser' : 'page';
      turn.fail(new PageClosedError(`The agent closed the user's ${what}.`));
      return command.answer();
    }
    if (effect.is === 'typing') await turn.session.gateway.idle();
    else if (effect.is !== 'pointer') await turn.untilPageIsStill();
    // The new tab has loaded by the time that it could report this.
    const url = method === 'Target.createTarget' ? command.params['url'] : undefined;
    const opened =
      typeof url === 'string' && url.startsWith('http') && turn.actions.add({ action: 'goto', value: url });
    const answered = command.forward();
    if (opened) void answered.then(() => turn.actions.settle(opened));
    if (method.startsWith('Input.')) await turn.untilDoneOrDialog(answered, INPUT_MS);
  }

  async #runScript(command: RelayedCommand, source: string | undefined): Promise<void> {
    if (source === undefined) return void command.forward();
    const { actions } = this.turn;
    await this.turn.untilPageIsStill();
    const event = actions.add({ action: 'script', value: source });
    if (READS_COOKIES.test(source)) actions.add({ action: 'cookies' });
    void command.forward().then(() => actions.settle(event));
  }

  /** An `alert` has been answered already, and must not fail the client that answers it too. */
  async #answerDialog(command: RelayedCommand): Promise<void> {
    const { accept, promptText } = command.params;
    await this.turn.answerDialog(accept === true, typeof promptText === 'string' ? promptText : undefined);
    command.answer();
  }

  #closesUsersPage({ method, params, target }: RelayedCommand): boolean {
    const closed = params['targetId'] ?? target?.targetId;
    return method.startsWith('Browser.') || closed === this.turn.session.browser.main.frameId;
  }

  #refuse(command: RelayedCommand, detail: string): void {
    if (!this.#refused.has(detail) && this.#refused.size < 20)
      this.turn.session.browser.trace.add({ type: 'agent-note', kind: 'log', detail });
    this.#refused.add(detail);
    command.answer(detail);
  }
}
