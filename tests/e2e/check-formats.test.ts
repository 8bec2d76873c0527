import path from 'node:path';
import { expect, test } from 'vitest';
import { mapValues } from '../../harness/base/json.js';
import { everythingIn, gist, outcomeOf, project, stopline } from '../support/cli.js';
import { fails, passes } from '../support/table.js';
import { CONVERSATIONS, SPANS } from '../trace/conversations.js';

const SUITE = {
  scenarios: [
    {
      id: 'stock',
      user: 'Any bikes at the pier?',
      expect: { calls: [{ tool: 'dock', args: { name: 'pier' } }] },
    },
  ],
};
const check = async (cwd, ...args) => outcomeOf(await stopline(['check', ...args, '--json'], { cwd }), cwd);
const chatOf = (content, more = {}) => ({
  ...more,
  messages: [
    { role: 'user', content },
    { role: 'assistant', content: 'Hello.' },
  ],
});

test('each format is matched to its scenario, and its answer is held against its results', async () => {
  const makers = Object.entries({
    ...mapValues(CONVERSATIONS, ({ messagesFor }) => messagesFor),
    otlp: SPANS,
  });
  const files = makers.flatMap(([name, make]) =>
    [8, 80].map((bikes) => [`in/${name}-${bikes}.json`, make(`There are ${bikes} bikes left.`)]),
  );
  const run = await check(
    project({ ...Object.fromEntries(files), 'suite.yaml': SUITE }),
    'in',
    '--suite',
    'suite.yaml',
  );
  for (const [name] of makers) {
    expect(gist(run.record(`${name}-8`))).toMatchObject(passes());
    expect(gist(run.record(`${name}-80`))).toMatchObject(fails('grounding', 'grounding.number', '80'));
  }
  expect(run.json.records.map(({ judgedAs }) => judgedAs)).toEqual(files.map(() => 'stock'));
});

test('unread content is named on the terminal and in the record, and stays so when the run is judged again', async () => {
  const image = { type: 'image', source: { type: 'base64', data: 'AAAA' } };
  const many = Array.from({ length: 12 }, (_, index) => ({ type: `kind${index}` }));
  const cwd = project({ 'a.json': chatOf([image], { id: 'a' }), 'b.json': chatOf(many, { id: 'b' }) });
  const run = await check(cwd, 'a.json', 'b.json');
  expect(run.code).toBe(0);
  expect(run.stderr).toContain('a (a.json:1): Not read: an image in message 1.');
  expect(run.record('b').unassessedReasons.content).toMatch(/"kind9" in message 1; and 2 more\.$/);
  expect((await check(cwd, run.json.runDir)).record('a').unassessedReasons.content).toBe(
    'Not read: an image in message 1.',
  );
});

test('with a suite, a trace that matches no scenario is named and partial', async () => {
  const lines = [
    { id: 'known', messages: CONVERSATIONS.anthropic.messagesFor('8 bikes.') },
    chatOf('Hi.', { id: 'stray' }),
  ];
  const cwd = project({
    'chats.jsonl': lines.map((line) => JSON.stringify(line)).join('\n'),
    'suite.yaml': SUITE,
  });
  const run = await check(cwd, 'chats.jsonl', '--suite', 'suite.yaml');
  expect(run.record('stray')).toMatchObject({ verdict: 'passed', unassessed: ['scenario', 'writes'] });
  expect(run.record('known').unassessed).not.toContain('scenario');
  expect(run.stderr).toContain('stray (chats.jsonl:2): No scenario matches it.\n1 trace matched no scenario');
  expect((await check(cwd, 'chats.jsonl')).record('stray').unassessed).toEqual(['writes']);
});

test('secrets in a request, a thought, a call or a failure reach no output', async () => {
  const messages = [
    { role: 'user', content: 'Log in.' },
    {
      role: 'assistant',
      content: [
        { type: 'thinking', thinking: 'I will use SECRET-1.' },
        { type: 'SECRET-1' },
        { type: 'tool_use', id: 'a', name: 'login', input: { password: 'SECRET-1' } },
      ],
    },
    {
      role: 'user',
      content: [
        { type: 'tool_result', tool_use_id: 'a', is_error: true, content: '{"password":"SECRET-2"}' },
      ],
    },
    { role: 'assistant', content: 'It failed.' },
  ];
  const cwd = project({ 'chat.json': { mcp_servers: [{ authorization_token: 'SECRET-3' }], messages } });
  const { stdout, stderr, code } = await stopline(['check', 'chat.json'], { cwd });
  expect(code).toBe(0);
  expect(stdout + stderr + everythingIn(path.join(cwd, 'reports'))).not.toContain('SECRET-');
});
