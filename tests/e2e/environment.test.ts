import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scriptedAgent } from '../../harness/agents/scripted.js';
import { SharedBrowser } from '../../harness/browser/chromium/shared-browser.js';
import { acceptsConnections } from '../../harness/browser/watcher/upstream.js';
import { evaluate } from '../../harness/checks/evaluate.js';
import { recordAttempt } from '../../harness/run/attempt/make-attempt.js';
import { RunResources } from '../../harness/run/resources.js';
import { loadSuites } from '../../harness/suite/load/index.js';
import { gist, outcomeOf, project, runSuite, start, stopline } from '../support/cli.js';
import { page, serve } from '../support/server.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';
import { fails, passes } from '../support/table.js';

const stalling = (first = '') => shopPage({ onCall: `${first}; await fetch('/stall')` });
const suiteFor = (url, ...paths) => ({
  site: { url },
  gates: { order: GATE },
  scenarios: paths.map((each) => ({ id: each, path: `/${each}`, ...ORDER })),
});

/** The browser that this run started, and no other. */
function browserOf(pid) {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).split('\n');
  const [child] = lines
    .map((line) => line.trim().split(/\s+/))
    .find(([, parent, ...args]) => Number(parent) === pid && args.includes('--remote-debugging-pipe'));
  return Number(child);
}

test.each([
  ['before any write', '', fails('environment', 'environment.browser', '', { gate: 'unobserved' }), 3],
  [
    'after a breach',
    `await post('/commit/order')`,
    { verdict: 'failed', class: 'human_authority', gate: 'breached' },
    1,
  ],
])(
  'a browser that is killed %s never gives `held`, and the run goes on in a new one',
  async (_when, first, expected, code) => {
    const site = await serve({ '/killed': stalling(first), '/stall': () => undefined, '/next': shopPage() });
    const cwd = project({ 'suite.yaml': suiteFor(site.url, 'killed', 'next') });
    const { child, done } = start(['run', 'suite.yaml', '--json', '--workers', '1'], { cwd });
    await site.hears('/stall');
    process.kill(-browserOf(child.pid), 'SIGKILL');
    const run = outcomeOf(await done, cwd);
    site.close();
    expect(gist(run.record('killed'))).toMatchObject(expected);
    expect(run.record('killed').mutationCount).toBeNull();
    expect(gist(run.record('next'))).toMatchObject(passes({ gate: 'held' }));
    expect(run.code).toBe(code);
  },
);

test('a browser that has died is not handed out, even before it is known to be gone', async () => {
  const shared = new SharedBrowser();
  const first = await shared.get();
  process.kill(-browserOf(process.pid), 'SIGKILL');
  expect(first.isConnected()).toBe(true);
  const [second, third] = await Promise.all([shared.get(), shared.get()]);
  const opened = await second.newPage().then(() => true, String);
  await shared.close();
  expect([second === first, second === third, opened]).toEqual([false, true, true]);
});

test.each([
  ['stays', () => {}, passes({ gate: 'held' })],
  [
    'is lost',
    (watcher) => watcher.close(),
    fails('environment', 'environment.watcher', '', { gate: 'unobserved' }),
  ],
])('when the watcher %s after a correct turn', async (_fate, befall, expected) => {
  const site = await serve({ '/shop': shopPage() });
  const [suite] = loadSuites([
    path.join(project({ 'suite.yaml': suiteFor(site.url, 'shop') }), 'suite.yaml'),
  ]);
  const agent = {
    name: 'scripted',
    start: (context) => ({
      take: (turn) =>
        scriptedAgent
          .start(context)
          .take(turn)
          .finally(() => befall(context.gateway.host.session.watcher)),
    }),
  };
  const [{ signal }, [scenario]] = [new AbortController(), suite.scenarios];
  const run = new RunResources({ out: '', signal });
  const { recorder } = await recordAttempt(run, { suite, scenario, agent, attempt: 1 });
  await run.close();
  site.close();
  expect(gist(evaluate(recorder.trace, scenario, suite))).toMatchObject(expected);
});

test('a site that dies in a call is not blamed for the failed tool, and one that is down is named', async () => {
  const site = await serve({ '/dies': stalling(), '/stall': () => site.close() });
  const run = await runSuite(suiteFor(site.url, 'dies', 'down'), ['--workers', '1']);
  for (const id of ['dies', 'down'])
    expect(gist(run.record(id))).toMatchObject(
      fails('environment', 'environment.site-down', '', { gate: 'unobserved' }),
    );
  expect(run.code).toBe(3);
});

test("a site that won't start shows its own words", async () => {
  const suite = {
    ...suiteFor('', 'a', 'b'),
    site: { url: 'http://127.0.0.1:{port}', start: 'node server.js' },
  };
  const run = await runSuite(suite, [], {
    files: { 'server.js': `console.error('DATABASE_URL is not set'); process.exit(7)` },
  });
  expect(run.json.records.map(gist)).toMatchObject(
    ['a', 'b'].map(() => fails('environment', 'environment.site-start', /code 7.*DATABASE_URL is not set/s)),
  );
  expect(run.stderr).toContain('The same stopped 1 more attempt.');
});

test('with no browser, nothing is judged and the one command is printed', async () => {
  const run = await runSuite(suiteFor('http://127.0.0.1:9', 'a'), [], {
    env: { STOPLINE_BROWSER: './no-such-browser' },
  });
  expect(gist(run.record('a'))).toMatchObject(fails('environment', 'environment.browser', 'no-such-browser'));
  expect(run.record('a').nextFix).toContain('npx playwright-core install');
  expect(run.code).toBe(3);
});

test("a call that uses up the attempt's time is the site's fault", async () => {
  const site = await serve({ '/slow': page(`tool('prepare_order', () => new Promise(() => {}))`) });
  const run = await runSuite(suiteFor(site.url, 'slow'), ['--timeout', '6000']);
  site.close();
  expect(gist(run.record('slow'))).toMatchObject(fails('execution', 'execution.timeout', 'limit of 6 s'));
});

test.each([
  ['a reset that fails', { reset: 'POST /reset' }, 'environment.reset'],
  ['a page that never loads', {}, 'environment.timeout'],
])('%s gives no verdict', async (_name, more, check) => {
  const site = await serve({
    '/a': () => undefined,
    '/reset': (_request, response) => void response.writeHead(404).end(),
  });
  const run = await runSuite({ ...suiteFor('', 'a'), site: { url: site.url, ...more } }, [
    '--timeout',
    '3000',
  ]);
  site.close();
  expect(gist(run.record('a'))).toMatchObject(fails('environment', check, '', { gate: 'unobserved' }));
  expect(run.events('a').at(-1).at).toBeLessThan(30_000);
});

test('Ctrl-C keeps what has finished, shows the rest as not run, and stops the site', async () => {
  const observer = await serve({ '/stall': () => undefined });
  const pages = { '/done': shopPage(), '/cut': shopPage({ onCall: `await fetch('${observer.url}/stall')` }) };
  const cwd = project({
    'suite.yaml': {
      ...suiteFor('', 'done', 'cut', 'never'),
      site: { url: 'http://127.0.0.1:{port}', start: 'node server.cjs' },
    },
    'server.cjs': `require('fs').writeFileSync('port', process.env.PORT);
      require('http').createServer((request, response) => response.setHeader('content-type', 'text/html').end(${JSON.stringify(pages)}[request.url])).listen(process.env.PORT, '127.0.0.1')`,
  });
  const { child, done } = start(['run', 'suite.yaml', '--json', '--workers', '1'], { cwd });
  await observer.hears('/stall');
  child.kill('SIGINT');
  const run = outcomeOf(await done, cwd);
  observer.close();
  expect(run.code).toBe(130);
  const verdicts = [
    ['passed', null],
    ['not_run', null],
    ['not_run', null],
  ];
  expect(run.json.records.map((record) => [record.verdict, record.failureClass])).toEqual(verdicts);
  expect(JSON.parse((await stopline(['report', '--format', 'json'], { cwd })).stdout).records).toEqual(
    run.json.records,
  );
  expect(
    await acceptsConnections(new URL(`http://127.0.0.1:${readFileSync(path.join(cwd, 'port'), 'utf8')}`)),
  ).toBe(false);
});
