import { expect, test } from 'vitest';
import { outcome, serveSite } from './site.js';

const site = serveSite();

test.each([
  ['/', 200],
  ['/events/prompt-lab/register', 200],
  ['/registrations', 200],
  ['/events/nope', 404],
  ['/faults/chosen.js', 404],
  ['/assets/server/main.js', 404],
])('%s answers %i', async (path, status) => {
  expect((await site.sandbox().page(path)).status).toBe(status);
});

test('an unknown API path is refused in JSON', async () => {
  expect(outcome(await site.sandbox().send('GET', '/api/nope'))).toBe('404 NOT_FOUND');
});

test('a page sets a protected cookie, and is neither cached nor framed', async () => {
  const { headers } = await site.sandbox().page('/');
  expect(headers.get('set-cookie')).toMatch(/^sid=.+; HttpOnly; SameSite=Lax$/);
  expect(headers.get('cache-control')).toBe('no-store');
  expect(headers.get('content-security-policy')).toMatch(/default-src 'self'.*frame-ancestors 'none'/);
});

test.each<[string, Record<string, string>, string]>([
  ['/', {}, 'en'],
  ['/', { 'accept-language': 'fr, zh-Hant-TW;q=0.8, en;q=0.5' }, 'zh-TW'],
  ['/', { 'accept-language': 'zh-TW', cookie: 'lang=en' }, 'en'],
  ['/?lang=zh-TW', { cookie: 'lang=en' }, 'zh-TW'],
  ['/?lang=klingon', {}, 'en'],
])('%s with %j is in %s', async (path, headers, language) => {
  const page = await site.sandbox().with(headers).page(path);
  expect(await page.text()).toContain(`<html lang="${language}">`);
});

test('titles and messages follow the language, and codes do not', async () => {
  const chinese = site.sandbox().with({ 'accept-language': 'zh-TW' });
  expect(await chinese.event('webmcp-intro')).toMatchObject({
    title: 'WebMCP 入門工作坊',
    location: 'taipei',
  });
  expect(await chinese.get('/api/events/nope')).toEqual({
    code: 'EVENT_NOT_FOUND',
    message: '找不到這場活動。',
  });
});
