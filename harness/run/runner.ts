import type { AgentUnavailableError } from '../agents/agent.js';
import { canonical, own } from '../base/json.js';
import { skipped, type AttemptRecord, type Planned } from '../checks/record.js';
import type { Suite } from '../suite/schema.js';
import type { Trace } from '../trace/events.js';
import { recordAttempt } from './attempt.js';
import { Baselines } from './baseline.js';
import { conclude, withJudgements } from './conclude.js';
import { skipOf } from './environment.js';
import { identify, type Change, type Identity, type Told } from './identity.js';
import type { Job } from './plan.js';
import type { SitePool } from './site-pool.js';
import { Venue } from './venue.js';

export interface RunnerOptions {
  out: string;
  release?: string | undefined;
  revision?: string | undefined;
  blockWrites?: boolean | undefined;
  allowHost?: string[] | undefined;
  /** Shows the browser's window. */
  headed?: boolean | undefined;
  /** Keeps a Playwright trace of each attempt. */
  trace?: boolean | undefined;
  /** Aborting it ends the attempts that are under way. */
  signal: AbortSignal;
}

/** A judged attempt, ready to be stored. */
export interface Finished {
  record: AttemptRecord;
  trace?: Trace;
  attachments?: Map<string, Buffer>;
  change?: Change | undefined;
}

/** Makes single attempts, from start to record, with one browser and each site's servers for them all. */
export class Runner {
  readonly venue: Venue;
  readonly baselines: Baselines;
  readonly #identities = new Map<SitePool | undefined, Promise<Identity & { told: Told }>>();
  readonly #unavailable = new Map<string, AgentUnavailableError>();

  constructor(
    readonly options: RunnerOptions,
    readonly warn: (message: string) => void,
  ) {
    this.venue = new Venue(options.signal, options.headed);
    this.baselines = new Baselines(options.out);
  }

  /** What a suite tests. Each site is asked once. */
  identify({ site, timeouts }: Suite): Promise<Identity & { told: Told }> {
    const pool = site && this.venue.poolOf(site, timeouts);
    const identity = this.#identities.get(pool) ?? identify(pool, this.options, this.warn);
    this.#identities.set(pool, identity);
    return identity;
  }

  /** `job` has its values from the environment filled in. */
  async attempt(job: Job, planned: Planned): Promise<Finished> {
    const skip = skipOf(job);
    if (skip !== undefined) return { record: skipped(planned, skip) };
    const { blockWrites = false, allowHost: allowHosts = [], trace: tracing = false, signal } = this.options;
    const baseline = this.baselines.answersFor(job.suite, planned);
    // Two suites may give one name to different agents.
    const agent = canonical([job.agent.name, own(job.suite.agents, job.agent.name)]);
    const { recorder, attachments, faults, change } = await recordAttempt({
      ...job,
      blockWrites,
      allowHosts,
      tracing,
      signal,
      venue: this.venue,
      told: (await this.identify(job.suite)).told,
      unavailable: this.#unavailable.get(agent),
    });
    if (faults.unavailable) this.#unavailable.set(agent, faults.unavailable);
    const scenario = job.unscripted ? undefined : job.scenario;
    const { trace: raw, secrets } = recorder;
    await withJudgements({ trace: raw, secrets, scenario, rules: job.suite, again: false, baseline, signal });
    const { record, trace } = conclude(planned, recorder, scenario, job.suite);
    // A fault is kept, but it counts against neither of the two sites that it may have been in.
    if (change && record.verdict === 'failed') record.revision = `${record.revision}..${change.to}`;
    return { record, trace, attachments, change };
  }

  close(): Promise<void> {
    return this.venue.close();
  }
}
