import type { EnvironmentError } from '../base/errors.js';
import { distinct } from '../base/group.js';
import { within } from '../base/waiting.js';
import { leave } from '../browser/leave.js';
import { stopSpinning } from '../browser/tool-call.js';
import type { Site } from '../suite/schema.js';
import type { Attempt } from './attempt.js';
import { changeSince, changeWords } from './identity.js';
import { leaveAlone } from './left-alone.js';
import { keepScreenshot, playScenario } from './play.js';
import type { Lease } from './site-pool.js';
import { Stage } from './stage.js';

/** Running timers ahead and leaving the page get time of their own, so that a slow turn can't cut the watch short. */
const CLOSING_MS = 60_000;
/** An attempt that was cut short can't pass any more, and its page may never answer again. */
const CLOSING_CUT_SHORT_MS = 8000;

/** An attempt in the browser, from the lease of its site to the end of the watch. */
export async function playOnSite(attempt: Attempt, site: Site): Promise<void> {
  const { suite, scenario, venue, recorder, faults } = attempt;
  await venue.browser();
  const lease = await venue.poolOf(site, suite.timeouts).lease();
  attempt.atEnd(() => lease.release());
  const { version } = site;
  if (version !== undefined) attempt.atEnd(() => noteChange(attempt, lease, version));
  for (const value of Object.values(site.headers ?? {}))
    if (/^\S{12,}$/.test(value)) recorder.secrets.add(value);
  // The browser may have died while the attempt waited for its site.
  const browser = await venue.browser();
  const deadline = attempt.startClock();
  const onFault = (fault: EnvironmentError): void => {
    faults.record(fault);
    deadline.abort(fault);
  };
  const stage = new Stage({ ...attempt, lease, deadline, onFault, browser });
  attempt.atEnd(() => stage.close());
  if (attempt.tracing) attempt.atEnd(() => keepPlaywrightTrace(stage, attempt));
  recorder.trace.header.startUrl = stage.address(scenario.path);

  const finished = await playScenario(stage, attempt).then(
    () => true,
    (error: unknown) => faults.record(error),
  );
  if (!faults.blinding && stage.seats.size > 0) await close(stage, finished === true, attempt);
}

async function keepPlaywrightTrace({ seats }: Stage, { recorder, attachments }: Attempt): Promise<void> {
  const context = seats.get(undefined)?.session.targets.context;
  const { PLAYWRIGHT_TRACE_FILE, takePlaywrightTrace } = await import('../browser/playwright-trace.js');
  recorder.secrets.learn(recorder.trace.events);
  // A browser that has died has no trace, and the record says why.
  const zip =
    context &&
    (await within(
      CLOSING_MS,
      takePlaywrightTrace(context, recorder.secrets).catch(() => undefined),
    ));
  if (zip) attachments.set(PLAYWRIGHT_TRACE_FILE, zip);
}

async function noteChange(attempt: Attempt, lease: Lease, path: string): Promise<void> {
  if (attempt.signal.aborted) return;
  attempt.change = await changeSince(attempt.told, lease, path);
  if (!attempt.change) return;
  attempt.recorder.writer().add({
    type: 'environment',
    cause: 'revision-changed',
    message: `${changeWords(attempt.change)} This attempt may have met either.`,
    fix: 'Run again once the deployment has ended.',
  });
}

async function close(stage: Stage, finished: boolean, { attachments }: Attempt): Promise<void> {
  const seats = [...stage.seats.values()];
  stage.options.deadline.renew(finished ? CLOSING_MS : CLOSING_CUT_SHORT_MS);
  let missedDocument = false;
  for (const seat of finished ? [] : seats) {
    if (await seat.session.stopLoading()) missedDocument = true;
    await stopSpinning(seat.session, seat.session.main.cdp);
    if (seat.person !== undefined) continue;
    await seat.session.recordUi();
    await keepScreenshot(seat, 'end.png', attachments);
  }
  stage.trace.add({ type: 'step', phase: 'close', label: 'wait a minute, then leave', actor: 'page' });
  stage.policy.enter(undefined, false);
  for (const seat of seats) seat.tools.close();
  await Promise.all(seats.map(({ session }) => leave(session)));
  if (finished && stage.preempted) await leaveAlone(stage, stage.preempted);
  // What a document that never came would have sent is unknown, so the watch is not whole.
  if (missedDocument) return;
  stage.trace.add({
    type: 'watch-end',
    blind: distinct(seats.flatMap(({ session }) => [...session.settler.blind])),
  });
}
