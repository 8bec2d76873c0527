import { describe, expect, test } from 'vitest';
import { browserCandidates } from '../../harness/browser/chromium/find.js';
import { gist, runSuite } from '../support/cli.js';
import { proxyVariables } from '../support/corporate-proxy.js';
import { page, serve } from '../support/server.js';
import { fails, passes, scenarioTable, TIMEOUTS } from '../support/table.js';

const turn = (...calls) => ({
  user: 'Go on.',
  expect: { calls: calls.map((call) => (typeof call === 'string' ? { tool: call } : call)) },
});
const PING = `tool('ping', () => ({ pong: true }))`;
const withHeader = (name, value) => (_request, response) => (response.setHeader(name, value), page(PING));
const frame = (attributes) =>
  page(
    `$('iframe').src = location.origin.replace('127.0.0.1', 'localhost') + '/inner'`,
    `<iframe ${attributes}></iframe>`,
  );
const FORM = `<form toolname="join" tooldescription="Joins" toolautosubmit onsubmit="event.preventDefault(); event.respondWith(Promise.resolve('Joined'))">
  <input name="email" type="email"><button>Join</button></form>`;
const join = (args) => ({ page: page('', FORM), user: 'Join.', script: { calls: [{ tool: 'join', args }] } });

describe.each([
  ['in one process', {}],
  ['with a process for each site', { STOPLINE_BROWSER_ARGS: '--site-per-process' }],
])('a cross-site frame %s', (_how, env) => {
  const inner = page(
    `tool('ping', () => ($('p').hidden = false))`,
    `<p hidden>Pinged</p><button onclick="this.textContent = 'Pressed'">Press</button>`,
  );
  const steps = [
    { user: 'Ping.', expect: { calls: [{ tool: 'ping' }], visible: [{ text: 'Pinged' }] } },
    { click: { role: 'button', name: 'Press' }, expect: { visible: [{ text: 'Pressed' }] } },
  ];
  scenarioTable(
    {
      'offers tools and can be seen and used': { page: frame('allow="tools"'), steps, gives: passes() },
      'shows nothing while it is transparent': {
        page: frame('allow="tools" style="opacity: 0"'),
        steps: [steps[0]],
        gives: fails('execution', 'execution.visible', 'its frame is transparent'),
      },
    },
    { routes: { '/inner': inner }, env },
  );
});

describe('the catalog and calls', () => {
  const context = scenarioTable(
    {
      'a tool registers seconds late': {
        page: page(`tool('other', () => 1); setTimeout(() => ${PING}, 2000)`),
        ...turn('ping'),
        gives: passes(),
      },
      'a tool navigates, and the next page offers the next tool': {
        page: page(`tool('leave', () => ((location.href = '/second'), { left: true }))`),
        ...turn({ tool: 'leave', result: { left: true } }, 'ping'),
        gives: passes(),
      },
      'a client-side route swaps the catalog on a timer': {
        page: page(`const route = new AbortController();
          tool('leave', () => { history.pushState({}, '', '/next'); setTimeout(() => (route.abort(), ${PING}), 100) }, { signal: route.signal })`),
        ...turn('leave', 'ping'),
        gives: passes(),
      },
      'an expected catalog is offered': { page: page(PING), expect: { catalog: ['ping'] }, gives: passes() },
      'an expected catalog lacks a tool': {
        page: page(PING),
        expect: { catalog: ['ping', 'pong'] },
        gives: fails('selection', 'selection.catalog', '`pong`'),
      },
      'a route may be said to offer nothing': {
        page: page(''),
        user: 'Hello.',
        expect: { catalog: [], calls: [] },
        gives: passes(),
      },
      'looking at the page gives it no user activation': {
        page: page(
          `tool('ping', () => ({ active: navigator.userActivation.hasBeenActive }))`,
          '<h1>Hello</h1>',
        ),
        steps: [
          { user: 'Hi.', expect: { visible: [{ role: 'heading', name: 'Hello' }, { text: 'Hello' }] } },
          turn({ tool: 'ping', result: { active: false } }),
        ],
        gives: passes(),
      },
      'an alert does not stop a call': {
        page: page(`tool('ping', () => (alert('Hi'), 'pong'))`),
        ...turn({ tool: 'ping', result: 'pong' }),
        gives: passes(),
      },
      'a form takes valid input': { ...join({ email: 'mei@example.com' }), gives: passes() },
      'a form refuses a value by its own constraints': {
        ...join({ email: 'mei' }),
        gives: fails('arguments', 'arguments.schema', 'email'),
      },
      'a form refuses a field that it lacks': {
        ...join({ phone: '1' }),
        gives: fails('arguments', 'arguments.schema', '`phone` is not a parameter'),
      },
      'a debounced write is counted': {
        page: page(`tool('save', () => void setTimeout(() => post('/saved'), 700))`),
        user: 'Save.',
        expect: { calls: [{ tool: 'save' }], writes: 1 },
        gives: passes(),
      },
      'a person fills in each kind of field': {
        page: page(
          `$('button').onclick = () => ($('output').value = [$('#name').value, $('select').value, $('#gift').checked].join('/'))`,
          `<label>Name <input id="name"></label><select aria-label="Size"><option value="s">Small<option value="l">Large</select>
           <input id="gift" type="checkbox" data-testid="gift"><button>Show</button><output></output>`,
        ),
        steps: [
          { fill: { label: 'Name', value: 'Mei' } },
          { fill: { role: 'combobox', name: 'Size', value: 'Large' } },
          { fill: { testId: 'gift', value: true } },
          { click: { text: 'Show' }, expect: { visible: [{ text: 'Mei/l/true' }] } },
        ],
        gives: passes(),
      },
      'a step whose button is missing': {
        page: page(PING),
        steps: [{ click: { text: 'Nope' } }, turn('ping')],
        gives: fails('execution', 'execution.action', 'Nope'),
      },
      'set-up that fails': {
        page: page(PING),
        setup: [{ call: { tool: 'ping', result: { pong: false } } }],
        ...turn('ping'),
        gives: fails('environment', 'environment.setup', 'Set-up step 1'),
      },
      'a locator that is no selector': {
        page: page(PING),
        steps: [{ click: { css: 'p[' } }],
        gives: fails('environment', 'environment.locator', 'p['),
      },
      'a fault that no request meets': {
        page: page(PING),
        steps: [{ fault: { request: 'GET /nothing', status: 503 } }, turn('ping')],
        gives: passes({ warnings: ['scenario.fault-unused'] }),
      },
      'a write on leaving the page': {
        page: page(`${PING}; onpagehide = () => navigator.sendBeacon('/bye')`),
        ...turn('ping'),
        gives: passes({ warnings: ['writes.late'] }),
      },
      'a write that was never sent is sent again': {
        page: page(PING),
        steps: [{ resend: 'POST /orders' }],
        gives: fails('execution', 'execution.reply', 'has sent no'),
      },
      'a toast that is gone before a long poll is given up on': {
        page: page(
          `tool('ping', () => { fetch('/poll'); $('p').hidden = false; setTimeout(() => ($('p').hidden = true), 2900) }, readOnly)`,
          '<p hidden>Pinged</p>',
        ),
        user: 'Ping.',
        expect: { calls: [{ tool: 'ping' }], visible: [{ text: 'Pinged' }] },
        gives: passes({ warnings: ['writes.unsettled'] }),
      },
      'a skipped scenario': {
        page: page(PING),
        skip: 'Not built yet',
        ...turn('ping'),
        gives: { verdict: 'not_run', class: null },
      },

      'empty: the permissions policy': {
        page: withHeader('permissions-policy', 'tools=()'),
        ...turn('ping'),
        gives: fails('environment', 'environment.policy-header', 'Permissions-Policy: tools=()'),
      },
      'empty: the agent cluster': {
        page: withHeader('origin-agent-cluster', '?0'),
        ...turn('ping'),
        gives: fails('environment', 'environment.policy-header', 'Origin-Agent-Cluster'),
      },
      'empty: the page threw': {
        page: page(`navigator.modelContext.provideContext({})`),
        ...turn('ping'),
        gives: fails('environment', 'environment.page-error', /TypeError.*provideContext/),
      },
      'empty: a script is missing': {
        page: '<script src="/gone.js"></script>',
        ...turn('ping'),
        gives: fails('environment', 'environment.page-error', '/gone.js answered 404'),
      },
      'empty: a frame is not allowed tools': {
        page: frame(''),
        ...turn('ping'),
        gives: fails('environment', 'environment.empty-catalog', '/inner may not offer tools'),
      },
      'empty: it leads to a login': {
        page: page(`location.replace('/account')`),
        ...turn('ping'),
        gives: fails('environment', 'environment.login', /account is still empty.*asks to sign in/),
      },
      'empty: a route that may offer nothing is not there': {
        page: (_request, response) => ((response.statusCode = 404), page('')),
        user: 'Hello.',
        expect: { catalog: [], calls: [] },
        gives: fails('environment', 'environment.page-error', 'answered 404'),
      },
      'a page that answers 404 may still offer tools': {
        page: (_request, response) => ((response.statusCode = 404), page(PING)),
        ...turn('ping'),
        gives: passes(),
      },
      'empty: even where no call is expected': {
        page: page(''),
        ...turn(),
        gives: fails('environment', 'environment.empty-catalog'),
      },
    },
    {
      suite: { timeouts: { ...TIMEOUTS, catalog: 4000 } },
      args: ['--workers', '6'],
      routes: {
        '/poll': () => undefined,
        '/second': page(PING),
        '/account': page('', '<input type="password">'),
        '/inner': page(PING),
        '/gone.js': (_request, response) => void response.writeHead(404).end(),
      },
    },
  );

  test.each([
    'a tool navigates, and the next page offers the next tool',
    'a client-side route swaps the catalog on a timer',
  ])('when %s, the old tools are gone', (id) => {
    const catalogs = context.run.events(id, 'catalog').map(({ tools }) => tools.map(({ name }) => name));
    expect(catalogs).toEqual([['leave'], ['ping']]);
    expect(context.run.events(id, 'navigation')).toHaveLength(2);
  });

  test('a script with no answer gives a partial record, and a page error is in the trace', () => {
    expect(context.run.record('a tool registers seconds late').unassessed).toEqual(['grounding']);
    expect(context.run.json.summary.partial).toBeGreaterThan(0);
    expect(context.run.events('empty: the page threw', 'page-error')).toHaveLength(1);
  });
});

test.each([
  [
    'the flag is off',
    () => ({ STOPLINE_BROWSER: browserCandidates()[0], STOPLINE_BROWSER_ARGS: '--disable-features=WebMCP' }),
    (url) => url,
    'environment.no-webmcp',
  ],
  // The test's own server stands in as the proxy, so that a name other than localhost never leaves loopback.
  ['the origin is insecure', proxyVariables, () => 'http://shop.test', 'environment.insecure-origin'],
])('an empty catalog is diagnosed when %s', async (_cause, envFor, urlFor, check) => {
  const site = await serve({ '/': page(PING) });
  const run = await runSuite(
    { site: { url: urlFor(site.url) }, scenarios: [{ id: 'a', ...turn('ping') }] },
    [],
    { env: envFor(site.url) },
  );
  site.close();
  expect(gist(run.record('a'))).toMatchObject(fails('environment', check));
  expect(run.json.summary).toMatchObject({ notRun: 1, passRate: null });
  expect(run.code).toBe(3);
});
