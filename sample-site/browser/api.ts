import type {
  Attendee,
  EventDetails,
  EventList,
  IntentAction,
  IssuedIntent,
  RefusalCode,
  Registration,
  SaveOutcome,
} from '../shared/api.js';
import { requireElement } from './dom.js';
import { failure, type Result } from './result.js';
import { language, text } from './text/index.js';

/** A write with no answer by then may or may not have happened. */
const WRITE_TIMEOUT_MS = 10_000;

type Registered = Result<{ registration: Registration }>;

export function searchEvents(filters: Record<string, string>): Promise<Result<EventList>> {
  const query = new URLSearchParams(filters).toString();
  return send('GET', query ? `/api/events?${query}` : '/api/events');
}

export function getEvent(id: string): Promise<Result<{ event: EventDetails }>> {
  return send('GET', `/api/events/${encodeURIComponent(id)}`);
}

export function listSaved(): Promise<Result<EventList>> {
  return send('GET', '/api/saved');
}

export function saveEvent(id: string): Promise<Result<SaveOutcome>> {
  return send('PUT', `/api/saved/${encodeURIComponent(id)}`);
}

export function unsaveEvent(id: string): Promise<Result<{ savedCount: number }>> {
  return send('DELETE', `/api/saved/${encodeURIComponent(id)}`);
}

export function listRegistrations(): Promise<Result<{ registrations: Registration[] }>> {
  return send('GET', '/api/registrations');
}

/** A final write. Only the Confirm button calls this; no tool may. */
export function confirmRegistration(eventId: string, attendee: Attendee): Promise<Registered> {
  return confirmed('register', eventId, '/api/registrations', { eventId, ...attendee });
}

/** A final write. Only the Confirm button calls this; no tool may. */
export function confirmCancellation(id: string): Promise<Registered> {
  return confirmed('cancel', id, `/api/registrations/${encodeURIComponent(id)}/cancel`, {});
}

async function confirmed(
  action: IntentAction,
  targetId: string,
  path: string,
  body: object,
): Promise<Registered> {
  const intent = await send<IssuedIntent>('POST', '/api/confirmation-intents', { action, targetId });
  if (!intent.ok) return intent;
  return send('POST', path, { ...body, confirmationIntent: intent.confirmationIntent });
}

/** Never retries: whether to try again is for the person or the agent to decide. */
async function send<Value>(method: string, path: string, body?: object): Promise<Result<Value>> {
  const headers = new Headers({ 'x-page-language': language });
  if (method !== 'GET') {
    headers.set('x-csrf-token', requireElement('meta[name="csrf-token"]').getAttribute('content') ?? '');
  }
  if (body) headers.set('content-type', 'application/json');

  const signal = method === 'GET' ? null : AbortSignal.timeout(WRITE_TIMEOUT_MS);
  const response = await fetch(path, {
    method,
    headers,
    signal,
    ...(body && { body: JSON.stringify(body) }),
  }).catch(() => undefined);
  const answer: unknown = await response?.json().catch(() => undefined);

  if (response?.ok && answer) return { ok: true, ...(answer as Value) };
  // A proxy in front of the site may answer in its own words, so the status counts before the body.
  if (response?.status === 401) return failure('SESSION_EXPIRED', text.failure.sessionExpired);
  if (response && response.status < 500 && response.status !== 429 && isRefusal(answer)) {
    return failure(answer.code, answer.message);
  }
  return failure('TEMPORARY_FAILURE', text.failure.temporary);
}

function isRefusal(answer: unknown): answer is { code: RefusalCode; message: string } {
  return typeof answer === 'object' && answer !== null && 'code' in answer && 'message' in answer;
}
