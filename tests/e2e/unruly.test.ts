import { describe, expect, onTestFinished, test } from 'vitest';
import { project, start } from '../support/cli.js';
import { watchLeftovers } from '../support/leftovers.js';
import { page, serve } from '../support/server.js';
import { fails, passes, scenarioTable, TIMEOUTS } from '../support/table.js';

const calling = (execute, more = '{}', args = {}) => ({
  page: page(`tool('act', ${execute}, ${more})`),
  user: 'Please.',
  expect: { calls: [{ tool: 'act', args }] },
});
const EVIL = `${'a'.repeat(40)}!`;

const redirect = (_request, response) => void response.writeHead(302, { location: '/loop' }).end();

const STUCK = {
  hangs: {
    ...calling('() => new Promise(() => {})'),
    gives: fails('execution', 'execution.timeout', 'No result came within 6 s'),
  },
  spins: {
    ...calling('() => { for (;;); }'),
    gives: fails('execution', 'execution.timeout', 'stopped responding'),
  },
};

const EXCESSIVE = {
  'opens alerts without end': {
    ...calling(`() => { for (;;) alert('Again'); }`),
    gives: fails('execution', 'execution.dialogs', 'Again'),
  },
  'asks without end': {
    ...calling(`() => { for (;;) confirm('Sure?'); }`),
    gives: fails('execution', 'execution.dialogs', 'dialogs'),
  },
  'opens a few alerts': {
    ...calling(`() => { for (let n = 0; n < 5; n++) alert('Again'); return 1; }`),
    gives: passes(),
  },
  'returns 100 MB': {
    ...calling(`() => 'x'.repeat(1e8)`),
    gives: fails('execution', 'execution.error', 'has 100,000,000 characters'),
  },
  'returns 1 MB': { ...calling(`() => ({ text: 'word '.repeat(2e5) })`), gives: passes() },
  'returns deep JSON': {
    ...calling(`() => JSON.parse('['.repeat(250) + ']'.repeat(250))`),
    gives: fails('execution', 'execution.error', 'nested more than 200'),
  },
  'posts deep JSON': {
    ...calling(
      `() => fetch('/deep', { method: 'POST', body: '['.repeat(1e5) + ']'.repeat(1e5) }).then(() => 1)`,
    ),
    gives: passes(),
  },
  'returns a __proto__ key': {
    ...calling(`() => JSON.parse('{"__proto__":{"ok":false,"error":"Polluted"},"left":8}')`),
    script: { answer: '8 are left.' },
    gives: passes(),
  },
  'has a catastrophic pattern in its schema': {
    ...calling('() => 1', `{ inputSchema: { properties: { name: { pattern: '^(a+)+$' } } } }`, {
      name: EVIL,
    }),
    gives: fails('environment', 'environment.slow-pattern', '(a+)+'),
  },
  'crashes its tab': {
    ...calling(`() => { const all = []; for (;;) all.push(new Array(1e6).fill(0.5)); }`),
    gives: fails('environment', 'environment.browser', 'tab crashed'),
  },
  'redirects for ever': {
    ...calling('() => 1'),
    page: redirect,
    gives: fails('environment', 'environment.site-error', 'TOO_MANY_REDIRECTS'),
  },
};

describe.each([
  ['a stuck page', STUCK, TIMEOUTS],
  // These take seconds of a busy machine's time, and must not race the limit on a call.
  ['a page that goes to excess', EXCESSIVE, { ...TIMEOUTS, tool: 45_000 }],
])('%s', (_name, cases, timeouts) => {
  const left = watchLeftovers();
  const context = scenarioTable(
    { ...cases, 'is sound, after all these': { ...calling('() => 1'), gives: passes() } },
    {
      suite: { timeouts },
      routes: { '/loop': redirect },
      env: { ...left.env, STOPLINE_BROWSER_ARGS: '--js-flags=--max-old-space-size=400' },
      ownProcess: true,
    },
  );

  test('ends within its limits, and leaves no process or temporary file', async () => {
    for (const { scenario, durationMs } of context.run.json.records)
      expect(durationMs, scenario).toBeLessThan(60_000);
    await expect.poll(left.processes, { timeout: 10_000 }).toEqual([]);
    expect(left.files()).toEqual([]);
  });
});

test.each([
  ['run', 'SIGINT', 130],
  ['run', 'SIGKILL', null],
  ['init', 'SIGINT', 130],
  ['doctor', 'SIGTERM', 130],
])('%s leaves no browser and no site after %s', async (command, signal, code) => {
  const observer = await serve({ '/': () => undefined });
  onTestFinished(() => observer.close());
  const left = watchLeftovers();
  const cwd = project({
    'server.cjs': `require('http').createServer((_request, response) => response.writeHead(302, { location: '${observer.url}' }).end()).listen(process.env.PORT, '127.0.0.1')`,
    'suite.yaml': {
      site: { url: 'http://127.0.0.1:{port}', start: 'node server.cjs' },
      scenarios: [{ id: 'a', user: 'Hi.' }],
    },
  });
  const { child, done } = start([command, command === 'run' ? 'suite.yaml' : observer.url], {
    cwd,
    env: left.env,
  });
  await observer.hears('/');
  expect(left.processes().length).toBeGreaterThan(2);
  child.kill(signal);
  expect((await done).code).toBe(code);
  await expect.poll(left.processes, { timeout: 20_000 }).toEqual([]);
  // A process that is killed outright can't remove the browser's profile.
  expect(left.files().filter(() => signal !== 'SIGKILL')).toEqual([]);
});
