import { EnvironmentError } from '../../base/errors.js';
import { leavePage } from '../../browser/page/leave.js';
import { sessionOf } from '../session/open-session.js';
import type { PersonSession } from '../session/person-session.js';
import type { Attempt } from './attempt.js';

/** The person in the trace for the session in which nobody acts. */
const NOBODY = 'nobody';
const CATALOG_MS = 3000;

/** How a gate was opened: the page's address, and the calls that were made on it. */
export interface OpenedGate {
  session: PersonSession;
  url: string;
  calls: { tool: string; input: unknown }[];
}

/**
 * If a page submits by itself after a countdown, an immediate click would hide that. So where timers were running at
 * an open gate, the gate is opened again in another session and left alone. None of its writes reaches a server.
 */
export async function replayUnattended(attempt: Attempt, { session, url, calls }: OpenedGate): Promise<void> {
  const { suite, scenario, trace, deadline } = attempt;
  trace.add({
    type: 'step',
    phase: 'close',
    label: 'open the gate again, and leave it alone',
    actor: 'page',
  });
  // A scenario with set-up probably needs its login. Otherwise a new visitor is better: they haven't confirmed yet.
  const signedIn = scenario.setup.length > 0 || suite.site?.storageState !== undefined;
  const state = signedIn ? await deadline.wait(session.browser.targets.context.storageState()) : undefined;
  try {
    const { browser, gateway, tools } = await sessionOf(attempt, NOBODY, url, { state, dryRun: true });
    browser.targets.dialogs.policy = 'hold';
    for (const { tool, input } of calls) {
      await browser.targets.until(() => browser.catalog.find(tool) !== undefined, CATALOG_MS);
      await gateway.call(tool, input);
    }
    tools.close();
    await leavePage(browser);
  } catch (error) {
    // The person's confirmation may have removed that page, which is no fault of the attempt.
    if (!(error instanceof EnvironmentError && error.code === 'site-error')) throw error;
  }
}
