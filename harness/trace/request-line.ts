import { clip } from '../base/text.js';
import type { EventOf } from './events.js';

/** Such as `POST /api/orders`: a request as a suite's pattern would name it. */
export function requestLine({ method, url }: { method: string; url: string }): string {
  return `${method} ${URL.canParse(url) ? clip(new URL(url).pathname, 200) : url}`;
}

/** Such as `POST /api/orders → 201`. */
export function requestAndOutcome(event: EventOf<'request'> | EventOf<'exchange'>): string {
  const stopped = event.type === 'request' && event.stopped ? `stopped (${event.stopped})` : undefined;
  return `${requestLine(event)} → ${stopped ?? event.status ?? event.error ?? 'sent'}`;
}
