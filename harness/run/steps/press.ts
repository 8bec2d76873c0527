import { firstLineOf } from '../../base/errors.js';
import { SETTLE_LIMITS } from '../../browser/page/settle.js';
import type { ActionEvent } from '../../trace/events.js';
import type { StepHandler } from './handler.js';

/** Presses a key wherever the focus is. */
export const press: StepHandler<'press'> = {
  actor: 'person',
  acts: 'on the page',
  async play({ press: key }, { deadline }, { browser, tools }) {
    await tools.dismissOldDialog();
    const since = Date.now();
    const action: ActionEvent = browser.trace.add({ type: 'action', action: 'press', target: key });
    try {
      await deadline.wait(browser.main.page.keyboard.press(key));
    } catch (error) {
      await browser.assertAlive();
      action.error = firstLineOf(error).replace(/^keyboard\.press: /, '');
    }
    await browser.settler.settle(since, SETTLE_LIMITS.action);
  },
};
