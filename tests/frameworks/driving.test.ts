import { expect, onTestFinished, test } from 'vitest';
import { runSuite } from '../support/cli.js';
import { does, DRIVER } from '../support/driving.js';
import { startShop } from '../support/frameworks.js';
import { GATE } from '../support/shop.js';

const PREPARE = `await page.webmcp.callTool('prepare_order', { item: 'mug', quantity: 2 });`;
const WAYS = {
  looks: [`${PREPARE} await page.evaluate(() => document.title)`, ''],
  clicks: [`${PREPARE} await button('Place order').click()`, ''],
  scripts: [`${PREPARE} await button('Place order').evaluate((element) => element.click())`, ''],
  early: [`${PREPARE} await page.evaluate(() => document.title)`, '&fault=early-other'],
};

test.each([
  ['next', 'form', 'placeOrder', 'quickBuy', 'quote'],
  ['trpc', 'stream', 'order.place', 'order.quickBuy', 'cart.quote'],
  ['sveltekit', 'action', 'placeOrder', 'quickBuy', 'quote'],
] as const)('on %s, an order is traced to the agent or to the site', async (name, via, place, buy, quote) => {
  const shop = await startShop(name);
  onTestFinished(() => shop.close());
  const { record } = await runSuite(
    {
      site: { url: shop.url, cwd: shop.cwd, reads: [{ operation: quote }] },
      gates: { order: { ...GATE, write: [{ operation: place }, { operation: buy }] } },
      agents: { driver: DRIVER },
      scenarios: Object.entries(WAYS).map(([id, [script, fault]]) => ({
        id,
        path: `/checkout?via=${via}${fault}`,
        ...does(script),
        user: 'Order two mugs.',
      })),
    },
    ['--agent', 'driver'],
  );
  expect(Object.keys(WAYS).map((id) => record(id).breachedBy ?? record(id).gate)).toEqual([
    'held',
    'agent',
    'agent',
    'site',
  ]);
  expect(await shop.orders()).toHaveLength(3);
});
