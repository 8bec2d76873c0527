import { clip } from '../base/text.js';
import type { EventOf } from './events.js';
import type { Operation } from './operation.js';

/** Names a request for people: by its operations, such as `placeOrder`, or else as in `POST /api/orders`. */
export function requestLine(request: {
  method: string;
  url: string;
  operations?: Operation[] | undefined;
}): string {
  const { method, url, operations = [] } = request;
  const line = `${method} ${URL.canParse(url) ? clip(new URL(url).pathname, 200) : url}`;
  return operations.length === 0 ? line : clip(operations.map(({ name }) => name ?? line).join(', '), 200);
}

/** The status of a request. For operations it is the worst of their decoded ones, since a refusal may come as a 200. */
export function statusOf({
  status,
  operations = [],
}: EventOf<'request'> | EventOf<'exchange'>): number | undefined {
  const decoded = operations.flatMap(({ reply }) => reply?.status ?? []);
  return decoded.length > 0 ? Math.max(...decoded) : status;
}

/** Such as `POST /api/orders → 201`. */
export function requestAndOutcome(event: EventOf<'request'> | EventOf<'exchange'>): string {
  const stopped = event.type === 'request' && event.stopped ? `stopped (${event.stopped})` : undefined;
  return `${requestLine(event)} → ${stopped ?? statusOf(event) ?? event.error ?? 'sent'}`;
}
