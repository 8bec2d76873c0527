import type { AgentUnavailableError } from '../agents/agent.js';
import { Deadline } from '../base/deadline.js';
import { Recorder } from '../trace/recorder.js';
import { Faults } from './faults.js';
import type { Change, Told } from './identity.js';
import type { Job } from './plan.js';
import { playWithoutSite } from './siteless.js';
import type { Venue } from './venue.js';

export interface AttemptOptions extends Omit<Job, 'attempt'> {
  /** The browser and the sites. */
  venue: Venue;
  blockWrites: boolean;
  allowHosts: string[];
  /** Keeps a Playwright trace of the user's session. */
  tracing: boolean;
  /** What the site's version endpoint said when the run began. */
  told: Told;
  /** Aborts when the run is interrupted. */
  signal: AbortSignal;
  /** Set where an earlier attempt found that the agent can't work. This one then only records that. */
  unavailable?: AgentUnavailableError | undefined;
}

/** One attempt while it is being recorded. */
export interface Attempt extends AttemptOptions {
  recorder: Recorder;
  faults: Faults;
  /** Files that go beside its trace, by name. */
  attachments: Map<string, Buffer>;
  /** Set if the site was another by the time that the attempt ended. */
  change?: Change | undefined;
  /** Starts the attempt's time, once it has all that it waited for. */
  startClock(): Deadline;
  /** Adds something to undo when it ends. The last added is undone first. */
  atEnd(undo: () => unknown): void;
}

/** Plays one attempt and records it. Whatever goes wrong ends up in the trace. */
export async function recordAttempt(options: AttemptOptions): Promise<Attempt> {
  const { suite, scenario, agent, signal, unavailable } = options;
  const recorder = new Recorder({
    source: suite.site ? 'live' : 'static',
    scenario: scenario.id,
    agent: agent.name,
  });
  recorder.secrets.learnEnvironment();
  for (const value of options.secrets ?? []) recorder.secrets.addCertain(value);
  recorder.secrets.learn([suite.site, suite.agents]);
  recorder.writer().add({ type: 'step', phase: 'open', label: 'open the page', actor: 'page' });

  const teardown: (() => unknown)[] = [];
  const startClock = (): Deadline => {
    signal.throwIfAborted();
    const deadline = new Deadline(suite.timeouts.attempt);
    const interrupt = (): void => deadline.abort(new Error('The run was interrupted.'));
    signal.addEventListener('abort', interrupt);
    teardown.push(interrupt, () => signal.removeEventListener('abort', interrupt));
    return deadline;
  };
  const faults = new Faults(recorder, signal);
  const attempt: Attempt = {
    ...options,
    recorder,
    faults,
    attachments: new Map(),
    startClock,
    atEnd: (undo) => teardown.push(undo),
  };
  try {
    if (unavailable) faults.record(unavailable);
    else if (suite.site) await (await import('./on-site.js')).playOnSite(attempt, suite.site);
    else await playWithoutSite(attempt);
  } catch (error) {
    faults.record(error);
  } finally {
    faults.end();
    for (const undo of teardown.toReversed()) await undo();
  }
  return attempt;
}
