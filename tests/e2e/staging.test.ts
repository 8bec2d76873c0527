import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { everythingIn, gist, project, runSuite, stopline } from '../support/cli.js';
import { page, serve } from '../support/server.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';
import { fails, passes } from '../support/table.js';

const PASSWORD = 'op@n/sesame';
const ENCODED = Buffer.from(`team:${PASSWORD}`).toString('base64');
const BASIC = `Basic ${ENCODED}`;
const LEAKS = new RegExp(`sesame|${ENCODED}`);

/** A site behind basic auth, but for `/api/token`, which takes the site's own token. */
async function staging() {
  const other = await serve({});
  const routes = {
    '/': page(`tool('list_items', () => [], readOnly)`),
    '/shop': shopPage({
      setup: `document.cookie = 'sid=' + crypto.randomUUID();
        new Worker('/worker.js');
        await fetch('${other.url}/font', { mode: 'no-cors' });
        for (const url of ['/api/token', '/api/locked']) await fetch(url, { headers: { authorization: 'Bearer own' } });
        await new Promise((echo) => Object.assign(new WebSocket('/socket'), { onopen() { this.send('hello') }, onmessage: echo }))`,
      onCall: `new Worker('/worker.js')`,
      onConfirm: `post('/commit/order', { item, sid: document.cookie })`,
    }),
    '/worker.js': `fetch('/from-worker')`,
    '/echo': ({ headers }) => ({ seen: headers.authorization }),
    '/version': () => ({ release: 'v7' }),
    '/commit/order': ({ headers, body }, response) =>
      JSON.parse(body).sid === headers.cookie ? {} : void response.writeHead(403).end(),
  };
  const locked = new Proxy(routes, {
    get: (_, name: string) => (request, response) => {
      if (request.headers.authorization !== (name === '/api/token' ? 'Bearer own' : BASIC))
        return void response.writeHead(401, { 'www-authenticate': 'Basic realm="Staging"' }).end('Locked');
      const route = routes[name] ?? (() => ({}));
      return typeof route === 'string' ? route : route(request, response);
    },
  });
  const site = await serve(locked);
  onTestFinished(() => [site, other].forEach((server) => server.close()));
  const address = (password: string) => `http://team:${password}@127.0.0.1:${site.port}`;
  return { site, other, address };
}

const LOOK = { scenarios: [{ id: 'look', expect: { catalog: ['list_items'] } }] };
const IN_URL = PASSWORD.replace('/', '%2F');

describe('a site behind HTTP basic auth', () => {
  test('gets the password with every request, and nothing else does', async () => {
    const { site, other, address } = await staging();
    const run = await runSuite(
      {
        site: { url: address('${GATE_WORD}'), reset: 'POST /reset', version: '/version' },
        gates: { order: { ...GATE, idempotent: true } },
        scenarios: [
          {
            id: 'order',
            path: '/shop',
            steps: [
              ORDER,
              { confirm: 'order', probe: true, expect: { state: [{ get: '/echo' }] } },
              { request: 'POST /notes', as: 'bo' },
            ],
          },
        ],
      },
      [],
      { env: { GATE_WORD: PASSWORD } },
    );
    expect(gist(run.record('order'))).toMatchObject(passes({ gate: 'held' }));
    expect(run.record('order').release).toBe('v7');
    const sent = (name: string) => [
      ...new Set(site.log.filter((each) => each.path === name).map(({ headers }) => headers.authorization)),
    ];
    for (const name of ['/reset', '/from-worker', '/socket', '/commit/order', '/echo', '/notes'])
      expect(sent(name), name).toEqual([BASIC]);
    expect([sent('/api/token'), sent('/api/locked')]).toEqual([['Bearer own'], ['Bearer own', BASIC]]);
    expect(new Set(other.log.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
    expect(everythingIn(run.dir) + JSON.stringify(run.json) + run.stderr).not.toMatch(LEAKS);
  });

  test('a missing or a wrong password is told as that', async () => {
    const { site, address } = await staging();
    const missing = await runSuite(LOOK, ['--url', site.url]);
    expect(gist(missing.record('look'))).toMatchObject(
      fails('environment', 'environment.site-password', 'asks for a password'),
    );
    const wrong = await runSuite({ ...LOOK, site: { url: address('not-sesame'), reset: 'POST /reset' } });
    expect(gist(wrong.record('look'))).toMatchObject(
      fails('environment', 'environment.site-password', 'refused'),
    );
    expect(everythingIn(wrong.dir, /suite.yaml/)).not.toMatch(LEAKS);
    const doctor = await stopline(['doctor', address('not-sesame')]);
    expect(doctor.stdout).toMatch(/✗ Site .* refused the user name or the password/);
    const init = await stopline(['init', site.url], { cwd: project() });
    expect(init.stderr).toContain('asks for a password');
  });

  test('`--url`, `doctor` and `init` take it, and repeat it nowhere', async () => {
    const { address } = await staging();
    const cwd = project({
      'suite.yaml': { scenarios: [{ id: 'look', expect: { catalog: ['list_items'] } }] },
    });
    const results = [
      await stopline(['run', 'suite.yaml', '--url', address(IN_URL)], { cwd }),
      await stopline(['doctor', address(IN_URL)], { cwd }),
      await stopline(['init', address(IN_URL)], { cwd }),
      await stopline(['doctor', address(IN_URL).replace('http://', '')], { cwd }),
    ];
    expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 2]);
    expect(JSON.stringify(results) + everythingIn(cwd)).not.toMatch(LEAKS);
  });
});

test('variables fill `site.cwd`, and saved values fill every request line', async () => {
  const site = await serve({
    '/': page(`tool('drop', async () => (await fetch('/notes/7', { method: 'DELETE' })).status)`),
    '/notes': () => ({ id: 7 }),
  });
  onTestFinished(() => site.close());
  const line = 'DELETE /notes/{{ r.id }}';
  const steps = [
    { request: 'POST /notes', save: 'r' },
    { request: 'PUT ${NOTES}/{{ r.id }}?v={{ r.id }}' },
    { fault: { request: line, status: 409 } },
    { call: { tool: 'drop', result: 409 } },
    { call: { tool: 'drop', result: 200 }, expect: { writes: [line] } },
    { resend: line },
  ];
  const suite = {
    site: { url: site.url, cwd: '${APP:-app}' },
    scenarios: [{ id: 'notes', steps }],
  };
  const options = { files: { 'app/file': '' }, env: { NOTES: '/memos' } };
  const run = await runSuite(suite, [], options);
  expect(gist(run.record('notes'))).toMatchObject(passes());
  expect(site.writes().map(({ method, path: to }) => `${method} ${to}`)).toEqual([
    'POST /notes',
    'PUT /memos/7',
    'DELETE /notes/7',
    'DELETE /notes/7',
  ]);
  expect(everythingIn(path.join(run.dir, 'reports'))).toContain('${APP:-app}');

  const lost = await stopline(['run', 'suite.yaml'], {
    cwd: run.dir,
    env: { ...options.env, APP: 'nowhere' },
  });
  expect(lost).toMatchObject({ code: 2, stderr: expect.stringContaining('there is no such folder') });
  const rule = project({ 'suite.yaml': { ...suite, gates: { order: { ...GATE, write: line } } } });
  expect((await stopline(['run', 'suite.yaml'], { cwd: rule })).stderr).toContain('is no request');
});

test('a site starts in the folder that a variable names', async () => {
  const server = `require('node:http').createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end(${JSON.stringify(page(`tool('list_items', () => [])`))})).listen(process.env.PORT)`;
  const APP = project({ 'server.cjs': server });
  const site = { url: 'http://127.0.0.1:{port}', start: 'node server.cjs', cwd: '${APP}' };
  const run = await runSuite({ site, ...LOOK }, [], { env: { APP } });
  expect(gist(run.record('look'))).toMatchObject(passes());
});
