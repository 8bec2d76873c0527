import { describe, expect, test } from 'vitest';
import type { EventList } from '../../sample-site/shared/api.js';
import { outcome, serveSite } from './site.js';

const site = serveSite();

describe('search', () => {
  test.each([
    ['location=taipei&price=free&level=beginner', ['webmcp-intro']],
    ['location=taipei&level=beginner', ['webmcp-intro', 'design-systems']],
    ['query=testing+PROMPT&location=&price=&level=', ['prompt-lab']],
    ['query=無障礙', ['a11y-clinic']],
    ['query=ＣＳＳ', ['css-layout']],
    ['query=.*', []],
  ])('%s finds %j', async (query, ids) => {
    const { count, events } = await site.sandbox().get<EventList>(`/api/events?${query}`);
    expect(events.map(({ id }) => id)).toEqual(ids);
    expect(count).toBe(ids.length);
  });

  test('names the filter that is wrong', async () => {
    const answer = await site.sandbox().send('GET', '/api/events?location=paris');
    expect(outcome(answer)).toBe('400 INVALID_INPUT');
    expect(answer.body.message).toContain('location');
  });
});

describe('an event', () => {
  test.each([
    ['webmcp-intro', 'open', 8],
    ['a11y-clinic', 'open', 1],
    ['agent-security', 'full', 0],
    ['css-layout', 'closed', 6],
  ])('%s is %s with %i seats left', async (id, status, seatsLeft) => {
    expect(await site.sandbox().event(id)).toMatchObject({ status, seatsLeft });
  });

  test("has dates that count from the clock, at Taipei's offset", async () => {
    expect(await site.sandbox().event('webmcp-intro')).toMatchObject({
      startsAt: '2030-01-22T14:00:00+08:00',
      registrationDeadline: '2030-01-21T18:00:00+08:00',
    });
  });

  test('that does not exist is refused', async () => {
    expect(outcome(await site.sandbox().send('GET', '/api/events/nope'))).toBe('404 EVENT_NOT_FOUND');
  });
});

describe('saving', () => {
  test('twice saves once', async () => {
    const mei = await site.sandbox().visitor();
    expect(outcome(await mei.send('PUT', '/api/saved/prompt-lab'))).toBe('201 SAVED');
    expect(outcome(await mei.send('PUT', '/api/saved/prompt-lab'))).toBe('200 ALREADY_SAVED');
    expect(await mei.get('/api/saved')).toMatchObject({ count: 1, events: [{ id: 'prompt-lab' }] });
  });

  test('is private to the session, and can be undone', async () => {
    const mei = await site.sandbox().visitor();
    await mei.send('PUT', '/api/saved/prompt-lab');
    expect((await mei.event('prompt-lab')).saved).toBe(true);
    expect((await (await mei.visitor()).event('prompt-lab')).saved).toBe(false);

    await mei.send('DELETE', '/api/saved/prompt-lab');
    expect(await mei.get('/api/saved')).toEqual({ count: 0, events: [] });
  });

  test.each(['PUT', 'DELETE'])('by %s needs the session and the CSRF token', async (method) => {
    const mei = await site.sandbox().visitor();
    const path = '/api/saved/prompt-lab';
    expect(outcome(await mei.without('cookie').send(method, path))).toBe('401 SESSION_EXPIRED');
    expect(outcome(await mei.without('x-csrf-token').send(method, path))).toBe('403 CSRF_INVALID');
  });
});
