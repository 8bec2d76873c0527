import { EnvironmentError } from '../base/errors.js';
import { leave } from '../browser/leave.js';
import type { Opening, Stage } from './stage.js';

/** The person in the trace for the session in which nobody acts. */
const NOBODY = 'nobody';
const CATALOG_MS = 3000;

/**
 * A person who decides at once, or moves on, pre-empts whatever the page would have done by itself, and a write
 * that was on its way anyhow looks like theirs. So where the page had timers running at an open gate, the gate is
 * opened again in another session and left alone. None of that session's writes reaches a server.
 */
export async function leaveAlone(stage: Stage, { seat, url, calls }: Opening): Promise<void> {
  stage.trace.add({
    type: 'step',
    phase: 'close',
    label: 'open the gate again, and leave it alone',
    actor: 'page',
  });
  // A scenario with set-up probably needs its login. Without one, a new visitor hasn't yet done what this one did.
  const signedIn =
    stage.options.scenario.setup.length > 0 || stage.options.suite.site?.storageState !== undefined;
  const state = signedIn
    ? await stage.options.deadline.wait(seat.session.targets.context.storageState())
    : undefined;
  try {
    const { session, gateway, tools } = await stage.seat(NOBODY, url, { state, dryRun: true });
    session.targets.dialogs.policy = 'hold';
    for (const { tool, input } of calls) {
      await stage.changes.until(
        () => session.catalog.find(tool) !== undefined,
        CATALOG_MS,
        stage.options.deadline.signal,
      );
      await gateway.call(tool, input);
    }
    tools.close();
    await leave(session);
  } catch (error) {
    // What the person did may have taken that page away, which says nothing against the attempt.
    if (!(error instanceof EnvironmentError && error.code === 'site-error')) throw error;
  }
}
