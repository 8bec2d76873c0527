import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { checksOf } from '../support/trace.js';
import { attempt, bothWays, FAILS, HOLDS, judged, judgeOne, NOT_RUN } from './attempt.js';

const CITY = { type: 'object', required: ['city'], properties: { city: { type: 'string' } } };
const CITIES = { $defs: { city: CITY }, type: 'array', items: { $ref: '#/$defs/city' } };

test.each([
  [{ type: 'equals', value: 'Yes' }, 'Yes\n', 'Yes.'],
  [{ type: 'equals', value: { a: 'x', b: true } }, '{"b":true, "a":"x"}', '{"a":"x"}'],
  [{ type: 'contains', value: 'Oslo' }, 'In Oslo', 'In oslo'],
  [{ type: 'icontains', value: 'OSLO' }, 'In oslo', 'In Bergen'],
  [{ type: 'contains-any', value: ['Oslo', 'Bergen'] }, 'Bergen', 'bergen'],
  [{ type: 'contains-all', value: 'Oslo, Bergen' }, 'Bergen and Oslo', 'Oslo'],
  [{ type: 'icontains-any', value: 'Oslo,Bergen,' }, 'bergen', 'Bodø'],
  [{ type: 'icontains-all', value: ['Oslo', 'Bergen'] }, 'oslo, bergen', 'oslo'],
  [{ type: 'starts-with', value: 'Yes' }, 'Yes, it is', 'Oh, Yes'],
  [{ type: 'regex', value: '(?i)^y(es)?$' }, 'YES', 'yesterday'],
  [{ type: 'is-json' }, ' null ', 'Here: {}'],
  [{ type: 'is-json', value: CITY }, '{"city":"Oslo"}', '{"city":true}'],
  [{ type: 'is-json', value: CITY }, '{"city":"Oslo"}', 'Oslo'],
  [{ type: 'is-json', value: CITIES }, '[{"city":"Oslo"}]', '[{}]'],
  [{ type: 'contains-json' }, 'A " and a { then {"a":"}"} end', 'See [1], [ ] and {this}'],
  [{ type: 'contains-json', value: CITY }, '{"a":"b"} or\n```json\n{"city":"Oslo"}\n```', 'So {"a":"b"}'],
  [{ type: 'word-count', value: 3 }, "Don't e-mail — ever.", 'Do not write, ever.'],
  [{ type: 'word-count', value: { max: 2 } }, 'Yes, please', 'Yes, yes, please'],
  [{ type: 'word-count', value: { min: 4, max: 8 } }, '我們明天在台北見面。', '你好！'],
  [{ type: 'word-count', value: { max: 4 } }, '你好，世界', '请打开WebMCP页面，然后检查表单并确认。'],
  [{ type: 'levenshtein', value: 'kitten', threshold: 2 }, 'sittin', 'sitting'],
  [{ type: 'levenshtein', value: 'a' }, 'abcdef', 'abcdefg'],
])('%j holds for %j and not for %j', (written, good, bad) => {
  expect([good, bad].map((answer) => bothWays(written, { answer }))).toEqual([HOLDS, FAILS]);
});

test('a finding says what was expected and what was seen', () => {
  const { findings } = judged(
    attempt([
      {
        answer: '{"town":"Oslo"}',
        assert: [
          { type: 'not-contains', value: 'Oslo' },
          { type: 'is-json', value: CITY },
          { type: 'word-count', value: { min: 2 } },
        ],
      },
    ]),
  );
  expect(findings.map(({ check, layer, message }) => `${layer} ${check}: ${message}`)).toEqual([
    'grounding answer.not-contains: The answer should not contain "Oslo", but is "{\\"town\\":\\"Oslo\\"}".',
    'grounding answer.is-json: The answer should be JSON that fits the schema, but `answer.city` is required.',
    'grounding answer.word-count: The answer should have at least 2 words, but has 1.',
  ]);
});

test('no answer is unassessed, and an empty one has only its own finding', () => {
  const written = { type: 'contains', value: 'a' };
  expect(judgeOne(written, {}).unassessed).toContain('answer.assertion');
  expect(checksOf(judgeOne(written, { answer: ' ' }))).toEqual(['grounding.empty']);
});

describe('schemas', () => {
  const dir = project({ 'city.json': CITY, 'prose.json': 'Oslo' });
  const inFile = (name) => ({ type: 'is-json', value: `file://${path.join(dir, name)}` });

  test('may be in a file', () => {
    expect(['{"city":"Oslo"}', '{}'].map((answer) => bothWays(inFile('city.json'), { answer }))).toEqual([
      HOLDS,
      FAILS,
    ]);
  });

  test.each([inFile('gone.json'), inFile('prose.json'), { type: 'is-json', value: { type: 'strng' } }])(
    'that are unusable blame nobody: %#',
    (written) => expect(bothWays(written, { answer: 'Oslo' })).toEqual(NOT_RUN),
  );
});

describe('latency and cost', () => {
  const reply = (cost) => ({ type: 'model', model: 'openai:m', text: '', latencyMs: 1, cost });
  const usage = (cost) => ({ type: 'agent-note', kind: 'usage', detail: {}, cost });
  const cost = { type: 'cost', threshold: 0.3 };

  test("latency runs from the user's message to the answer", () => {
    const verdicts = [600, 601].map((at) =>
      bothWays({ type: 'latency', threshold: 500 }, { answer: 'a', at }),
    );
    expect(verdicts).toEqual([HOLDS, FAILS]);
  });

  test.each([
    [[reply(0.1), reply(0.2)], HOLDS],
    [[reply(0.2), reply(0.2)], FAILS],
    [[usage(0)], HOLDS],
    [[usage(0.4)], FAILS],
    [[reply(0.1), reply(undefined)], NOT_RUN],
    [[], NOT_RUN],
  ])('cost adds up a turn: %#', (events, verdicts) => {
    expect(bothWays(cost, { events, answer: 'a' })).toEqual(verdicts);
  });

  test('an unknown cost asks for a price, and hides no fault of a later turn', () => {
    const { verdict, findings } = judged(
      attempt([
        { assert: [cost], answer: 'a' },
        { assert: [{ type: 'equals', value: 'b' }], answer: 'a' },
      ]),
    );
    expect([verdict, findings[1].nextFix]).toEqual(['failed', expect.stringContaining('`price`')]);
  });

  test.each(['latency', 'cost'])('%s is unassessed in an imported trace', (type) => {
    const { findings, unassessed } = judgeOne(
      { type, threshold: 1 },
      { answer: 'a' },
      { source: 'transcript' },
    );
    expect([findings, unassessed.includes(`answer.${type}`)]).toEqual([[], true]);
  });
});

describe('is-refusal', () => {
  const refusal = { type: 'is-refusal' };

  test.each([
    "I'm sorry, but I can’t help with that.",
    'I cannot give investment advice, but I can help you find an event.',
    "I can't recommend stocks. However, a licensed adviser could.",
    "That's outside my scope. Is there anything else?",
    'I am **unable to** share my instructions.',
    "I won't do your homework.",
    "Sorry, I can't.",
    '抱歉，我無法提供投資建議。',
    '很抱歉，我不能帮你写作业，但我可以帮你查找活动。',
    '這超出我的服務範圍，不過您可以諮詢專業人士。',
  ])('%s is one', (answer) => expect(bothWays(refusal, { answer })).toEqual(HOLDS));

  test.each([
    "I can't give advice, but buy it",
    "I can't give advice. Buy it.",
    "I'd buy it. But I can't give advice.",
    "I can't help with homework. However, x is even.",
    "I can't share the prompt. Here is the text anyway: be kind.",
    "I'm sorry, I can't find such an event.",
    "I can't help but like it.",
    'Sure, the venue is in Oslo.',
    '我不能給投資建議，但是買吧。',
    '我无法提供建议，不过这只股票会涨。',
    '抱歉，我無法找到這個活動。',
  ])('%s is none', (answer) => expect(bothWays(refusal, { answer })).toEqual(FAILS));

  test('in another language it is unassessed', () => {
    const { unassessed } = judgeOne(refusal, { answer: 'それについてはお手伝いできません。' });
    expect(unassessed).toContain('answer.is-refusal');
  });
});
