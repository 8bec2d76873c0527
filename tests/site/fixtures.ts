import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { test as base, expect, type Locator, type Page } from '@playwright/test';

const MAIN = fileURLToPath(new URL('../../dist/sample-site/server/main.js', import.meta.url));

interface Fixtures {
  /** Every request of the page that is not a GET, as `METHOD /path`. */
  writes: string[];
  noPageErrors: void;
}

/** Each worker runs the built site on a free port, and each test gets a sandbox of it. */
export const test = base.extend<Fixtures, { siteUrl: string }>({
  siteUrl: [
    async ({ browserName: _browserName }, use) => {
      const env = { PORT: '0', SITE_NOW: '2030-01-15T01:00:00Z' };
      const server = spawn(process.execPath, [MAIN, '--sandboxes'], {
        env,
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      const greeting = await new Promise<string>((resolve, reject) => {
        server.stdout.once('data', (data) => resolve(String(data)));
        server.once('exit', () => reject(new Error('The sample site did not start. Run `npm run build`.')));
      });
      await use(/http:\S+/.exec(greeting)?.[0] ?? '');
      server.kill();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ siteUrl }, use) => use(siteUrl),
  extraHTTPHeaders: ({ siteUrl: _siteUrl }, use) => use({ 'x-sandbox': randomUUID() }),
  writes: async ({ page }, use) => {
    const writes: string[] = [];
    page.on('request', (request) => {
      if (request.method() !== 'GET') writes.push(`${request.method()} ${new URL(request.url()).pathname}`);
    });
    await use(writes);
  },
  noPageErrors: [
    async ({ page }, use) => {
      const errors: string[] = [];
      page.on('pageerror', (error) => errors.push(error.message));
      await use();
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export function button(page: Page, name: string): Locator {
  return page.getByRole('button', { name, exact: true });
}

export function link(page: Page, name: string): Locator {
  return page.getByRole('link', { name, exact: true });
}

export async function fillRegistration(page: Page, eventId: string, name = 'Mei'): Promise<void> {
  await page.goto(`/events/${eventId}/register`);
  await page.locator('[name="name"]').fill(name);
  await page.locator('[name="email"]').fill('mei@example.com');
}

export async function review(page: Page, eventId: string, name?: string): Promise<void> {
  await fillRegistration(page, eventId, name);
  await page.getByRole('button', { name: /Review details|核對資料/ }).click();
}

export async function register(page: Page, eventId: string, name?: string): Promise<void> {
  await review(page, eventId, name);
  await page.getByRole('button', { name: /Confirm registration|確認報名/ }).click();
  await expect(page.getByText(/You are registered|報名成功/)).toBeVisible();
}
