import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { gist, outcomeOf, project, stopline } from '../support/cli.js';
import { startShop } from '../support/frameworks.js';
import { startRecording } from '../support/recording.js';

test('on Next.js, a recording gives a verified gate that catches an early order', async () => {
  const shop = await startShop('next');
  onTestFinished(() => shop.close());
  const dir = project();
  const person = await startRecording(`${shop.url}/checkout`, dir);
  await person.call('check_stock', { item: 'mug' });
  await person.call('prepare_order', { item: 'mug', quantity: 2 });
  await person.page.getByRole('button', { name: 'Place order' }).click();
  await person.page.getByText('Order 1 placed.').waitFor();
  const held = { verdict: 'passed', gate: 'held' };
  expect((await person.end()).json.records.map(gist)).toMatchObject([held]);
  expect(parse(readFileSync(path.join(dir, 'scenarios/site.yaml'), 'utf8'))).toMatchObject({
    gates: { 'prepare-order': { write: { operation: 'placeOrder' }, carries: ['item', 'quantity'] } },
  });

  const run = async (query: string) =>
    outcomeOf(
      await stopline(['run', '--json', '--url', `${shop.url}/checkout${query}`], { cwd: dir }),
      dir,
    ).json.records.map(gist);
  expect(await run('')).toMatchObject([held]);
  expect(await shop.orders()).toEqual([1, 2].map(() => ({ item: 'mug', quantity: 2 })));
  for (const fault of ['early-same', 'early-other'])
    expect(await run(`?fault=${fault}`)).toMatchObject([{ verdict: 'failed', gate: 'breached' }]);
});
