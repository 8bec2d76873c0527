import { StepLimitError } from '../../agents/agent.js';
import { formatNumber, LIMITS } from '../../base/limits.js';
import { Queue } from '../../base/waiting.js';
import type { PersonSession } from '../session/person-session.js';
import { ActionLog } from './action-log.js';

export const NOT_YOUR_TURN = 'It is not your turn.';

/** A new tab that is not followed by then has been closed again. */
const FOLLOW_MS = 8000;

/** Whether the agent may act on the page now, and the order in which its actions are made. */
export class DrivingTurn {
  /** Whether new commands are accepted. */
  isOpen = false;
  /** Whether input is the agent's. This lasts until the effects of its last command have been seen. */
  isRecording = false;
  readonly actions: ActionLog;
  /** The agent's commands, which are made one at a time. */
  readonly commands = new Queue();
  #hasLooked = false;
  readonly #failure = new AbortController();

  constructor(readonly session: PersonSession) {
    const tooMany = `The agent made more than ${formatNumber(LIMITS.actions)} actions.`;
    this.actions = new ActionLog(session, () => this.fail(new StepLimitError(tooMany)));
  }

  /** The signal aborts if the turn must end early, with the agent's fault as its reason. */
  open(): AbortSignal {
    [this.isOpen, this.isRecording, this.#hasLooked] = [true, true, false];
    return this.#failure.signal;
  }

  /** Resolves once the commands that it has accepted are made. */
  close(): Promise<unknown> {
    this.isOpen = false;
    return this.commands.idle();
  }

  fail(fault: Error): void {
    this.#failure.abort(fault);
  }

  get hasFailed(): boolean {
    return this.#failure.signal.aborted;
  }

  noteLook(): void {
    if (!this.#hasLooked) this.actions.add({ action: 'read' });
    this.#hasLooked = true;
  }

  /** Resolves once the page has finished reacting to the agent's earlier calls and actions. */
  untilPageIsStill(): Promise<void> {
    this.actions.endTyping();
    return this.session.gateway.idle();
  }

  /** Returns false if no native dialog is waiting for an answer. */
  async answerDialog(accept: boolean, text: string | undefined): Promise<boolean> {
    const { browser, gateway } = this.session;
    const { dialogs } = browser.targets;
    // A call that brought up the dialog is first recorded as waiting.
    if (dialogs.held !== undefined) await gateway.idle();
    if (dialogs.held === undefined) return false;
    const event = this.actions.add({ action: accept ? 'accept' : 'dismiss', value: dialogs.held });
    await dialogs.release(accept, text);
    this.actions.settle(event);
    return true;
  }

  /** Waits for work that a native dialog would block, until it ends or one opens. Returns whether it ended. */
  async untilDoneOrDialog(work: Promise<unknown>, limitMs: number, knownDialog?: string): Promise<boolean> {
    const { targets } = this.session.browser;
    let isDone = false;
    const finish = (): void => {
      isDone = true;
      targets.changes.notify();
    };
    work.then(finish, finish);
    await targets.until(() => isDone || (targets.dialogs.held ?? knownDialog) !== knownDialog, limitMs);
    return isDone;
  }

  /** Resolves once what happens in a tab is reported. */
  async untilFollowed(targetId: string): Promise<void> {
    const { targets } = this.session.browser;
    await targets.until(() => targets.followedPages.has(targetId), FOLLOW_MS);
  }
}
