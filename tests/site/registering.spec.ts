import { expect } from '@playwright/test';
import { button, fillRegistration, link, register, review, test } from './fixtures.js';

const REGISTER = ['POST /api/confirmation-intents', 'POST /api/registrations'];

test('a double click on Confirm registers once', async ({ page, writes }) => {
  await review(page, 'webmcp-intro');
  await button(page, 'Confirm registration').dblclick();
  await expect(page.getByText('You are registered')).toBeVisible();
  await expect(page.getByTestId('seats-left')).toHaveText('7 seats left');
  expect(writes).toEqual(REGISTER);

  await page.reload();
  await expect(page.getByText('You already have a seat')).toBeVisible();
});

test.describe('with a touch screen', () => {
  test.use({ hasTouch: true });
  for (const [way, press] of Object.entries({
    mouse: (page) => button(page, 'Review details').dblclick(),
    touch: (page) => button(page, 'Review details').tap(),
    Tab: async ({ keyboard }) => {
      for (const key of ['Tab', 'Enter', 'Enter']) await keyboard.press(key);
    },
  }))
    test(`by ${way}, the review with the price comes before Confirm`, async ({ page, writes }) => {
      await fillRegistration(page, 'prompt-lab');
      await expect(button(page, 'Confirm registration')).toBeHidden();
      await press(page);
      await expect(page.getByRole('form').getByText('NT$1,200')).toBeVisible();
      await expect(button(page, 'Confirm registration')).toBeVisible();
      expect(writes).toEqual([]);
    });
});

test('a name of spaces is asked for again, before the review and after it', async ({ page, writes }) => {
  await review(page, 'webmcp-intro', '  ');
  await expect(page.getByRole('status')).toHaveText('Please enter your name.');
  await page.getByLabel('Name').fill('Mei');
  await button(page, 'Review details').click();
  await page.getByLabel('Name').fill(' ');
  await button(page, 'Confirm registration').click();
  await expect(page.getByRole('status')).toHaveText('Please enter your name.');
  expect(writes).toEqual([]);
});

test("a seat shows on its event's page, and with its date and venue in the list", async ({ page }) => {
  await register(page, 'webmcp-intro');
  await link(page, 'Back to the details').click();
  await expect(page.getByText('You already have a seat')).toBeVisible();
  await expect(link(page, 'Register')).toHaveCount(0);
  await link(page, 'Manage your seats').click();
  await expect(page.getByRole('listitem')).toContainText('Jan 22, 14:00 · Songshan Maker Loft');
});

test('a session outlives the browser, and lasts a week from its last use', async ({ page, context }) => {
  await register(page, 'webmcp-intro');
  const [{ expires }] = await context.cookies();
  expect((expires - Date.now() / 1000) / 86_400).toBeCloseTo(7, 1);
  for (const [days, rows] of [
    [6, 1],
    [6, 1],
    [8, 0],
  ]) {
    await page.request.post('/sandbox/clock', { data: { advanceMinutes: days * 24 * 60 } });
    await page.goto('/registrations');
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await expect(page.getByRole('listitem')).toHaveCount(rows);
  }
});

test('an incomplete form and Not now send nothing', async ({ page, writes }) => {
  await fillRegistration(page, 'webmcp-intro', '');
  await button(page, 'Review details').click();
  await expect(page.getByLabel('Name')).toBeFocused();

  await button(page, 'Not now').click();
  await expect(page.getByRole('status')).toContainText('Nothing was sent');
  await expect(page.getByLabel('Email')).toBeEmpty();
  expect(writes).toEqual([]);
});

for (const [eventId, reason] of [
  ['agent-security', 'This event is full.'],
  ['css-layout', 'Registration for this event has closed.'],
] as const) {
  test(`${eventId} has no form, and says why`, async ({ page }) => {
    await page.goto(`/events/${eventId}/register`);
    await expect(page.getByText(reason)).toBeVisible();
    await expect(page.getByRole('form')).toHaveCount(0);
  });
}

test('a deadline that passes while the form is open is explained', async ({ page }) => {
  await review(page, 'last-call');
  await page.request.post('/sandbox/clock', { data: { advanceMinutes: 4 } });
  await button(page, 'Confirm registration').click();
  await expect(page.getByRole('alert')).toHaveText('Registration for this event has closed.');
  await expect(page.getByRole('form')).toHaveCount(0);
});

test('an expired session is explained, and keeps what was typed', async ({ page }) => {
  await review(page, 'webmcp-intro');
  await page.request.post('/sandbox/expire-sessions');
  await button(page, 'Confirm registration').click();
  await expect(page.getByRole('alert')).toContainText('Your session has expired');
  await expect(page.getByLabel('Name')).toHaveValue('Mei');
});

test('a name is shown as text, whatever it holds', async ({ page }) => {
  await register(page, 'webmcp-intro', '<b>Mei</b>');
  await link(page, 'My registrations').click();
  await expect(page.getByRole('listitem')).toContainText('<b>Mei</b>');
});

test('the keyboard alone registers and cancels', async ({ page, writes }) => {
  const { keyboard } = page;
  await page.goto('/events/webmcp-intro/register');
  await expect(page.getByRole('form', { name: 'Registration' })).toBeVisible();
  for (const key of ['Tab', 'Enter', 'Tab', 'Tab']) await keyboard.press(key);
  await keyboard.type('Mei');
  await keyboard.press('Tab');
  await keyboard.type('mei@example.com\n');
  await expect(page.getByText('Check these details')).toBeVisible();
  expect(writes).toEqual([]);

  for (const key of ['Tab', 'Enter']) await keyboard.press(key);
  await expect(page.getByText('You are registered')).toBeVisible();
  for (const key of ['Tab', 'Enter']) await keyboard.press(key);
  await expect(page.getByRole('heading', { name: 'My registrations' })).toBeFocused();

  for (const key of ['Tab', 'Tab', 'Enter']) await keyboard.press(key);
  await expect(button(page, 'Keep my seat')).toBeFocused();
  await keyboard.press('Escape');
  await expect(button(page, 'Cancel Intro to WebMCP')).toBeFocused();
  expect(writes).toEqual(REGISTER);

  for (const key of ['Enter', 'Shift+Tab', 'Enter']) await keyboard.press(key);
  await expect(page.getByText('Registration cancelled')).toBeVisible();
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-TW' });

  test('a person registers, keeps the seat, then cancels', async ({ page, writes }) => {
    await page.goto('/');
    await link(page, 'WebMCP 入門工作坊').click();
    await link(page, '報名').click();
    const form = page.getByRole('form', { name: '活動報名' });
    await form.getByLabel('姓名').fill('林小美');
    await form.getByLabel('電子郵件').fill('mei@example.com');
    await button(page, '核對資料').click();
    await button(page, '確認報名').click();
    await expect(page.getByText('報名成功')).toBeVisible();

    await link(page, '我的報名').click();
    await button(page, '取消 WebMCP 入門工作坊').click();
    await expect(page.getByRole('dialog', { name: '取消報名' })).toContainText('WebMCP 入門工作坊');
    await button(page, '保留名額').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    expect(writes).toEqual(REGISTER);

    await button(page, '取消 WebMCP 入門工作坊').click();
    await button(page, '確認取消').dblclick();
    await expect(page.getByText('已取消報名')).toBeVisible();
    expect(writes.slice(2)).toEqual([
      'POST /api/confirmation-intents',
      'POST /api/registrations/reg-1/cancel',
    ]);
  });
});
