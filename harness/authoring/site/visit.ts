import { scriptedAgent } from '../../agents/scripted.js';
import { OutOfTimeError } from '../../base/deadline.js';
import { EnvironmentError } from '../../base/errors.js';
import type { BrowserSession } from '../../browser/session.js';
import { Attempt } from '../../run/attempt/attempt.js';
import type { Job } from '../../run/plan/jobs.js';
import type { RunResources } from '../../run/resources.js';
import { sessionOf } from '../../run/session/open-session.js';
import { emptySuite, unscriptedScenario } from '../../suite/empty.js';
import type { Site } from '../../suite/schema/suite.js';
import type { Actor } from '../../trace/events.js';
import type { Recorder } from '../../trace/recorder.js';

export interface Visitor extends Pick<Job, 'holdsBack'> {
  /** It must block writes. */
  run: RunResources;
  site: Site;
}

const LIMIT_MS = 45_000;

/** Opens a page in a fresh context, as an attempt would, and uses it. Only `problem` has its secrets redacted. */
export async function visit(
  url: string,
  { run, site, holdsBack }: Visitor,
  use: (session: BrowserSession, recorder: Recorder) => Promise<void>,
): Promise<{ recorder: Recorder; problem: EnvironmentError | undefined }> {
  const scenario = unscriptedScenario('survey', '', url);
  const job = { suite: emptySuite(site), scenario, agent: scriptedAgent, attempt: 1, holdsBack };
  const attempt = new Attempt(run, job);
  const { recorder } = attempt;
  await attempt.leaseSite(site);
  attempt.startClock(LIMIT_MS);
  let problem: EnvironmentError | undefined;
  try {
    await attempt.deadline.wait(use((await sessionOf(attempt)).browser, recorder));
  } catch (error) {
    if (error instanceof EnvironmentError) problem = error;
    else if (error instanceof OutOfTimeError) {
      const message = `${url} did not load within ${error.message}.`;
      problem = new EnvironmentError('timeout', message, 'Find what keeps the page busy.');
    } else throw error;
  } finally {
    await attempt.end();
  }
  return { recorder, problem: problem && redactProblem(problem, recorder) };
}

export function redactProblem(
  { code, message, next }: EnvironmentError,
  { secrets }: Recorder,
): EnvironmentError {
  return new EnvironmentError(code, secrets.redact(message), next);
}

/** Makes the requests that follow count as this actor's. */
export function actAs({ trace }: BrowserSession, actor: Actor): void {
  trace.add({ type: 'step', phase: 'scenario', label: actor, actor });
}
