import { randomUUID } from 'node:crypto';
import type { ElementHandle } from 'playwright-core';
import { firstLineOf } from '../../base/errors.js';
import type { Locator } from '../../suite/schema/fields.js';
import { CLICK_LOG_KEY } from '../in-page/click-log.js';
import { FOUND_KEY, type LookResult } from '../in-page/look.js';
import type { Point } from '../in-page/prepare-click.js';
import { pageGlobal } from '../in-page/sources.js';
import { locate } from '../page/locate.js';
import type { BrowserSession } from '../session.js';
import { directClick } from './direct-click.js';

const MAX_TRIES = 20;
/** Playwright's message for an element that was replaced. */
const REPLACED = 'Element is not attached';
const REPLACED_UNCLICKED = `!element.isConnected && ${pageGlobal(CLICK_LOG_KEY)}?.reached.has(element) === false`;

const keptElement = (name: string): string => `${pageGlobal(FOUND_KEY)}?.get(${JSON.stringify(name)})`;

/** An element that a person can use now. Acting on it is real input, and gives the page user activation. */
export class Control {
  /** Set by `fill`. */
  takesPassword = false;

  private constructor(
    readonly session: BrowserSession,
    /** A JavaScript expression for the element. It is undefined in other documents. */
    readonly element: string,
    readonly point: Point,
    readonly locator: Locator,
    readonly near: string | undefined,
  ) {}

  /** Waits until the element is usable. Returns the reason if it never is. */
  static async find(session: BrowserSession, locator: Locator, near?: string): Promise<Control | string> {
    const keepAs = randomUUID();
    const isUsable = (seen: LookResult): boolean => seen.visible && !seen.disabled;
    const seen = await session.lookUntil(locator, { purpose: 'use', keepAs, near }, isUsable);
    if (seen.disabled) return 'it is disabled';
    if (!seen.visible || !seen.point) return seen.problem ?? 'it is not visible';
    return new Control(session, keptElement(keepAs), seen.point, locator, near);
  }

  /** Whether another locator leads to this same element. */
  async is(locator: Locator): Promise<boolean> {
    const keepAs = randomUUID();
    if (!(await locate(this.session.targets, locator, { purpose: 'use', keepAs })).visible) return false;
    return this.#isTrue(`element === ${keptElement(keepAs)}`);
  }

  /** Returns why it failed, if it did. */
  click(): Promise<string | undefined> {
    const { writes } = this.session.watcher.log;
    return this.#act(async (control, timeout) => {
      const { session, element, point } = control;
      const writesBefore = writes.length;
      if (!(await directClick(session, element, point, timeout)))
        await (await control.#handle()).click({ position: point, timeout, noWaitAfter: true });
      // A button that is replaced while the mouse is down gets no click, and a person would press again.
      const missed = (await control.#isTrue(REPLACED_UNCLICKED)) && writes.length === writesBefore;
      if (
        missed &&
        (await locate(session.targets, this.locator, { purpose: 'use', near: this.near })).visible
      )
        throw new Error(REPLACED);
    });
  }

  fill(value: string | boolean): Promise<string | undefined> {
    return this.#act(async (control, timeout) => {
      const element = await control.#handle();
      const type = await element.evaluate((field) => (field as Partial<HTMLInputElement>).type ?? '');
      this.takesPassword = type === 'password';
      if (type === 'password') this.session.trace.secrets.add(String(value));
      if (typeof value === 'boolean') await element.setChecked(value, { timeout });
      else if (type.startsWith('select')) await element.selectOption(value, { timeout });
      else await element.fill(value, { timeout });
    });
  }

  /** Whether a condition on `element` is true in the document that has it. */
  async #isTrue(condition: string): Promise<boolean> {
    const expression = `((element) => element !== undefined && ${condition})(${this.element})`;
    return (await this.session.targets.evaluateInDocuments<boolean>(expression)).includes(true);
  }

  async #handle(): Promise<ElementHandle<Element>> {
    for (const frame of this.session.targets.context.pages().flatMap((page) => page.frames())) {
      const handle = (await frame.evaluateHandle(this.element).catch(() => undefined))?.asElement();
      if (handle) return handle as ElementHandle<Element>;
    }
    throw new Error('it left the page');
  }

  async #act(
    action: (control: Control, timeout: number) => Promise<void>,
    tries = MAX_TRIES,
  ): Promise<string | undefined> {
    const { deadline, timeouts } = this.session.options;
    try {
      await deadline.wait(action(this, Math.max(1, deadline.shorten(Math.max(timeouts.ui, timeouts.tool)))));
      return undefined;
    } catch (error) {
      await this.session.assertAlive();
      const problem = firstLineOf(error).replace(/^elementHandle\.\w+: (?:Error: )?/, '');
      // A page that re-renders may replace the element. Nothing was clicked then, so a retry is safe.
      if (tries === 1 || !problem.includes(REPLACED)) return problem;
      const again = await Control.find(this.session, this.locator, this.near);
      return typeof again === 'string' ? again : again.#act(action, tries - 1);
    }
  }
}
