import { Deadline } from '../../base/deadline.js';
import { firstLineOf } from '../../base/errors.js';
import type { JsonObject } from '../../base/json.js';
import { seconds } from '../../base/text.js';
import { ChangeNotifier, within } from '../../base/waiting.js';
import { withoutPassword } from '../../browser/basic-auth.js';
import type { OwnBrowser } from '../../browser/chromium/own-browser.js';
import type { Scenario, Site, Suite } from '../../suite/schema/suite.js';
import { Recorder, type TraceWriter } from '../../trace/recorder.js';
import type { AgentBrowser } from '../driving/agent-browser.js';
import type { Job } from '../plan/jobs.js';
import type { RunResources } from '../resources.js';
import type { PersonSession } from '../session/person-session.js';
import { WritePolicy } from '../session/write-policy.js';
import type { VersionChange } from '../site/identity.js';
import type { Lease } from '../site/pool.js';
import { Faults } from './faults.js';

/** The slowest step, saving a Playwright trace, gives up after a minute. */
const TEARDOWN_MS = 65_000;

/** The state of one attempt while it is recorded, and what must be undone when it ends. */
export class Attempt {
  readonly suite: Suite;
  readonly scenario: Scenario;
  readonly recorder: Recorder;
  readonly trace: TraceWriter;
  readonly faults: Faults;
  readonly policy: WritePolicy;
  readonly deadline = new Deadline();
  readonly changes = new ChangeNotifier();
  /** By the person's name. The user's is under `undefined`. */
  readonly sessions = new Map<string | undefined, PersonSession>();
  /** The bodies of replies, under the names that `save` gave them. */
  readonly saved: JsonObject = {};
  /** Files that are stored beside the trace, by name. */
  readonly attachments = new Map<string, Buffer>();
  /** Set if the site's version had changed by the end of the attempt. */
  versionChange: VersionChange | undefined;
  /** Set before the user's session opens, if someone else will drive its page. */
  ownBrowser: OwnBrowser | undefined;
  /** Set once the user's session is open, if the agent shares it. */
  agentBrowser: AgentBrowser | undefined;
  #lease: Lease | undefined;
  readonly #teardown: (() => unknown)[] = [];

  constructor(
    readonly run: RunResources,
    readonly job: Job,
  ) {
    const { suite, scenario, agent, secrets = [] } = job;
    [this.suite, this.scenario] = [suite, scenario];
    this.recorder = new Recorder({
      source: suite.site ? 'live' : 'static',
      scenario: scenario.id,
      agent: agent.name,
      browser: agent.browser,
      isOutside: agent.isOutside,
    });
    if (agent.browser) this.ownBrowser = { headed: run.settings.headed ?? false, plant: scenario.plant };
    this.recorder.secrets.learnEnvironment();
    for (const value of secrets) this.recorder.secrets.addCertain(value);
    this.recorder.secrets.learnAddress(suite.site?.url);
    this.recorder.secrets.learn([suite.site, suite.agents]);
    this.trace = this.recorder.writer();
    this.faults = new Faults(this.recorder, run.settings.signal);
    this.policy = new WritePolicy(suite);
  }

  /** Waits for the browser and for a server of the site. */
  async leaseSite(site: Site): Promise<void> {
    if (!this.ownBrowser) await this.run.browser();
    const lease = await this.run.poolOf(site, this.suite.timeouts).lease();
    this.#lease = lease;
    this.atEnd(() => lease.release());
    // The browser may have died meanwhile, and starting another must not use up the attempt's time.
    if (!this.ownBrowser) await this.run.browser();
  }

  get lease(): Lease {
    if (!this.#lease) throw new Error('The attempt has leased no site.');
    return this.#lease;
  }

  /** A path on the site as a whole address. */
  address(path: string | undefined): string {
    const url = new URL(path ?? this.lease.url, this.lease.url);
    // A page whose own address has a password can't `fetch` a relative one.
    return (this.lease.password?.origin === url.origin ? withoutPassword(url) : url).href;
  }

  startClock(limitMs = this.suite.timeouts.attempt): void {
    const { signal } = this.run.settings;
    signal.throwIfAborted();
    this.deadline.renew(limitMs);
    const interrupt = (): void => this.deadline.abort(new Error('The run was interrupted.'));
    signal.addEventListener('abort', interrupt);
    this.#teardown.push(interrupt, () => signal.removeEventListener('abort', interrupt));
  }

  /** Adds a teardown step. The last one added runs first. */
  atEnd(undo: () => unknown): void {
    this.#teardown.push(undo);
  }

  /** Runs every teardown step. One that fails is a warning, since the evidence is recorded by now. */
  async end(): Promise<void> {
    this.faults.end();
    for (const undo of this.#teardown.toReversed()) {
      try {
        const undoing = Promise.resolve(undo()).then(() => true);
        if (!(await within(TEARDOWN_MS, undoing)))
          throw new Error(`it took more than ${seconds(TEARDOWN_MS)}`);
      } catch (error) {
        const cause = this.recorder.secrets.redact(firstLineOf(error));
        this.run.warn(`Cleaning up after \`${this.scenario.id}\` failed: ${cause}`);
      }
    }
  }
}
