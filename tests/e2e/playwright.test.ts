import { expect, test } from 'vitest';
import { project, stopline } from '../support/cli.js';
import { expectRightStatuses, linkPackages, playwright, shopProject } from '../support/playwright-project.js';

test("the fixture runs under Playwright's shards and retries, and every attempt reaches the store", async () => {
  const dir = project({ ...(await shopProject()).files, 'package.json': { type: 'module' } });
  linkPackages(dir);
  const tests = {
    ...(await playwright(dir, '--shard', '1/2', '--retries', '1')),
    ...(await playwright(dir, '--shard', '2/2', '--retries', '1')),
  };
  expectRightStatuses(tests);
  expect(tests['order-waits'].tags).toEqual(['gate']);
  const [failure] = tests['fails-late'].results;
  expect(failure.error.message).toContain('gate.breach');
  expect(failure.attachments.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['card.txt', 'trace.jsonl', 'scenario-1.png']),
  );

  const { records, notices } = JSON.parse(
    (await stopline(['report', '--format', 'json'], { cwd: dir })).stdout,
  );
  const verdictsOf = (id) => records.filter(({ scenario }) => scenario === id).map(({ verdict }) => verdict);
  expect([notices, records.length]).toEqual([[], 10]);
  expect(['order-waits', 'fails-late', 'later'].map(verdictsOf)).toEqual([
    ['passed', 'passed'],
    ['failed', 'failed'],
    ['not_run'],
  ]);
});
