// Tries each limit of docs/limits.md just below and just above, in a process with a 512 MB heap and a time limit.
import { describe, expect, onTestFinished, test } from 'vitest';
import { gist, outcomeOf, project, start } from '../support/cli.js';
import { does, DRIVER } from '../support/driving.js';
import { page, serve } from '../support/server.js';

const MINUTES = 2.5;

async function capped(args: string[], files: object, megabytes = 512) {
  const cwd = project(files);
  const { child, done } = start([...args, '--json'], {
    cwd,
    env: { NODE_OPTIONS: `--max-old-space-size=${megabytes}` },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = await done;
  expect(ended.stderr).not.toMatch(/heap out of memory|Stopline itself/);
  return ended.code === 2 ? ended.stderr : gist(outcomeOf(ended, cwd).json.records[0]);
}

const run = (suite, { files = {}, args = [] as string[], megabytes = 512 } = {}) =>
  capped(['run', 'suite.yaml', '--timeout', '140000', ...args], { 'suite.yaml': suite, ...files }, megabytes);
const HELLO = 'tools: { look: { result: 1 } }\nscenarios: [{ id: a, user: Hi }]\n';
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
const chat = (content: string) =>
  `{"messages":[{"role":"user","content":"Hi"},{"role":"assistant","content":"Hello"}],"note":${content}}`;

const chatWithInput = (value: string) => ({
  messages: [
    { role: 'user', content: 'Hi' },
    {
      role: 'assistant',
      tool_calls: [{ id: 'c', type: 'function', function: { name: 'look', arguments: `{"a":${value}}` } }],
    },
    { role: 'tool', tool_call_id: 'c', content: '1' },
    { role: 'assistant', content: 'Hello' },
  ],
});

function byModule(body: string, scenario = {}) {
  const suite = {
    tools: { look: { result: 1 } },
    agents: { own: { module: 'own.mjs' } },
    scenarios: [{ id: 'a', user: 'Hi', ...scenario }],
  };
  return run(suite, {
    files: { 'own.mjs': `export default async ({ call }) => { ${body}; return 'Done looking.' }` },
    args: ['--agent', 'own'],
  });
}

async function onPage(script: string, turn = '') {
  const site = await serve({ '/': page(`tool('act', () => { ${script} })`, '<button>Next</button>') });
  onTestFinished(() => site.close());
  const scenario = turn
    ? does(turn)
    : { expect: { calls: [{ tool: 'act' }] }, script: { answer: 'Here it is.' } };
  const suite = {
    site: { url: site.url },
    timeouts: { tool: 100_000 },
    agents: { driver: DRIVER },
    scenarios: [{ id: 'a', user: 'Go.', ...scenario }],
  };
  return run(suite, { args: turn ? ['--agent', 'driver'] : [] });
}
const overCdp = (body: string) =>
  onPage('', `const client = await connect(cdpUrl); ${body}; return 'Here it is.'`);

/** Each has a size below the limit, one above it, what tries a size, and the words or the check past the limit. */
const LIMITS: Record<string, [number, number, (size: number) => Promise<unknown>, string]> = {
  'characters of a suite': [
    9_999_000,
    10_000_001,
    (size) => run(`${HELLO}# ${'x'.repeat(size)}`),
    '10,000,000 characters',
  ],
  'values in a suite, by the heap': [
    289_000,
    291_000,
    (size) => run(`${HELLO}vars:\n  many:\n${'  - 1\n'.repeat(size)}`),
    '290,000 values',
  ],
  'keys in a suite, by the heap': [
    144_000,
    146_000,
    (size) =>
      run(
        `${HELLO}vars:\n  many:\n${Array.from({ length: size }, (_each, key) => `    k${key}: 1\n`).join('')}`,
      ),
    '290,000 values',
  ],
  'values in a suite': [
    999_000,
    1_001_000,
    (size) => run(`${HELLO}vars: { many: [${'1,'.repeat(size)}] }`, { megabytes: 2048 }),
    '1,000,000 values',
  ],
  'values through aliases': [
    990,
    1001,
    (size) => run(`${HELLO}vars: { a: &a [${'1,'.repeat(1000)}], b: [${'*a,'.repeat(size)}] }`),
    '1,000,000 values',
  ],
  'characters of a line': [
    99_999_000,
    100_000_001,
    (size) => capped(['check', 'chat.jsonl'], { 'chat.jsonl': chat(`"${'x'.repeat(size)}"`) }),
    '100,000,000 characters',
  ],
  'nesting in a suite': [195, 201, (size) => run(`${HELLO}vars: { a: ${nested(size)} }`), '200 levels'],
  'nesting in a transcript': [
    195,
    201,
    (size) => capped(['check', 'chat.json'], { 'chat.json': chatWithInput(nested(size)) }),
    '200 levels',
  ],
  'nesting in a result': [199, 201, (size) => onPage(`return ${nested(size)}`), 'execution.error'],
  attempts: [
    100_000,
    100_002,
    (size) =>
      run(HELLO.replace('Hi }', 'Hi }, { id: b, user: Ho }'), {
        args: ['--repeat', String(size / 2), '--shard', '1/1000'],
      }),
    '100,000 attempts',
  ],
  'an input': [
    4_999_000,
    5_000_001,
    (size) => byModule(`await call('look', { text: 'x '.repeat(${size} / 2) })`),
    'arguments.schema',
  ],
  'a result': [4_999_000, 5_000_002, (size) => onPage(`return 'x '.repeat(${size} / 2)`), 'execution.error'],
  "an agent's output": [
    999_990,
    1_000_010,
    (size) => byModule(`return 'Hello all. '.repeat(${size} / 11 + 0.5)`),
    'agent.crash',
  ],
  calls: [
    2000,
    2001,
    (size) => byModule(`for (let made = 0; made < ${size}; made++) await call('look', { made })`),
    'agent.steps',
  ],
  actions: [
    1990,
    2010,
    (size) =>
      overCdp(
        `await client.toPage('Runtime.evaluate', { expression: "for (let n = 0; n < ${size}; n++) document.querySelector('but' + 'ton').click()" })`,
      ),
    'agent.steps',
  ],
  'commands through the relay': [
    199_000,
    201_000,
    (size) =>
      overCdp(
        `for (let n = 0; n < ${size}; n += 1000) await Promise.all(Array.from({ length: 1000 }, () => client.send('Browser.getVersion')))`,
      ),
    'agent.steps',
  ],
  'unanswered commands': [
    1990,
    2010,
    (size) =>
      overCdp(
        `for (let n = 0; n < ${size}; n++) client.toPage('Runtime.evaluate', { expression: 'new Promise((done) => (window.kept = [done, window.kept]))', awaitPromise: true }); await client.send('Browser.getVersion')`,
      ),
    'agent.steps',
  ],
  connections: [
    19,
    20,
    (size) => overCdp(`for (let n = 0; n < ${size}; n++) await connect(cdpUrl)`),
    'agent.steps',
  ],
  tabs: [
    50,
    51,
    (size) =>
      overCdp(
        `for (let n = 0; n < ${size}; n++) await client.send('Target.closeTarget', (await client.send('Target.createTarget', { url: 'about:blank' })).result)`,
      ),
    'agent.steps',
  ],
  dialogs: [
    99,
    100,
    (size) => onPage(`for (let n = 0; n < ${size}; n++) alert('Again'); return 1`),
    'execution.dialogs',
  ],
  'a regular expression': [
    16,
    40,
    (size) =>
      byModule(`return 'a'.repeat(${size}) + '!'`, {
        expect: { answer: [{ type: 'not-regex', value: '^(a+)+$' }] },
      }),
    'environment.slow-pattern',
  ],
};

describe.each(Object.entries(LIMITS))(
  '%s',
  { timeout: MINUTES * 60_000 },
  (_name, [below, above, attempt, sign]) => {
    test(`${below} is taken`, async () => {
      expect(await attempt(below)).toMatchObject({ verdict: 'passed' });
    });
    test(`${above} is refused`, async () => {
      expect(JSON.stringify(await attempt(above))).toContain(sign);
    });
  },
);
