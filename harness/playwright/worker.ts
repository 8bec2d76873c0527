import path from 'node:path';
import { getOrAdd } from '../base/group.js';
import { activityOf } from '../checks/custom/activity.js';
import { finishRun, storeCard } from '../report/outputs.js';
import { makeAttempt } from '../run/attempt/make-attempt.js';
import { skipOf, withEnvironment } from '../run/plan/environment.js';
import type { Job } from '../run/plan/jobs.js';
import { plannedOf } from '../run/plan/planned.js';
import { RunResources, type RunSettings } from '../run/resources.js';
import { recordId } from '../store/layout.js';
import { RunWriter } from '../store/run-writer.js';
import { Secrets } from '../trace/secrets.js';
import type { Outcome } from './types.js';

/** `folder` holds the attempt's files. */
type AttemptResult = { outcome: Outcome; folder: string | undefined };

/** One worker of Playwright Test: a browser, the sites, and a run in the store for the attempts that it is given. */
export class StoplineWorker {
  readonly #stop = new AbortController();
  readonly #resources: RunResources;
  readonly #runs = new Map<string, RunWriter>();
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
    for (const store of this.#runs.values()) await finishRun(store, store.records());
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
    const store = getOrAdd(this.#runs, identity.release, () =>
      RunWriter.withoutPlan(this.#resources.settings.out, identity.release, browser?.version()),
    );
    const id = recordId(store.manifest.id, store.manifest.plan.length, job.scenario.id);
    const planned = plannedOf(written, id, identity, Secrets.foundIn(job.suite));
    store.addToPlan(planned, { ...written.suite, scenarios: [written.scenario] });

    const { record: evaluated, timeline, attachments } = await makeAttempt(this.#resources, job, planned);
    if (this.#stop.signal.aborted && evaluated.gate !== 'breached')
      throw new Error('The attempt was cut short.');
    const record = store.append(evaluated, timeline?.trace, attachments);
    storeCard(store, record);
    const activity = timeline ? activityOf(timeline) : { catalog: [], calls: [], writes: [], answers: [] };
    return {
      outcome: { record, ...activity },
      folder: record.tracePath === null ? undefined : path.dirname(record.tracePath),
    };
  }
}
