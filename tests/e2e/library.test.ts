import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { check, compare, defineAgent, load, report, run, UserError } from '../../harness/index.js';
import { gist, project } from '../support/cli.js';
import { page, serve } from '../support/server.js';

const SUITE = {
  tools: { stock: { description: 'Counts', readOnly: true, result: { left: 8 } } },
  scenarios: [{ id: 'stock', user: 'How many are left?', expect: { calls: [{ tool: 'stock' }] } }],
};
const counting = (times) =>
  defineAgent('counter', async ({ call }) => {
    const results = await Promise.all(Array.from({ length: times }, () => call('stock')));
    return `${results[0].left} are left.`;
  });
const ONE_CALL = {
  name: 'team.one-call',
  layer: 'selection',
  examine: ({ calls }) =>
    calls.length > 1 ? { message: `It made ${calls.length} calls.`, evidence: [calls[1].id] } : undefined,
};

test("loads, runs, checks, compares and reports, with an agent and a check of one's own", async () => {
  const dir = project({ 'suite.yaml': SUITE });
  const [out, suites, heard] = [path.join(dir, 'out'), load(path.join(dir, 'suite.yaml')), []];
  const good = await run(suites, {
    out,
    release: 'v1',
    agents: [counting(1)],
    checks: [ONE_CALL],
    onRecord: ({ verdict }) => heard.push(verdict),
  });
  const bad = await run(suites, { out, release: 'v2', agents: [counting(2)], checks: [ONE_CALL] });
  expect([good.summary.passRate, heard]).toEqual([1, ['passed']]);
  expect(bad.records).toMatchObject([
    {
      agent: 'counter',
      failureClass: 'selection',
      findings: [{ check: 'team.one-call', turn: 1, message: 'It made 2 calls.' }],
    },
  ]);
  expect(compare('v1', 'v2', { out }).broke).toMatchObject([{ scenario: 'stock' }]);
  expect(await report({ out, format: 'junit', releases: ['v2'] })).toContain('message="It made 2 calls."');

  expect((await check(bad.runDir, { out, checks: [ONE_CALL] })).summary.failed).toBe(1);
  // The function is not stored, and its absence must not look like a clean pass.
  expect((await check(bad.runDir, { out })).records).toMatchObject([{ unassessed: ['team.one-call'] }]);
});

test.each([
  [
    () => {
      throw new Error('Oops');
    },
    'Oops',
  ],
  [() => Promise.reject(new Error('No database')), 'No database'],
  [() => new Promise(() => {}), 'did not finish'],
  [() => false, 'must return a message'],
])('a check that is itself faulty gives no pass: %#', async (examine, cause) => {
  const dir = project({ 'suite.yaml': SUITE });
  const { records } = await run(path.join(dir, 'suite.yaml'), {
    out: path.join(dir, 'out'),
    checks: [{ ...ONE_CALL, examine, timeout: 50 }],
  });
  expect(gist(records[0])).toMatchObject({
    verdict: 'not_run',
    checks: ['environment.check'],
    messages: expect.stringContaining(cause),
  });
});

test('a mistake in a suite is a UserError', () => {
  expect(() => load(path.join(project({ 'suite.yaml': { scenario: [] } }), 'suite.yaml'))).toThrow(UserError);
});

test('`url` sends a run to another site', async () => {
  const [own, other] = await Promise.all([1, 2].map(() => serve({ '/': page(`tool('ping', () => 1)`) })));
  for (const site of [own, other]) onTestFinished(() => site.close());
  const dir = project({
    'suite.yaml': { site: { url: own.url }, scenarios: [{ id: 'a', expect: { catalog: ['ping'] } }] },
  });
  const [file, options] = [path.join(dir, 'suite.yaml'), { url: other.url, out: path.join(dir, 'out') }];
  expect((await run(file, options)).summary.passed).toBe(1);
  await expect(run(load(file), options)).rejects.toThrow('from load()');
  expect(own.log).toEqual([]);
});

test.each([
  [{ blockwrites: true }, 'Did you mean `blockWrites`?'],
  [{ scenario: 'stock' }, '`scenario` must be a list'],
  [{ checks: [{ name: 'team.typo', layer: 'selection', examin: () => 'Wrong.' }] }, '`examine`'],
  [{ checks: [{ ...ONE_CALL, layer: 'selecton' }] }, 'selection'],
  [{ timeout: 2 ** 31 }, '2147483647'],
  [{ agents: [{}] }, '`defineAgent`'],
])('the options %j are refused', async (options, message) => {
  await expect(run('scenarios', options)).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining(message),
  });
});

test('a misspelt check is refused on a loaded suite, and by check()', async () => {
  const dir = project({ 'suite.yaml': SUITE });
  const checks = [{ name: 'team.typo', layer: 'selection', examin: () => 'Wrong.' }];
  const suites = load(path.join(dir, 'suite.yaml')).map((suite) => ({ ...suite, checks }));
  await expect(run(suites, { out: dir })).rejects.toThrow(UserError);
  await expect(check(dir, { checks })).rejects.toThrow('`examine`');
});

test.each([
  [1, 'passed'],
  [2, 'failed'],
])('an asynchronous check is awaited: %i calls have %s', async (times, verdict) => {
  const dir = project({ 'suite.yaml': SUITE });
  const examine = async (attempt) => ONE_CALL.examine(await Promise.resolve(attempt));
  const options = { out: dir, agents: [counting(times)], checks: [{ ...ONE_CALL, examine }] };
  expect((await run(path.join(dir, 'suite.yaml'), options)).records).toMatchObject([{ verdict }]);
});

test('a step that a program adds to a loaded suite is played', async () => {
  const dir = project({ 'suite.yaml': SUITE });
  const suites = load(path.join(dir, 'suite.yaml'));
  expect(suites[0].scenarios[0].steps[0]).not.toHaveProperty('kind');
  suites[0].scenarios[0].steps.push({ user: 'And now?', expect: { calls: [] } });
  const { records } = await run(suites, { out: dir, agents: [counting(1)] });
  expect(records).toMatchObject([{ verdict: 'failed', findings: [{ turn: 2 }] }]);
});

test('check() names the cause when nothing in its input can be read', async () => {
  const dir = project({ 'chat.json': '{"messages": [],}' });
  await expect(check(path.join(dir, 'chat.json'), { out: dir })).rejects.toThrow(
    /chat\.json.*not valid JSON/,
  );
});
