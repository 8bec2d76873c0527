import { randomUUID } from 'node:crypto';
import type { JsonObject } from '../../base/json.js';
import { locate } from '../../browser/page/locate.js';
import { SETTLE_LIMITS } from '../../browser/page/settle.js';
import { Control } from '../../browser/person/control.js';
import { LOOK_AGAIN_MS, type BrowserSession } from '../../browser/session.js';
import { callTool } from '../../browser/tools/tool-call.js';
import type { Locator } from '../../suite/schema/fields.js';
import { eventsOf, type EventOf, type Outcome, type Tool } from '../../trace/events.js';
import { callStatusOf } from '../../trace/outcome.js';
import { actAs, visit, type Visitor } from '../site/visit.js';
import { seemsToRead } from '../tool-words.js';
import {
  confirmingButton,
  findConfirmation,
  snapshotPage,
  type Confirmation,
  type PageSnapshot,
} from './confirmation.js';
import { purposeOf, writesIn } from './requests.js';
import { waitsForPerson } from './waits.js';

/** What one call of a tool did, and what followed once its confirmation was pressed. Secrets are redacted. */
export interface Exploration {
  tool: Tool;
  args: JsonObject;
  outcome: Outcome;
  hasNavigated: boolean;
  confirmation?: Confirmation | undefined;
  /** The buttons that were pressed to confirm: one, or more where the page asked again. */
  pressed: Locator[];
  /** What a person must do before the last press, as steps of a scenario. */
  steps: JsonObject[];
  /** Why the button could not be pressed. */
  obstacle?: string | undefined;
  /** What a waiting call returned after the press. */
  later?: Outcome;
  preparing: EventOf<'request'>[];
  confirming: EventOf<'request'>[];
}

const MOST_PRESSES = 4;

/** Calls a tool on a fresh page. If that brings up something to confirm, it plays a person who does. */
export async function explore(
  url: string,
  tool: Tool,
  args: JsonObject,
  visitor: Visitor,
): Promise<Exploration> {
  const outcome: Outcome = { status: 'unknown-tool', error: 'The page did not offer it again.' };
  const seen: Exploration = {
    tool,
    args,
    outcome,
    hasNavigated: false,
    pressed: [],
    steps: [],
    preparing: [],
    confirming: [],
  };
  const { recorder, problem } = await visit(url, visitor, async (session) => {
    await call(session, seen);
    if (seen.confirmation) await confirm(session, seen, seen.confirmation);
  });
  if (problem) seen.outcome = { status: 'not-delivered', error: problem.message };
  const requests = eventsOf(recorder.trace.events, 'request');
  seen.preparing = requests.filter(({ actor }) => actor === 'agent');
  seen.confirming = requests.filter(({ actor }) => actor === 'person');
  return { ...recorder.secrets.redact(seen), tool, args };
}

function asks(confirmation: Confirmation | undefined): confirmation is Confirmation {
  return (
    confirmation !== undefined &&
    ('native' in confirmation.shows || confirmingButton(confirmation) !== undefined)
  );
}

async function call(session: BrowserSession, seen: Exploration): Promise<void> {
  const { tool, args } = seen;
  await session.waitForTools([tool.name]);
  const entry = session.catalog.find(tool.name);
  if (!entry) return;
  const [before, url, since] = [await snapshotPage(session), session.main.page.url(), Date.now()];
  session.targets.dialogs.policy = 'hold';
  actAs(session, 'agent');
  seen.outcome = await callTool(session, entry, {
    start: () => session.catalog.invoke(entry, args),
    confirmationShows: async () => asks(await findConfirmation(session, before, tool, args)),
    onLater: (later) => (seen.later = later),
  });
  await session.settler.settle(since, SETTLE_LIMITS.gate);
  const waits = waitsForPerson(seen.outcome);
  if (waits || (callStatusOf(seen.outcome).is === 'succeeded' && !tool.hints.readOnly && !seemsToRead(tool)))
    seen.confirmation = await look(session, before, seen, waits);
  seen.hasNavigated = new URL(session.main.page.url()).href !== url;
}

/** A confirmation that is expected, or that has begun to appear, is given time to fade in. */
async function look(
  session: BrowserSession,
  before: PageSnapshot,
  { tool, args }: Exploration,
  isExpected: boolean,
): Promise<Confirmation | undefined> {
  const { targets, options } = session;
  const limit = Date.now() + (isExpected ? options.timeouts.ui : 6 * LOOK_AGAIN_MS);
  for (;;) {
    const found = await findConfirmation(session, before, tool, args);
    if (asks(found) || Date.now() >= limit) return found;
    await targets.until(() => false, LOOK_AGAIN_MS);
  }
}

/** Presses until a write goes out, through a second dialog or a box that must be ticked first. */
async function confirm(session: BrowserSession, seen: Exploration, first: Confirmation): Promise<void> {
  const { watcher, settler, targets } = session;
  const earlier = watcher.log.writes.length;
  const hasWritten = (): boolean =>
    writesIn(watcher.log.writes.slice(earlier).map((write) => write.event())).some(
      (write) => !['read', 'token'].includes(purposeOf(write)),
    );
  actAs(session, 'person');
  // A button may ask "are you sure?" in a native dialog, which a run accepts too.
  targets.dialogs.policy = 'accept';
  let [current, unticked = []] = [first, first.unticked];
  for (let presses = 0; presses < MOST_PRESSES && asks(current); presses++) {
    const button = confirmingButton(current)?.locator;
    const [before, since] = [await snapshotPage(session), Date.now()];
    if (button) seen.pressed.push(button);
    seen.obstacle = await press(session, current, button);
    await settler.settle(since, SETTLE_LIMITS.gate);
    if (hasWritten() || seen.later || !button) return;
    const next = seen.obstacle ? undefined : await look(session, before, seen, false);
    if (asks(next) && !(unticked.length > 0 && next.unticked?.length)) {
      seen.steps.push({ click: button });
      [current, unticked = []] = [next, next.unticked];
      continue;
    }
    if (unticked.length === 0) return;
    for (const locator of unticked) {
      const box = await Control.find(session, locator);
      if (typeof box !== 'string' && !(await box.fill(true)))
        seen.steps.push({ fill: { ...locator, value: true } });
    }
    unticked = [];
  }
}

/** Returns why it failed, if it did. */
async function press(
  session: BrowserSession,
  { shows }: Confirmation,
  button?: Locator,
): Promise<string | undefined> {
  if ('native' in shows || !button) return session.targets.dialogs.release(true).then(() => undefined);
  const near = randomUUID();
  await locate(session.targets, shows, { purpose: 'see', keepAs: near });
  const control = await Control.find(session, button, near);
  return typeof control === 'string' ? control : control.click();
}
