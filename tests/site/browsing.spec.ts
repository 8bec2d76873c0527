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

test('the fields keep the filters after a link, a reload, Back, the link back and a change of language', async ({
  page,
}) => {
  const openEvent = () => page.getByRole('listitem').getByRole('link').first().click();
  for (const go of [
    () => page.goto('/events?query=web&location=taipei'),
    () => page.reload(),
    () => openEvent().then(() => page.goBack()),
    () => openEvent().then(() => link(page, 'Back to the list').click()),
    () =>
      link(page, '繁體中文')
        .click()
        .then(() => link(page, 'English').waitFor()),
  ]) {
    await go();
    await expect(page.getByRole('searchbox')).toHaveValue('web');
    await expect(page.getByRole('combobox').first()).toHaveValue('taipei');
  }
  await page.getByLabel('費用').selectOption('free');
  await button(page, '搜尋').click();
  await expect(page).toHaveURL('/events?query=web&location=taipei&price=free');
});

test('the words on the page are keywords, in both languages', async ({ page }) => {
  for (const query of ['Taipei', '台北', '臺北 免費', 'free', 'Songshan Maker']) {
    await page.goto(`/events?query=${query}`);
    await expect(link(page, 'Intro to WebMCP')).toBeVisible();
    await expect(page.getByRole('status')).not.toHaveText('12 events found');
  }
});

test('a filter in the address that the site does not know is left out, and told', async ({ page }) => {
  await page.goto('/events?location=mars&price=paid');
  await expect(page.getByText('This link had a filter that we do not know')).toBeVisible();
  await expect(page.getByRole('status')).toHaveText('6 events found');
});

test('a closed event offers no seats', async ({ page }) => {
  await page.goto('/events/css-layout');
  await expect(page.getByRole('region', { name: 'At a glance' })).toHaveText(/^\s*Closed(?!.*seats? left)/);
});

test('on a phone the toast covers no button', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await page.goto('/events/prompt-lab');
  await button(page, 'Save').evaluate((element) => element.scrollIntoView({ block: 'end' }));
  await button(page, 'Save').click();
  const toast = await page.locator('.toast').boundingBox();
  const control = await button(page, 'Remove from saved').boundingBox();
  expect(control.y + control.height).toBeLessThan(toast.y);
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
  await expect(page.getByRole('status')).toHaveText('3 events found');
});

test.describe('in another time zone', () => {
  test.use({ timezoneId: 'America/Los_Angeles' });

  test("times are still Taipei's", async ({ page }) => {
    await page.goto('/events/webmcp-intro');
    await expect(page.locator('time').first()).toHaveText(/Jan 22.*14:00/);
  });
});
