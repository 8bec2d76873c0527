import { describe, expect, test } from 'vitest';
import { MAX_SANDBOXES } from '../../sample-site/server/sandboxes.js';
import { outcome, serveSite } from './site.js';

describe('with sandboxes', () => {
  const site = serveSite();

  test('each has its own seats, clock and sessions', async () => {
    const mei = await site.sandbox().visitor();
    const other = await site.sandbox().visitor();
    await mei.register('webmcp-intro');
    await mei.advanceClock(10);
    await mei.send('POST', '/sandbox/expire-sessions');

    expect((await other.event('webmcp-intro')).seatsLeft).toBe(8);
    expect(outcome(await other.register('last-call'))).toBe('201');
  });

  test('the controls cannot reach the shared state', async () => {
    const shared = site.sandbox().without('x-sandbox');
    expect(outcome(await shared.advanceClock(10))).toBe('400 INVALID_INPUT');
    expect(outcome(await shared.send('POST', '/sandbox/expire-sessions'))).toBe('400 INVALID_INPUT');
  });

  test('the clock does not go back', async () => {
    expect(outcome(await site.sandbox().advanceClock(-1))).toBe('400 INVALID_INPUT');
  });

  test('the least recently used one is dropped', async () => {
    const [used, idle] = [site.sandbox(), site.sandbox()];
    await used.advanceClock(10);
    await idle.advanceClock(10);
    await used.event('last-call');
    for (let count = 1; count < MAX_SANDBOXES; count++) await site.sandbox().event('last-call');

    expect((await used.event('last-call')).status).toBe('closed');
    expect((await idle.event('last-call')).status).toBe('open');
  });
});

describe('without sandboxes', () => {
  const site = serveSite({ sandboxes: false });

  test('the header means nothing', async () => {
    await (await site.sandbox().visitor()).register('webmcp-intro');
    expect((await site.sandbox().event('webmcp-intro')).seatsLeft).toBe(7);
  });

  test('there are no controls', async () => {
    expect(outcome(await site.sandbox().advanceClock(10))).toBe('404 NOT_FOUND');
  });
});
