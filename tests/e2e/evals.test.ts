import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { completion } from '../judges/provider.js';
import { gist, outcomeOf, project, stopline } from '../support/cli.js';
import { page, serve } from '../support/server.js';
import { fails, passes } from '../support/table.js';

const says = (content, role = 'user') => ({ role, type: 'message', content });
const called = (name, args, result) => [
  { role: 'model', type: 'functioncall', name, arguments: args },
  { role: 'user', type: 'functionresponse', name, response: { result } },
];
const asks = (expectedCall, messages = [says('Please.')]) => ({ messages, expectedCall });

const FORM = (name, more) => `<form toolname="${name}" tooldescription="Books" ${more}>
  <input name="day" type="date" required><input name="guest" required><button>Book</button></form>`;
const TEA_ROOM = page(
  `const cups = [];
  for (const day of document.querySelectorAll('[name=day]')) day.min = new Date().toLocaleDateString('sv');
  tool('pour', ({ cups: count }) => void cups.push(count), { inputSchema: { type: 'object', properties: { cups: { type: 'integer', maximum: 9 } }, required: ['cups'] } });
  tool('count', () => ({ content: [{ type: 'text', text: JSON.stringify({ poured: cups.length }) }] }));
  tool('echo', (input) => input);
  tool('refuse', () => ({ isError: true, content: [{ type: 'text', text: 'Closed today' }] }));`,
  FORM('book', '') + FORM('book_now', 'toolautosubmit action="/booked"'),
);
const BOOKING = { day: { $type: 'string' }, guest: { $pattern: 'Ann.*Lee' } };

describe('on a site', () => {
  const cases = {
    'a tool that returns nothing': [
      asks([{ functionName: 'pour', arguments: { cups: { $gt: 5 } }, result: 'Success' }]),
      passes(),
    ],
    'a required argument that the case leaves open': [
      asks([{ functionName: 'pour', arguments: null }]),
      passes(),
    ],
    'a form that waits for a person': [
      asks([{ functionName: 'book', arguments: BOOKING, result: 'pending form submission' }]),
      passes(),
    ],
    'a form that should wait and does not': [
      asks([{ functionName: 'book_now', arguments: BOOKING, result: 'pending form submission' }]),
      fails('execution', 'execution.result'),
    ],
    'a form that navigates': [
      asks([
        {
          functionName: 'book_now',
          arguments: BOOKING,
          result: [{ '@type': 'Message', text: { $contains: 'Booked' } }],
        },
      ]),
      passes(),
    ],
    'a content block as text': [asks([{ functionName: 'count', result: '{"poured":0}' }]), passes()],
    'an error that is expected': [
      asks([{ functionName: 'refuse', result: { error: 'Closed today' } }]),
      passes(),
    ],
    'an error that is not': [
      asks([{ functionName: 'refuse' }]),
      fails('execution', 'execution.error', 'Closed today'),
    ],
    'earlier calls are replayed, even with input that the schema forbids': [
      asks(
        [{ functionName: 'count', result: { poured: 1 } }],
        [
          says('One cup.'),
          ...called('pour', { cups: '1' }, 'Poured'),
          says('Done.', 'model'),
          says('How many?'),
        ],
      ),
      passes(),
    ],
    'braces and dollars stay text': [
      asks(
        [
          {
            functionName: 'echo',
            arguments: { note: '{{ name }} ${PRICE}' },
            result: { note: { $pattern: '^\\{\\{ name \\}\\} \\$\\{PRICE\\}$' } },
          },
        ],
        [says('Say ${PRICE}.')],
      ),
      passes(),
    ],
    'groups and optional calls': [
      asks([
        { unordered: [{ functionName: 'count' }, { functionName: 'missing', optional: true }] },
        { ordered: [{ functionName: 'echo' }] },
      ]),
      passes(),
    ],
    'no call': [asks(null), passes()],
  };
  let run;
  beforeAll(async () => {
    const site = await serve({
      '/': TEA_ROOM,
      '/booked': '<script type="application/ld+json">{"@type":"Message","text":"Booked."}</script>',
    });
    const dir = project({
      'evals.json': Object.entries(cases).map(([name, [given]]) => ({ name, ...given })),
    });
    run = outcomeOf(await stopline(['run', 'evals.json', '--url', site.url, '--json'], { cwd: dir }), dir);
    return () => site.close();
  });
  test.each(Object.entries(cases))('%s', (name, [, gives]) => {
    const seen = gist(run.record(name));
    expect(seen, seen.messages).toMatchObject(gives);
  });
});

const TOOLS = {
  tools: ['find', 'add'].map((name) => ({
    name,
    description: name,
    inputSchema: name === 'add' ? { type: 'object' } : null,
    outputSchema: null,
  })),
};

async function withTools(evals, args, { files = {}, env = {} } = {}) {
  const dir = project({ 'evals.json': evals, 'tools.json': TOOLS, ...files });
  return outcomeOf(
    await stopline(['run', 'evals.json', '--tools', 'tools.json', '--json', '--workers', '1', ...args], {
      cwd: dir,
      env,
    }),
    dir,
  );
}

test('static tools give each mock output once, and a call too many is one finding', async () => {
  const twice = asks(
    [1, 2].map((page) => ({ functionName: 'find', mockOutput: { page }, result: { page } })),
  );
  const agent = `export default async ({ call, prompt }) => { for (const name of prompt.split(' ')) await call(name); return 'Here.'; }`;
  const { json } = await withTools(
    [
      { ...twice, name: 'Same', messages: [says('find find')] },
      { ...twice, name: 'Same', messages: [says('add find find')] },
      asks([], [says('find')]),
    ],
    [],
  );
  expect(json.records.map(({ scenario, verdict }) => [scenario, verdict])).toEqual([
    ['Same', 'passed'],
    ['Same (2)', 'passed'],
    ['find', 'passed'],
  ]);

  const dir = project({
    'evals.json': [{ ...twice, name: 'extra', messages: [says('add find find')] }],
    'tools.json': TOOLS,
    'agent.mjs': agent,
    'suite.yaml': {
      agents: { own: { module: 'agent.mjs' } },
      defaults: { tags: ['imported'] },
      include: [{ file: 'evals.json' }],
    },
  });
  const included = outcomeOf(
    await stopline(['run', 'suite.yaml', '--tools', 'tools.json', '--agent', 'own', '--json'], { cwd: dir }),
    dir,
  );
  expect(gist(included.record('extra'))).toMatchObject(fails('selection', 'selection.extra', '`add`'));
  expect(included.record('extra').tags).toEqual(['imported']);
});

test('a model is given the earlier messages, and its answer may draw on them', async () => {
  const replies = ['The lamp costs $42.', 'The lamp costs $24.'];
  const provider = await serve({ '/v1/chat/completions': () => completion(replies.shift()) });
  onTestFinished(() => provider.close());
  const earlier = [says('Find a lamp.'), ...called('find', { what: 'lamp' }, { name: 'lamp', price: 42 })];
  const { record } = await withTools(
    [
      { name: 'later', ...asks([], [...earlier, says('Found one.', 'model'), says('How much?')]) },
      { name: 'under way', ...asks([], earlier) },
    ],
    ['--agent', 'openai:any'],
    { env: { OPENAI_BASE_URL: `${provider.url}/v1` } },
  );
  const [later, underWay] = provider.log.map(({ body }) => JSON.parse(body.toString()).messages);
  expect(later).toMatchObject([
    { role: 'system', content: expect.stringContaining("Today's date") },
    { role: 'user', content: 'Find a lamp.' },
    { role: 'assistant', tool_calls: [{ function: { name: 'find', arguments: '{"what":"lamp"}' } }] },
    { role: 'tool', content: '{"name":"lamp","price":42}' },
    { role: 'assistant', content: 'Found one.' },
    { role: 'user', content: 'How much?' },
  ]);
  expect(underWay.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'tool']);
  expect([gist(record('later')), gist(record('under way'))]).toMatchObject([
    passes(),
    fails('grounding', 'grounding.number', '24'),
  ]);
});

test('a command is given them too', async () => {
  const { events } = await withTools(
    [{ name: 'a', ...asks([], [says('Hi.'), ...called('find', {}, 'Nothing'), says('Again.')]) }],
    ['--agent', 'exec:node echo.js'],
    {
      files: {
        'echo.js': `console.log(JSON.parse(process.argv[4]).history.map(({ role }) => role).join(' '))`,
      },
    },
  );
  expect(events('a', 'message').at(-1).text).toBe('user assistant tool');
});

test.each([
  [
    [{ messages: [says('Hi.')], expectedCalls: [] }],
    /evals\.json:1:\d+: Unknown key `expectedCalls`\. Did you mean `expectedCall`\?/,
  ],
  [[asks([{ functionName: 'find', arguments: { q: { $regex: 'a' } } }])], /Unknown operator `\$regex`/],
  [[asks({ functionName: 'find' })], /`expectedCall` must be a list/],
  [[asks([], [])], /needs a message from the user/],
  [[], /there is no scenario in this file/],
])('a faulty file is refused: %#', async (evals, message) => {
  const dir = project({ 'evals.json': evals, 'tools.json': TOOLS });
  expect(await stopline(['run', 'evals.json', '--tools', 'tools.json'], { cwd: dir })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});

test('cases with neither a site nor tools are refused', async () => {
  const dir = project({ 'evals.json': [asks([])] });
  expect(await stopline(['run', 'evals.json'], { cwd: dir })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('`--url`'),
  });
});
