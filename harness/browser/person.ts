import { randomUUID } from 'node:crypto';
import type { ElementHandle } from 'playwright-core';
import { headline } from '../base/errors.js';
import type { Locator } from '../suite/field-schemas.js';
import { FOUND_KEY } from './in-page/look.js';
import { locate } from './locate.js';
import type { Session } from './session.js';

/** An element that a person can use now. Acting on it is real input, and gives the page user activation. */
export class Control {
  private constructor(
    readonly session: Session,
    readonly element: ElementHandle<Element>,
    readonly point: { x: number; y: number },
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
      if (element) return new Control(session, element as ElementHandle<Element>, seen.point);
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
    return this.#act((timeout) => this.element.click({ position: this.point, timeout, noWaitAfter: true }));
  }

  fill(value: string | boolean): Promise<string | undefined> {
    return this.#act(async (timeout) => {
      const type = await this.element.evaluate(
        (element) => (element as Partial<HTMLInputElement>).type ?? '',
      );
      if (type === 'password') this.session.trace.secrets.add(String(value));
      if (typeof value === 'boolean') await this.element.setChecked(value, { timeout });
      else if (type.startsWith('select')) await this.element.selectOption(value, { timeout });
      else await this.element.fill(value, { timeout });
    });
  }

  async #act(action: (timeout: number) => Promise<void>): Promise<string | undefined> {
    const { deadline, timeouts } = this.session.options;
    try {
      await deadline.wait(action(Math.max(1, deadline.share(Math.max(timeouts.ui, timeouts.tool)))));
      return undefined;
    } catch (error) {
      await this.session.assertAlive();
      return headline(error).replace(/^elementHandle\.\w+: (?:Error: )?/, '');
    }
  }
}

type Kept = Record<symbol, Map<string | undefined, Element> | undefined>;

function kept([key = '', name]: string[]): Element | undefined {
  return (globalThis as unknown as Kept)[Symbol.for(key)]?.get(name);
}
