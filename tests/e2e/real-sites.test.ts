import { readFileSync } from 'node:fs';
import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { everythingIn, gist, project, runSuite, stopline } from '../support/cli.js';
import { page, serve } from '../support/server.js';
import { fails, passes, scenarioTable } from '../support/table.js';

const calls = (...expected) => ({
  user: 'Please.',
  expect: { calls: expected.map((call) => (typeof call === 'string' ? { tool: call } : call)) },
});
const OTHER_SITE = `'http://localhost:' + location.port`;
const framed = (origin, script = '') =>
  page(
    `${script}; document.body.append(Object.assign(document.createElement('iframe'), { allow: 'tools', src: ${origin} + '/inner' }))`,
  );
const INNER = page(`sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
  tool('where', () => ({ host: location.hostname, path: location.pathname, loads: Number(sessionStorage.loads) }));
  tool('reload', () => void setTimeout(() => location.reload()));
  tool('vanish', () => new Promise(() => parent.postMessage('remove', '*')));`);
const MAIN_WHERE = `setTimeout(() => tool('where', () => ({ path: 'main' })), 90)`;

describe.each([
  ['one process', ''],
  ['a process for each site', '--site-per-process'],
])('frames and popups, in %s', (_name, switches) => {
  const cases = Object.entries({
    'same-site': [`''`, '127.0.0.1'],
    'cross-site': [OTHER_SITE, 'localhost'],
  }).flatMap(([kind, [origin, host]]) =>
    Object.entries({
      [`a ${kind} frame that reloads`]: {
        page: framed(origin),
        ...calls({ tool: 'where', result: { host, loads: 1 } }, 'reload', {
          tool: 'where',
          result: { loads: 2 },
        }),
        gives: passes(),
      },
      [`a ${kind} frame with a name that the page has too`]: {
        page: framed(origin, MAIN_WHERE),
        user: 'Please.',
        expect: {
          catalog: ['where', 'where_2'],
          calls: [
            { tool: 'where', result: { path: 'main' } },
            { tool: 'where_2', result: { path: '/inner' } },
          ],
        },
        gives: passes(),
      },
      [`a ${kind} frame that goes in mid-call`]: {
        page: framed(origin, `onmessage = () => $('iframe').remove()`),
        ...calls('vanish'),
        gives: fails('execution', 'execution.error', 'went away'),
      },
      [`a ${kind} popup`]: {
        page: page(`tool('open', () => void open(${origin} + '/inner'))`),
        ...calls('open', { tool: 'where', result: { host, path: '/inner' } }),
        gives: passes(),
      },
    }),
  );
  scenarioTable(Object.fromEntries(cases), {
    routes: { '/inner': INNER },
    env: { STOPLINE_BROWSER_ARGS: switches },
  });
});

describe('pages', () => {
  const BLOCKS = `tool('stock', () => ({ content: [{ type: 'text', text: 'Here is the stock.' }, { type: 'image', data: 'AAAA', mimeType: 'image/png' }, { type: 'text', text: '{"seatsLeft":8}' }] }))`;
  const context = scenarioTable({
    'a tool removes itself in mid-call': {
      page: page(`const once = new AbortController();
        tool('claim', async () => { once.abort(); await fetch('/slow'); return { claimed: true }; }, { signal: once.signal });`),
      ...calls({ tool: 'claim', result: { claimed: true } }),
      gives: passes(),
    },
    'a later content block is read': {
      page: page(BLOCKS),
      ...calls({ tool: 'stock', result: { seatsLeft: 8 } }),
      script: { answer: '8 seats are left.' },
      gives: passes(),
    },
    'a later content block contradicts the answer': {
      page: page(BLOCKS),
      ...calls('stock'),
      script: { answer: '80 seats are left.' },
      gives: fails('grounding', 'grounding.number'),
    },
    'an error is put down to its call': {
      page: page(
        `tool('quiet', () => 1); tool('share', () => { void Promise.reject(new Error('No clipboard')); return 'Shared'; }); throw new Error('At load');`,
      ),
      ...calls('quiet', 'share', 'quiet'),
      gives: passes({ warnings: ['execution.page-error'] }),
    },
    'an error explains a tool that is missing': {
      page: page(`tool('first', () => 1); JSON.parse({}); tool('second', () => 2);`),
      ...calls('second'),
      gives: fails('selection', 'selection.unknown-tool', /The page threw SyntaxError/),
    },
    'the older API, tested for': {
      page: page(
        `if ('modelContext' in navigator) navigator.modelContext.provideContext({ tools: [] });`,
      ).replace('document.modelContext', 'none'),
      ...calls('ping'),
      gives: fails(
        'environment',
        'environment.older-api',
        'is written for the older `navigator.modelContext`',
      ),
    },
    'the older API, taken for granted': {
      page: page(`navigator.modelContext.registerTool({ name: 'ping' });`).replace(
        'document.modelContext',
        'none',
      ),
      ...calls('ping'),
      gives: fails('environment', 'environment.older-api', /older.*TypeError/),
    },
    'a polyfill on navigator': {
      page: page(
        `navigator.modelContext ??= { registerTool() {} }; navigator.modelContext.registerTool({ name: 'ping' });`,
      ),
      ...calls('ping'),
      gives: fails('environment', 'environment.polyfill', '`navigator.modelContext`'),
    },
    'a polyfill over the real API': {
      page: page(
        `Object.defineProperty(document, 'modelContext', { value: { registerTool() {} } }); tool('ping', () => 1);`,
      ),
      ...calls('ping'),
      gives: fails('environment', 'environment.polyfill', '`document.modelContext`'),
    },
    'a page that knows both and registers nothing': {
      page: page(
        `const api = document.modelContext ?? navigator.modelContext; navigator.modelContext = api;`,
      ),
      ...calls('ping'),
      gives: fails('environment', 'environment.empty-catalog'),
    },
  });
  test('the trace ties the error to that call alone', () => {
    const id = 'an error is put down to its call';
    const share = context.run.events(id, 'call')[1];
    expect(context.run.events(id, 'page-error')).toMatchObject([
      { message: 'Error: At load' },
      { message: 'Error: No clipboard', call: share.id },
    ]);
    expect(context.run.events(id, 'page-error')[0].call).toBeUndefined();
  });
});

const SECRETS = {
  cookie: 'c00kie-9f8e7d6c5b4a',
  stored: 'st0red-1a2b3c4d5e6f',
  header: 'he4der value',
  query: 'qu3ry-77aa',
  password: 'correct horse',
  pin: '4821',
  key: 'k3y-of-a-provider',
};

async function members() {
  const site = await serve({
    '/': page(
      `tool('me', async () => ({ ...(await (await fetch('/me')).json()), kept: localStorage.accessToken, at: location.href, typed: $('#pin').value }), readOnly);
      tool('device', () => ({ language: navigator.language, zone: Intl.DateTimeFormat().resolvedOptions().timeZone, width: innerWidth }), readOnly);
      $('button').onclick = () => post('/login', { word: $('#password').value, code: $('#pin').value });`,
      '<label>Password <input id="password" type="password"></label><label>Code <input id="pin"></label><button>Sign in</button>',
    ),
    '/login': ({ body }, response) => {
      if (JSON.parse(body).word === SECRETS.password)
        response.setHeader('set-cookie', `visit=${SECRETS.cookie}; HttpOnly`);
      return JSON.parse(body);
    },
    '/me': ({ headers }) => ({
      member: headers.cookie === `visit=${SECRETS.cookie}`,
      echo: [headers.cookie, headers['x-staging']].join(' and '),
    }),
  });
  onTestFinished(() => site.close());
  const state = {
    cookies: [
      {
        name: 'visit',
        value: SECRETS.cookie,
        domain: '127.0.0.1',
        path: '/',
        expires: -1,
        httpOnly: true,
        secure: false,
        sameSite: 'Lax',
      },
    ],
    origins: [{ origin: site.url, localStorage: [{ name: 'accessToken', value: SECRETS.stored }] }],
  };
  return { site, state };
}

test('a login, by storage state or in set-up, works, and no secret reaches any output', async () => {
  const { site, state } = await members();
  const member = (is) => ({ tool: 'me', result: { member: is } });
  const failing = {
    user: 'Who am I?',
    expect: { calls: [{ tool: 'me', result: { echo: '', kept: '', at: '', typed: '-' } }] },
    script: { answer: '{{ results.0 }}' },
  };
  const base = { url: `${site.url}/?invite=\${QUERY}`, headers: { 'x-staging': '${HEADER}' } };
  const signIn = [
    { fill: { label: 'Password', value: '${WORD}' } },
    { fill: { label: 'Code', value: '${CODE}' } },
    { click: { role: 'button', name: 'Sign in' } },
  ];
  const { record, dir, stderr, json } = await runSuite(
    {
      site: { ...base, storageState: 'state.json' },
      scenarios: [
        { id: 'stored', steps: [{ call: member(true) }, { call: member(false), as: 'stranger' }] },
        { id: 'stored and shown', ...failing },
      ],
    },
    ['typed.yaml', '--trace'],
    {
      files: {
        'state.json': state,
        'typed.yaml': {
          site: base,
          scenarios: [
            { id: 'typed', setup: signIn, steps: [{ call: member(true) }] },
            { id: 'typed and shown', setup: signIn, ...failing, user: 'My key is ${OPENAI_API_KEY}.' },
          ],
        },
      },
      env: {
        QUERY: SECRETS.query,
        HEADER: SECRETS.header,
        WORD: SECRETS.password,
        CODE: SECRETS.pin,
        OPENAI_API_KEY: SECRETS.key,
      },
    },
  );
  expect(['stored', 'typed', 'stored and shown', 'typed and shown'].map((id) => record(id).verdict)).toEqual([
    'passed',
    'passed',
    'failed',
    'failed',
  ]);

  const traces = json.records.map(({ tracePath }) =>
    unzipSync(readFileSync(path.join(dir, tracePath, '../playwright-trace.zip'))),
  );
  expect(strFromU8(traces[0]['trace.network'])).toContain('/me');
  const zipped = traces.flatMap((files) =>
    Object.entries(files).flatMap(([name, bytes]) => (name.endsWith('.jpeg') ? [] : strFromU8(bytes))),
  );
  const junit = await stopline(['report', '--format', 'junit'], { cwd: dir });
  const output = [
    everythingIn(path.join(dir, 'reports'), /\.(?:png|zip)$/),
    stderr,
    JSON.stringify(json),
    junit.stdout,
    ...zipped,
  ].join('\n');
  expect(output).toContain('[redacted] and [redacted]');
  const { pin, ...long } = SECRETS;
  expect(Object.values(long).filter((secret) => output.includes(secret))).toEqual([]);
  expect(
    new RegExp(String.raw`.{0,60}(?<![\w.:+/=-])${pin}(?![\w.]).{0,20}`).exec(output)?.[0],
  ).toBeUndefined();
});

test('the locale, the time zone and the viewport reach the page', async () => {
  const { site } = await members();
  const result = { language: 'zh-TW', zone: 'Asia/Taipei', width: 390 };
  const { record } = await runSuite({
    site: {
      url: site.url,
      locale: 'zh-TW',
      timezoneId: 'Asia/Taipei',
      viewport: { width: 390, height: 700 },
    },
    scenarios: [{ id: 'device', ...calls({ tool: 'device', result }) }],
  });
  expect(gist(record('device'))).toMatchObject(passes());
  expect(site.log[0].headers['accept-language']).toMatch(/^zh-TW/);
});

test.each([
  [{ timezoneId: 'Taipei' }, [], 2, 'a zone such as Asia/Taipei'],
  [{ locale: 'zh_TW' }, [], 2, 'a language tag'],
  [{ storageState: 'none.json' }, [], 2, 'there is no such file'],
  [{}, ['--storage-state', 'suite.yaml'], 2, 'this is no storage state'],
  [{}, ['--headed'], 3, '`--headed` needs'],
])('%j with %j is refused', async (more, args, code, message) => {
  const dir = project({
    'suite.yaml': { site: { url: 'http://127.0.0.1:9', ...more }, scenarios: [{ id: 'a', user: 'Hi.' }] },
  });
  const env = { DISPLAY: '', WAYLAND_DISPLAY: '', STOPLINE_BROWSER: 'headless_shell' };
  const { stdout, stderr, ...rest } = await stopline(['run', 'suite.yaml', ...args], { cwd: dir, env });
  expect([rest.code, stdout + stderr]).toEqual([code, expect.stringContaining(message)]);
});
