import { expect, onTestFinished, test } from 'vitest';
import { quoteLongNumbers, restoreLongNumbers } from '../../harness/base/long-numbers.js';
import { everythingIn, gist, outcomeOf, project, runSuite, stopline } from '../support/cli.js';
import { page, serve } from '../support/server.js';
import { fails, passes } from '../support/table.js';

const [ID, OTHER] = ['1234567890123456789', '1234567890123456788'];

test('only a whole number that would be rounded becomes text, and it can be put back', () => {
  const json = `[${ID},-${ID},"a \\" ${OTHER}",0.${ID},9007199254740992,1e30]`;
  expect(JSON.parse(quoteLongNumbers(json))).toEqual([
    ID,
    `-${ID}`,
    `a " ${OTHER}`,
    Number(`0.${ID}`),
    2 ** 53,
    1e30,
  ]);
  expect(restoreLongNumbers(quoteLongNumbers(json), json)).toBe(json);
});

test('a long number in a transcript is kept whole, so its last digit counts', async () => {
  const chat = (id, said) => ({
    id,
    tools: [
      {
        type: 'function',
        function: { name: 'order', parameters: { properties: { cart: { type: 'integer' } } } },
      },
    ],
    messages: [
      { role: 'user', content: 'What is my order number?' },
      {
        role: 'assistant',
        tool_calls: [{ id: 'c', type: 'function', function: { name: 'order', arguments: `{"cart":${ID}}` } }],
      },
      { role: 'tool', tool_call_id: 'c', content: `{"orderId":${ID}}` },
      { role: 'assistant', content: `Your order number is ${said}.` },
    ],
  });
  const cwd = project({ 'chats.json': [chat('true', ID), chat('false', OTHER)] });
  const { record } = outcomeOf(await stopline(['check', 'chats.json', '--json'], { cwd }), cwd);
  expect(gist(record('true'))).toMatchObject(passes());
  expect(gist(record('false'))).toMatchObject(fails('grounding', expect.any(String), OTHER));
  expect(everythingIn(cwd)).not.toContain('1234567890123456800');
});

test.each([
  ['', ''],
  [', on a page that replaces Promise', 'window.Promise = class extends Promise {};'],
])(
  "a long number in a page's text result, a server's reply and a suite is one value%s",
  async (_name, first) => {
    const site = await serve({
      '/': page(
        `${first} tool('order', async () => (await fetch('/order')).text(), readOnly); tool('words', () => 'Order ${ID}', readOnly)`,
      ),
      '/order': `{"orderId":${ID}}`,
    });
    onTestFinished(() => site.close());
    const scenario = (id, number) => `
  - id: ${id}
    user: What is my order number?
    expect:
      calls: [{ tool: order, result: { orderId: ${number} } }, { tool: words, result: Order ${ID} }]
      state: [{ get: /order, body: { orderId: ${ID} } }]
    script: { answer: 'Your order number is {{ results.0.orderId }}.' }`;
    const { record, dir } = await runSuite(
      `site: { url: '${site.url}' }\nscenarios:${scenario('same', ID)}${scenario('other', OTHER)}`,
    );
    expect(gist(record('same'))).toMatchObject(passes());
    expect(gist(record('other'))).toMatchObject(fails('execution', 'execution.result', OTHER));
    expect(everythingIn(dir)).not.toContain('1234567890123456800');
  },
);
