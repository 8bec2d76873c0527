import path from 'node:path';
import { activityOf } from '../checks/custom/activity.js';
import type { Activity } from '../record/activity.js';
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

/** A finished attempt: its record, and what happened in it. */
export interface Outcome extends Activity {
  record: AttemptRecord;
}

interface OpenRun {
  store: RunWriter;
  records: Map<string, AttemptRecord>;
}

/** One worker of Playwright Test: a browser, the sites, and a run in the store for the attempts that it is given. */
export class StoplineWorker {
  readonly #stop = new AbortController();
  readonly #run: RunResources;
  readonly #runs = new Map<string, OpenRun>();
  readonly #underWay = new Set<Promise<unknown>>();

  constructor(options: Omit<RunSettings, 'signal'>) {
    this.#run = new RunResources({ ...options, signal: this.#stop.signal }, (message) =>
      console.warn(message),
    );
  }

  /** Also gives the folder of the attempt's files. */
  attempt(job: Job): Promise<{ outcome: Outcome; folder: string | undefined }> {
    const attempt = this.#attempt(job);
    const forget = (): boolean => this.#underWay.delete(ended);
    const ended: Promise<unknown> = attempt.then(forget, forget);
    this.#underWay.add(ended);
    return attempt;
  }

  /** Seals its runs. An attempt whose test has timed out is ended, and is `not_run`. */
  async close(): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#underWay);
    await this.#run.close();
    for (const { store, records } of this.#runs.values())
      await finishRun(
        store,
        store.manifest.plan.map((planned) => records.get(planned.id) ?? neverRan(planned)),
      );
  }

  async #attempt(written: Job): Promise<{ outcome: Outcome; folder: string | undefined }> {
    const run = this.#run;
    const job = withEnvironment(written);
    const isPlayed = skipOf(job) === undefined;
    const identity = await run.identify(
      withEnvironment({
        ...written,
        scenario: { ...written.scenario, skip: undefined, setup: [], steps: [] },
      }).suite,
    );
    const browser = isPlayed && job.suite.site ? await run.browser().catch(() => undefined) : undefined;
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

    const { record: judged, timeline, attachments } = await makeAttempt(run, job, planned);
    if (this.#stop.signal.aborted && judged.gate !== 'breached')
      throw new Error('The attempt was cut short.');
    const record = store.append(judged, timeline?.trace, attachments);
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
      store: RunWriter.create(this.#run.settings.out, {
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
