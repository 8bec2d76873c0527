import type { Browser } from 'playwright-core';
import type { Deadline } from '../base/deadline.js';
import { EnvironmentError } from '../base/errors.js';
import type { JsonObject } from '../base/json.js';
import { Changes } from '../base/waiting.js';
import { Session, type SessionOptions } from '../browser/session.js';
import { Gateway } from '../gateway/gateway.js';
import type { RequestPattern } from '../suite/request-pattern.js';
import type { Scenario, Suite } from '../suite/schema.js';
import type { Recorder, TraceWriter } from '../trace/recorder.js';
import { PageTools } from './page-tools.js';
import type { Lease } from './site-pool.js';
import { storageStateOf } from './storage-state.js';
import { WritePolicy } from './write-policy.js';

/** One person's place in an attempt. */
export interface Seat {
  person: string | undefined;
  session: Session;
  tools: PageTools;
  gateway: Gateway;
}

/** How a gate was opened: where the page stood, and the calls that were made on it. */
export interface Opening {
  seat: Seat;
  url: string;
  calls: { tool: string; input: unknown }[];
}

type SeatOptions = Pick<SessionOptions, 'state' | 'dryRun'>;

export interface StageOptions {
  suite: Suite;
  scenario: Scenario;
  lease: Lease;
  browser: Browser;
  recorder: Recorder;
  deadline: Deadline;
  blockWrites: boolean;
  allowHosts: string[];
  tracing: boolean;
  onFault(fault: EnvironmentError): void;
}

/** What the steps of one attempt share: the people's sessions, and what has been saved from replies. */
export class Stage {
  readonly seats = new Map<string | undefined, Seat>();
  readonly changes = new Changes();
  readonly policy: WritePolicy;
  readonly trace: TraceWriter;
  /** The bodies of replies, under the names that `save` gave them. */
  readonly saved: JsonObject = {};
  /** The first gate that a later step came upon while the page had timers running. */
  preempted: Opening | undefined;
  readonly #opening: Promise<Session>[] = [];

  constructor(readonly options: StageOptions) {
    this.policy = new WritePolicy(options.suite);
    this.trace = options.recorder.writer();
  }

  /** A path on the site as a whole address. */
  address(path: string | undefined): string {
    const { url } = this.options.lease;
    return path === undefined ? url.href : new URL(path, url).href;
  }

  /** A person's seat. Their first step opens a fresh context at the scenario's start, or at `url`. */
  async seat(
    person?: string,
    url = this.address(this.options.scenario.path),
    more: SeatOptions = {},
  ): Promise<Seat> {
    const known = this.seats.get(person);
    if (known) return known;
    const session = await this.options.deadline.wait(this.#open(person, more));
    const tools = new PageTools(session, this.policy);
    const seat = { person, session, tools, gateway: new Gateway(tools, session.trace) };
    this.seats.set(person, seat);
    assertLoaded(url, await session.goto(url));
    return seat;
  }

  /** Also closes a session that was still opening when the time ran out. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#opening.map(async (opening) => (await opening).close()));
  }

  #open(person: string | undefined, more: SeatOptions): Promise<Session> {
    const { suite, scenario, lease, browser, recorder, deadline, blockWrites, allowHosts } = this.options;
    // Other people are visitors of their own.
    const state = more.state ?? (person === undefined ? storageStateOf(suite.site) : undefined);
    recorder.secrets.learnState(state);
    const { locale, timezoneId, viewport } = suite.site ?? {};
    const opening = Session.open(browser, {
      ...more,
      state,
      device: { locale, timezoneId, viewport },
      tracing: this.options.tracing && person === undefined,
      trace: recorder.writer(person),
      deadline,
      changes: this.changes,
      timeouts: suite.timeouts,
      rules: suite,
      patterns: patternsOf(suite, scenario),
      site: lease.url,
      siteHeaders: lease.headers,
      selfSigned: suite.site?.selfSigned ?? false,
      allowHosts,
      mayPass: (write) => !blockWrites || this.policy.mayPass(write, person),
      onFault: (fault) => this.options.onFault(fault),
    });
    this.#opening.push(opening);
    return opening;
  }
}

/** A single-page app may answer 404 and still work, so only a server's own trouble counts. */
function assertLoaded(url: string, loaded: { status: number } | { error: string }): void {
  if ('status' in loaded && loaded.status < 500 && loaded.status !== 429) return;
  throw new EnvironmentError(
    'site-error',
    `The start page ${url} ${'status' in loaded ? `answered ${loaded.status}` : `did not load: ${loaded.error}`}.`,
    'status' in loaded && loaded.status === 429
      ? 'Use fewer `--workers`, or lift the rate limit for test traffic.'
      : "Open that address yourself, and read the site's log.",
  );
}

function patternsOf({ writes, gates }: Suite, { setup, steps }: Scenario): RequestPattern[] {
  return [
    ...writes.ignore,
    ...writes.also,
    ...Object.values(gates).flatMap((gate) => [...gate.write, ...(gate.allow ?? [])]),
    ...[...setup, ...steps].flatMap((step) => [
      ...(Array.isArray(step.expect?.writes) ? step.expect.writes : []),
      ...('fault' in step ? [step.fault.request] : []),
    ]),
  ];
}
