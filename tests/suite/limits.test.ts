import path from 'node:path';
import { expect, test } from 'vitest';
import { check, defineAgent, load, run } from '../../harness/index.js';
import { gist, project } from '../support/cli.js';
import { fails, passes } from '../support/table.js';

const SCENARIO = 'scenarios: [{ id: a, user: Hi }]';
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const bomb = Array.from(
  { length: 9 },
  (_each, level) => `  a${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`).join(', ')}]`,
).join('\n');
const fileOf = (content, name = 'suite.yaml') => path.join(project({ [name]: content }), name);

test.each([
  ['an alias bomb', `vars:\n  a0: &a0 [x]\n${bomb}\n${SCENARIO}`, /alias/i],
  [
    'one long text under many aliases',
    `vars:\n  a: &a ${'x'.repeat(1e5)}\n  b: [${Array(200).fill('*a').join(',')}]\n${SCENARIO}`,
    /With its aliases followed/,
  ],
  ['an alias inside its anchor', `vars: &a { b: *a }\n${SCENARIO}`, /alias inside its own anchor/],
  [
    'deep nesting',
    `vars: { a: ${nested(250)} }\n${SCENARIO}`,
    /suite\.yaml:1:\d+: This is nested more than 200/,
  ],
  ['very deep nesting', `vars: { a: ${nested(50_000)} }\n${SCENARIO}`, /nested more than 200/],
  ['a huge file', `# ${'x'.repeat(1e7)}`, /more than 10,000,000 characters/],
  [
    'a __proto__ key',
    'scenarios:\n- id: a\n  user: Hi\n  expect: { calls: [{ tool: t, args: { __proto__: 1 } }] }',
    /suite\.yaml:4:\d+: `__proto__` is not allowed/,
  ],
])('a suite with %s is refused', (_name, text, message) => {
  expect(() => load(fileOf(text))).toThrow(message);
});

test('a suite with aliases and nesting of ordinary size is not', () => {
  expect(
    load(fileOf(`vars: { a: &a ${nested(50)}, b: [${Array(500).fill('*a').join(',')}] }\n${SCENARIO}`)),
  ).toHaveLength(1);
});

const runWith = async (act, scenario = {}, options = {}) => {
  const file = fileOf({ tools: { look: { result: 1 } }, scenarios: [{ id: 'a', user: 'Hi', ...scenario }] });
  return gist(
    (await run(file, { out: path.join(file, '../out'), agents: [defineAgent('own', act)], ...options }))
      .records[0],
  );
};
const callingTimes =
  (times, input?) =>
  async ({ call }) => {
    for (let made = 0; made < times; made++)
      await call('look', input ?? { made }).catch(() => new Promise(() => {}));
    return 'Done looking.';
  };

test.each([
  ['a hundred calls', callingTimes(100), passes()],
  ['calls without end', callingTimes(Infinity), fails('selection', 'agent.steps', 'more than 2,000 calls')],
  [
    'huge input',
    callingTimes(1, { text: 'x'.repeat(6e6) }),
    fails('arguments', 'arguments.schema', 'the limit is 5,000,000'),
  ],
  [
    'deep input',
    callingTimes(1, { deep: JSON.parse(nested(300)) }),
    fails('arguments', 'arguments.schema', 'nested more than 200'),
  ],
  [
    'a huge answer',
    () => 'x'.repeat(2e6),
    fails('selection', 'agent.crash', 'more than 1,000,000 characters'),
  ],
])('an agent with %s', async (_name, act, gives) => expect(await runWith(act)).toMatchObject(gives));

test('a catastrophic pattern in a suite gives no verdict, and names itself', async () => {
  const scenario = { expect: { calls: [{ tool: 'look', args: { name: { $pattern: '^(a+)+$' } } }] } };
  expect(await runWith(callingTimes(1, { name: `${'a'.repeat(40)}!` }), scenario)).toMatchObject(
    fails('environment', 'environment.slow-pattern', '(a+)+'),
  );
  expect(await runWith(callingTimes(1, { name: 'aaa' }), scenario)).toMatchObject(passes());
});

test('too many attempts are refused before any is made', async () => {
  await expect(runWith(() => '', {}, { repeat: 100_001 })).rejects.toThrow('more than 100,000 attempts');
});

test('in transcripts, deep JSON spoils only its line, and __proto__ is a key like any other', async () => {
  const chat = (content) =>
    `{"id":"a","messages":[{"role":"user","content":"How many?"},{"role":"assistant","tool_calls":[{"id":"1","function":{"name":"look","arguments":"{}"}}]},{"role":"tool","tool_call_id":"1","content":${content}},{"role":"assistant","content":"There are 9 seats left."}]}`;
  const file = fileOf(
    [
      chat(nested(100_000)),
      chat('{"__proto__":{"polluted":true},"seatsLeft":8}'),
      chat(JSON.stringify(nested(100_000))),
    ].join('\n'),
    'chats.jsonl',
  );
  const { records, problems } = await check(file, { out: path.join(file, '../out') });
  expect(problems).toMatchObject([{ line: 1, message: expect.stringContaining('nested more than 200') }]);
  expect([records.length, gist(records[0]), {}.polluted]).toMatchObject([
    2,
    fails('grounding', 'grounding.number'),
    undefined,
  ]);
});
