import { SETTLE_LIMITS } from '../../browser/page/settle.js';
import { Control } from '../../browser/person/control.js';
import { describeLocator } from '../../suite/patterns/locator.js';
import { fillText } from '../../suite/patterns/template.js';
import type { Locator } from '../../suite/schema/fields.js';
import type { ActionEvent } from '../../trace/events.js';
import { Attempt } from '../attempt/attempt.js';
import type { PersonSession } from '../session/person-session.js';
import type { StepHandler } from './handler.js';

export const click: StepHandler<'click'> = {
  actor: 'person',
  acts: 'on the page',
  play: (step, attempt, session) => useControl(attempt, session, step.click),
};

export const fill: StepHandler<'fill'> = {
  actor: 'person',
  acts: 'on the page',
  play({ fill: { value, ...locator } }, attempt, session) {
    return useControl(
      attempt,
      session,
      locator,
      typeof value === 'string' ? fillText(value, attempt.saved) : value,
    );
  },
};

/** Fills a value in or, with none, clicks. */
async function useControl(
  attempt: Attempt,
  session: PersonSession,
  locator: Locator,
  value?: string | boolean,
): Promise<void> {
  const { browser, tools } = session;
  await tools.dismissOldDialog();
  const action = value === undefined ? 'click' : 'fill';
  const control = await Control.find(browser, locator);
  const found = typeof control !== 'string';
  // A click on a gate's own confirm button is a person confirming, however the step spells it.
  const gate = found && action === 'click' ? await gateConfirmedBy(attempt, session, control) : undefined;
  if (gate !== undefined) attempt.policy.confirm(gate, session.person);
  const since = Date.now();
  const event: ActionEvent = browser.trace.add({
    type: 'action',
    action,
    target: describeLocator(locator),
    gate,
    error: found ? undefined : control,
  });
  if (!found) return;
  event.error = await (value === undefined ? control.click() : control.fill(value));
  const field = String([locator.label ?? locator.name ?? locator.testId].flat()[0]);
  if (event.error === undefined && !control.takesPassword)
    event.value = browser.trace.secrets.redact({ [field]: value })[field];
  await browser.settler.settle(since, gate === undefined ? SETTLE_LIMITS.action : SETTLE_LIMITS.gate);
}

async function gateConfirmedBy(
  attempt: Attempt,
  { tools }: PersonSession,
  control: Control,
): Promise<string | undefined> {
  // Two gates may share a button, and then it confirms what was prepared.
  const openFirst = Object.entries(attempt.suite.gates).toSorted(
    ([a], [b]) => Number(b === tools.lastPrepared) - Number(a === tools.lastPrepared),
  );
  for (const [name, gate] of openFirst) {
    if (gate.confirm && (await control.is(gate.confirm))) return name;
  }
  return undefined;
}
