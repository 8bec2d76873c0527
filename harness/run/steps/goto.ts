import { fillText } from '../../suite/patterns/template.js';
import type { ActionEvent } from '../../trace/events.js';
import type { StepHandler } from './handler.js';

export const goto: StepHandler<'goto'> = {
  actor: 'person',
  acts: 'on the page',
  async play(step, attempt, { browser, tools }) {
    await tools.dismissOldDialog();
    const path = fillText(step.goto, attempt.saved);
    if (path === '') return;
    const action: ActionEvent = browser.trace.add({ type: 'action', action: 'goto', target: path });
    const loaded = await browser.goto(attempt.address(path));
    if ('error' in loaded) action.error = loaded.error;
  },
};
