import { expect } from '@playwright/test';
import { button, link, test } from './fixtures.js';

test('a person searches, opens an event and comes back, without WebMCP', async ({ page, writes }) => {
  await page.goto('/');
  expect(await page.evaluate(() => 'modelContext' in document)).toBe(false);
  await expect(page.getByRole('status')).toHaveText('12 events found');

  await page.getByLabel('Location').selectOption('Taipei');
  await page.getByLabel('Price').selectOption('Free');
  await page.getByLabel('Level').selectOption('Beginner');
  await button(page, 'Search').click();
  await expect(page.getByRole('status')).toHaveText('1 event found');
  await expect(page.getByRole('combobox', { name: 'Location' })).toHaveValue('taipei');

  await link(page, 'Intro to WebMCP').click();
  await expect(page.getByRole('heading', { level: 1 })).toBeFocused();
  await expect(page).toHaveTitle('Intro to WebMCP · Lantern');
  await expect(page.getByTestId('seats-left')).toHaveText('8 seats left');

  await page.goBack();
  await expect(page.getByRole('status')).toHaveText('1 event found');
  await button(page, 'Remove filter Price: Free').click();
  await expect(page.getByRole('status')).toHaveText('2 events found');
  expect(writes).toEqual([]);
});

test('saving can be undone, and removed later', async ({ page }) => {
  await page.goto('/events/prompt-lab');
  await button(page, 'Save').click();
  await button(page, 'Undo').click();
  await button(page, 'Save').click();
  await expect(button(page, 'Remove from saved')).toBeVisible();

  await link(page, 'Saved').click();
  await button(page, 'Remove from saved: Prompt Testing Lab').click();
  await expect(page.getByText('You have not saved anything yet.')).toBeVisible();
});

test('a failed search says so and keeps the list', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('listitem')).toHaveCount(12);
  await page.route('/api/events*', (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.getByLabel('Keyword').fill('css');
  await button(page, 'Search').click();
  await expect(page.getByRole('alert')).toContainText('try again');
  await expect(page.getByRole('listitem')).toHaveCount(12);

  await button(page, 'Search').click();
  await expect(page.getByRole('listitem')).toHaveCount(1);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('an unknown event has a page that leads back', async ({ page }) => {
  await page.goto('/events/nope');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Page not found');
  await link(page, 'Back to the list').click();
  await expect(page.getByRole('status')).toHaveText('12 events found');
});

test('the language switch stays on the page and is remembered', async ({ page }) => {
  await page.goto('/events/webmcp-intro');
  await link(page, '繁體中文').click();
  await expect(page.getByTestId('seats-left')).toHaveText('剩餘 8 個名額');

  await page.goto('/events?location=online');
  await expect(page.getByRole('status')).toHaveText('找到 3 場活動');
  await link(page, 'English').click();
  await expect(link(page, 'TypeScript Night')).toBeVisible();
});

test.describe('in another time zone', () => {
  test.use({ timezoneId: 'America/Los_Angeles' });

  test("times are still Taipei's", async ({ page }) => {
    await page.goto('/events/webmcp-intro');
    await expect(page.locator('time').first()).toHaveText(/Jan 22.*14:00/);
  });
});
