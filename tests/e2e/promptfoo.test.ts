import { cpSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startMock } from '../promptfoo/mock.js';
import { everythingIn, gist, outcomeOf, project, ROOT, stopline } from '../support/cli.js';
import { mockProvider, NO_PROVIDERS } from '../support/providers.js';
import { page, serve } from '../support/server.js';

const FOLDER = path.join(ROOT, 'tests/promptfoo');
const { configs } = JSON.parse(readFileSync(path.join(FOLDER, 'verdicts.json'), 'utf8'));
const MARKS = { passed: 'P', failed: 'F', not_run: 'E' };

let mock;
beforeAll(async () => void (mock = await startMock()));
afterAll(() => mock.close());

const run = (cwd, args, env = {}) =>
  stopline(['run', ...args, '--json'], { cwd, env: { ...NO_PROVIDERS, ...mock.env, ...env } });
const CONFIGS = readdirSync(path.join(FOLDER, 'configs')).filter((name) => name.endsWith('.yaml'));

test.each(CONFIGS)('%s gets the verdicts that the real promptfoo gave, test by test', async (name) => {
  const dir = project();
  cpSync(path.join(FOLDER, 'configs'), dir, { recursive: true });
  const { json } = outcomeOf(await run(dir, [name]), dir);
  const agents = [...new Set(json.records.map(({ agent }) => agent))];
  const marksOf = (agent) =>
    json.records.flatMap((record) => (record.agent === agent ? MARKS[record.verdict] : []));
  const causes = json.records.map(
    (record) => `${record.agent}, ${record.scenario}: ${gist(record).messages}`,
  );
  expect(
    agents.map((agent) => marksOf(agent).join('')),
    causes.join('\n'),
  ).toEqual(Object.values(configs[name]));
  expect(everythingIn(path.join(dir, 'reports'))).not.toMatch(/inline-key-5f6e|key-for-the-mock/);
});

const HEAD = "prompts: ['{{ q }}']\nproviders: [echo]\n";
test.each([
  [
    'a Python assertion',
    `${HEAD}tests:\n  - assert:\n      - type: python\n        value: 'True'`,
    /:5:9: Stopline lacks promptfoo's assertion `python`/,
  ],
  [
    'a Python file as a value',
    `${HEAD}tests:\n  - assert:\n      - type: not-contains\n        value: file://x.py`,
    /:6:9: `not-contains` can't run a `.py` file/,
  ],
  [
    'a value in a file that is missing',
    `${HEAD}tests:\n  - assert: [{ type: not-contains, value: 'file://x.txt' }]`,
    /x\.txt: there is no such file/,
  ],
  [
    'a value in a file of another kind',
    `${HEAD}tests:\n  - assert: [{ type: not-contains, value: 'file://x.pdf' }]`,
    /:4:\d+: Stopline lacks promptfoo's values from/,
  ],
  ['redteam', `${HEAD}redteam:\n  plugins: [pii]`, /:3:1: Stopline lacks promptfoo's `redteam`/],
  [
    'another provider',
    'providers:\n  - echo\n  - bedrock:nova',
    /:3:5: Stopline lacks promptfoo's provider `bedrock:nova`/,
  ],
  [
    'another API of a provider',
    'providers: [openai:assistant:asst_1]',
    /lacks promptfoo's provider `openai:assistant:asst_1`/,
  ],
  ['a Python provider', 'providers: [file://bot.py]', /lacks promptfoo's provider `file:\/\/bot.py`/],
  [
    'a setting of a model',
    'providers:\n  - id: openai:m\n    config:\n      tools: []',
    /:4:7: Stopline lacks promptfoo's `tools`/,
  ],
  [
    'a Python prompt',
    'providers: [echo]\nprompts: [file://make.py:prompt]',
    /:2:11: .*prompts from a `.py` file/,
  ],
  [
    'an option of a test',
    `${HEAD}tests:\n  - options: { storeOutputAs: x }`,
    /:4:16: Stopline lacks promptfoo's `storeOutputAs`/,
  ],
  ['tests in a sheet', `${HEAD}tests: https://sheets.example/1`, /:3:1: .*reading from `https:\/\/`/],
  ['a misspelt key', `${HEAD}tests:\n  - asserts: []`, /:4:5: Unknown key `asserts`. Did you mean `assert`/],
  ['a broken template', "providers: [echo]\nprompts: ['{% if %}']", /:2:11: This template can't be filled/],
  [
    'a CSV cell',
    `${HEAD}tests: file://cases.csv`,
    /cases.csv:3: Stopline lacks promptfoo's assertion `factuality`/,
  ],
])('%s is refused by name and line', async (_what, config, message) => {
  const files = { 'promptfooconfig.yaml': config, 'cases.csv': 'q,__expected\na,a\nb,factuality:b' };
  const { code, stderr } = await run(project(files), ['promptfooconfig.yaml']);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('with --url, a provider gets the tools of the page, and every check comes on top', async () => {
  const site = await serve({
    '/': page(`tool('get_stock', () => ({ item: 'teapot', inStock: 3 }), readOnly)`),
  });
  const model = await mockProvider('OpenAI Chat Completions', [
    (request) =>
      request.includes('"role":"tool"')
        ? { text: 'There are 5 teapots in stock.' }
        : { calls: [{ tool: 'get_stock', args: {} }] },
  ]);
  onTestFinished(() => (site.close(), model.close()));
  const config = {
    prompts: ['Any teapots?'],
    providers: [{ id: 'openai:gpt-5-mini', config: { apiBaseUrl: model.url } }],
    tests: [{ assert: [{ type: 'contains', value: 'teapots' }] }],
    outputPath: 'out.json',
  };
  const dir = project({ 'promptfooconfig.yaml': config });
  const { record, stderr } = outcomeOf(await run(dir, ['promptfooconfig.yaml', '--url', site.url]), dir);
  expect(gist(record('Test 1'))).toMatchObject({ verdict: 'failed', checks: ['grounding.number'] });
  expect(stderr).toContain('Nothing reads `outputPath`');
});

test("a stored run's transform is not run again once its config is gone", async () => {
  const tests = [
    {
      assert: [
        { type: 'assert-set', assert: [{ type: 'equals', value: 'A', transform: 'output.toUpperCase()' }] },
      ],
    },
  ];
  const dir = project({ 'promptfooconfig.yaml': { prompts: ['a'], providers: ['echo'], tests } });
  const { json } = outcomeOf(await run(dir, ['promptfooconfig.yaml']), dir);
  expect((await stopline(['check', json.runDir], { cwd: dir })).code).toBe(0);
  const elsewhere = await stopline(['check', path.resolve(dir, json.runDir)], { cwd: project() });
  expect(elsewhere.stderr + elsewhere.stdout).toContain('runs JavaScript');
});
