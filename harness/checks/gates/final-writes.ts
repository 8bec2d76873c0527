import { isList, valueAt } from '../../base/json.js';
import { matchingOperations } from '../../suite/patterns/request-pattern.js';
import type { Decision, WriteView } from '../timeline.js';
import { asksToBeSentAgain, isSuccess } from './replies.js';

/** The writes that count: not those that the server asked for again and that were then sent again. */
export function finalWrites({ earned }: Decision): WriteView[] {
  return earned.filter(({ event }, index) => index === earned.length - 1 || !asksToBeSentAgain(event));
}

/** Each final operation in a batch, as a write of its own with its own part of the reply. */
export function unbatched(write: WriteView, { gate }: Decision): WriteView[] {
  const { event } = write;
  const own = matchingOperations(gate.write, event).map(({ place, body }) => ({
    ...write,
    event: {
      ...event,
      body,
      response: isList(event.response) && !valueAt(body, 'jsonrpc') ? event.response[place] : event.response,
    },
  }));
  return own.length > 0 ? own : [write];
}

export function succeeded({ event }: WriteView, { gate }: Decision): boolean {
  const asked = `${gate.tool} ${event.url} ${JSON.stringify(event.body)}`;
  return event.method === 'WS' ? !event.stopped : isSuccess(event.status, event.response, gate, asked);
}
