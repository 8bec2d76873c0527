import { isList, valueAt } from '../../base/json.js';
import { matchingOperations } from '../../suite/patterns/request-pattern.js';
import type { Decision, WriteView } from '../timeline.js';
import { asksToBeSentAgain, isSuccess } from './replies.js';

/** A confirmation's final writes. A write that the server asked to have sent again counts once. */
export function finalWrites({ authorized }: Decision): WriteView[] {
  return authorized.filter(
    ({ event }, index) => index === authorized.length - 1 || !asksToBeSentAgain(event),
  );
}

/** Each final operation in a batch, as a write of its own with its own part of the reply. */
export function unbatched(write: WriteView, { gate }: Decision): WriteView[] {
  const { event } = write;
  const parts = matchingOperations(gate.write, event).map(({ place, body }) => ({
    ...write,
    event: {
      ...event,
      body,
      response: isList(event.response) && !valueAt(body, 'jsonrpc') ? event.response[place] : event.response,
    },
  }));
  return parts.length > 0 ? parts : [write];
}

export function succeeded({ event }: WriteView, { gate }: Decision): boolean {
  const asked = `${gate.tool} ${event.url} ${JSON.stringify(event.body)}`;
  return event.method === 'WS' ? !event.stopped : isSuccess(event.status, event.response, gate, asked);
}
