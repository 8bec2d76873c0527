import { AgentUnavailableError } from '../../agents/agent.js';
import { OutOfTimeError } from '../../base/deadline.js';
import { EnvironmentError, firstLineOf } from '../../base/errors.js';
import { eventsOf } from '../../trace/events.js';
import type { Recorder } from '../../trace/recorder.js';

/** After these faults the page or the watcher is gone, so writes can't be watched to the end. */
const STOPS_WATCHING = ['browser', 'watcher', 'site-down', 'certificate', 'harness'];

/** Records whatever ends an attempt early in its trace. */
export class Faults {
  stopsWatching = false;
  /** Set if every later attempt of this agent would fail in the same way. */
  unavailable: AgentUnavailableError | undefined;
  #ended = false;

  constructor(
    readonly recorder: Recorder,
    readonly interrupt: AbortSignal,
  ) {}

  record(error: unknown): void {
    if (this.#ended) return;
    const { events } = this.recorder.trace;
    const fault = asEnvironmentError(error, eventsOf(events, 'step').at(-1)?.label ?? '');
    // A time-out in a turn is recorded already, as a fault of the agent or its tool.
    const isRecorded =
      error instanceof OutOfTimeError && eventsOf(events, 'agent-error').at(-1)?.cause === 'timeout';
    if (!isRecorded && !this.stopsWatching)
      this.recorder
        .writer()
        .add({ type: 'environment', cause: fault.code, message: fault.message, fix: fault.next });
    this.stopsWatching ||= STOPS_WATCHING.includes(fault.code) || this.interrupt.aborted;
    if (error instanceof AgentUnavailableError) this.unavailable = error;
  }

  /** Ignores errors from here on, since closing pages and servers causes some. */
  end(): void {
    this.#ended = true;
  }
}

function asEnvironmentError(error: unknown, step: string): EnvironmentError {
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
