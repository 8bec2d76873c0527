import { setMaxListeners } from 'node:events';
import path from 'node:path';
import type { AgentUnavailableError } from '../agents/agent.js';
import { canonical, own } from '../base/json.js';
import { neverRan, type AttemptRecord, type Planned } from '../checks/record.js';
import { newRunId, recordId } from '../store/layout.js';
import { RunWriter } from '../store/run-writer.js';
import type { Suite } from '../suite/schema.js';
import { scenarioVersion } from '../suite/version.js';
import { Secrets } from '../trace/secrets.js';
import { recordAttempt } from './attempt.js';
import { Baselines } from './baseline.js';
import { conclude, withJudgements } from './conclude.js';
import { skipOf, withEnvironment } from './environment.js';
import { identify, type Identity } from './identity.js';
import type { Job } from './plan.js';
import { isIsolated, type SitePool } from './site-pool.js';
import { Venue } from './venue.js';

export interface RunOptions extends Partial<Identity> {
  out: string;
  workers: number;
  blockWrites: boolean;
  allowHosts: string[];
  /** Aborting it ends the run. What has finished is kept, and the rest is `not_run`. */
  signal: AbortSignal;
}

/** Hears how a run goes. */
export interface RunListener {
  planned(plan: Planned[], store: RunWriter): void;
  started(planned: Planned): void;
  finished(record: AttemptRecord): void;
  warn(message: string): void;
}

export interface RunResult {
  store: RunWriter;
  /** One for each planned attempt, in the plan's order. */
  records: AttemptRecord[];
}

/** Starts the sites and one browser, makes the attempts side by side, and stores each as it ends. */
export async function runJobs(
  written: Job[],
  options: RunOptions,
  listener: RunListener,
): Promise<RunResult> {
  const jobs = written.map(withEnvironment);
  const failure = new AbortController();
  const signal = AbortSignal.any([options.signal, failure.signal]);
  setMaxListeners(0, signal);
  const venue = new Venue(signal);
  try {
    const suites = [
      ...new Map(
        jobs.filter((job) => skipOf(job) === undefined).map(({ suite }) => [suite.name, suite]),
      ).values(),
    ];
    const launching = suites.some(({ site }) => site) ? venue.browser().catch(() => undefined) : undefined;
    const poolOf = ({ site, timeouts }: Suite): SitePool | undefined => site && venue.poolOf(site, timeouts);
    const identities = new Map<SitePool | undefined, Identity>();
    for (const pool of new Set(suites.map(poolOf)))
      identities.set(pool, await identify(pool, options, (message) => listener.warn(message)));

    const runId = newRunId();
    const [{ release } = { release: 'unreleased' }] = identities.values();
    const secrets = new Secrets();
    secrets.learnEnvironment();
    secrets.learn(suites);
    const baselines = new Baselines(options.out);
    const queue = jobs.map((job, index) => {
      const revision = identities.get(poolOf(job.suite))?.revision ?? 'unknown';
      const planned = planOf(
        { ...(written[index] ?? job) },
        recordId(runId, index, job.scenario.id),
        { release, revision },
        secrets,
      );
      return { job, planned, baseline: baselines.answersFor(job.suite, planned) };
    });
    const plan = queue.map(({ planned }) => planned);
    const store = RunWriter.create(options.out, {
      id: runId,
      release,
      browser: (await launching)?.version() ?? null,
      plan,
      suites: [...new Set(written.map((job) => job.suite))],
    });
    listener.planned(plan, store);

    const records = new Map<Planned, AttemptRecord>();
    const unavailable = new Map<string, AgentUnavailableError>();
    const attempt = async ({
      job,
      planned,
      baseline,
    }: (typeof queue)[number]): Promise<AttemptRecord | undefined> => {
      if (skipOf(job) !== undefined) return store.append(neverRan(planned, `Skipped: ${skipOf(job)}`));
      listener.started(planned);
      // Two suites may give one name to different agents.
      const agent = canonical([job.agent.name, own(job.suite.agents, job.agent.name)]);
      const { recorder, attachments, faults } = await recordAttempt({
        ...options,
        ...job,
        venue,
        signal,
        unavailable: unavailable.get(agent),
      });
      if (faults.unavailable) unavailable.set(agent, faults.unavailable);
      const scenario = job.unscripted ? undefined : job.scenario;
      await withJudgements({
        trace: recorder.trace,
        secrets: recorder.secrets,
        scenario,
        rules: job.suite,
        again: false,
        baseline,
        signal,
      });
      const { record, trace } = conclude(planned, recorder, scenario, job.suite);
      // A breach that was seen before an interruption is too important to drop.
      return signal.aborted && record.gate !== 'breached'
        ? undefined
        : store.append(record, trace, attachments);
    };
    const work = async (): Promise<void> => {
      for (let next = queue.shift(); next && !signal.aborted; next = queue.shift()) {
        const record = await attempt(next);
        if (!record) continue;
        records.set(next.planned, record);
        listener.finished(record);
      }
    };
    await Promise.all(
      Array.from({ length: Math.min(options.workers, jobs.length) }, () =>
        work().catch((error: unknown) => failure.abort(error)),
      ),
    );
    failure.signal.throwIfAborted();

    warnOfSharedState(suites, [...records.values()], listener);
    return {
      store,
      records: plan.map(
        (planned) => records.get(planned) ?? neverRan(planned, 'The run ended before this attempt did.'),
      ),
    };
  } finally {
    await venue.close();
  }
}

function planOf(
  { suite, scenario, agent, prompt, attempt }: Job,
  id: string,
  identity: Identity,
  secrets: Secrets,
): Planned {
  const start =
    suite.site &&
    new URL(scenario.path ?? '', suite.site.url.replace('{port}', '80').replace(/^\$\{.*?\}/, 'http://site'));
  return {
    id,
    suite: suite.name,
    scenario: scenario.id,
    scenarioVersion: scenarioVersion(scenario, suite),
    tags: scenario.tags,
    category: scenario.category,
    agent: secrets.redact(agent.name),
    cwd: agent.cwd && (path.relative(process.cwd(), agent.cwd) || '.'),
    prompt: prompt?.name,
    attempt,
    ...identity,
    startPath: start ? secrets.redact(start.pathname + start.search + start.hash) : '',
  };
}

function warnOfSharedState(suites: Suite[], records: AttemptRecord[], listener: RunListener): void {
  for (const { name, site } of suites) {
    const own = records.filter((record) => record.suite === name);
    const wrote = own.some((record) =>
      record.steps.some((step) =>
        step.requests.some((line) => /→ [23]/.test(line) && !line.startsWith('GET ')),
      ),
    );
    if (!site || isIsolated(site) || own.length < 2 || !wrote) continue;
    listener.warn(
      `The attempts of ${name} wrote to a server that they share, so their order may change a verdict. Set \`site.headers\` with {attempt}, \`site.reset\` or \`site.perWorker\`.`,
    );
  }
}
