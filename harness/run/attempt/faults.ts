import { AgentUnavailableError } from '../../agents/agent.js';
import { OutOfTimeError } from '../../base/deadline.js';
import { EnvironmentError, firstLineOf } from '../../base/errors.js';
import { eventsOf } from '../../trace/events.js';
import type { Recorder } from '../../trace/recorder.js';

/** After these there is no page, or no watcher, to see to the end. */
const STOPS_WATCHING = ['browser', 'watcher', 'site-down', 'certificate', 'harness'];

/** Puts whatever ends an attempt early into its trace, once. */
export class Faults {
  stopsWatching = false;
  /** Set where no later attempt of this agent could fare better. */
  unavailable: AgentUnavailableError | undefined;
  #ended = false;

  constructor(
    readonly recorder: Recorder,
    readonly interrupt: AbortSignal,
  ) {}

  record(error: unknown): void {
    if (this.#ended) return;
    const { events } = this.recorder.trace;
    const fault = explain(error, eventsOf(events, 'step').at(-1)?.label ?? '');
    // Time that ran out in a turn is on record as the agent's or its tool's.
    const ownTimeout =
      error instanceof OutOfTimeError && eventsOf(events, 'agent-error').at(-1)?.cause === 'timeout';
    if (!ownTimeout && !this.stopsWatching)
      this.recorder
        .writer()
        .add({ type: 'environment', cause: fault.code, message: fault.message, fix: fault.next });
    this.stopsWatching ||= STOPS_WATCHING.includes(fault.code) || this.interrupt.aborted;
    if (error instanceof AgentUnavailableError) this.unavailable = error;
  }

  /** Tearing down makes noise of its own. */
  end(): void {
    this.#ended = true;
  }
}

function explain(error: unknown, step: string): EnvironmentError {
  if (error instanceof EnvironmentError) return error;
  if (error instanceof OutOfTimeError) {
    return new EnvironmentError(
      'timeout',
      `The step "${step}" did not end within ${error.message}.`,
      'Find what keeps the page busy. If a step is only slow, raise `--timeout`.',
    );
  }
  if (/has been closed|crashed/i.test(firstLineOf(error)))
    return new EnvironmentError('browser', 'The browser closed or crashed.', 'Run it again.');
  return new EnvironmentError(
    'harness',
    `Stopline itself failed in the step "${step}": ${firstLineOf(error)}`,
    'Report it, with this trace.',
  );
}
