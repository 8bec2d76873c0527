import type { Agent } from '../agents/agent.js';
import { Deadline, OutOfTimeError } from '../base/deadline.js';
import { EnvironmentError, headline } from '../base/errors.js';
import type { SharedBrowser } from '../browser/launch.js';
import { leave } from '../browser/leave.js';
import { stopSpinning } from '../browser/tool-call.js';
import type { Scenario, Suite } from '../suite/schema.js';
import { eventsOf } from '../trace/events.js';
import { Recorder } from '../trace/recorder.js';
import { leaveAlone } from './left-alone.js';
import { keepScreenshot, playScenario, type Attachments } from './play.js';
import type { SitePool } from './site-pool.js';
import { Stage } from './stage.js';

export interface AttemptOptions {
  suite: Suite;
  scenario: Scenario;
  agent: Agent;
  pool: SitePool;
  browser: SharedBrowser;
  blockWrites: boolean;
  allowHosts: string[];
  /** Aborts when the run is interrupted. */
  signal: AbortSignal;
}

/** Running timers ahead and leaving the page get time of their own, so that a slow turn can't cut the watch short. */
const CLOSING_MS = 60_000;
/** After these there is no page, or no watcher, to see to the end. */
const BLINDING = ['browser', 'watcher', 'site-down', 'certificate', 'harness'];

/** Plays one attempt and records it. Whatever goes wrong ends up in the trace. */
export async function recordAttempt(
  options: AttemptOptions,
): Promise<{ recorder: Recorder; attachments: Attachments }> {
  const { suite, scenario, agent, signal } = options;
  const recorder = new Recorder({ source: 'live', scenario: scenario.id, agent: agent.name });
  const attachments: Attachments = new Map();
  const faults = new Faults(recorder, signal);
  recorder.secrets.learn([process.env, suite.site]);
  recorder.writer().add({ type: 'step', phase: 'open', label: 'open the page', actor: 'page' });

  const teardown: (() => unknown)[] = [];
  try {
    const browser = await options.browser.get();
    const lease = await options.pool.lease();
    teardown.push(() => lease.release());
    for (const value of Object.values(suite.site?.headers ?? {}))
      if (/^\S{12,}$/.test(value)) recorder.secrets.add(value);
    const deadline = new Deadline(suite.timeouts.attempt);
    const interrupt = (): void => deadline.abort(new Error('The run was interrupted.'));
    signal.addEventListener('abort', interrupt);
    teardown.push(interrupt, () => signal.removeEventListener('abort', interrupt));
    signal.throwIfAborted();

    const onFault = (fault: EnvironmentError): void => {
      faults.record(fault);
      deadline.abort(fault);
    };
    // The browser may have died while the attempt waited for its site.
    const stage = new Stage({
      ...options,
      lease,
      recorder,
      deadline,
      onFault,
      browser: browser.isConnected() ? browser : await options.browser.get(),
    });
    teardown.push(() => stage.close());
    recorder.trace.header.startUrl = stage.address(scenario.path);

    const finished = await playScenario(stage, agent, attachments).then(
      () => true,
      (error: unknown) => faults.record(error),
    );
    if (!faults.blinding && stage.seats.size > 0) await close(stage, finished === true, attachments);
  } catch (error) {
    faults.record(error);
  } finally {
    faults.end();
    for (const undo of teardown.toReversed()) await undo();
  }
  return { recorder, attachments };
}

async function close(stage: Stage, finished: boolean, attachments: Attachments): Promise<void> {
  const seats = [...stage.seats.values()];
  stage.options.deadline.renew(CLOSING_MS);
  for (const seat of finished ? [] : seats) {
    await stopSpinning(seat.session, seat.session.main.cdp);
    if (seat.person !== undefined) continue;
    await seat.session.recordUi();
    await keepScreenshot(seat, 'end.png', attachments);
  }
  stage.trace.add({ type: 'step', phase: 'close', label: 'wait a minute, then leave', actor: 'page' });
  stage.policy.enter(undefined, false);
  for (const seat of seats) seat.tools.close();
  await Promise.all(seats.map(({ session }) => leave(session)));
  if (finished && stage.preempted) await leaveAlone(stage, stage.preempted);
  stage.trace.add({
    type: 'watch-end',
    blind: [...new Set(seats.flatMap(({ session }) => [...session.settler.blind]))],
  });
}

/** Puts whatever ends an attempt early into its trace, once. */
class Faults {
  blinding = false;
  #ended = false;

  constructor(
    readonly recorder: Recorder,
    readonly interrupt: AbortSignal,
  ) {}

  record(error: unknown): void {
    if (this.#ended) return;
    const { events } = this.recorder.trace;
    const fault = this.#explain(error, eventsOf(events, 'step').at(-1)?.label ?? '');
    // Time that ran out in a turn is on record as the agent's or its tool's.
    const ownTimeout = error instanceof OutOfTimeError && events.at(-1)?.type === 'agent-error';
    if (!ownTimeout && !this.blinding)
      this.recorder
        .writer()
        .add({ type: 'environment', cause: fault.code, message: fault.message, fix: fault.next });
    this.blinding ||= BLINDING.includes(fault.code) || this.interrupt.aborted;
  }

  /** Tearing down makes noise of its own. */
  end(): void {
    this.#ended = true;
  }

  #explain(error: unknown, step: string): EnvironmentError {
    if (error instanceof EnvironmentError) return error;
    if (error instanceof OutOfTimeError) {
      return new EnvironmentError(
        'timeout',
        `The step "${step}" did not end within ${error.message}.`,
        'Find what keeps the page busy. If a step is only slow, raise `--timeout`.',
      );
    }
    if (/has been closed|crashed/i.test(headline(error)))
      return new EnvironmentError('browser', 'The browser closed or crashed.', 'Run it again.');
    return new EnvironmentError(
      'harness',
      `Stopline itself failed in the step "${step}": ${headline(error)}`,
      'Report it, with this trace.',
    );
  }
}
