import { canonical, ownValue } from '../../base/json.js';
import type { Timeline } from '../../checks/timeline.js';
import { skipped, type AttemptRecord, type PlannedAttempt } from '../../record/record.js';
import { buildRecord } from '../build-record.js';
import { skipOf } from '../plan/environment.js';
import type { Job } from '../plan/jobs.js';
import type { RunResources } from '../resources.js';
import type { VersionChange } from '../site/identity.js';
import { Attempt } from './attempt.js';
import { playWithoutSite } from './without-site.js';

/** An evaluated attempt, ready to be stored. A skipped one has only its record. */
interface FinishedAttempt {
  record: AttemptRecord;
  /** Of the redacted trace. */
  timeline?: Timeline;
  attachments?: Map<string, Buffer>;
  versionChange?: VersionChange;
}

/** Makes one attempt, from its start to its record. `job` has its values from the environment filled in. */
export async function makeAttempt(
  run: RunResources,
  job: Job,
  planned: PlannedAttempt,
): Promise<FinishedAttempt> {
  const skip = skipOf(job);
  if (skip !== undefined) return { record: skipped(planned, skip) };
  const baseline = run.baselines.answersFor(job.suite, planned);
  const { recorder, attachments, versionChange } = job.recorded
    ? { recorder: job.recorded, attachments: undefined, versionChange: undefined }
    : await recordAttempt(run, job);
  const { record, timeline } = await buildRecord(planned, {
    trace: recorder.trace,
    secrets: recorder.secrets,
    scenario: job.unscripted ? undefined : job.scenario,
    rules: job.suite,
    again: false,
    baseline,
    signal: run.settings.signal,
  });
  // The failure is kept, but counts against neither of the two revisions that it may be of.
  if (versionChange && record.verdict === 'failed')
    record.revision = `${record.revision}..${versionChange.to}`;
  return { record, timeline, attachments, versionChange };
}

/** Plays an attempt. Whatever goes wrong ends up in its trace. */
export async function recordAttempt(run: RunResources, job: Job): Promise<Attempt> {
  const { suite, agent } = job;
  const attempt = new Attempt(run, job);
  // Two suites may give one name to different agents.
  const agentKey = canonical([agent.name, ownValue(suite.agents, agent.name)]);
  const unavailable = run.unavailableAgents.get(agentKey);
  attempt.trace.add({ type: 'step', phase: 'open', label: 'open the page', actor: 'page' });
  try {
    if (unavailable) attempt.faults.record(unavailable);
    else if (suite.site) await (await import('./on-site.js')).playOnSite(attempt, suite.site);
    else await playWithoutSite(attempt);
  } catch (error) {
    attempt.faults.record(error);
  }
  await attempt.end();
  if (attempt.faults.unavailable) run.unavailableAgents.set(agentKey, attempt.faults.unavailable);
  return attempt;
}
