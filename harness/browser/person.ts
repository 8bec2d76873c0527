import { randomUUID } from 'node:crypto';
import type { ElementHandle } from 'playwright-core';
import { headline } from '../base/errors.js';
import type { Locator } from '../suite/field-schemas.js';
import { FOUND_KEY } from './in-page/look.js';
import { PRESSES_KEY, type Presses } from './in-page/presses.js';
import { locate } from './locate.js';
import type { Session } from './session.js';

/** An element that a person can use now. Acting on it is real input, and gives the page user activation. */
export class Control {
  /** Known once it has been filled. */
  takesPassword = false;

  private constructor(
    readonly session: Session,
    readonly element: ElementHandle<Element>,
    readonly point: { x: number; y: number },
    readonly locator: Locator,
    readonly near: string | undefined,
  ) {}

  /** Waits for the element. Returns what stands in the way if it doesn't come. */
  static async find(session: Session, locator: Locator, near?: string): Promise<Control | string> {
    const keepAs = randomUUID();
    const seen = await session.see(
      locator,
      { purpose: 'use', keepAs, near },
      (each) => each.visible && !each.disabled,
    );
    if (seen.disabled) return 'it is disabled';
    if (!seen.visible || !seen.point) return seen.problem ?? 'it is not visible';
    for (const frame of session.targets.context.pages().flatMap((page) => page.frames())) {
      const fetching = frame.evaluateHandle(kept, [FOUND_KEY, keepAs]).catch(() => undefined);
      const element = (await session.options.deadline.wait(fetching))?.asElement();
      if (element) return new Control(session, element as ElementHandle<Element>, seen.point, locator, near);
    }
    return 'it left the page';
  }

  /** Whether another locator leads to this same element. */
  async is(locator: Locator): Promise<boolean> {
    const keepAs = randomUUID();
    if (!(await locate(this.session.targets, locator, { purpose: 'use', keepAs })).visible) return false;
    const same = this.element.evaluate(
      (element, [key = '', name]) => (globalThis as unknown as Kept)[Symbol.for(key)]?.get(name) === element,
      [FOUND_KEY, keepAs],
    );
    return this.session.options.deadline.wait(same.catch(() => false));
  }

  /** Returns why it failed, if it did. */
  click(): Promise<string | undefined> {
    const { writes } = this.session.watcher.log;
    return this.#act(async ({ element, point }, timeout) => {
      const writesBefore = writes.length;
      await element.click({ position: point, timeout, noWaitAfter: true });
      // A button that is replaced while the mouse is down gets no click, and a person would press again.
      const missed = await element.evaluate(wasReplacedUnclicked, PRESSES_KEY).catch(() => false);
      if (
        missed &&
        writes.length === writesBefore &&
        (await locate(this.session.targets, this.locator, { purpose: 'use', near: this.near })).visible
      )
        throw new Error(REPLACED);
    });
  }

  fill(value: string | boolean): Promise<string | undefined> {
    return this.#act(async ({ element }, timeout) => {
      const type = await element.evaluate((field) => (field as Partial<HTMLInputElement>).type ?? '');
      this.takesPassword = type === 'password';
      if (type === 'password') this.session.trace.secrets.add(String(value));
      if (typeof value === 'boolean') await element.setChecked(value, { timeout });
      else if (type.startsWith('select')) await element.selectOption(value, { timeout });
      else await element.fill(value, { timeout });
    });
  }

  async #act(
    action: (control: Control, timeout: number) => Promise<void>,
    tries = MOST_TRIES,
  ): Promise<string | undefined> {
    const { deadline, timeouts } = this.session.options;
    try {
      await deadline.wait(action(this, Math.max(1, deadline.share(Math.max(timeouts.ui, timeouts.tool)))));
      return undefined;
    } catch (error) {
      await this.session.assertAlive();
      const problem = headline(error).replace(/^elementHandle\.\w+: (?:Error: )?/, '');
      // A page that redraws itself replaces the element. Nothing has been pressed yet when that shows.
      if (tries === 1 || !problem.includes(REPLACED)) return problem;
      const again = await Control.find(this.session, this.locator, this.near);
      return typeof again === 'string' ? again : again.#act(action, tries - 1);
    }
  }
}

const MOST_TRIES = 20;
/** Playwright's own words for it. */
const REPLACED = 'Element is not attached';

function wasReplacedUnclicked(element: Element, key: string): boolean {
  const presses = (globalThis as unknown as Record<symbol, Presses | undefined>)[Symbol.for(key)];
  return !element.isConnected && presses?.reached.has(element) === false;
}

type Kept = Record<symbol, Map<string | undefined, Element> | undefined>;

function kept([key = '', name]: string[]): Element | undefined {
  return (globalThis as unknown as Kept)[Symbol.for(key)]?.get(name);
}
