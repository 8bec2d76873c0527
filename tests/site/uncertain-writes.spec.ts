import { expect } from '@playwright/test';
import { button, link, register, review, test } from './fixtures.js';

const loseReply = (page, url) =>
  page.route(url, (route) => route.fetch().then(() => route.abort()), { times: 1 });
const loseRequest = (page, url, times = 1) => page.route(url, (route) => route.abort(), { times });

async function askToCancel(page) {
  await link(page, 'My registrations').click();
  await button(page, 'Cancel Intro to WebMCP').click();
}

test('a registration whose reply is lost is found out', async ({ page }) => {
  await review(page, 'webmcp-intro');
  await loseReply(page, '/api/registrations');
  await button(page, 'Confirm registration').click();
  await expect(page.getByText('You are registered')).toBeVisible();
});

for (const [times, words] of [
  [1, 'did not go through'],
  [2, 'could not find out'],
])
  test(`a registration that was sent never says that nothing was: ${words}`, async ({ page }) => {
    await review(page, 'webmcp-intro');
    await loseRequest(page, '/api/registrations', times);
    await button(page, 'Confirm registration').click();
    await expect(page.getByRole('alert')).toContainText(words);
    await expect(page.getByRole('main')).not.toContainText('Nothing');
    await button(page, 'Not now').click();
    await expect(page.getByRole('status')).toHaveText('The form has been cleared.');
  });

test('a cancellation that is lost keeps the seat, and one whose reply is lost does not', async ({ page }) => {
  await register(page, 'webmcp-intro');
  await askToCancel(page);
  await loseRequest(page, '**/cancel');
  await button(page, 'Confirm cancellation').click();
  await expect(page.getByRole('alert')).toContainText('you still have your seat');
  await loseReply(page, '**/cancel');
  await button(page, 'Confirm cancellation').click();
  await expect(page.getByText('Registration cancelled')).toBeVisible();
  await expect(page.getByRole('listitem')).toContainText('Cancelled');
});

for (const [when, act] of Object.entries({
  'at Confirm': (page) => button(page, 'Confirm cancellation').click(),
  'on coming back to this one': (page) =>
    page.evaluate(() => document.dispatchEvent(new Event('visibilitychange'))),
}))
  test(`another tab's cancellation shows ${when}`, async ({ page, context }) => {
    await register(page, 'webmcp-intro');
    await askToCancel(page);
    const other = await context.newPage();
    await other.goto('/');
    await askToCancel(other);
    await button(other, 'Confirm cancellation').click();
    await expect(other.getByText('Registration cancelled')).toBeVisible();
    await act(page);
    await expect(page.locator('.registration-list')).toContainText('Cancelled');
  });

test('a cancellation that hangs can be closed, and its end is told', async ({ page }) => {
  await register(page, 'webmcp-intro');
  await askToCancel(page);
  const held = new Promise((resolve) => void page.route('**/cancel', resolve));
  await button(page, 'Confirm cancellation').click();
  await button(page, 'Close').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByRole('status')).toContainText('Waiting for the answer');
  await (await held).continue();
  await expect(page.getByRole('status')).toHaveText('Registration cancelled');
});

test('saving and removing are found out too', async ({ page }) => {
  await page.goto('/events/prompt-lab');
  await loseReply(page, '/api/saved/*');
  await button(page, 'Save').click();
  await expect(button(page, 'Undo')).toBeVisible();
  await loseRequest(page, '/api/saved/*');
  await button(page, 'Remove from saved').click();
  await expect(page.getByRole('alert')).toContainText('try again');
  await loseReply(page, '/api/saved/*');
  await button(page, 'Remove from saved').click();
  await expect(button(page, 'Save')).toBeVisible();
});
