import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { outcomeOf, project, ROOT, runSuite, stopline } from '../support/cli.js';
import { APIS, KEY, mockProvider, NO_PROVIDERS, type Reply } from '../support/providers.js';
import { page, serve } from '../support/server.js';

const env = { ...NO_PROVIDERS, ANTHROPIC_API_KEY: KEY };

async function claude(replies: Reply[]) {
  const mock = await mockProvider('Anthropic', replies);
  onTestFinished(() => mock.close());
  return mock;
}

describe('doctor', () => {
  const { errors } = APIS.Anthropic;
  const noTools = { status: 400, body: { error: { message: 'gemma3 does not support tools' } } };
  test.each([
    [
      'works',
      { calls: [{ tool: 'ping', args: { word: 'hello' } }] },
      0,
      /✓ Key .*ANTHROPIC_API_KEY.*\n✓ Model .*\n✓ Tools /,
    ],
    ['has a bad key', errors.badKey, 3, /✗ Key .*401/],
    ['does not exist', errors.noModel, 3, /✗ Model .*404/],
    ['takes no tools', noTools, 3, /✓ Model .*\n✗ Tools .*does not support tools/],
    ['only talks', { text: 'ping(hello)' }, 3, /✗ Tools .*only said "ping\(hello\)"/],
  ])('--agent tells of a model that %s', async (_name, reply, exit, lines) => {
    const mock = await claude([reply]);
    const cwd = project({ 'scenarios/site.yaml': { agents: { mine: mock.settings } } });
    const { code, stdout } = await stopline(['doctor', '--agent', 'mine'], { cwd, env });
    expect([code, stdout, mock.log.length]).toEqual([exit, expect.stringMatching(lines), 1]);
    expect(stdout).not.toContain(KEY);
  });

  test('--agent tries a program too', async () => {
    const files = {
      'calls.mjs': "export default async ({ call }) => JSON.stringify(await call('ping', { word: 'hello' }))",
      'a.yaml': { agents: { calls: { module: 'calls.mjs' } } },
    };
    const { stdout } = await stopline(
      ['doctor', '--suite', 'a.yaml', '--agent', 'calls', '--agent', 'exec:no-such-program'],
      { cwd: project(files), env },
    );
    expect(stdout).toMatch(/✓ Agent +calls answered\n✓ Tools .*\n✗ Agent .*could not start/);
  });

  test("says what each provider would refuse or weaken in a page's tools", async () => {
    const site = await serve({
      '/': page(
        `tool('cart.add', () => ({}), { inputSchema: { type: 'object', anyOf: [{ required: ['n'] }], properties: { n: { type: 'integer', minimum: 1 } } } })`,
        '<form toolname="book" tooldescription="Books."><input name="guest[email]"><select name="city"><option value="">Any<option>Taipei</select></form>',
      ),
      '/plain': page(`tool('look', () => ({}))`),
    });
    onTestFinished(() => site.close());
    const { stdout } = await stopline(['doctor', site.url], { cwd: project() });
    for (const line of [
      'OpenAI, in `cart.add`, would refuse its name, `anyOf` at the top',
      'Anthropic, in `book`, would refuse the parameter name `guest[email]`',
      'the empty choice of `city`',
      'Gemini, in `cart.add`, would weaken the schema, by dropping `minimum` of `n`',
    ])
      expect(stdout).toContain(line);
    expect((await stopline(['doctor', `${site.url}/plain`], { cwd: project() })).stdout).toMatch(
      /✓ Providers/,
    );
  });
});

describe('a limit on spending', () => {
  const scenarios = ['a', 'b', 'c', 'd'].map((id) => ({ id, user: 'Hi.' }));
  const run = async (args, settings = {}, more = {}) => {
    const mock = await claude([{ text: 'Hello.' }]);
    const suite = { agents: { mine: { ...mock.settings, ...settings } }, scenarios, ...more };
    return { mock, ...(await runSuite(suite, ['--agent', 'mine', '--workers', '1', ...args], { env })) };
  };

  test.each([[['--max-tokens', '200']], [['--max-cost', '0.2']]])(
    '%j ends the run, and --resume makes the rest',
    async (flags) => {
      const { code, json, dir, mock, stderr } = await run(flags, { price: { input: 1000, output: 0 } });
      expect([code, json.records.map(({ verdict }) => verdict), mock.log.length]).toEqual([
        3,
        ['passed', 'passed', 'not_run', 'not_run'],
        2,
      ]);
      expect([json.records[3].notRunReason, json.releases[0].ship]).toEqual([
        expect.stringContaining(flags[0]),
        'unknown',
      ]);
      expect(stderr).toContain(`stopline run --resume ${json.runDir}`);
      const resumed = outcomeOf(
        await stopline(['run', '--resume', json.runDir, '--json'], { cwd: dir, env }),
        dir,
      );
      expect([resumed.code, resumed.json.summary.passed, mock.log.length]).toEqual([0, 4, 4]);
    },
  );

  test('that the last attempt reaches changes nothing', async () => {
    expect((await run(['--max-tokens', '480'])).code).toBe(0);
  });

  test("counts the judges' tokens", async () => {
    const judge = await claude([{ text: '{"reason":"Polite.","pass":true,"score":1}' }]);
    const more = {
      judges: { panel: judge.settings },
      defaults: { expect: { answer: [{ type: 'llm-rubric', value: 'Polite' }] } },
    };
    const { json } = await run(['--max-tokens', '200'], {}, more);
    expect([json.summary.passed, json.records[0].judgeUsage.inputTokens]).toEqual([1, 100]);
  });

  test('is refused for a model with no price, and warns of an agent that reports nothing', async () => {
    await expect(run(['--max-cost', '1'])).rejects.toThrow(/Exit 2[^]*needs a price for anthropic:/);
    const agent = `exec:node ${path.join(ROOT, 'scenarios/examples/support-bot.js')}`;
    const { stderr } = await runSuite({ scenarios }, ['--agent', agent, '--max-tokens', '5']);
    expect(stderr.match(/reports nothing that the limit could count/g)).toHaveLength(1);
  });
});

test("the cases of an evals.json tell a model today's date, and a suite's own scenarios don't", async () => {
  const mock = await claude([{ text: 'Hello.' }]);
  const files = { 'evals.json': [{ messages: [{ role: 'user', content: 'Hi.' }] }] };
  const suite = {
    agents: { mine: mock.settings },
    scenarios: [{ id: 'a', user: 'Hi.' }],
    include: [{ file: 'evals.json' }],
  };
  await runSuite(suite, ['--agent', 'mine', '--workers', '1'], { env, files });
  expect(mock.requests().map(({ system }) => system?.[0].text)).toEqual([
    undefined,
    expect.stringMatching(/Today's date is \d{4}-\d\d-\d\d/),
  ]);
});
