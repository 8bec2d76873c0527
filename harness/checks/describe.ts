import { seconds, show } from '../base/text.js';
import type { EventOf } from '../trace/events.js';
import { requestLine } from '../trace/request-line.js';
import type { CallView, WriteView } from './timeline.js';

const STOPPED = {
  'block-writes': 'stopped by --block-writes',
  'allow-host': 'stopped by --allow-host',
  fault: 'stopped by the scenario',
  'dry-run': 'in a second session where nobody acted, and stopped there',
};

/** A write with what became of it. */
export function describeWrite(event: EventOf<'request'>): string {
  const fate = event.stopped ? STOPPED[event.stopped] : event.status;
  const late =
    event.timer && event.timer.delayMs >= 500
      ? `from a timer ${seconds(event.timer.delayMs)} later`
      : undefined;
  const notes = [fate, late].filter((note) => note !== undefined);
  return `\`${requestLine(event)}\`${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
}

export function describeCall({ event }: CallView): string {
  return `\`${event.tool}\` with ${show(event.input)}`;
}

export function describeWrites(writes: WriteView[]): string {
  const shown = writes.slice(0, 3).map(({ event }) => describeWrite(event));
  return `${shown.join(', ')}${writes.length > 3 ? ` and ${writes.length - 3} more` : ''}`;
}
