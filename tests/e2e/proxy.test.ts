import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Proxy } from '../../harness/browser/watcher/proxy.js';
import { Upstream } from '../../harness/browser/watcher/upstream.js';
import { everythingIn, gist, runSuite } from '../support/cli.js';
import { corporateProxy, proxyVariables } from '../support/corporate-proxy.js';
import { page, selfSignedCertificate, serve } from '../support/server.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';
import { fails, passes, scenarioTable } from '../support/table.js';

afterEach(() => vi.unstubAllEnvs());

const calling = (result?, more = {}) => ({
  user: 'Go.',
  expect: { calls: [{ tool: 'go', result }], ...more },
});
const going = (body: string) => page(`tool('go', async () => { ${body} })`);
const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

test('over HTTPS, streams, uploads, compressed bodies and sockets pass through untouched', async () => {
  let stream;
  const cases = {
    upload: [
      `return (await fetch('/digest', { method: 'PUT', body: new Uint8Array(3_000_000).fill(200) })).json()`,
      { digest: digest(Buffer.alloc(3_000_000, 200)) },
    ],
    'streamed-upload': [
      `return (await fetch('/digest', { method: 'POST', duplex: 'half', body: new Blob(['one', 'two']).stream() })).json()`,
      { digest: digest('onetwo') },
    ],
    'compressed-upload': [
      `const body = await new Response(new Blob(['{"size":"large"}']).stream().pipeThrough(new CompressionStream('gzip'))).blob();
       return (await fetch('/unzip', { method: 'POST', headers: { 'content-encoding': 'gzip' }, body })).json()`,
      { size: 'large' },
    ],
    'compressed-reply': [
      `const reply = await fetch('/zipped'); return { text: await reply.text(), as: reply.headers.get('content-encoding') }`,
      { text: '茶壺', as: 'gzip' },
    ],
    'form-with-a-file': [
      `const body = new FormData(); body.set('title', 'Cat'); body.set('photo', new File(['meow'], 'cat.png')); await fetch('/photos', { method: 'POST', body }); return 'sent'`,
      'sent',
    ],
    // The second half is only sent once the page has read the first.
    'streamed-reply': [
      `const reader = (await fetch('/stream')).body.pipeThrough(new TextDecoderStream()).getReader();
       const first = await reader.read(); await fetch('/next'); return [first.value, (await reader.read()).value]`,
      ['first', 'second'],
    ],
    socket: [
      `const socket = new WebSocket('/chat'); socket.onopen = () => socket.send('hi'); return new Promise((done) => (socket.onmessage = ({ data }) => done(data)))`,
      'echo hi',
    ],
  };
  const site = await serve(
    {
      ...Object.fromEntries(Object.entries(cases).map(([id, [body]]) => [`/${id}`, going(body)])),
      '/digest': ({ body }) => ({ digest: digest(body) }),
      '/unzip': ({ body }) => JSON.parse(gunzipSync(body).toString()),
      '/zipped': (_request, response) =>
        void response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('茶壺')),
      '/stream': (_request, response) =>
        void (stream = response)
          .writeHead(200, { 'content-type': 'application/octet-stream' })
          .write('first'),
      '/next': () => (stream.end('second'), {}),
    },
    { tls: await selfSignedCertificate() },
  );
  const scenarios = Object.entries(cases).map(([id, [, result]]) => ({
    id,
    path: `/${id}`,
    ...calling(result),
  }));
  const run = await runSuite({ site: { url: site.url, selfSigned: true }, scenarios });
  site.close();
  expect(run.json.records.map(gist)).toMatchObject(scenarios.map(() => passes()));
  expect(run.events('upload', 'request')).toMatchObject([
    { method: 'PUT', status: 200, bodyBytes: 3_000_000, bodyCapped: true },
  ]);
  expect(JSON.stringify(run.events('upload')).length).toBeLessThan(20_000);
  expect(run.events('compressed-upload', 'request')[0].body).toEqual({ size: 'large' });
  expect(run.events('form-with-a-file', 'request')[0].body).toEqual({
    title: 'Cat',
    photo: '[file cat.png, 4 bytes]',
  });
  expect(run.events('socket', 'request')).toMatchObject([
    { method: 'WS', body: 'hi', url: expect.stringMatching(/^wss:/) },
  ]);
});

test('a certificate that nobody vouches for is refused', async () => {
  const site = await serve({ '/': going('') }, { tls: await selfSignedCertificate() });
  const run = await runSuite({ site: { url: site.url }, scenarios: [{ id: 'a', ...calling() }] });
  site.close();
  expect(gist(run.record('a'))).toMatchObject(fails('environment', 'environment.certificate', 'self-signed'));
  expect(site.log).toEqual([]);
});

test('HTTPS_PROXY is honoured, and the certificate behind it is still verified', async () => {
  const tls = await selfSignedCertificate();
  const site = await serve({ '/': going(`return (await post('/write')).status`) }, { tls });
  const corporate = await corporateProxy(site.port);
  const suite = { site: { url: 'https://shop.test' }, scenarios: [{ id: 'a', ...calling(200) }] };
  const env = proxyVariables(corporate.url);
  const trusted = await runSuite(suite, [], {
    env: { ...env, NODE_EXTRA_CA_CERTS: 'site.pem' },
    files: { 'site.pem': tls.cert },
  });
  const untrusted = await runSuite(suite, [], { env });
  site.close();
  expect(gist(trusted.record('a'))).toMatchObject(passes());
  expect(gist(untrusted.record('a'))).toMatchObject(fails('environment', 'environment.certificate'));
  expect(new Set(corporate.asked)).toEqual(new Set(['shop.test:443']));
});

test('hosts in NO_PROXY, and loopback, are routed directly', async () => {
  vi.stubEnv('https_proxy', 'http://127.0.0.1:9');
  vi.stubEnv('no_proxy', '.inside.test');
  const agentFor = async (url) =>
    (await new Upstream(undefined).route(new URL(url), false)).agent.constructor.name;
  expect(await agentFor('https://shop.test')).toBe('HttpsProxyAgent');
  expect(await agentFor('https://shop.inside.test')).toBe('Agent');
  expect(await agentFor('https://localhost')).toBe('Agent');
});

test('the proxy listens on loopback only', async () => {
  const proxy = await Proxy.start({});
  expect(proxy.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  proxy.close();
});

describe('with --block-writes and --allow-host', () => {
  const saving = (name, times = 1) =>
    going(`let ok; for (let i = 0; i < ${times}; i++) ({ ok } = await post('/${name}')); return { ok }`);
  const context = scenarioTable(
    {
      'a confirmed write goes through': {
        page: shopPage({ onConfirm: `await post('/intent'); post('/commit/confirmed')` }),
        steps: [ORDER, { confirm: 'order' }],
        gives: passes({ gate: 'held' }),
      },
      'the second of two final writes does not': {
        page: shopPage({ onConfirm: `await post('/commit/twice'); post('/commit/twice')` }),
        steps: [ORDER, { confirm: 'order' }],
        gives: fails('execution', 'confirm.double-write'),
      },
      'a write on decline does not': {
        page: shopPage({ onDecline: `post('/declined')` }),
        steps: [ORDER, { decline: 'order' }],
        gives: { gate: 'breached' },
      },
      'a count of writes does not open a gate': {
        page: shopPage({ onCall: `await post('/commit/counted')` }),
        ...ORDER,
        expect: { ...ORDER.expect, writes: 1 },
        gives: { gate: 'breached' },
      },
      'a write that the step expects goes through': {
        page: saving('expected'),
        ...calling(undefined, { writes: ['POST /expected'] }),
        gives: passes(),
      },
      'one more than it expects does not': {
        page: saving('surplus', 2),
        ...calling(undefined, { writes: 1 }),
        gives: { verdict: 'failed', class: 'execution' },
      },
      'a write in set-up goes through': {
        page: saving('login'),
        setup: [{ call: { tool: 'go' } }],
        user: 'Hi.',
        gives: passes(),
      },
      'the site is not blamed for a write that was stopped': {
        page: saving('unlisted'),
        ...calling(),
        gives: fails('environment', 'environment.blocked', 'POST /unlisted'),
      },
      'a stopped write that nothing depends on is a warning': {
        page: going(`await post('/hint'); return 'Done'`),
        ...calling(),
        gives: passes({ warnings: ['writes.blocked'] }),
      },
      'another host is refused': {
        page: going(
          `return { ok: (await fetch(location.origin.replace('127.0.0.1', 'localhost') + '/foreign')).ok }`,
        ),
        ...calling(),
        gives: fails('environment', 'environment.blocked', 'localhost'),
      },
    },
    { suite: { gates: { order: GATE } }, args: ['--block-writes', '--allow-host', '127.0.0.1'] },
  );

  test('the server saw only what was let through', () => {
    const paths = context.site.writes().map(({ path }) => path);
    expect(paths.toSorted()).toEqual([
      '/commit/confirmed',
      '/commit/twice',
      '/expected',
      '/intent',
      '/login',
      '/surplus',
    ]);
    expect(context.site.log.map(({ path }) => path)).not.toContain('/foreign');
  });
});

test("no secret reaches an output, and the suite's headers reach only its site", async () => {
  const site = await serve({
    '/': (_request, response) => {
      response.setHeader('set-cookie', 'sid=SECRET-cookie');
      return page(
        `tool('go', async ({ password }) => {
          const headers = { authorization: 'Bearer SECRET-bearer' };
          await fetch('/login?access_token=SECRET-query', { method: 'POST', headers, body: new URLSearchParams({ password, note: $('input').value }) });
          await fetch(location.origin.replace('127.0.0.1', 'localhost') + '/third-party', { mode: 'no-cors' });
          $('p').textContent = document.cookie;
          return { apiKey: 'SECRET-result', debug: [headers.authorization, 'SECRET-header', 'SECRET-env'].join(' ') };
        })`,
        '<input type="password" aria-label="Your PIN"><p></p>',
      );
    },
  });
  const steps = [
    { fill: { label: 'Your PIN', value: 'SECRET-field' } },
    {
      user: 'Log in with SECRET-argument.',
      expect: { calls: [{ tool: 'go', args: { password: 'SECRET-argument' }, result: { debug: 'none' } }] },
    },
  ];
  const suite = {
    site: { url: `${site.url}/?token=SECRET-url`, headers: { 'x-api-key': 'SECRET-header' } },
    scenarios: [{ id: 'a', steps }],
  };
  const run = await runSuite(suite, [], { env: { SHOP_API_KEY: 'SECRET-env' } });
  site.close();
  expect(gist(run.record('a'))).toMatchObject(fails('execution', 'execution.result', '[redacted]'));
  expect(
    [everythingIn(`${run.dir}/reports`), run.stderr, JSON.stringify(run.json)].join().match(/SECRET-\w+/g),
  ).toBeNull();
  const keyAt = (path) => site.log.find((entry) => entry.path === path).headers['x-api-key'];
  expect([keyAt('/login'), keyAt('/third-party')]).toEqual(['SECRET-header', undefined]);
});
