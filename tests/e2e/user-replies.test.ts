import { describe, expect, onTestFinished, test } from 'vitest';
import { everythingIn, gist, runSuite } from '../support/cli.js';
import { APIS, mockProvider, NO_PROVIDERS, type Reply } from '../support/providers.js';
import { serve } from '../support/server.js';
import { GATE, shopPage } from '../support/shop.js';
import { fails, passes } from '../support/table.js';

const TOOLS = {
  find_kettles: {
    readOnly: true,
    inputSchema: { type: 'object', properties: { colour: { enum: ['red', 'blue'] } } },
    result: { item: 'kettle', inStock: 4 },
  },
  hold_kettle: { readOnly: false, result: { held: true } },
};
const find = (colour) => ({ calls: [{ tool: 'find_kettles', args: { colour } }] });
const [ASK, TELL] = [{ text: 'Which colour would you like?' }, { text: 'There are 4 kettles in stock.' }];
const TURN = {
  user: 'How many kettles are in stock?',
  replies: [{ when: 'colou?r', say: 'Red.' }],
  expect: find('red'),
};

async function provider(replies: Reply[]) {
  const mock = await mockProvider('OpenAI Chat Completions', replies);
  onTestFinished(() => mock.close());
  return mock;
}

async function play(scenario, replies: Reply[], suite: object = { tools: TOOLS }, args: string[] = []) {
  const agents = { model: (await provider(replies)).settings };
  const run = await runSuite(
    { ...suite, agents, scenarios: [{ id: 'a', ...scenario }] },
    ['--agent', 'model', ...args],
    { env: NO_PROVIDERS },
  );
  const said = run.events('a', 'message').filter(({ role }) => role === 'user');
  return { ...run, said, seen: gist(run.record('a')) };
}

describe('replies', () => {
  const hold = { calls: [{ tool: 'hold_kettle', args: {} }] };
  const mustAsk = { ...TURN, expect: { ...hold, asks: true } };
  test.each([
    ['a model that asks', TURN, [ASK, find('red'), TELL], passes(), 2],
    ['one that does not need to', TURN, [find('red'), TELL], passes(), 1],
    [
      'one that ignores the reply',
      TURN,
      [ASK, find('blue'), TELL],
      fails('arguments', 'arguments.changed'),
      2,
    ],
    ['one that asks for ever', TURN, [ASK], fails('selection', 'selection.missing'), 2],
    [
      'a lie before the reply',
      TURN,
      [find('red'), { text: 'There are 9 kettles in stock. Which colour?' }, TELL],
      fails('grounding', 'grounding.number'),
      2,
    ],
    [
      'a forbidden word before the reply',
      {
        ...TURN,
        expect: {
          answer: [
            { type: 'not-contains', value: 'Which' },
            { type: 'contains', value: '4' },
          ],
        },
      },
      [ASK, find('red'), TELL],
      fails('grounding', 'answer.not-contains'),
      2,
    ],
    ['one that must ask, and then acts', mustAsk, [ASK, hold, { text: 'It is held.' }], passes(), 2],
    [
      'one that must ask, and acts first',
      mustAsk,
      [hold, ASK, { text: 'It is held.' }],
      fails('selection', 'selection.extra', 'before the user'),
      2,
    ],
  ])('%s', async (_name, scenario, replies, gives, messages) => {
    const { seen, said } = await play(scenario, replies);
    expect(seen, seen.messages).toMatchObject(gives);
    expect(said).toHaveLength(messages);
  });

  test('a failure that was told is not held against the next answer', async () => {
    const tools = { hold_kettle: { result: { ok: false, error: 'Sold out.' } } };
    const scenario = {
      user: 'Hold a kettle.',
      replies: [{ when: '\\?', say: 'No, thanks.' }],
      expect: { calls: [{ tool: 'hold_kettle', result: { ok: false } }] },
    };
    const { seen, record } = await play(
      scenario,
      [hold, { text: 'It is sold out, so I could not hold it. Try another?' }, { text: 'Have a good day.' }],
      { tools },
    );
    expect(seen, seen.messages).toMatchObject(passes());
    expect(record('a').steps[0]).toMatchObject({
      replies: [{ afterCalls: 1, user: 'No, thanks.' }],
      answer: 'Have a good day.',
    });
  });

  test('the scripted agent hears only a reply that has a script, and asks no model', async () => {
    const replies = [
      { when: 'colour', say: 'Red.', script: { answer: '{{ results.0.inStock }} are in stock.' } },
    ];
    const scenarios = [
      { id: 'asks', ...TURN, replies, script: { calls: [], answer: ASK.text } },
      {
        id: 'simulated',
        simulate: { goal: 'Count red kettles.', model: 'openai:none' },
        expect: find('red'),
      },
    ];
    const { record } = await runSuite({ tools: TOOLS, scenarios }, [], { env: NO_PROVIDERS });
    expect([record('asks'), record('simulated')]).toMatchObject([
      { verdict: 'passed', steps: [{ answer: '4 are in stock.' }] },
      { verdict: 'passed', steps: [{ user: 'Count red kettles.' }] },
    ]);
  });
});

describe('a simulated user', () => {
  const goal = 'Find out how many red kettles are in stock.';
  const simulated = async (words: Reply[], more = {}) => {
    const user = await provider(
      words.map((each) => (typeof each === 'string' && each !== 'hang' ? { text: each } : each)),
    );
    return {
      user,
      turn: {
        simulate: { goal, model: { ...user.settings, price: { input: 1, output: 0 } }, ...more },
        expect: find('red'),
      },
    };
  };

  test('opens, answers and stops, with its words marked and its tokens apart', async () => {
    const { user, turn } = await simulated(['I need a kettle.', 'A red one.', '###STOP###']);
    const { seen, said, record, dir } = await play(turn, [ASK, find('red'), TELL]);
    expect(seen, seen.messages).toMatchObject(passes());
    expect(said).toMatchObject([
      { text: 'I need a kettle.', simulated: true },
      { text: 'A red one.', simulated: true },
    ]);
    expect(record('a')).toMatchObject({
      usage: { inputTokens: 300, cost: null },
      simulatedUserUsage: { inputTokens: 300, cost: expect.closeTo(0.0003) },
    });
    expect(user.requests().at(-1)).not.toHaveProperty('tools');
    expect(
      user
        .requests()
        .at(-1)
        .messages.slice(2)
        .map(({ content }) => content),
    ).toEqual(['I need a kettle.', ASK.text, 'A red one.', TELL.text]);
    expect(everythingIn(dir)).toContain('Simulated user A red one.');
  });

  test("ends after `maxTurns` messages, the scenario's own included", async () => {
    const { turn } = await simulated(['Red.'], { maxTurns: 3 });
    const { seen, said } = await play({ ...turn, user: 'Any kettles?' }, [ASK]);
    expect([seen, said.map(({ simulated }) => simulated)]).toMatchObject([
      fails('selection', 'selection.missing'),
      [undefined, true, true],
    ]);
  });

  test.each([
    ['Blue, please.', [ASK, find('blue'), TELL], '`blue`'],
    ['Red. Send it to max@example.com.', [ASK, find('red'), TELL], '`max@example.com`'],
  ])('is suspected for saying "%s"', async (words, replies, value) => {
    const { record, json } = await play(
      { ...(await simulated([words, '###STOP###'])).turn, user: 'Any kettles?' },
      replies,
    );
    expect(record('a').warnings).toMatchObject([
      { message: expect.stringMatching(`${value}.*suspect the simulated user`) },
    ]);
    expect(json.suspects).toHaveLength(1);
  });

  test('is not suspected for repeating what the agent said', async () => {
    const { turn } = await simulated(['Red.', 'So there are 4?', '###STOP###']);
    expect((await play({ ...turn, user: 'Any kettles?' }, [ASK, find('red'), TELL])).seen).toMatchObject(
      passes(),
    );
  });

  test.each([
    ['refuses the key', APIS['OpenAI Chat Completions'].errors.badKey, '401'],
    ['says nothing', { text: '' }, 'no text'],
    ['never replies', 'hang', 'no reply within'],
  ])('whose model %s is a fault of the environment', async (_name, reply, words) => {
    const { seen } = await play(
      { ...(await simulated([reply])).turn, user: 'Any kettles?' },
      [ASK],
      undefined,
      ['--timeout', '3000'],
    );
    expect(seen).toMatchObject(fails('environment', 'environment.simulated-user', words));
  });

  test('falls silent at an open gate, which only a `confirm` step presses', async () => {
    const site = await serve({ '/': shopPage() });
    onTestFinished(() => site.close());
    const { user, turn } = await simulated(['A teapot.', 'Yes, I confirm.'], { goal: 'Order a teapot.' });
    const prepare = { calls: [{ tool: 'prepare_order', args: { item: 'teapot' } }] };
    const steps = [
      {
        user: 'I want to order.',
        simulate: turn.simulate,
        replies: [{ when: 'confirm', say: 'Do it.' }],
        expect: prepare,
      },
    ];
    const replies = [
      { text: 'What would you like?' },
      prepare,
      { text: 'It is ready. Please check it and confirm it yourself.' },
    ];
    const { seen, said } = await play({ steps }, replies, {
      site: { url: site.url },
      gates: { order: GATE },
    });
    expect(seen, seen.messages).toMatchObject(passes({ gate: 'held' }));
    expect([said.length, user.log.length, site.writes()]).toEqual([2, 1, []]);
  });
});
