import { seconds } from '../../base/text.js';
import { within } from '../../base/waiting.js';
import type { Outcome } from '../../trace/events.js';
import type { Cdp } from '../chromium/cdp.js';
import { SETTLE_LIMITS } from '../page/settle.js';
import { LOOK_AGAIN_MS, type BrowserSession } from '../session.js';
import type { Invocation, CatalogEntry } from './catalog.js';
import { endIfFormWasSent } from './sent-form.js';

interface CallOptions {
  /** Sends the call to the page, or lets one run that someone else has sent. */
  start(): Invocation;
  /** Whether the confirmation of this tool's gate has come up. */
  confirmationShows?: () => Promise<boolean>;
  /** Gets the eventual result of a call that waits for a person. */
  onLater(outcome: Outcome): void;
}

const RESPONSE_MS = 2000;
const FORM_IS_FILLED = `document.querySelector(':tool-form-active') !== null`;
/** Counts the open dialogs that offer a choice. Progress dialogs don't count. */
const CHOICE_DIALOGS = `[...document.querySelectorAll('dialog[open], [role=dialog], [role=alertdialog]')].filter(
  (dialog) => dialog.checkVisibility({ visibilityProperty: true }) &&
    dialog.querySelectorAll('button:enabled').length >= 2 &&
    !dialog.querySelector('progress, [role=progressbar], [aria-busy=true]'),
).length`;

/** Calls a tool, and tells a call that waits for a person from one that hangs. */
export async function callTool(
  session: BrowserSession,
  entry: CatalogEntry,
  options: CallOptions,
): Promise<Outcome> {
  const { targets, settler } = session;
  const { timeouts } = session.options;
  const inFrame = async <T>(expression: string): Promise<T | undefined> => {
    const realm = targets.documentIn(entry.frameId);
    return realm && targets.evaluate<T>(realm, expression);
  };
  const { kind, hints } = entry.tool;
  const dialogsBefore = options.confirmationShows ? 0 : ((await inFrame<number>(CHOICE_DIALOGS)) ?? 0);
  const waitsOn = async (): Promise<'form' | 'dialog' | undefined> => {
    if (kind === 'form' && !hints.autosubmit && (await inFrame<boolean>(FORM_IS_FILLED))) return 'form';
    const asks =
      options.confirmationShows?.() ?? ((await inFrame<number>(CHOICE_DIALOGS)) ?? 0) > dialogsBefore;
    return (await asks) ? 'dialog' : undefined;
  };

  const since = Date.now();
  const invocation = options.start();
  // Someone else may answer a native dialog at once, so it counts even if it has gone again.
  let hadDialog = false;
  const isDone = (): boolean =>
    (hadDialog ||= targets.dialogs.held !== undefined) || invocation.outcome !== undefined;
  let expired = false;
  const watchForWait = async (): Promise<'form' | 'dialog' | undefined> => {
    while (!expired && !(await targets.until(isDone, LOOK_AGAIN_MS))) {
      await endIfFormWasSent(session, entry, invocation, since);
      const on = isDone() ? undefined : await waitsOn();
      if (!on) continue;
      // The tool may just be slow, so its pending work is awaited before checking again.
      const limit = on === 'form' ? SETTLE_LIMITS.gate : SETTLE_LIMITS.pendingCall;
      await settler.settle(since, limit, () => expired || isDone());
      if (await waitsOn()) return on;
    }
    return undefined;
  };
  const on = await within(timeouts.tool, watchForWait());
  expired = true;

  if (invocation.outcome) {
    if (invocation.outcome.status !== 'completed') await session.assertAlive();
    return invocation.outcome;
  }
  if (!isDone() && on === undefined) return abandon(session, entry, invocation);
  invocation.onOutcome = (outcome) => options.onLater(outcome);
  return { status: 'waiting', on: !hadDialog && on ? on : 'native-dialog' };
}

async function abandon(
  session: BrowserSession,
  { cdp }: CatalogEntry,
  invocation: Invocation,
): Promise<Outcome> {
  await session.assertAlive();
  invocation.cancel();
  const wasBusy = await stopBusyScript(session, cdp);
  const error = `No result came within ${seconds(session.options.timeouts.tool)}${wasBusy ? ', and the page had stopped responding' : ''}.`;
  return { status: 'timeout', error };
}

/** Ends a script that never yields, so that the rest of the evidence can be read. Returns whether there was one. */
export async function stopBusyScript({ options, targets }: BrowserSession, cdp: Cdp): Promise<boolean> {
  const answers = (reply: Promise<unknown>): Promise<unknown> => {
    const settled = reply.catch(() => true);
    return within(RESPONSE_MS, settled, options.deadline.signal);
  };
  if (targets.dialogs.held !== undefined) return false;
  if (await answers(cdp.send('Runtime.evaluate', { expression: '0' }))) return false;
  await answers(cdp.send('Runtime.terminateExecution'));
  return true;
}
