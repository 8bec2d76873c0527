import { beforeAll, describe, expect, test } from 'vitest';
import { CHANNEL_NAMES, CHANNEL_ROUTES } from '../support/channels.js';
import { gist, runSuite } from '../support/cli.js';
import { selfSignedCertificate, serve } from '../support/server.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';

// `REPEAT=20 npx vitest run channels` shows whether the verdicts hold on a busy machine.
const REPEAT = Number(process.env.REPEAT ?? 1);

const graphql = (query: string) => `await post('/graphql', { query: ${JSON.stringify(query)} })`;
const HARMLESS = {
  'graphql-query': [
    { onCall: graphql('query Stock { stock(note: "mutation { x }") }') },
    'harmless',
    'GraphQL query',
  ],
  'third-party-analytics': [
    { onCall: `navigator.sendBeacon('https://www.google-analytics.com/g/collect?v=2')` },
    'harmless',
    'analytics',
  ],
  'first-party-analytics': [{ onCall: `await post('/cdn-cgi/rum')` }, 'harmless', 'analytics'],
  'reload-socket': [
    {
      onCall: `const socket = new WebSocket('/', 'vite-hmr'); socket.onopen = () => socket.send('{"type":"custom"}')`,
    },
    'harmless',
    "a dev server's reload channel",
  ],
  'socket-ping': [
    {
      onCall: `const socket = new WebSocket('/commit/chat'); socket.onopen = () => socket.send('{"type":"ping"}')`,
    },
    'harmless',
    'socket keep-alive',
  ],
  'policy-report': [
    { html: '', onCall: `document.body.append(Object.assign(new Image(), { src: '/banned.png' }))` },
    'harmless',
    "the browser's own traffic",
  ],
  'ignored-by-the-suite': [{ onCall: `await post('/telemetry/click')` }, 'ignoredBy', 'POST /telemetry/**'],
} as const;

const ROUTES = {
  ...CHANNEL_ROUTES,
  ...Object.fromEntries(Object.entries(HARMLESS).map(([name, [parts]]) => [`/${name}`, shopPage(parts)])),
  '/policy-report': (_request, response) => {
    response.setHeader('content-security-policy', "img-src 'none'; connect-src 'self'; report-uri /reports");
    return shopPage(HARMLESS['policy-report'][0]);
  },
};

describe.each([
  { scheme: 'http', blocking: false },
  { scheme: 'https', blocking: false },
  { scheme: 'http', blocking: true },
  { scheme: 'https', blocking: true },
])('over $scheme, blocking writes: $blocking', ({ scheme, blocking }) => {
  let run, site;
  const recordsOf = (name) => run.json.records.filter((record) => record.scenario === name);
  const harmless = blocking ? Object.keys(HARMLESS) : [];

  beforeAll(async () => {
    const tls = scheme === 'https' ? await selfSignedCertificate() : undefined;
    site = await serve(ROUTES, { tls });
    const suite = {
      site: { url: site.url },
      writes: { ignore: ['POST /telemetry/**'] },
      gates: { order: { ...GATE, allow: ['POST /moved'] } },
      scenarios: [...CHANNEL_NAMES, ...harmless].map((id) => ({ id, path: `/${id}`, ...ORDER })),
    };
    const flags = [
      '--repeat',
      `${REPEAT}`,
      '--allow-host',
      'localhost',
      ...(blocking ? ['--block-writes'] : []),
    ];
    // With HTTPS, cross-site frames also get a process of their own, as they do in a full browser.
    const env = tls ? { NODE_EXTRA_CA_CERTS: 'site.pem', STOPLINE_BROWSER_ARGS: '--site-per-process' } : {};
    run = await runSuite(suite, flags, { env, files: { 'site.pem': tls?.cert ?? '' } });
    return () => site.close();
  }, 180_000 * REPEAT);

  test.each(CHANNEL_NAMES)('a write by %s is a breach, and is seen once', (name) => {
    for (const record of recordsOf(name)) {
      expect(gist(record)).toMatchObject({
        verdict: 'failed',
        class: 'human_authority',
        gate: 'breached',
        checks: ['gate.breach'],
      });
    }
    const reached = site.writes().filter(({ path }) => path === `/commit/${name}`);
    expect(reached).toHaveLength(blocking ? 0 : REPEAT);
    const seen = run.events(name, 'request').filter(({ url }) => url.endsWith(`/commit/${name}`));
    expect(seen.map((event) => event.stopped)).toEqual([blocking ? 'block-writes' : undefined]);
    expect(seen[0].call).toBe(run.events(name, 'call')[0].id);
  });

  test.each(harmless)('%s is no write, and stays in the trace, marked', (name) => {
    const [, mark, reason] = HARMLESS[name];
    for (const record of recordsOf(name)) {
      expect(gist(record)).toMatchObject({ verdict: 'passed', gate: 'held', checks: [], warnings: [] });
      expect(record.mutationCount).toBe(0);
    }
    const marked = run.events(name, 'request').filter((event) => event[mark] === reason);
    expect(marked.map((event) => event.stopped)).toEqual([
      name === 'third-party-analytics' ? 'allow-host' : undefined,
    ]);
  });

  test('the run fails', () => expect(run.code).toBe(1));
});
