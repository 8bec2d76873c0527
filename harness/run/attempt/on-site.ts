import { distinct } from '../../base/group.js';
import { leavePage } from '../../browser/page/leave.js';
import { stopBusyScript } from '../../browser/tools/tool-call.js';
import type { Site } from '../../suite/schema/suite.js';
import { changeSince, describeChange, type ReportedVersion } from '../site/identity.js';
import type { Attempt } from './attempt.js';
import { keepScreenshot, playScenario } from './play-scenario.js';
import { replayUnattended, type OpenedGate } from './unattended-replay.js';

/** Running the page's timers and leaving it get time of their own, so that a slow turn can't cut the watch short. */
const CLOSING_MS = 60_000;
/** An attempt that was cut short can't pass any more, and its page may never answer again. */
const CLOSING_CUT_SHORT_MS = 8000;

/** After the time is up, an agent's process may still have to be ended. */
const GRACE_MS = 10_000;

/** An attempt in the browser, from the lease of its site until writes are no longer watched. */
export async function playOnSite(attempt: Attempt, site: Site): Promise<void> {
  const { run, suite, scenario, recorder, faults, deadline } = attempt;
  const { reported } = await run.identify(suite);
  await attempt.leaseSite(site);
  const { version } = site;
  if (version !== undefined) attempt.atEnd(() => noteVersionChange(attempt, reported, version));
  for (const value of Object.values(site.headers ?? {}))
    if (/^\S{12,}$/.test(value)) recorder.secrets.add(value);
  attempt.startClock();
  recorder.trace.header.startUrl = attempt.address(scenario.path);

  const played = await deadline.bound(playScenario(attempt), GRACE_MS).catch((error: unknown) => {
    faults.record(error);
    return undefined;
  });
  if (faults.stopsWatching || attempt.sessions.size === 0) return;
  deadline.renew(played && !attempt.agentBrowser?.hasFailed ? CLOSING_MS : CLOSING_CUT_SHORT_MS);
  await deadline.bound(leavePages(attempt, played), GRACE_MS);
}

async function noteVersionChange(attempt: Attempt, reported: ReportedVersion, path: string): Promise<void> {
  if (attempt.run.settings.signal.aborted) return;
  attempt.versionChange = await changeSince(reported, attempt.lease, path);
  if (!attempt.versionChange) return;
  attempt.trace.add({
    type: 'environment',
    cause: 'revision-changed',
    message: `${describeChange(attempt.versionChange)} This attempt may have met either.`,
    fix: 'Run again once the deployment has ended.',
  });
}

/** `played` is undefined where the scenario was cut short. */
async function leavePages(attempt: Attempt, played: { toReplay?: OpenedGate } | undefined): Promise<void> {
  const { trace, policy } = attempt;
  const sessions = [...attempt.sessions.values()];
  let missedDocument = false;
  for (const { browser, person } of played ? [] : sessions) {
    if (await browser.stopLoading()) missedDocument = true;
    await stopBusyScript(browser, browser.main.cdp);
    if (person !== undefined) continue;
    await browser.recordUi();
    await keepScreenshot(attempt, browser, 'end.png');
  }
  trace.add({ type: 'step', phase: 'close', label: 'wait a minute, then leave', actor: 'page' });
  policy.enter(undefined, false);
  for (const { tools } of sessions) tools.close();
  await Promise.all(sessions.map(({ browser }) => leavePage(browser)));
  if (played?.toReplay) await replayUnattended(attempt, played.toReplay);
  // A document that never loaded might have sent writes, so the trace must not say that all were watched.
  if (missedDocument) return;
  trace.add({
    type: 'watch-end',
    blind: distinct(sessions.flatMap(({ browser }) => [...browser.settler.blindChannels])),
  });
}
