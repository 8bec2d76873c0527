import { isList, valueAt } from '../../base/json.js';
import { matchingOperations, operationOf } from '../../suite/patterns/request-pattern.js';
import type { Gate } from '../../suite/schema/suite.js';
import { requestLine } from '../../trace/request-line.js';
import type { Decision, WriteView } from '../timeline.js';
import { asksToBeSentAgain, isRefusal, isSuccess } from './replies.js';

/** A confirmation's final writes. A write that the server asked to have sent again counts once. */
export function finalWrites({ authorized }: Decision): WriteView[] {
  return authorized.filter(
    ({ event }, index) => index === authorized.length - 1 || !asksToBeSentAgain(event),
  );
}

/** Each final operation in a batch that no decoder has read, as a write of its own with its own part of the reply. */
export function unbatched(write: WriteView, { gate }: Decision): WriteView[] {
  const { event } = write;
  if (event.operations) return [write];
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

export function succeeded({ event, request }: WriteView, gate: Gate): boolean {
  const asked = `${gate.tool} ${event.url} ${requestLine(event)} ${JSON.stringify(event.body)}`;
  if (event.method === 'WS' && event.status === undefined) return !event.stopped;
  // A gate's `refusal` may describe the reply as it is on the wire.
  const isRefused =
    operationOf(request) && request.status !== undefined && isRefusal(gate, request.status, request.response);
  return !isRefused && isSuccess(event.status, event.response, gate, asked);
}
