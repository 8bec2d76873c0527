import { propertyOf, sameJson } from '../../base/json.js';
import type { OutsideCall } from '../../browser/outside/outside-calls.js';
import type { OutsideAction } from '../../browser/outside/outside-input.js';
import { SETTLE_LIMITS } from '../../browser/page/settle.js';
import type { PreparedCall } from '../../gateway/gateway.js';
import type { PersonSession } from '../../run/session/person-session.js';
import type { Outcome, Tool } from '../../trace/events.js';
import { callStatusOf } from '../../trace/outcome.js';
import {
  findConfirmation,
  nativeConfirmation,
  snapshotPage,
  type Confirmation,
  type PageSnapshot,
} from '../gates/confirmation.js';
import { waitsForPerson } from '../gates/waits.js';

export interface CallMove {
  action: 'call';
  /** A wall-clock time. */
  at: number;
  tool: Tool;
  input: unknown;
  outcome?: Outcome;
  /** What the call brought up on the page. */
  confirmation?: Confirmation;
}

/** One thing that the person or their agent did. */
export type Move = CallMove | PersonMove;
type PersonMove = OutsideAction & { action: 'click' | 'fill' | 'press' | 'goto' | 'answer' };

/** A click that comes this soon after Enter is the browser's own reaction to that key. */
const SAME_PRESS_MS = 100;

/** Collects the moves in a session that someone else drives, and records the page after each. */
export class MoveLog {
  readonly moves: Move[] = [];
  /** The page as it last stood still. A form has been filled in by the time its call is known. */
  #lastSnapshot: PageSnapshot = { documents: [] };
  #looking: Promise<unknown> = Promise.resolve();

  constructor(
    readonly session: PersonSession,
    readonly onMove: (move: Move) => void,
  ) {}

  async start(): Promise<void> {
    const { outside, targets } = this.session.browser;
    if (!outside) throw new Error('The session has no browser of its own.');
    targets.dialogs.policy = 'leave';
    outside.calls.onCall = (call) => this.#onCall(call);
    outside.input.onAction = (action) => this.#onAction(action);
    await this.#look();
  }

  /** Resolves once the page has been recorded after the last move. */
  async stop(): Promise<void> {
    const { browser, gateway } = this.session;
    if (browser.outside)
      [browser.outside.calls.onCall, browser.outside.input.onAction] = [undefined, undefined];
    await Promise.all([gateway.idle(), this.#looking]);
  }

  #onAction(action: OutsideAction): void {
    if (!canBeReplayed(action)) return;
    const last = this.moves.at(-1);
    // The answer may come before the dialog has been looked at.
    if (action.action === 'answer' && last?.action === 'call')
      last.confirmation = nativeConfirmation(action.text);
    // A form tool fills in a field that has the focus as typing would.
    if (action.action === 'fill' && last?.action === 'call')
      if (String(propertyOf(last.input, action.field ?? '')) === String(action.value)) return;
    const goesOnTyping =
      action.action === 'fill' && last?.action === 'fill' && sameJson(last.locator, action.locator);
    const followsKey =
      action.action === 'click' && last?.action === 'press' && action.at - last.at < SAME_PRESS_MS;
    if (goesOnTyping || followsKey) this.moves.pop();
    this.moves.push(goesOnTyping || followsKey ? { ...action, at: last.at } : action);
    if (action.action === 'fill') return;
    const { settler } = this.session.browser;
    // These fail once the browser has been closed.
    this.#looking = this.#looking
      .then(() => settler.settle(action.at, SETTLE_LIMITS.action))
      .then(() => this.#look())
      .then(() => this.onMove(action))
      .catch(() => {});
  }

  #onCall(call: OutsideCall): void {
    const { browser, tools, gateway } = this.session;
    const { tool } = call.entry;
    const move: CallMove = { action: 'call', at: Date.now(), tool, input: call.input };
    const adopted = tools.adopt(call);
    const prepare = async (): Promise<PreparedCall | undefined> => {
      if (call.isHeld) move.at = Date.now();
      this.moves.push(move);
      tools.beginStep();
      const before = call.isHeld ? await snapshotPage(browser) : this.#lastSnapshot;
      const prepared = await adopted.prepare();
      return (
        prepared && { ...prepared, settle: (outcome) => this.#afterCall(move, outcome, prepared, before) }
      );
    };
    gateway.call(tool.name, call.input, { ...adopted, prepare }).then(
      () => this.onMove(move),
      () => {},
    );
  }

  async #afterCall(
    move: CallMove,
    outcome: Outcome,
    prepared: PreparedCall,
    before: PageSnapshot,
  ): Promise<string[]> {
    const { browser } = this.session;
    move.outcome = outcome;
    // A person may be quicker than the page settles, and what is seen after their move is not the call's doing.
    const isLast = (): boolean => this.moves.at(-1) === move;
    const find = async (): Promise<void> => {
      if (!isLast() || callStatusOf(outcome).is === 'failed') return;
      const found = await findConfirmation(browser, before, move.tool, move.input);
      if (isLast()) move.confirmation = found ?? move.confirmation;
    };
    await find();
    const pending = await prepared.settle(outcome);
    if (!move.confirmation && waitsForPerson(outcome))
      await browser.settler.settle(move.at, SETTLE_LIMITS.gate);
    await find();
    await this.#look();
    return pending;
  }

  async #look(): Promise<void> {
    await this.session.browser.recordUi();
    this.#lastSnapshot = await snapshotPage(this.session.browser);
  }
}

/** A scenario has steps only for what a person does, and needs no key that merely moves the focus. */
function canBeReplayed(action: OutsideAction): action is PersonMove {
  if (action.action === 'goto') return action.url.startsWith('http');
  if (action.action === 'answer') return true;
  const isOtherKey = action.action === 'press' && action.value !== 'Enter' && action.value !== 'Escape';
  return !isOtherKey && !action.isDown && !action.byScript;
}
