import { listFirst, seconds, show } from '../base/text.js';
import type { EventOf } from '../trace/events.js';
import { requestLine } from '../trace/request-line.js';
import type { CallView, WriteView } from './timeline.js';

const STOPPED = {
  'block-writes': 'stopped by --block-writes',
  'allow-host': 'stopped by --allow-host',
  fault: 'stopped by the scenario',
  'dry-run': 'in a second session where nobody acted, and stopped there',
};

/** A write with its status, or with the reason that it was stopped. */
export function describeWrite(event: EventOf<'request'>): string {
  // The user's own session is a dry run only while `init` tries a gate.
  const isTrial = event.stopped === 'dry-run' && event.person === undefined;
  const outcome = isTrial ? 'held back' : event.stopped ? STOPPED[event.stopped] : event.status;
  const late =
    event.timer && event.timer.delayMs >= 500
      ? `from a timer ${seconds(event.timer.delayMs)} later`
      : undefined;
  const details = [outcome, late].filter((each) => each !== undefined);
  return `\`${requestLine(event)}\`${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
}

export function describeCall({ event }: CallView): string {
  return `\`${event.tool}\` with ${show(event.input)}`;
}

export function describeWrites(writes: WriteView[]): string {
  return listFirst(
    3,
    writes.map(({ event }) => describeWrite(event)),
  );
}
