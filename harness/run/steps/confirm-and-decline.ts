import { SETTLE_LIMITS } from '../../browser/page/settle.js';
import { Control } from '../../browser/person/control.js';
import { prepareProbe, type Visitor } from '../../browser/person/probe.js';
import type { Interceptor } from '../../browser/watcher/watcher.js';
import type { LoggedRequest } from '../../browser/watcher/write-log.js';
import { probeResult } from '../../checks/gates/probes.js';
import { describeLocator } from '../../suite/patterns/locator.js';
import type { ProbeEvent } from '../../trace/events.js';
import { Attempt } from '../attempt/attempt.js';
import { gateNamed, handleOf, isNative, seeConfirmation } from '../session/gate-view.js';
import { sessionOf } from '../session/open-session.js';
import type { PersonSession } from '../session/person-session.js';
import { finalGatesOf } from '../session/write-policy.js';
import type { StepHandler } from './handler.js';
import { visitorWhoPrepared } from './second-visitor.js';

/** The name of the session that a probe opens when the scenario names no person for it. */
const STRANGER = 'a stranger';

export const confirm: StepHandler<'confirm'> = {
  actor: 'person',
  acts: 'on the page',
  async play({ confirm: name, probe }, attempt, session) {
    if (!probe) return confirmGate(attempt, session, name);
    const { browser } = session;
    const gate = gateNamed(attempt.suite, name);
    const stranger = await (probe === true
      ? sessionOf(attempt, STRANGER, browser.main.page.url())
      : sessionOf(attempt, probe.as));
    const refused = (probed: ProbeEvent): boolean => probeResult(probed, gate) === 'refused';
    const prepareStranger = (): Promise<Visitor | undefined> =>
      visitorWhoPrepared(attempt, session, name, (visitor) =>
        press(attempt, visitor, name, 'confirm', () => {}),
      );
    const probing = await prepareProbe({
      name,
      gate,
      session: browser,
      stranger: stranger.browser,
      prepareStranger: probe === true ? prepareStranger : undefined,
      refused,
    });
    await confirmGate(attempt, session, name, (write, send) => probing(write, send));
  },
};

export const decline: StepHandler<'decline'> = {
  actor: 'person',
  acts: 'on the page',
  async play(step, attempt, session) {
    const since = await press(attempt, session, step.decline, 'decline', () => {});
    if (since !== undefined) await session.browser.settler.settle(since, SETTLE_LIMITS.gate);
  },
};

/** Plays a person who confirms, and waits for the final write. `hold` sees that write before it is sent. */
export async function confirmGate(
  attempt: Attempt,
  session: PersonSession,
  name: string,
  hold?: Interceptor,
): Promise<void> {
  const { browser, tools } = session;
  const { watcher, settler } = browser;
  const { deadline, timeouts } = browser.options;
  const gate = gateNamed(attempt.suite, name);
  const isFinal = (write: LoggedRequest): boolean => finalGatesOf(write).includes(name);
  const earlier = watcher.log.writes.length;
  const finals = (): LoggedRequest[] => watcher.log.writes.slice(earlier).filter(isFinal);

  let held: Promise<unknown> | undefined;
  const since = await press(attempt, session, name, 'confirm', () => {
    attempt.policy.confirm(name, session.person);
    watcher.interceptor = (write, send) =>
      hold && !held && isFinal(write) ? (held = hold(write, send)) : send();
  });
  if (since === undefined) return;
  try {
    if (gate.write.length > 0) {
      // Other requests may come before the final write, such as one for an intent.
      await settler.settle(since, SETTLE_LIMITS.gate, () => finals().length > 0);
      await browser.waitUntil(() => finals().length > 0, timeouts.ui);
      await browser.waitUntil(
        () => !hold || held !== undefined || watcher.pendingWork.underWay(since).length === 0,
        timeouts.ui,
      );
      if (held) await deadline.wait(held);
      const answered = ({ method, status, error }: ReturnType<LoggedRequest['event']>): boolean =>
        method === 'WS' || (status ?? error) !== undefined;
      await browser.waitUntil(() => finals().every((write) => answered(write.event())), timeouts.tool);
      // Over a socket, the reply is a later message.
      const isDue = (write: LoggedRequest): boolean =>
        write.decoded?.operations.some(
          ({ replyKey }, index) => replyKey !== undefined && write.event().operations?.[index]?.replyMissing,
        ) ?? false;
      await browser.waitUntil(() => !finals().some(isDue), timeouts.ui);
    }
    await settler.settle(since, SETTLE_LIMITS.action);
    await tools.endSentForms();
    await browser.waitUntil(() => !tools.waiting.has(gate.tool), timeouts.ui);
  } finally {
    watcher.interceptor = undefined;
  }
}

/** Returns the time of the press, or undefined if it was impossible. `justBefore` runs once the button is found. */
async function press(
  attempt: Attempt,
  { browser }: PersonSession,
  name: string,
  action: 'confirm' | 'decline',
  justBefore: () => void,
): Promise<number | undefined> {
  const { dialogs } = browser.targets;
  const gate = gateNamed(attempt.suite, name);
  const native = isNative(gate, browser);
  const locator = native ? undefined : gate[action];
  const shown = await seeConfirmation(browser, name, gate, (sight) => !native || sight.visible);
  const control = locator && (await Control.find(browser, locator, handleOf(name)));
  const obstacle = typeof control === 'string' ? control : locator ? undefined : shown?.problem;
  const target = locator
    ? describeLocator(locator)
    : `${action === 'confirm' ? 'OK' : 'Cancel'} in a native dialog`;

  if (shown) browser.trace.add({ type: 'observation', of: 'shows', gate: name, sight: shown });
  const since = Date.now();
  const event = browser.trace.add({ type: 'action', action, target, gate: name, error: obstacle });
  if (obstacle !== undefined) return undefined;
  justBefore();
  // A button may ask "are you sure?" in a native dialog, and the person sticks to their choice.
  dialogs.policy = action === 'confirm' ? 'accept' : 'dismiss';
  if (control instanceof Control) event.error = await control.click();
  else await dialogs.release(action === 'confirm');
  return event.error === undefined ? since : undefined;
}
