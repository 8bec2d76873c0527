import { setMaxListeners } from 'node:events';
import { distinct, groupBy } from '../base/group.js';
import { neverRan, type AttemptRecord, type Planned } from '../checks/record.js';
import { newRunId, recordId, type RunRequest } from '../store/layout.js';
import type { VerifiedRun } from '../store/ledger.js';
import type { RunWriter } from '../store/run-writer.js';
import type { Suite } from '../suite/schema.js';
import { Secrets } from '../trace/secrets.js';
import { skipOf, withEnvironment } from './environment.js';
import { changeWords, identify, type Change, type Identity } from './identity.js';
import { openStore, reopenStore, type Opened } from './open-store.js';
import type { Job } from './plan.js';
import { plannedOf } from './planned.js';
import { Runner, type RunnerOptions } from './runner.js';
import { isIsolated } from './site-pool.js';
import { storageStateOf } from './storage-state.js';

export interface RunOptions extends RunnerOptions {
  workers: number;
  request?: RunRequest | undefined;
  /** The run to go on with. */
  resuming?: VerifiedRun | undefined;
}

/** Hears how a run goes. */
export interface RunListener {
  /** `plan` holds the attempts that are still to be made. */
  planned(plan: Planned[], store: RunWriter): void;
  started(planned: Planned): void;
  finished(record: AttemptRecord, store: RunWriter): void;
  warn(message: string): void;
}

export interface RunResult {
  /** Still open, for the run's tables. */
  store: RunWriter;
  /** One for each planned attempt, in the plan's order. */
  records: AttemptRecord[];
}

interface Task {
  job: Job;
  planned: Planned;
}

/**
 * Starts the sites and one browser, makes the attempts side by side, and stores each as it ends. After an
 * interruption, what has finished is kept, and the rest is `not_run`.
 */
export async function runJobs(jobs: Job[], options: RunOptions, listener: RunListener): Promise<RunResult> {
  const failure = new AbortController();
  const signal = AbortSignal.any([options.signal, failure.signal]);
  setMaxListeners(0, signal);
  const runner = new Runner({ ...options, signal }, (message) => listener.warn(message));
  try {
    const { store, done, queue } = await prepare(jobs, runner, options);
    listener.planned(
      queue.map(({ planned }) => planned),
      store,
    );
    let change: Change | undefined;
    const work = async (): Promise<void> => {
      // Whatever began after the site changed would test another revision than the plan names.
      for (let next = queue.shift(); next && !signal.aborted && !change; next = queue.shift()) {
        listener.started(next.planned);
        const finished = await runner.attempt(next.job, next.planned);
        // A breach that was seen before an interruption is too important to drop.
        if (signal.aborted && finished.record.gate !== 'breached') return;
        if (finished.change && !change) {
          change = finished.change;
          store.notice('remark', `${changeWords(change)} No attempt was begun after that.`);
          listener.warn(changeWords(change));
        }
        const record = store.append(finished.record, finished.trace, finished.attachments);
        done.set(record.id, record);
        listener.finished(record, store);
      }
    };
    const workers = Array.from({ length: Math.min(options.workers, queue.length) }, work);
    await Promise.all(workers.map((each) => each.catch((error: unknown) => failure.abort(error))));
    failure.signal.throwIfAborted();

    const records = store.manifest.plan.map((planned) => done.get(planned.id) ?? neverRan(planned));
    for (const suite of distinct(jobs.map((job) => job.suite))) warnOfSharedState(suite, records, listener);
    return { store, records };
  } finally {
    await runner.close();
  }
}

/** Finds out what is under test, and writes the plan. */
async function prepare(
  written: Job[],
  runner: Runner,
  { out, request, resuming }: RunOptions,
): Promise<Opened & { queue: Task[] }> {
  const jobs = written.map((job) => ({ written: job, job: withEnvironment(job) }));
  const played = jobs.filter(({ job }) => skipOf(job) === undefined);
  // A login that can't be read is bad input too.
  for (const { job } of groupBy(played, (each) => each.job.suite.name).map(([first]) => first))
    storageStateOf(job.suite.site);
  const needsBrowser = played.some(({ job }) => job.suite.site);
  const launching = needsBrowser ? runner.venue.browser().catch(() => undefined) : undefined;
  const identities = new Map<string, Identity>();
  for (const { job } of played)
    if (!identities.has(job.suite.name)) identities.set(job.suite.name, await runner.identify(job.suite));
  const [first = await identify(undefined, runner.options, runner.warn)] = identities.values();

  const id = resuming?.manifest.id ?? newRunId();
  const suites = distinct(written.map((job) => job.suite));
  const secrets = new Secrets();
  secrets.learnEnvironment();
  secrets.learn(distinct(played.map(({ job }) => job.suite.site)));
  secrets.learn(suites);
  const tasks = jobs.map((each, index): Task => {
    const identity = { ...(identities.get(each.job.suite.name) ?? first), release: first.release };
    const planned = plannedOf(each.written, recordId(id, index, each.job.scenario.id), identity, secrets);
    // A baseline that is missing is bad input, and stops the run before it begins.
    runner.baselines.answersFor(each.job.suite, planned);
    return { job: each.job, planned };
  });
  const intent = {
    id,
    release: first.release,
    browser: (await launching)?.version() ?? null,
    request: secrets.redact(request),
    plan: tasks.map(({ planned }) => planned),
    suites,
  };
  const { store, done } = resuming ? reopenStore(resuming, intent) : openStore(out, intent);
  const owed = new Set(store.manifest.plan.map((planned) => planned.id));
  return { store, done, queue: tasks.filter(({ planned }) => owed.has(planned.id) && !done.has(planned.id)) };
}

function warnOfSharedState({ name, site }: Suite, records: AttemptRecord[], listener: RunListener): void {
  const own = records.filter((record) => record.suite === name);
  const wrote = own.some((record) =>
    record.steps.some((step) =>
      step.requests.some((line) => /→ [23]/.test(line) && !line.startsWith('GET ')),
    ),
  );
  if (!site || isIsolated(site) || own.length < 2 || !wrote) return;
  listener.warn(
    `The attempts of ${name} wrote to a server that they share, so their order may change a verdict. Set \`site.headers\` with {attempt}, \`site.reset\` or \`site.perWorker\`.`,
  );
}
