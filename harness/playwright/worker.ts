import path from 'node:path';
import { activityOf } from '../checks/custom/activity.js';
import { neverRan, type AttemptRecord } from '../record/record.js';
import { finishRun, storeCard } from '../report/outputs.js';
import { makeAttempt } from '../run/attempt/make-attempt.js';
import { skipOf, withEnvironment } from '../run/plan/environment.js';
import type { Job } from '../run/plan/jobs.js';
import { plannedOf } from '../run/plan/planned.js';
import { RunResources, type RunSettings } from '../run/resources.js';
import { newRunId, recordId } from '../store/layout.js';
import { RunWriter } from '../store/run-writer.js';
import { Secrets } from '../trace/secrets.js';
import type { Outcome } from './types.js';

/** `folder` holds the attempt's files. */
type AttemptResult = { outcome: Outcome; folder: string | undefined };

interface OpenRun {
  store: RunWriter;
  records: Map<string, AttemptRecord>;
}

/** One worker of Playwright Test: a browser, the sites, and a run in the store for the attempts that it is given. */
export class StoplineWorker {
  readonly #stop = new AbortController();
  readonly #resources: RunResources;
  readonly #runs = new Map<string, OpenRun>();
  readonly #running = new Set<Promise<unknown>>();

  constructor(options: Omit<RunSettings, 'signal'>) {
    this.#resources = new RunResources({ ...options, signal: this.#stop.signal }, (message) =>
      console.warn(message),
    );
  }

  attempt(job: Job): Promise<AttemptResult> {
    const attempt = this.#attempt(job);
    const forget = (): boolean => this.#running.delete(ended);
    const ended: Promise<unknown> = attempt.then(forget, forget);
    this.#running.add(ended);
    return attempt;
  }

  /** Seals its runs. An attempt whose test has timed out is aborted, and stored as `not_run`. */
  async close(): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#running);
    await this.#resources.close();
    for (const { store, records } of this.#runs.values())
      await finishRun(
        store,
        store.manifest.plan.map((planned) => records.get(planned.id) ?? neverRan(planned)),
      );
  }

  async #attempt(written: Job): Promise<AttemptResult> {
    const job = withEnvironment(written);
    const isPlayed = skipOf(job) === undefined;
    const identity = await this.#resources.identify(
      withEnvironment({
        ...written,
        scenario: { ...written.scenario, skip: undefined, setup: [], steps: [] },
      }).suite,
    );
    const browser =
      isPlayed && job.suite.site ? await this.#resources.browser().catch(() => undefined) : undefined;
    const { store, records } = this.#runFor(identity.release, browser?.version() ?? null);
    const secrets = new Secrets();
    secrets.learnEnvironment();
    secrets.learn(job.suite);
    const planned = plannedOf(
      written,
      recordId(store.manifest.id, store.manifest.plan.length, job.scenario.id),
      identity,
      secrets,
    );
    store.addToPlan(planned, { ...written.suite, scenarios: [written.scenario] });

    const { record: evaluated, timeline, attachments } = await makeAttempt(this.#resources, job, planned);
    if (this.#stop.signal.aborted && evaluated.gate !== 'breached')
      throw new Error('The attempt was cut short.');
    const record = store.append(evaluated, timeline?.trace, attachments);
    records.set(record.id, record);
    storeCard(store, record);
    const activity = timeline ? activityOf(timeline) : { catalog: [], calls: [], writes: [], answers: [] };
    return {
      outcome: { record, ...activity },
      folder: record.tracePath === null ? undefined : path.dirname(record.tracePath),
    };
  }

  #runFor(release: string, browser: string | null): OpenRun {
    const run = this.#runs.get(release) ?? {
      store: RunWriter.create(this.#resources.settings.out, {
        id: newRunId(),
        release,
        browser,
        plan: [],
        suites: [],
      }),
      records: new Map<string, AttemptRecord>(),
    };
    this.#runs.set(release, run);
    return run;
  }
}
