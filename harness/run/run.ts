import { setMaxListeners } from 'node:events';
import { distinct, distinctBy } from '../base/group.js';
import type { Timeline } from '../checks/timeline.js';
import type { AttemptRecord, PlannedAttempt } from '../record/record.js';
import { newRunId, recordId, type RunRequest } from '../store/layout.js';
import type { VerifiedRun } from '../store/run-set.js';
import type { RunWriter } from '../store/run-writer.js';
import { scopeOf } from '../store/scope.js';
import type { Suite } from '../suite/schema/suite.js';
import { eventsOf } from '../trace/events.js';
import { Secrets } from '../trace/secrets.js';
import { makeAttempt } from './attempt/make-attempt.js';
import { Budget, type BudgetLimits } from './budget.js';
import { skipOf, withEnvironment } from './plan/environment.js';
import type { Job } from './plan/jobs.js';
import { openStore, reopenStore } from './plan/open-store.js';
import { plannedOf } from './plan/planned.js';
import { RunResources, type RunSettings } from './resources.js';
import { describeChange, identify, type Identity, type VersionChange } from './site/identity.js';
import { isIsolated } from './site/pool.js';
import { storageStateOf } from './site/storage-state.js';

export interface RunOptions extends RunSettings, BudgetLimits {
  workers: number;
  request?: RunRequest;
  /** Every suite that was loaded, those included of which no scenario was picked. */
  loaded?: Suite[];
  /** The run to go on with. */
  resuming?: VerifiedRun;
}

/** Is told of a run's progress. */
export interface RunListener {
  /** `plan` holds the attempts that are still to be made. */
  planned(plan: PlannedAttempt[], store: RunWriter): void;
  started(planned: PlannedAttempt): void;
  finished(record: AttemptRecord, store: RunWriter): void;
  warn(message: string): void;
}

interface RunResult {
  /** Still open, for the run's tables. */
  store: RunWriter;
  /** One for each planned attempt, in the plan's order. */
  records: AttemptRecord[];
  /** Set if a limit of cost or tokens kept attempts from being made. */
  limitReached: string | undefined;
}

interface Task {
  job: Job;
  planned: PlannedAttempt;
}

/**
 * Starts the sites and one browser, makes the attempts side by side, and stores each as it ends. After an
 * interruption, what has finished is kept, and the rest is `not_run`.
 */
export async function runJobs(jobs: Job[], options: RunOptions, listener: RunListener): Promise<RunResult> {
  for (const { name, notices = [] } of distinct(jobs.map(({ suite }) => suite)))
    for (const notice of notices) listener.warn(`${name}: ${notice}`);
  const budget = new Budget(options, jobs, (message) => listener.warn(message));
  const failure = new AbortController();
  const signal = AbortSignal.any([options.signal, failure.signal]);
  setMaxListeners(0, signal);
  const run = new RunResources({ ...options, signal }, (message) => listener.warn(message));
  try {
    const { store, queue } = await prepare(jobs, run, options);
    listener.planned(
      queue.map(({ planned }) => planned),
      store,
    );
    let change: VersionChange | undefined;
    const wrote = new Set<string>();
    const take = (): Task | undefined => (budget.reached() === undefined ? queue.shift() : undefined);
    const work = async (): Promise<void> => {
      // After a version change, a new attempt would test another revision than the plan names.
      for (let next = take(); next && !signal.aborted && !change; next = take()) {
        listener.started(next.planned);
        const finished = await makeAttempt(run, next.job, next.planned);
        // A breach that was seen before an interruption is too important to drop.
        if (signal.aborted && finished.record.gate !== 'breached') return;
        if (finished.versionChange && !change) {
          change = finished.versionChange;
          store.addNotice('remark', `${describeChange(change)} No attempt was begun after that.`);
          listener.warn(describeChange(change));
        }
        const record = store.append(finished.record, finished.timeline?.trace, finished.attachments);
        if (finished.timeline) budget.add(next.job, finished.timeline.trace);
        if (finished.timeline && changedServer(finished.timeline)) wrote.add(record.suite);
        listener.finished(record, store);
      }
    };
    const workers = Array.from({ length: Math.min(options.workers, queue.length) }, work);
    await Promise.all(workers.map((each) => each.catch((error: unknown) => failure.abort(error))));
    failure.signal.throwIfAborted();

    const limitReached = queue.length > 0 ? budget.reached() : undefined;
    if (limitReached !== undefined) listener.warn(`${limitReached} No attempt was begun after that.`);
    const records = store.records(limitReached);
    for (const suite of distinct(jobs.map((job) => job.suite)))
      if (wrote.has(suite.name)) warnOfSharedState(suite, records, listener);
    return { store, records, limitReached };
  } finally {
    await run.close();
  }
}

/** Finds out what is under test, and writes the plan. */
async function prepare(
  written: Job[],
  run: RunResources,
  { out, request, resuming, loaded }: RunOptions,
): Promise<{ store: RunWriter; queue: Task[] }> {
  const jobs = written.map((job) => ({ written: job, job: withEnvironment(job) }));
  const played = jobs.filter(({ job }) => skipOf(job) === undefined);
  // A login that can't be read is bad input, and stops the run before it begins.
  for (const { job } of distinctBy(played, (each) => each.job.suite.name)) storageStateOf(job.suite.site);
  const needsBrowser = played.some(({ job }) => job.suite.site && !job.recorded);
  const launching = needsBrowser ? run.browser().catch(() => undefined) : undefined;
  const identities = new Map<string, Identity>();
  for (const { job } of played)
    if (!identities.has(job.suite.name)) identities.set(job.suite.name, await run.identify(job.suite));
  const [first = await identify(undefined, run.settings, run.warn)] = identities.values();

  const id = resuming?.manifest.id ?? newRunId();
  const suites = distinct(written.map((job) => job.suite));
  const secrets = Secrets.foundIn(distinct(played.map(({ job }) => job.suite.site)), suites);
  const tasks = jobs.map((each, index): Task => {
    const identity = { ...(identities.get(each.job.suite.name) ?? first), release: first.release };
    const planned = plannedOf(each.written, recordId(id, index, each.job.scenario.id), identity, secrets);
    // So does a missing baseline.
    run.baselines.answersFor(each.job.suite, planned);
    return { job: each.job, planned };
  });
  const intent = {
    id,
    release: first.release,
    browser: (await launching)?.version() ?? null,
    request: secrets.redact(request),
    plan: tasks.map(({ planned }) => planned),
    suites,
    scope: loaded?.map((suite) => scopeOf(suite, request?.url === undefined)),
  };
  const store = resuming ? reopenStore(resuming, intent) : openStore(out, intent);
  const plannedIds = new Set(store.manifest.plan.map((planned) => planned.id));
  const queue = tasks.filter(({ planned }) => plannedIds.has(planned.id) && store.needsAttempt(planned.id));
  return { store, queue };
}

/** Whether a server accepted a write after the set-up, from the page or from a `request` step. */
function changedServer({ steps, writes }: Timeline): boolean {
  const sent = [
    ...writes.filter(({ step }) => step.start.phase !== 'setup').map(({ event }) => event),
    ...steps.flatMap(({ start, events }) => (start.phase === 'setup' ? [] : eventsOf(events, 'exchange'))),
  ];
  return sent.some(
    (event) =>
      event.method !== 'GET' && (event.status ?? 400) < 400 && !('stopped' in event && event.stopped),
  );
}

function warnOfSharedState({ name, site }: Suite, records: AttemptRecord[], listener: RunListener): void {
  if (!site || isIsolated(site) || records.filter(({ suite }) => suite === name).length < 2) return;
  listener.warn(
    `The attempts of ${name} wrote to a server that they share, so their order may change a verdict. Set \`site.headers\` with {attempt}, \`site.reset\` or \`site.perWorker\`.`,
  );
}
