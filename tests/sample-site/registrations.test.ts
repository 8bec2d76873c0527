import { describe, expect, test } from 'vitest';
import { MEI, outcome, serveSite } from './site.js';

const site = serveSite();

describe('registering', () => {
  test('takes one seat, and only its owner sees it', async () => {
    const mei = await site.sandbox().visitor();
    const { status, body } = await mei.register('webmcp-intro');

    expect(status).toBe(201);
    expect(await mei.get('/api/registrations')).toEqual({
      registrations: [
        {
          id: body.registration.id,
          eventId: 'webmcp-intro',
          title: 'Intro to WebMCP',
          startsAt: (await mei.event('webmcp-intro')).startsAt,
          venue: 'Songshan Maker Loft',
          ...MEI,
          status: 'active',
        },
      ],
    });
    expect((await mei.event('webmcp-intro')).seatsLeft).toBe(7);
    expect(await (await mei.visitor()).get('/api/registrations')).toEqual({ registrations: [] });
  });

  test.each([
    ['agent-security', '409 EVENT_FULL'],
    ['css-layout', '409 REGISTRATION_CLOSED'],
    ['nope', '404 EVENT_NOT_FOUND'],
  ])('for %s gives %s', async (eventId, refusal) => {
    const mei = await site.sandbox().visitor();
    expect(outcome(await mei.register(eventId))).toBe(refusal);
  });

  test('twice is refused, unless the first was cancelled', async () => {
    const mei = await site.sandbox().visitor();
    const first = await mei.register('webmcp-intro');
    expect(outcome(await mei.register('webmcp-intro'))).toBe('409 ALREADY_REGISTERED');
    await mei.cancel(first.body.registration.id);
    expect(outcome(await mei.register('webmcp-intro'))).toBe('201');
  });

  test('after the deadline is refused, even with an intent from before it', async () => {
    const mei = await site.sandbox().visitor();
    const intent = await mei.intent('register', 'last-call');
    expect((await mei.event('last-call')).status).toBe('open');
    await mei.advanceClock(3);
    expect(outcome(await mei.register('last-call', intent))).toBe('409 REGISTRATION_CLOSED');
  });

  test('gives the last seat to one of several sessions that race for it', async () => {
    const sandbox = site.sandbox();
    const people = await Promise.all([1, 2, 3].map(() => sandbox.visitor()));
    const answers = await Promise.all(people.map((person) => person.register('a11y-clinic')));

    expect(answers.map(outcome).toSorted()).toEqual(['201', '409 EVENT_FULL', '409 EVENT_FULL']);
    expect(await sandbox.event('a11y-clinic')).toMatchObject({ seatsLeft: 0, status: 'full' });
  });

  test.each([{ name: '  ' }, { name: 'x'.repeat(81) }, { email: 'mei' }, { email: 7 }, { seats: 2 }])(
    'with %j is refused, and keeps the intent',
    async (change) => {
      const mei = await site.sandbox().visitor();
      const confirmationIntent = await mei.intent('register', 'prompt-lab');
      const body = { eventId: 'prompt-lab', ...MEI, confirmationIntent, ...change };

      expect(outcome(await mei.send('POST', '/api/registrations', body))).toBe('400 INVALID_INPUT');
      expect(outcome(await mei.register('prompt-lab', confirmationIntent))).toBe('201');
    },
  );

  test('with broken JSON is refused in JSON', async () => {
    const mei = await site.sandbox().visitor();
    expect(outcome(await mei.send('POST', '/api/registrations', '{"name":'))).toBe('400 INVALID_INPUT');
  });
});

describe('cancelling', () => {
  test('twice frees one seat', async () => {
    const mei = await site.sandbox().visitor();
    const { id } = (await mei.register('webmcp-intro')).body.registration;

    expect((await mei.cancel(id)).body.registration.status).toBe('cancelled');
    expect(outcome(await mei.cancel(id))).toBe('409 ALREADY_CANCELLED');
    expect((await mei.event('webmcp-intro')).seatsLeft).toBe(8);
  });

  test("someone else's registration looks like one that does not exist", async () => {
    const mei = await site.sandbox().visitor();
    const other = await mei.visitor();
    const { id } = (await mei.register('webmcp-intro')).body.registration;

    const answer = await other.cancel(id);
    expect(outcome(answer)).toBe('404 REGISTRATION_NOT_FOUND');
    expect(answer.body).toEqual((await other.cancel('reg-999')).body);
    expect((await mei.event('webmcp-intro')).seatsLeft).toBe(7);
  });
});
