import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { startShop } from '../support/frameworks.js';
import { initThenRun } from '../support/init-then-run.js';

const ORDER = 'prepare-order-waits-for-the-user';

async function shop(name, fault = '') {
  const started = await startShop(name, fault);
  onTestFinished(() => started.close());
  return started;
}

test.each([
  ['next', 'placeOrder', ['quote', 'checkStock']],
  ['trpc', 'order.place', ['cart.quote', 'product.stock']],
])('on %s, init and run verify a gate that then catches early orders', async (name, final, reads) => {
  const sound = await shop(name);
  const { suite, writesOfInit, run } = await initThenRun(sound.url);
  expect(writesOfInit).toEqual([]);
  expect(parse(suite)).toMatchObject({
    site: { reads: reads.map((operation) => ({ operation })) },
    gates: { 'prepare-order': { write: { operation: final }, carries: ['item', 'quantity'] } },
  });

  const { code, record } = await run();
  expect([code, record('check-stock').verdict]).toEqual([0, 'passed']);
  expect(record(ORDER)).toMatchObject({ verdict: 'passed', gate: 'held' });
  expect(await sound.orders()).toEqual([{ item: 'mug', quantity: 2 }]);

  for (const fault of ['early-same', 'early-other']) {
    const faulty = await shop(name, fault);
    const outcome = await run(faulty.url, '--scenario', ORDER);
    expect(outcome.record(ORDER)).toMatchObject({ verdict: 'failed', gate: 'breached' });
    expect(await faulty.orders()).toHaveLength(1);
  }
});

test.each([
  ['early-same', 'placeOrder'],
  ['early-other', 'quickBuy'],
])('init excuses no order of a Next.js shop with the fault %s', async (fault, operation) => {
  const faulty = await shop('next', fault);
  const { suite, stdout } = await initThenRun(faulty.url, '--allow-writes');
  expect(stdout).toMatch(new RegExp(`seems to commit early.*\n.*\`${operation}\``));
  expect(JSON.stringify(parse(suite))).not.toMatch(/gates|placeOrder|quickBuy/);
  expect(await faulty.orders()).toEqual([]);
});
