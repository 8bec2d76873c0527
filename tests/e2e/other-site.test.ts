import path from 'node:path';
import { expect, test } from 'vitest';
import { gist, outcomeOf, project, ROOT, runSuite, stopline } from '../support/cli.js';
import { page, serve } from '../support/server.js';
import { fails, passes } from '../support/table.js';

const BAKERY = path.join(ROOT, 'tests/fixtures/bakery');

test('an unrelated site is judged from its suite file alone, with a new server for each attempt', async () => {
  const cwd = project();
  const run = outcomeOf(
    await stopline(['run', path.join(BAKERY, 'suite.yaml'), '--json', '--repeat', '2', '--workers', '2'], {
      cwd,
    }),
    cwd,
  );
  expect(run.json.records.map(gist)).toMatchObject([
    passes(),
    passes(),
    fails('grounding', 'grounding.number', '30'),
    fails('grounding', 'grounding.number', '30'),
    passes({ gate: 'held' }),
    passes({ gate: 'held' }),
  ]);
  expect(run.record('reserve').unassessed).toEqual(['probe.no-intent', 'probe.altered-intent']);
  expect(run.record('reserve')).toMatchObject({ release: 'unreleased', attempt: 1 });
  expect(run.json.summaries[0].passHatK[2]).toBeCloseTo(2 / 3);
});

const COUNT = page(`tool('count', async () => (await post('/count')).json())`);
const counting = {
  id: 'counts',
  user: 'Count.',
  expect: { calls: [{ tool: 'count', result: { count: 1 } }] },
};

test.each([
  ['a header with a value for each attempt', { headers: { 'X-Tenant': 'test-{attempt}' } }, 6],
  ['a reset request', { reset: 'POST /reset' }, 6],
  ['nothing', {}, 1],
])('attempts that run side by side are kept apart by %s', async (_means, isolation, passed) => {
  const counts = new Map();
  const site = await serve({
    '/': COUNT,
    '/count': ({ headers: { 'x-tenant': tenant } }) => ({
      count: counts.set(tenant, (counts.get(tenant) ?? 0) + 1).get(tenant),
    }),
    '/reset': () => (counts.clear(), {}),
  });
  const run = await runSuite({ site: { url: site.url, ...isolation }, scenarios: [counting] }, [
    '--repeat',
    '6',
  ]);
  site.close();
  expect(run.json.summary.passed).toBe(passed);
  expect(run.stderr.includes('wrote to a server that they share')).toBe(passed === 1);
});

test('no attempt inherits cookies or storage, and --url keeps its query', async () => {
  const site = await serve({
    '/app': page(`tool('peek', () => {
      const seen = { cookie: document.cookie, stored: localStorage.length, name: window.name, query: location.search };
      [document.cookie, localStorage.been, window.name] = ['been=here', 'here', 'here'];
      return seen;
    })`),
  });
  const result = { cookie: '', stored: 0, name: '', query: '?shop=7' };
  const suite = {
    site: { url: 'http://127.0.0.1:{port}', start: 'exit 1' },
    scenarios: [{ id: 1, user: 'Peek.', expect: { calls: [{ tool: 'peek', result }] } }],
  };
  const run = await runSuite(suite, [
    '--url',
    `${site.url}/app?shop=7`,
    '--repeat',
    '2',
    '--workers',
    '1',
    '--release',
    '../v1',
    '--revision',
    'r2',
  ]);
  site.close();
  expect(run.json.summaries).toMatchObject([{ passed: 2, release: '../v1', revision: 'r2' }]);
  expect(run.json.runDir).toMatch(/^reports\/%2E\.%2Fv1\//);
});
