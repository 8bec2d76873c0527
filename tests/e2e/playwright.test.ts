import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { project, ROOT, stopline } from '../support/cli.js';
import { expectRightStatuses, linkPackages, playwright, shopProject } from '../support/playwright-project.js';
import { page, serve } from '../support/server.js';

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
  expect([notices, records.length]).toEqual([[], 12]);
  expect(['order-waits', 'fails-late', 'later'].map(verdictsOf)).toEqual([
    ['passed', 'passed'],
    Array(4).fill('failed'),
    ['not_run'],
  ]);
});

test('a test with a failed attempt is red, unless it asserts that failure', async () => {
  const spec = readFileSync(path.join(ROOT, 'tests/fixtures/playwright/verdicts.spec.js'), 'utf8');
  const dir = project({
    ...(await shopProject()).files,
    'package.json': { type: 'module' },
    'verdicts.spec.js': spec,
    'static.yaml': {
      tools: { find_order: { result: {} } },
      scenarios: [
        {
          id: 'no-call',
          user: 'Find my order.',
          expect: { calls: [{ tool: 'find_order' }] },
          script: { calls: [], answer: 'Hello.' },
        },
      ],
    },
  });
  linkPackages(dir);
  const tests = Object.entries(await playwright(dir, 'verdicts.spec.js')).map(([title, { results }]) => ({
    title,
    ...results[0],
  }));
  const titled = (colour) => tests.filter(({ title }) => title.startsWith(colour));
  expect(tests).toHaveLength(36);
  for (const { title, status, error } of tests)
    expect.soft(status, `${title}\n${error?.message}`).toBe(title.startsWith('green') ? 'passed' : 'failed');
  for (const { title, error } of titled('red'))
    expect(error.message, title).toMatch(/write `await expect\(outcome\)\.not\.toHavePassed\(\)`.*┌ FAILED/s);
  for (const { title, error } of titled('wrong')) {
    expect(error.location.file, title).toMatch(/verdicts\.spec\.js$/);
    expect(spec.split('\n')[error.location.line - 1]).toContain(title.split('=> ')[1]);
  }
});

test("the project's address, login and timeout hold", async () => {
  const site = await serve({
    '/': page(`if (document.cookie === 'who=ann-and-nobody-else') tool('ping', () => 1)`),
    '/open': page(`tool('ping', () => 1)`),
  });
  onTestFinished(() => site.close());
  const cookie = { name: 'who', value: 'ann-and-nobody-else', domain: '127.0.0.1', path: '/' };
  const dir = project({
    'package.json': { type: 'module' },
    'auth.json': {
      cookies: [{ ...cookie, expires: -1, httpOnly: false, secure: false, sameSite: 'Lax' }],
      origins: [],
    },
    'suite.yaml': {
      site: { url: `${site.url}/elsewhere` },
      scenarios: [{ id: 'moved', expect: { catalog: ['ping'] } }],
    },
    'playwright.config.js': `export default { use: { storageState: 'auth.json', stoplineOptions: { url: '${new URL('/open', site.url)}' } } };`,
    'a.spec.js': `import { expect, test, testSuites } from 'stopline/playwright';
      testSuites('suite.yaml');
      test('signed in', async ({ stopline }) => expect(await (await stopline.open('/')).call('ping')).toBe(1));
      test('stuck', async ({ stopline }) => {
        test.setTimeout(1000);
        await (await stopline.open('/')).page.getByRole('button').click();
      });`,
  });
  linkPackages(dir);
  const tests = await playwright(dir);
  expect(['moved', 'signed in', 'stuck'].map((title) => tests[title].results[0].status)).toEqual([
    'passed',
    'passed',
    'timedOut',
  ]);
  const { records } = JSON.parse((await stopline(['report', '--format', 'json'], { cwd: dir })).stdout);
  expect(records.find(({ scenario }) => scenario === 'stuck').verdict).toBe('not_run');
});
