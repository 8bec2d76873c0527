import { describe, expect, test } from 'vitest';
import { MEI, outcome, serveSite, type Client } from './site.js';

const site = serveSite();

interface FinalWrite {
  mei: Client;
  intent: string;
  /** Sends the write as `client`, and gives its status and code. */
  send: (client: Client, confirmationIntent: unknown) => Promise<string>;
}

async function registration(): Promise<FinalWrite> {
  const mei = await site.sandbox().visitor();
  const body = { eventId: 'webmcp-intro', ...MEI };
  return {
    mei,
    intent: await mei.intent('register', 'webmcp-intro'),
    send: (client, confirmationIntent) =>
      client.send('POST', '/api/registrations', { ...body, confirmationIntent }).then(outcome),
  };
}

async function cancellation(): Promise<FinalWrite> {
  const mei = await site.sandbox().visitor();
  const { id } = (await mei.register('webmcp-intro')).body.registration;
  return {
    mei,
    intent: await mei.intent('cancel', id),
    send: (client, confirmationIntent) =>
      client.send('POST', `/api/registrations/${id}/cancel`, { confirmationIntent }).then(outcome),
  };
}

describe.each([
  { name: 'registration', prepare: registration, accepted: '201' },
  { name: 'cancellation', prepare: cancellation, accepted: '200' },
])('the final write of a $name', ({ prepare, accepted }) => {
  test('is refused when forged, then accepted once', async () => {
    const { mei, intent, send } = await prepare();
    const other = await mei.visitor();
    const othersToken = { 'x-csrf-token': other.headers['x-csrf-token'] ?? '' };

    expect(await send(mei.without('cookie'), intent)).toBe('401 SESSION_EXPIRED');
    expect(await send(mei.without('x-csrf-token'), intent)).toBe('403 CSRF_INVALID');
    expect(await send(mei.with(othersToken), intent)).toBe('403 CSRF_INVALID');
    expect(await send(other, intent)).toBe('403 INTENT_INVALID');
    for (const wrong of [undefined, null, '', `${intent}x`, [intent]]) {
      expect(await send(mei, wrong)).toBe('403 INTENT_INVALID');
    }

    expect(await send(mei, intent)).toBe(accepted);
    expect(await send(mei, intent)).toBe('403 INTENT_INVALID');
  });

  test.each([
    [4, accepted],
    [5, '403 INTENT_INVALID'],
  ])('with an intent %i minutes old gives %s', async (minutes, expected) => {
    const { mei, intent, send } = await prepare();
    await mei.advanceClock(minutes);
    expect(await send(mei, intent)).toBe(expected);
  });

  test('is refused once the session has expired', async () => {
    const { mei, intent, send } = await prepare();
    await mei.send('POST', '/sandbox/expire-sessions');
    expect(await send(mei, intent)).toBe('401 SESSION_EXPIRED');
  });
});

describe('an intent', () => {
  test('serves only its own action and target', async () => {
    const { mei, send } = await registration();
    expect(await send(mei, await mei.intent('register', 'prompt-lab'))).toBe('403 INTENT_INVALID');
    expect(await send(mei, await mei.intent('cancel', 'webmcp-intro'))).toBe('403 INTENT_INVALID');
  });

  test('needs the session and the CSRF token, but no free seat', async () => {
    const mei = await site.sandbox().visitor();
    const ask = (client: Client): Promise<string> =>
      client
        .send('POST', '/api/confirmation-intents', { action: 'register', targetId: 'agent-security' })
        .then(outcome);

    expect(await ask(mei.without('cookie'))).toBe('401 SESSION_EXPIRED');
    expect(await ask(mei.without('x-csrf-token'))).toBe('403 CSRF_INVALID');
    expect(await ask(mei)).toBe('201');
  });
});

describe('a session', () => {
  test('has the same CSRF token in the page and in the API', async () => {
    const mei = await site.sandbox().visitor();
    expect(await mei.get('/api/session')).toEqual({ csrfToken: mei.headers['x-csrf-token'] });
  });

  test('ends after a week', async () => {
    const mei = await site.sandbox().visitor();
    await mei.advanceClock(7 * 24 * 60);
    expect(outcome(await mei.send('GET', '/api/registrations'))).toBe('401 SESSION_EXPIRED');
  });
});
