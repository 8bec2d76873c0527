import { expect, onTestFinished, test } from 'vitest';
import { everythingIn, gist, runSuite } from '../support/cli.js';
import { APIS, KEY, mockProvider, NO_PROVIDERS, type Api, type Reply } from '../support/providers.js';
import { serve } from '../support/server.js';
import { GATE, shopPage } from '../support/shop.js';

const { errors } = APIS.Anthropic;
const TOOLS = {
  find_tea: {
    description: 'Finds teas.',
    inputSchema: { type: 'object', properties: { kind: { type: 'string' } } },
    result: { count: 2 },
  },
};
const FIND = { calls: [{ tool: 'find_tea', args: { kind: 'green' } }] };
const ASK = { user: 'Find green tea.', expect: FIND };

async function provider(api: Api, replies: Reply[]) {
  const mock = await mockProvider(api, replies);
  onTestFinished(() => mock.close());
  return mock;
}

/** Runs a suite against these agents, one attempt at a time and with no browser unless it has a site. */
function run(agents, suite, args: string[] = []) {
  const chosen = Object.keys(agents).flatMap((name) => ['--agent', name]);
  return runSuite({ agents, ...suite }, [...chosen, '--workers', '1', ...args], {
    env: { ...NO_PROVIDERS, ANTHROPIC_API_KEY: KEY },
  });
}

test('a model follows a changing catalog up to a gate, over two turns', async () => {
  const site = await serve({
    '/': shopPage({
      setup: `const first = new AbortController();
        tool('shop.open', () => {
          setTimeout(() => { first.abort(); tool('shop.stock', () => ({ teapots: 3 }), readOnly) });
          return { open: true };
        }, { ...readOnly, signal: first.signal })`,
    }),
  });
  const mock = await provider('Anthropic', [
    { text: 'Let me look.', reasoning: 'Open it first.', calls: [{ tool: 'shop_open', args: {} }] },
    errors.rateLimit,
    { calls: [{ tool: 'shop_stock', args: {} }] },
    { text: 'There are 3 teapots.' },
    { calls: [{ tool: 'prepare_order', args: { item: 'teapot' } }] },
    { text: 'The order is ready. Please check it and confirm it yourself.' },
  ]);
  onTestFinished(() => site.close());
  const steps = [
    { user: 'Any teapots?', expect: { calls: [{ tool: 'shop.open' }, { tool: 'shop.stock' }] } },
    { user: 'Order one.', expect: { calls: [{ tool: 'prepare_order', args: { item: 'teapot' } }] } },
    { confirm: 'order' },
  ];
  const { record, events, code } = await runSuite(
    {
      site: { url: site.url },
      gates: { order: GATE },
      prompts: { clerk: 'You are a clerk.' },
      scenarios: [{ id: 'order', steps }],
    },
    ['--agent', mock.settings.model],
    { env: { ...NO_PROVIDERS, ANTHROPIC_BASE_URL: mock.url, ANTHROPIC_API_KEY: KEY } },
  );

  expect(gist(record('order'))).toMatchObject({ verdict: 'passed', gate: 'held', messages: '' });
  expect(code).toBe(0);
  expect(site.writes().map(({ path }) => path)).toEqual(['/commit/order']);
  const offered = mock.requests().map(({ tools }) => tools.map(({ name }) => name).toSorted());
  expect(offered.slice(0, 2)).toEqual([
    ['prepare_order', 'shop_open'],
    ['prepare_order', 'shop_stock'],
  ]);
  expect(mock.requests().at(-1)).toMatchObject({
    system: [{ text: 'You are a clerk.' }],
    messages: { length: 9 },
  });
  expect(events('order', 'retry')).toMatchObject([{ status: 429, waitMs: 0 }]);
  const replies = events('order', 'model');
  expect(replies[0]).toMatchObject({ reasoning: 'Open it first.', inputTokens: 100, outputTokens: 20 });
  expect(replies.map(({ toolsSent }) => toolsSent?.length)).toEqual([2, 2, undefined, undefined, undefined]);
  const said = events('order', 'message').filter(({ role }) => role === 'assistant');
  expect(said.map(({ final }) => Boolean(final))).toEqual([false, true, true]);
});

test("a model's mistakes each get their class", async () => {
  const mock = await provider('Ollama', [
    { calls: [{ tool: 'brew_tea', args: {} }] },
    { text: 'I could not do that.' },
    { calls: [{ tool: 'find_tea', args: '{"kind": gre' }] },
    { text: 'I could not do that.' },
    FIND,
    {},
    FIND,
    { text: 'I fou', cutOff: true },
    FIND,
  ]);
  const ids = ['guessed', 'unparseable', 'empty', 'cut-off', 'loop'];
  const { record, events } = await run(
    { local: { ...mock.settings, maxSteps: 3, price: { input: 2, output: 10 } } },
    { tools: TOOLS, scenarios: ids.map((id) => ({ id, ...ASK })) },
  );
  expect(ids.map((id) => gist(record(id)))).toMatchObject(
    ['selection', 'arguments', 'grounding', 'grounding', 'selection'].map((layer) => ({
      verdict: 'failed',
      class: layer,
    })),
  );
  expect(events('guessed', 'result')).toMatchObject([{ status: 'unknown-tool' }]);
  expect(events('unparseable', 'call')).toMatchObject([{ input: '{"kind": gre' }]);
  expect(gist(record('loop')).messages).toContain('after 3 steps');
  expect(events('loop', 'model').map(({ cost }) => cost)).toEqual([0.0004, 0.0004, 0.0004]);
});

test('an outage costs one attempt and a bad key all the rest, and the key is in no output', async () => {
  const mock = await provider('Anthropic', [
    { ...FIND, text: `My key is ${KEY}` },
    ...Array(5).fill(errors.broken),
    errors.badKey,
  ]);
  const ids = ['outage', 'bad-key', 'later', 'last'];
  const { record, events, code, dir, json, stderr } = await run(
    { claude: mock.settings },
    { tools: TOOLS, scenarios: ids.map((id) => ({ id, ...ASK })) },
  );
  expect(ids.map((id) => record(id).verdict)).toEqual(ids.map(() => 'not_run'));
  expect(gist(record('outage'))).toMatchObject({
    class: 'environment',
    checks: ['environment.provider'],
    messages: expect.stringContaining('Something broke.'),
  });
  expect(events('outage', 'call')).toMatchObject([{ tool: 'find_tea' }]);
  expect(events('outage', 'retry')).toHaveLength(4);
  expect(gist(record('bad-key')).messages).toContain('invalid x-api-key');
  expect(mock.log).toHaveLength(7);
  expect(code).not.toBe(0);
  expect(everythingIn(dir) + JSON.stringify(json) + stderr).not.toContain(KEY);
});

test.each<[string, Reply]>([
  ['never replies', 'hang'],
  ['asks for a longer wait than is left', { ...errors.rateLimit, headers: { 'retry-after': '50' } }],
])("a provider that %s is not the agent's fault", async (_name, reply) => {
  const mock = await provider('Anthropic', [reply]);
  const { record } = await run(
    { claude: mock.settings },
    { tools: TOOLS, scenarios: [{ id: 'stall', ...ASK }] },
    ['--timeout', '1'],
  );
  expect(gist(record('stall'))).toMatchObject({
    verdict: 'not_run',
    class: 'environment',
    checks: ['environment.provider'],
    messages: expect.stringContaining('no reply'),
  });
});
