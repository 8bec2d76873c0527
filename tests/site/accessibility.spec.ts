import { expect } from '@playwright/test';
import { problems } from '../support/axe.js';
import { fillRegistration, test } from './fixtures.js';

for (const [locale, width] of [
  ['en-US', 320],
  ['zh-TW', 1280],
] as const) {
  test.describe(`${locale} at ${width} px`, () => {
    test.use({ locale, viewport: { width, height: 640 } });

    test('the list, an event and the saved list are accessible', async ({ page }) => {
      await page.goto('/events?price=paid');
      await expect(page.getByRole('listitem')).toHaveCount(6);
      expect(await problems(page)).toEqual([]);

      await page.getByRole('listitem').getByRole('link').nth(1).click();
      await page.getByRole('button', { name: /^(Save|收藏)$/ }).click();
      await expect(page.getByRole('button', { name: /Undo|復原/ })).toBeInViewport();
      expect(await problems(page)).toEqual([]);

      await page.getByRole('link', { name: /Saved|收藏/ }).click();
      await expect(page.getByRole('listitem')).toHaveCount(1);
      expect(await problems(page)).toEqual([]);
    });

    test('both confirmations are accessible and in view', async ({ page }) => {
      const confirm = page.getByRole('button', { name: /Confirm|確認/ });
      await fillRegistration(page, 'prompt-lab');
      await page.keyboard.press('Enter');
      await expect(confirm).toBeInViewport({ ratio: 1 });
      expect(await problems(page)).toEqual([]);

      await confirm.click();
      await page.getByRole('status').getByRole('link').click();
      const cancel = page.getByRole('listitem').getByRole('button');
      await expect(cancel).toBeVisible();
      expect(await problems(page)).toEqual([]);

      await cancel.click();
      await expect(confirm).toBeInViewport({ ratio: 1 });
      expect(await problems(page)).toEqual([]);
    });
  });
}
