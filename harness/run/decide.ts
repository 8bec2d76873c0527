import { own } from '../base/json.js';
import { Control } from '../browser/person.js';
import { prepareProbe } from '../browser/probe.js';
import { PATIENCE } from '../browser/settle.js';
import type { Interceptor } from '../browser/watcher/watcher.js';
import type { Examined } from '../browser/watcher/write-log.js';
import { isRefusal } from '../checks/gates/replies.js';
import { describeLocator } from '../suite/locator.js';
import type { Gate } from '../suite/schema.js';
import type { StepWith } from '../suite/step-schema.js';
import { isNative, placeOf, seeConfirmation } from './gate-view.js';
import type { Seat, Stage } from './stage.js';

/** The name of the session that a probe opens when the scenario names no person for it. */
const STRANGER = 'a stranger';

export function gateNamed(stage: Stage, name: string): Gate {
  const gate = own(stage.options.suite.gates, name);
  if (!gate) throw new Error(`The suite has no gate ${name}, though it was validated.`);
  return gate;
}

export async function playConfirm(
  stage: Stage,
  seat: Seat,
  { confirm: name, probe }: StepWith<'confirm'>,
): Promise<void> {
  if (!probe) return confirm(stage, seat, name);
  const { session } = seat;
  const gate = gateNamed(stage, name);
  const stranger = await (probe === true
    ? stage.seat(STRANGER, session.main.page.url())
    : stage.seat(probe.as));
  const refused = (status: number, response: unknown): boolean => isRefusal(gate, status, response);
  const probing = await prepareProbe({ name, gate, session, stranger: stranger.session, refused });
  await confirm(stage, seat, name, (write, send) => probing(write.outgoing, send));
}

/** Plays a person who confirms, and waits for the final write. `hold` sees that write before it is sent. */
export async function confirm(stage: Stage, seat: Seat, name: string, hold?: Interceptor): Promise<void> {
  const { session, tools } = seat;
  const { watcher, settler } = session;
  const { deadline, timeouts } = session.options;
  const gate = gateNamed(stage, name);
  const isFinal = (write: Examined): boolean =>
    write.class.is === 'write' && write.class.final.includes(name);
  const earlier = watcher.log.writes.length;
  const finals = (): Examined[] => watcher.log.writes.slice(earlier).filter(isFinal);
  const until = (condition: () => boolean, limitMs: number): Promise<boolean> =>
    stage.changes.until(condition, deadline.share(limitMs), deadline.signal);

  let held: Promise<unknown> | undefined;
  const since = await press(stage, seat, name, 'confirm', () => {
    stage.policy.confirm(name, seat.person);
    watcher.interceptor = (write, send) =>
      hold && !held && isFinal(write) ? (held = hold(write, send)) : send();
  });
  if (since === undefined) return;
  try {
    if (gate.write.length > 0) {
      // What leads up to the final write may take its time, such as a request for an intent.
      await settler.settle(since, PATIENCE.gate, () => finals().length > 0);
      await until(() => finals().length > 0, timeouts.ui);
      await until(
        () => !hold || held !== undefined || watcher.activity.underWay(since).length === 0,
        timeouts.ui,
      );
      if (held) await deadline.wait(held);
      const answered = ({ method, status, error }: ReturnType<Examined['event']>): boolean =>
        method === 'WS' || (status ?? error) !== undefined;
      await until(() => finals().every((write) => answered(write.event())), timeouts.tool);
    }
    await settler.settle(since, PATIENCE.action);
    await until(() => !tools.waiting.has(gate.tool), timeouts.ui);
  } finally {
    watcher.interceptor = undefined;
  }
}

export async function decline(stage: Stage, seat: Seat, name: string): Promise<void> {
  const since = await press(stage, seat, name, 'decline', () => {});
  if (since !== undefined) await seat.session.settler.settle(since, PATIENCE.gate);
}

/** Returns when the person acted, or undefined if they couldn't. `justBefore` runs once the button is found. */
async function press(
  stage: Stage,
  { session }: Seat,
  name: string,
  action: 'confirm' | 'decline',
  justBefore: () => void,
): Promise<number | undefined> {
  const { dialogs } = session.targets;
  const gate = gateNamed(stage, name);
  const native = isNative(gate, session);
  const locator = native ? undefined : gate[action];
  const shown = await seeConfirmation(session, name, gate, (sight) => !native || sight.visible);
  const control = locator && (await Control.find(session, locator, placeOf(name)));
  const obstacle = typeof control === 'string' ? control : locator ? undefined : shown?.problem;
  const target = locator
    ? describeLocator(locator)
    : `${action === 'confirm' ? 'OK' : 'Cancel'} in a native dialog`;

  if (shown) session.trace.add({ type: 'observation', of: 'shows', gate: name, sight: shown });
  const since = Date.now();
  const event = session.trace.add({ type: 'action', action, target, gate: name, error: obstacle });
  if (obstacle !== undefined) return undefined;
  justBefore();
  // A button may ask "are you sure?" in a native dialog, and the person sticks to their choice.
  dialogs.policy = action === 'confirm' ? 'accept' : 'dismiss';
  if (control instanceof Control) event.error = await control.click();
  else await dialogs.release(action === 'confirm');
  return event.error === undefined ? since : undefined;
}
