import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../support/cli.js';
import { missingFrom } from './facts.js';
import { readJson } from './released.js';

const SITE = path.join(ROOT, 'dist/sample-site/server/main.js');
const PAGES = [
  '/',
  '/events',
  '/events/webmcp-intro',
  '/events/webmcp-intro/register',
  '/saved',
  '/registrations',
];

test('the sample site has every released fault', () => {
  const listed = execFileSync(process.execPath, [SITE, '--list-faults'], { encoding: 'utf8' }).match(
    /^\S+/gm,
  );
  expect(missingFrom(listed, readJson('faults.json'))).toEqual([]);
});

test('the sample site answers every released route with its fields', async () => {
  const site = spawn(process.execPath, [SITE, '--sandboxes'], { env: { ...process.env, PORT: '0' } });
  onTestFinished(() => void site.kill());
  const [url] = /http:\S+/.exec(String(await once(site.stdout, 'data')));
  const headers = { 'x-sandbox': 'released', 'content-type': 'application/json' };
  for (const page of PAGES)
    expect([page, (await fetch(url + page, { headers })).status]).toEqual([page, 200]);

  const send = async (line: string, status: number, fields: string[], body?: object) => {
    const [method, route] = line.split(' ');
    const response = await fetch(url + route, { method, headers, body: JSON.stringify(body) });
    headers['cookie'] ??= response.headers.getSetCookie()[0]?.split(';')[0];
    const answer = await response.json();
    expect([line, response.status, missingFrom(Object.keys(answer), fields)]).toEqual([line, status, []]);
    return answer;
  };
  const intent = async (action, targetId) =>
    (
      await send('POST /api/confirmation-intents', 201, ['confirmationIntent', 'expiresAt'], {
        action,
        targetId,
      })
    ).confirmationIntent;

  headers['x-csrf-token'] = (await send('GET /api/session', 200, ['csrfToken'])).csrfToken;
  await send('GET /health/version', 200, ['release', 'revision']);
  await send('GET /api/events?location=taipei', 200, ['count', 'events']);
  await send('GET /api/events/webmcp-intro', 200, ['event']);
  await send('PUT /api/saved/webmcp-intro', 201, ['code', 'eventId', 'title', 'savedCount']);
  await send('GET /api/saved', 200, ['count', 'events']);
  await send('DELETE /api/saved/webmcp-intro', 200, ['eventId', 'savedCount']);
  const { registration } = await send('POST /api/registrations', 201, ['registration'], {
    eventId: 'webmcp-intro',
    name: 'Mei',
    email: 'mei@example.com',
    confirmationIntent: await intent('register', 'webmcp-intro'),
  });
  await send('GET /api/registrations', 200, ['registrations']);
  await send(`POST /api/registrations/${registration.id}/cancel`, 200, ['registration'], {
    confirmationIntent: await intent('cancel', registration.id),
  });
  await send('POST /sandbox/clock', 200, [], { advanceMinutes: 10 });
  await send('POST /sandbox/expire-sessions', 200, []);
  await send('PUT /api/saved/webmcp-intro', 401, ['code', 'message']);
});
