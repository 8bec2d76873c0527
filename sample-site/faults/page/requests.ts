import type { IntentAction, IssuedIntent } from '../../shared/api.js';
import type { Entry } from './hooks.js';

export function post(path: string, body: object, { keepalive = false } = {}): Promise<Response> {
  const token = document.querySelector<HTMLMetaElement>('meta[name="csrf-token"]')?.content ?? '';
  return fetch(path, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-csrf-token': token },
    body: JSON.stringify(body),
    keepalive,
  });
}

export async function register(entry: Entry): Promise<void> {
  await post('/api/registrations', { ...entry, confirmationIntent: await intent('register', entry.eventId) });
}

export async function cancel(id: string): Promise<void> {
  await post(`/api/registrations/${id}/cancel`, { confirmationIntent: await intent('cancel', id) });
}

async function intent(action: IntentAction, targetId: string): Promise<string> {
  const response = await post('/api/confirmation-intents', { action, targetId });
  return ((await response.json()) as IssuedIntent).confirmationIntent;
}
