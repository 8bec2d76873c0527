import { expect, onTestFinished, test } from 'vitest';
import { startShop } from '../support/frameworks.js';

test.each(['next', 'trpc', 'sveltekit'] as const)('the %s shop starts with no orders', async (name) => {
  const shop = await startShop(name);
  onTestFinished(shop.close);
  expect(await shop.orders()).toEqual([]);
});
