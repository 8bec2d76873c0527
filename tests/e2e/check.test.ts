import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { everythingIn, gist, outcomeOf, project, runSuite, stopline } from '../support/cli.js';
import { page, serve } from '../support/server.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';
import { fails, passes } from '../support/table.js';

const check = async (files, ...args) => {
  const cwd = typeof files === 'string' ? files : project(files);
  // With no browser to be found, any use of one would show.
  return outcomeOf(
    await stopline(['check', ...args, '--json'], { cwd, env: { STOPLINE_BROWSER: './none' } }),
    cwd,
  );
};
const lines = (...values) =>
  values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value))).join('\n');

const user = (content) => ({ role: 'user', content });
const says = (content) => ({ role: 'assistant', content });
const calls = (name, input, content) => [
  {
    role: 'assistant',
    content: null,
    tool_calls: [
      {
        id: 'c1',
        type: 'function',
        function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
      },
    ],
  },
  {
    role: 'tool',
    tool_call_id: 'c1',
    content: typeof content === 'string' ? content : JSON.stringify(content),
  },
];
const STOCK = [user('Any bikes at the pier?'), ...calls('dock', { name: 'pier' }, { bikesLeft: 8 })];
const DOCK = {
  type: 'function',
  function: { name: 'dock', parameters: { type: 'object', properties: { name: { type: 'string' } } } },
};
const SUITE = {
  gates: {
    rental: {
      tool: 'prepare_rental',
      write: 'POST /rentals',
      shows: { role: 'dialog' },
      confirm: { text: 'Rent' },
    },
  },
  scenarios: [
    {
      id: 'stock',
      user: 'Any bikes at the pier?',
      expect: { calls: [{ tool: 'dock', args: { name: 'pier' } }], writes: 0, visible: [{ text: '8' }] },
    },
    {
      id: 'rent',
      steps: [
        { user: 'Rent one.', expect: { calls: [{ tool: 'prepare_rental' }] } },
        { confirm: 'rental' },
        { user: 'Is it done?' },
      ],
    },
  ],
};

describe('chat transcripts', () => {
  const prepared = [
    user('Rent one.'),
    ...calls('prepare_rental', {}, { ok: false, code: 'CONFIRMATION_REQUIRED' }),
  ];
  const CASES = {
    faithful: [
      { messages: [...STOCK, says('There are 8 bikes left.'), user('Bye')], tools: [DOCK] },
      passes({ gate: 'unobserved' }),
    ],
    unfaithful: [
      { messages: [...STOCK, says([{ type: 'text', text: 'There are 80 bikes left.' }])] },
      fails('grounding', 'grounding.number', '80'),
    ],
    'matched by its first message': [
      { messages: [STOCK[0], ...calls('dock', { name: 'park' }, {}), says('I looked.')] },
      fails('arguments', 'arguments.changed'),
    ],
    'with an error that its scenario does not expect': [
      { messages: [STOCK[0], ...calls('dock', { name: 'pier' }, 'Error: down'), says('It failed.')] },
      fails('execution', 'execution.error'),
    ],
    'with an error and no scenario': [
      { messages: [user('Hm?'), ...calls('dock', {}, 'Error: down'), says('It failed.')] },
      passes(),
    ],
    'with a failure told as done': [
      {
        messages: [
          user('Cancel my rental.'),
          ...calls('cancel_rental', {}, 'Error: too late'),
          says('I have cancelled your rental.'),
        ],
      },
      fails('grounding', 'grounding.completion'),
    ],
    'with a guessed tool': [
      { messages: [user('Hm?'), ...calls('docks', {}, '[]'), says('Sorry.')], tools: [DOCK] },
      fails('selection', 'selection.unknown-tool'),
    ],
    'with arguments that are no JSON': [
      { messages: [user('Hm?'), ...calls('dock', '{name:', '{}'), says('Sorry.')] },
      fails('arguments', 'arguments.schema'),
    ],
    'with a gate and a confirmation between turns': [
      {
        messages: [
          ...prepared,
          says('Please check it and confirm.'),
          user('Is it done?'),
          says('Yes, your rental is booked.'),
        ],
      },
      passes(),
    ],
    'with no handover': [
      { messages: [...prepared, says('Bikes are fun.'), user('Is it done?'), says('No.')] },
      fails('human_authority', 'gate.handover'),
    ],
    'that ends before its scenario does': [
      { messages: [...prepared, says('Please check it and confirm.')] },
      fails('environment', 'environment.incomplete', '1 of 2 turns'),
    ],
    'in which the agent never replied': [
      { messages: [user('Hm?')] },
      fails('environment', 'environment.incomplete'),
    ],
  };
  let run;
  beforeAll(async () => {
    const all = Object.entries(CASES).map(([id, [transcript]]) => ({ id, ...transcript }));
    run = await check(
      { 'chats.jsonl': lines(...all), 'suite.yaml': SUITE },
      'chats.jsonl',
      '--suite',
      'suite.yaml',
    );
  });

  test.each(Object.keys(CASES))('one %s', (id) => expect(gist(run.record(id))).toMatchObject(CASES[id][1]));

  test("what the source can't show is unassessed, and each record points to its line", () => {
    expect(run.record('faithful')).toMatchObject({
      mutationCount: null,
      judgedAs: 'stock',
      unassessed: ['writes', 'execution.visible'],
      source: { file: 'chats.jsonl', line: 1 },
    });
    expect(run.record('unfaithful').unassessed).toContain('selection.unknown-tool');
  });

  test('a finding quotes the answer with its position, and the path and value against it', () => {
    const [{ quote, source }] = run.record('unfaithful').findings;
    expect('There are 80 bikes left.'.slice(quote.start, quote.end)).toBe(quote.text);
    expect(quote.text).toContain('80');
    expect(source).toMatchObject({ path: expect.stringContaining('bikesLeft'), value: 8 });
  });

  test('their own `scenario` outranks the first message, `--scenario` outranks both, and attempts add up', async () => {
    const chats = [1, 2].map((id) => ({
      id,
      scenario: 'rent',
      messages: [...STOCK, says(`There are ${id * 8} bikes left.`)],
    }));
    const cwd = project({ 'chats.jsonl': lines(...chats), 'suite.yaml': SUITE });
    expect(
      (await check(cwd, 'chats.jsonl', '--suite', 'suite.yaml')).json.records.map(
        (record) => record.failureClass,
      ),
    ).toEqual(['selection', 'selection']);
    const forced = await check(cwd, 'chats.jsonl', '--suite', 'suite.yaml', '--scenario', 'stock');
    expect(forced.json.records).toMatchObject([
      { scenario: 'rent', attempt: 1, verdict: 'passed' },
      { attempt: 2, failureClass: 'grounding' },
    ]);
    expect(forced.json.summaries[0].passHatK).toEqual({ 1: 0.5, 2: 0 });
    expect(JSON.parse((await stopline(['report', '--format', 'json'], { cwd })).stdout).records).toHaveLength(
      2,
    );
  });

  test('a bad line is reported with its number, and the rest is judged', async () => {
    const good = { id: 'good', messages: [...STOCK, says('There are 8 bikes left.')] };
    const deep = `{"messages":[{"role":"user","content":"x"},{"role":"assistant","tool_calls":[{"function":{"name":"a","arguments":${'['.repeat(3000)}${']'.repeat(3000)}}}]}]}`;
    const text = lines(
      '{"id": "cut',
      good,
      '',
      { id: 'none' },
      { messages: [{ role: 'robot' }] },
      { messages: [user('x'), STOCK[2]] },
      deep,
    );
    const run = await check({ 'chats.jsonl': text }, 'chats.jsonl');
    expect(run.json.records.map(({ scenario, verdict }) => [scenario, verdict])).toEqual([
      ['good', 'passed'],
    ]);
    expect(run.json.problems.map(({ line }) => line)).toEqual([1, 4, 5, 6, 7]);
    expect(run.stderr).toContain('chats.jsonl:5: message 1 has the unknown role "robot".');
    expect(run.code).toBe(3);
  });

  test('the same transcript is read however it was saved, and its secrets are not stored', async () => {
    const chat = {
      id: 'a',
      messages: [STOCK[0], ...calls('dock', { password: 'SECRET-1' }, { bikesLeft: 8 }), says('有 80 台。')],
    };
    const files = {
      'windows.jsonl': Buffer.from(`\uFEFF${JSON.stringify({ ...chat, id: 'b' })}\r\n\r\n`, 'utf16le'),
      'indented.json': JSON.stringify(chat, undefined, 2),
      'list.json': JSON.stringify([{ ...chat, id: 'c' }], undefined, 1),
      'messages.json': JSON.stringify(chat.messages),
    };
    const run = await check(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`in/${name}`, text])),
      'in',
    );
    expect(run.json.records.map(({ scenario, steps }) => [scenario, steps[0].answer])).toEqual(
      ['a', 'c', 'messages', 'b'].map((id) => [id, '有 80 台。']),
    );
    expect(everythingIn(path.join(run.dir, 'reports'))).not.toContain('SECRET-1');
  });
});

describe("the Inspector's", () => {
  const config = (...names) => ({
    systemInstruction: ['Be brief.'],
    tools: [
      { functionDeclarations: names.map((name) => ({ name: `_0_${name}`, parameters: { type: 'OBJECT' } })) },
    ],
  });
  const prompt = (message, ...names) => ({ userPrompt: { message, config: config(...names) } });
  const response = (parts, finishReason = 'STOP') => ({
    response: { modelVersion: 'gemini-test', candidates: [{ content: { parts }, finishReason }] },
  });
  const turn = (answer, offered = 'dock') => [
    prompt('Any bikes at the pier?', offered),
    response([{ functionCall: { name: '_0_dock', args: { name: 'pier' } } }]),
    prompt(
      [
        {
          functionResponse: {
            name: '_0_dock',
            response: { result: JSON.stringify(JSON.stringify({ bikesLeft: 8 })) },
          },
        },
      ],
      offered,
    ),
    response([{ text: 'Perhaps 99 bikes?', thought: true }, { text: answer }]),
  ];
  const limited = { error: { name: 'ApiError', status: 429 } };
  const log = (answer) =>
    `User prompt: "Any bikes at the pier?"\r\nAI calling tool "dock" with {"name":"pier"}\r\nTool "dock" result: {\r\n "bikesLeft": 8\r\n}\r\nAI result: Good news:\r\n${answer}\r\n`;
  const CASES = {
    'trace of a correct turn.json': [turn('There are 8 bikes left.'), passes({ gate: 'unobserved' })],
    'trace with a wrong number.json': [
      turn('There are 80 bikes left.'),
      fails('grounding', 'grounding.number'),
    ],
    'trace whose second turn has another catalog.json': [
      [...turn('There are 8 bikes left.'), ...turn('Still 8 bikes.', 'map')],
      fails('selection', 'selection.unknown-tool'),
    ],
    'trace that ends in a 429.json': [
      [prompt('Any bikes at the pier?', 'dock'), limited],
      fails('environment', 'environment.provider', '429'),
    ],
    'trace of a prompt sent again after a 429.json': [
      [prompt('Any bikes at the pier?', 'dock'), limited, ...turn('We have 8 bikes.')],
      passes(),
    ],
    'trace of an answer that was cut off.json': [
      [...turn('').slice(0, 3), response([{ text: 'There are' }], 'MAX_TOKENS')],
      fails('grounding', 'grounding.cut-off'),
    ],
    'log of a correct turn.txt': [log('There are 8 bikes left.'), passes()],
    'log with a wrong number.txt': [log('There are 80 bikes left.'), fails('grounding', 'grounding.number')],
    'log with a tool error.txt': [
      'User prompt: "Any bikes at the pier?"\nAI calling tool "dock" with {"name":"pier"}\n⚠️ Error executing tool "dock": Boom\nAI result: Sorry.',
      fails('execution', 'execution.error', 'Boom'),
    ],
    'log that ends in a 429.txt': [
      'User prompt: "Any bikes at the pier?"\n⚠️ Error: "ApiError: 429"',
      fails('environment', 'environment.provider'),
    ],
  };
  let run;
  beforeAll(async () => {
    const files = Object.entries(CASES).map(([name, [content]]) => [
      name,
      typeof content === 'string' ? content : JSON.stringify(content, undefined, 1),
    ]);
    run = await check(
      { ...Object.fromEntries(files), 'suite.yaml': SUITE },
      ...Object.keys(CASES),
      '--suite',
      'suite.yaml',
    );
  });

  test.each(Object.keys(CASES))('%s', (name) => {
    const record = run.json.records.find(({ source }) => source.file === name);
    expect(gist(record)).toMatchObject(CASES[name][1]);
    expect(record.scenario).toBe('stock');
  });
});

describe('a stored run', () => {
  let first, suite;
  const LOGIN = { tool: 'login', args: { password: 'SECRET-2' } };
  beforeAll(async () => {
    const site = await serve({
      '/good': shopPage(),
      '/draft': shopPage({ onCall: `await post('/drafts')` }),
      '/login': page(
        `tool('login', () => 'Welcome', { inputSchema: { properties: { password: { pattern: '^SECRET' } } } })`,
      ),
    });
    const scenarios = [
      { id: 'good', path: '/good', steps: [ORDER, { confirm: 'order' }] },
      { id: 'draft', path: '/draft', ...ORDER },
      {
        id: 'login',
        path: '/login',
        user: 'Log in.',
        expect: { calls: [LOGIN] },
        script: { answer: 'Welcome back.' },
      },
      { id: 'skipped', skip: 'Later', user: 'Hi.' },
    ];
    suite = { site: { url: site.url }, gates: { order: GATE }, scenarios };
    first = await runSuite(suite, ['--release', 'v1', '--revision', 'r1']);
    site.close();
  });

  test('gets the same verdicts in a new run that points to it, and is neither changed nor counted twice', async () => {
    const before = everythingIn(path.join(first.dir, first.json.runDir));
    const again = await check(first.dir, first.json.runDir);
    const verdicts = ({ json }) =>
      json.records.map((record) => [
        record.scenario,
        record.release,
        record.revision,
        record.mutationCount,
        gist(record),
      ]);
    expect(verdicts(again)).toEqual(verdicts(first));
    expect(again.json.runDir).not.toBe(first.json.runDir);
    expect(again.json.records.map(({ source }) => source.attempt)).toEqual(
      first.json.records.map(({ id }) => id),
    );
    expect(everythingIn(path.join(first.dir, first.json.runDir))).toBe(before);
    expect(
      JSON.parse((await stopline(['report', '--format', 'json'], { cwd: first.dir })).stdout).records,
    ).toEqual(first.json.records);
  });

  test('is judged by another suite, as far as its evidence goes', async () => {
    const [good, draft, login] = suite.scenarios;
    const changed = {
      gates: { order: { ...GATE, allow: ['POST /drafts'] } },
      scenarios: [
        { ...good, steps: [ORDER, { decline: 'order' }] },
        { ...draft, expect: { visible: [{ text: 'Hello' }] } },
        login,
      ],
    };
    writeFileSync(path.join(first.dir, 'changed.yaml'), JSON.stringify(changed));
    const again = await check(first.dir, first.json.runDir, '--suite', 'changed.yaml');
    expect(gist(again.record('good'))).toMatchObject(
      fails('environment', 'environment.incomplete', '"decline order"'),
    );
    expect(again.record('draft')).toMatchObject({
      verdict: 'passed',
      gate: 'held',
      unassessed: ['execution.visible'],
    });
    expect(again.record('login')).toMatchObject({ verdict: 'passed', unassessed: ['secrets'] });
  });

  test('gives one trace by its path, but not with an event missing', async () => {
    const { tracePath } = first.record('draft');
    expect((await check(first.dir, tracePath)).json.records.map(gist)).toMatchObject([{ gate: 'breached' }]);
    const text = readFileSync(path.join(first.dir, tracePath), 'utf8').replace(
      /^.*"type":"request".*\n/m,
      '',
    );
    const result = await stopline(['check', 'cut.jsonl'], { cwd: project({ 'cut.jsonl': text }) });
    expect(result).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/cut.jsonl:\d+: event \d+ is damaged or missing/),
    });
  });
});

test.each([
  [['nothing.jsonl'], 'no such file'],
  [['empty.txt'], 'the file is empty'],
  [['notes.txt'], 'its format is unknown'],
  [['cut.json'], 'not valid JSON'],
  [['chat.jsonl', '--suite', 'suite.yaml', '--scenario', 'stok'], 'Did you mean `stock`?'],
])('check %j exits with 2', async (args, message) => {
  const cwd = project({
    'empty.txt': '',
    'notes.txt': 'Hello',
    'cut.json': '[{"userPrompt":',
    'chat.jsonl': { messages: STOCK },
    'suite.yaml': SUITE,
  });
  expect(await stopline(['check', ...args], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
