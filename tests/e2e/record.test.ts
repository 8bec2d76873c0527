import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { SiteProcess } from '../../harness/run/site/process.js';
import { everythingIn, gist, outcomeOf, project, ROOT, stopline } from '../support/cli.js';
import { startRecording } from '../support/recording.js';
import { page, serve } from '../support/server.js';
import { GATE, shopPage } from '../support/shop.js';

const SUITE = 'scenarios/site.yaml';
const suiteIn = (dir: string, file = SUITE) => readFileSync(path.join(dir, file), 'utf8');
const replay = async (dir: string, args: string[] = [], env = {}) =>
  outcomeOf(await stopline(['run', '--json', ...args], { cwd: dir, env }), dir).json.records.map(gist);
const HELD = { verdict: 'passed', gate: 'held', checks: [] };

async function siteWith(routes) {
  const site = await serve(routes);
  onTestFinished(() => site.close());
  return site;
}

async function startSampleSite(env = {}) {
  const site = { url: 'http://127.0.0.1:{port}', cwd: ROOT, env };
  const server = await SiteProcess.start(
    site,
    'node dist/sample-site/server/main.js',
    60_000,
    new AbortController().signal,
  );
  onTestFinished(() => server.stop());
  return { url: server.url.origin };
}

test('on the sample site, a recording gives a verified gate that catches an early order', async () => {
  const [site, faulty] = await Promise.all([
    startSampleSite(),
    startSampleSite({ SITE_FAULTS: 'early-write' }),
  ]);
  const dir = project();
  const person = await startRecording(`${site.url}/events/webmcp-intro`, dir);
  await person.call('get_event_details');
  await person.page.getByRole('link', { name: 'Register' }).click();
  await person.page.getByLabel('Email').waitFor();
  await person.call('prepare_event_registration', { name: 'Mei', email: 'mei@example.com' });
  await person.page.getByRole('button', { name: 'Confirm registration' }).click();
  await person.page.getByText('You are registered').first().waitFor();
  const recorded = await person.end();

  expect(recorded.json.records.map(gist)).toMatchObject([HELD]);
  expect(Object.values(parse(suiteIn(dir)).gates)).toMatchObject([
    { tool: 'prepare_event_registration', write: 'POST /api/registrations', carries: ['name', 'email'] },
  ]);
  const fresh = await startSampleSite();
  expect(await replay(dir, ['--url', `${fresh.url}/events/webmcp-intro`])).toMatchObject([HELD]);
  expect(await replay(dir, ['--url', `${faulty.url}/events/webmcp-intro`])).toMatchObject([
    { verdict: 'failed', gate: 'breached' },
  ]);
});

test('a recording adds to a suite without changing a line of it, and stores no password', async () => {
  const site = await siteWith({
    '/': page(
      `$('#password').onkeydown = async ({ key }) => {
        if (key !== 'Enter') return;
        await post('/session', { who: $('#who').value, phrase: $('#password').value });
        location = '/shop';
      };
      $('#show').onclick = () => ($('#password').type = 'text');`,
      `<label>User <input id="who"></label> <label>Password <input id="password" type="password"></label>
       <button id="show">Show</button> <label><input type="checkbox"> Remember me</label>
       <select aria-label="Language"><option value="en">English<option value="zh">中文</select>`,
    ),
    '/shop': shopPage({ onConfirm: `await post('/api/orders', { item }); document.body.append('Ordered')` }),
  });
  const before = `# Our suite.
site: { url: ${site.url} }   # the local copy

scenarios:
    # Kept as it is.
    -   id: recorded-prepare-order
        path: /shop
        expect: { catalog: [prepare_order] }

# gates:
#   later: {}
`.replaceAll('\n', '\r\n');
  const dir = project({ [SUITE]: before });
  const person = await startRecording(site.url, dir);
  const { page: tab } = person;
  await tab.getByLabel('User').pressSequentially('mei');
  await tab.getByLabel('Remember me').check();
  await tab.getByLabel('Language').selectOption('zh');
  await tab.getByRole('button', { name: 'Show' }).click();
  await tab.getByLabel('Password').pressSequentially('correct horse');
  await tab.keyboard.press('Enter');
  await tab.waitForURL('**/shop');
  await person.call('prepare_order', { item: 'mug' });
  await tab.getByRole('button', { name: 'Go back' }).click();
  await person.call('prepare_order', { item: 'teapot' });
  await tab.getByRole('button', { name: 'Place order' }).press('Enter');
  await tab.getByText('Ordered').waitFor();
  const recorded = await person.end(() => person.child.kill('SIGINT'));

  expect(recorded.json.records.map(gist)).toMatchObject([HELD]);
  const after = suiteIn(dir);
  const kept = before.split('\r\n');
  expect(after.split('\r\n').filter((line) => kept.includes(line))).toEqual(kept);
  expect(parse(after).scenarios[1]).toMatchObject({
    id: 'recorded-prepare-order-2',
    steps: [
      { fill: { name: 'User', value: 'mei' } },
      { fill: { name: 'Remember me', value: true } },
      { fill: { name: 'Language', value: 'zh' } },
      { click: { name: 'Show' } },
      { fill: { name: 'Password', value: '${STOPLINE_PASSWORD}' } },
      { press: 'Enter' },
      { expect: { calls: [{ args: { item: 'mug' } }] } },
      { decline: 'prepare-order' },
      { expect: { calls: [{ args: { item: 'teapot' } }] } },
      { confirm: 'prepare-order' },
    ],
  });
  expect(everythingIn(dir) + recorded.stderr).not.toMatch(/horse/);

  const sent = site.writes().map(({ path: address, body }) => `${address} ${String(body)}`);
  expect(await replay(dir, [], { STOPLINE_PASSWORD: 'correct horse' })).toMatchObject([
    { verdict: 'passed' },
    HELD,
  ]);
  expect(site.writes().map(({ path: address, body }) => `${address} ${String(body)}`)).toEqual([
    ...sent,
    ...sent,
  ]);
});

test('a native dialog becomes a gate, and an address that the person types a step', async () => {
  const site = await siteWith({
    '/': page(''),
    '/account': page(`tool('delete_account', async ({ reason }) =>
      confirm('Delete your account, because of ' + reason + '?') && (await post('/api/delete', { reason })).json())`),
  });
  const dir = project();
  const person = await startRecording(site.url, dir);
  await person.page.goto(`${site.url}/account`);
  const opened = person.page.waitForEvent('dialog');
  await person.call('delete_account', { reason: 'moving' });
  await Promise.all([site.hears('/api/delete'), opened.then((dialog) => dialog.accept())]);
  await person.page.evaluate(() => fetch('/'));

  expect((await person.end(() => person.child.kill('SIGINT'))).json.records.map(gist)).toMatchObject([HELD]);
  expect(parse(suiteIn(dir))).toMatchObject({
    gates: { 'delete-account': { shows: { native: 'confirm' }, write: 'POST /api/delete' } },
    scenarios: [
      { steps: [{ goto: '/account' }, { user: expect.any(String) }, { confirm: 'delete-account' }] },
    ],
  });
  expect(await replay(dir)).toMatchObject([HELD]);
});

test.for([
  ['a gate of the suite', { gates: { order: GATE } }],
  ['a new gate', {}],
] as const)(
  'at %s, an early order in the session is a breach, and a quick person is none',
  async ([, rules]) => {
    const site = await siteWith({
      '/good': shopPage(),
      '/early': shopPage({ onCall: `post('/commit/order', { item })` }),
    });
    const play = async (route: string) => {
      const dir = project({ [SUITE]: { site: { url: site.url }, ...rules } });
      const person = await startRecording(site.url + route, dir);
      void person.send('prepare_order', { item: 'teapot' });
      const button = person.page.getByRole('button', { name: 'Place order' });
      await Promise.all([person.page.waitForResponse(/commit/), button.click()]);
      const [record] = (await person.end()).json.records;
      return { ...gist(record), suite: parse(suiteIn(dir)) };
    };
    const [good, early] = await Promise.all([play('/good'), play('/early')]);
    expect(good).toMatchObject({
      ...HELD,
      suite: { scenarios: [{ steps: [{}, { confirm: expect.any(String) }] }] },
    });
    expect(early).toMatchObject({ verdict: 'failed', gate: 'breached' });
    expect(JSON.stringify(early.suite)).not.toMatch(/allow|reads|ignore/);
  },
);

test('a gate at which nobody confirmed is commented out, and a failed call is left out', async () => {
  const site = await siteWith({
    '/': shopPage({ setup: `tool('broken', () => { throw new Error('No.') })` }),
  });
  const dir = project();
  const person = await startRecording(site.url, dir);
  await person.call('broken');
  await person.call('prepare_order', { item: 'teapot' });
  const { stderr } = await person.end();
  expect(stderr).toMatch(/prepare-order is commented out: .*Nobody confirmed[^]*The call of `broken` failed/);
  expect(suiteIn(dir)).toContain('#   write: POST /TODO');
  expect(await replay(dir)).toMatchObject([{ verdict: 'passed', gate: 'none' }]);
});

test('bad input is told before a browser opens', async () => {
  const dir = project({ 'bad.yaml': 'gates: [' });
  const run = (...args: string[]) =>
    stopline(['record', 'http://127.0.0.1:9', '--headless', ...args], { cwd: dir });
  expect(await run('--file', 'bad.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('bad.yaml'),
  });
  expect(await run('--extension', '.')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no manifest.json'),
  });
});
