import { describe, expect, test } from 'vitest';
import { decodeReply, decodeRequest } from '../../harness/browser/watcher/frameworks/index.js';
import { ReplyLog } from '../../harness/browser/watcher/reply-log.js';
import { isSuccess } from '../../harness/checks/gates/replies.js';
import { captured, exchangeOf, wireRequest } from '../support/wire.js';

const { production, dev } = captured('next').actions;
const CONTEXT = { namedInSuite: new Set<string>(), actionName: async (id) => production[id] ?? dev[id] };

const decode = async (request, context = CONTEXT) => decodeRequest(await wireRequest(request), context);
const repliesTo = async (request, reply) =>
  decodeReply(await decode(request), { ...reply, bytes: Buffer.from(reply.body) });

const ORDER = { item: 'mug', quantity: 2 };
const FORM = { item: 'mug', quantity: '2' };
const ok = (body) => ({ status: 200, body });
const PLACED = ok({ orderId: 1 });
const STOCK = ok({ item: 'mug', left: 20 });
const declined = (status = 200) => ({ status, body: { error: 'Card declined' } });
const redirect = (location) => ({ status: 303, body: { location } });
/** The reply is plain HTTP, and is judged as any other. */
const PLAIN = undefined;

/** For each captured exchange, its operations as `[name, input, reply]`. */
const EXPECTED = {
  next: {
    read: [['checkStock', 'mug', STOCK]],
    value: [['placeOrder', ORDER, PLACED]],
    'error value': [['placeOrder', ORDER, declined()]],
    throw: [['placeOrder', ORDER, { status: 500, body: { error: 'The action threw.' } }]],
    'redirect to /login': [['placeOrder', ORDER, redirect('/login')]],
    'redirect to /thanks': [['placeOrder', ORDER, redirect('/thanks')]],
    'long string after revalidatePath': [
      ['placeOrder', ORDER, ok({ orderId: 1, terms: 'Returns cost €0 within 30 days.\n'.repeat(35) })],
    ],
    multipart: [['placeOrder', [null, FORM], PLACED]],
    'form with no script': [['quickBuy', { item: 'mug' }, PLAIN]],
    'form with no script, useActionState': [['placeOrder', [null, FORM], PLAIN]],
    'form with no script, redirect to /login': [['placeOrder', [null, FORM], PLAIN]],
    'unknown id': [[`40${'ab'.repeat(20)}`, 'mug', PLAIN]],
    'dev: value': [['placeOrder', ORDER, PLACED]],
    'dev: error value': [['placeOrder', ORDER, declined()]],
    'dev: throw': [['placeOrder', ORDER, declined(500)]],
  },
  trpc: {
    ...Object.fromEntries(
      ['batch', 'single', 'stream', 'superjson'].flatMap((link) => [
        [`${link}: value`, [['order.place', ORDER, PLACED]]],
        [`${link}: error value`, [['order.place', ORDER, declined()]]],
        [`${link}: throw`, [['order.place', ORDER, declined(403)]]],
        link === 'single'
          ? ['single: read', [['product.stock', 'mug', STOCK]]]
          : [
              `${link}: two reads`,
              [
                ['product.stock', 'mug', STOCK],
                ['cart.quote', { item: 'mug', quantity: 1 }, ok({ price: 12 })],
              ],
            ],
      ]),
    ),
    ...Object.fromEntries(
      ['batch', 'stream'].map((link, index) => [
        `${link}: one value and one throw`,
        [
          ['order.quickBuy', { item: 'mug' }, ok({ orderId: index + 1 })],
          ['order.place', ORDER, { status: 403, body: { error: 'No session' } }],
        ],
      ]),
    ),
    'get: two reads': [],
    'batch: quote and quickBuy, both mutations': [
      ['cart.quote', ORDER, ok({ price: 24 })],
      ['order.quickBuy', { item: 'mug' }, PLACED],
    ],
    'batch: a query and a mutation': [
      ['cart.quote', ORDER, PLAIN],
      ['order.quickBuy', { item: 'mug' }, PLAIN],
    ],
  },
  sveltekit: {
    'action: read': [['checkStock', { item: 'mug' }, STOCK]],
    ...Object.fromEntries(
      Object.entries({ action: FORM, command: ORDER }).flatMap(([kind, input]) =>
        Object.entries({
          value: PLACED,
          'error value': declined(),
          throw: declined(402),
          'redirect to /login': redirect('/login'),
          'redirect to /thanks': redirect('/thanks'),
        }).map(([name, reply]) => [`${kind}: ${name}`, [['placeOrder', input, reply]]]),
      ),
    ),
    'action: fail': [['placeOrder', FORM, declined(402)]],
    'query.batch': [['checkStock', ['mug', 'gift wrap'], { status: 200 }]],
    'query.batch with an object argument': [
      ['checkStock', [{ colour: 'red', sku: 'mug' }, 'gift wrap'], { status: 200 }],
    ],
    'form with no script': [['placeOrder', FORM, PLAIN]],
    'form with no script, fail': [['placeOrder', FORM, PLAIN]],
    'form with no script, redirect to /login': [['placeOrder', FORM, PLAIN]],
  },
  'react-router': {
    read: [['checkStock', { item: 'mug' }, STOCK]],
    value: [['placeOrder', FORM, PLACED]],
    'error value': [['placeOrder', { item: 'cap' }, declined()]],
    'data with status 402': [['placeOrder', { item: 'pen' }, declined(402)]],
    'redirect to /login': [['placeOrder', { item: 'bag' }, redirect('/login')]],
    'redirect to /thanks': [['placeOrder', { item: 'hat' }, redirect('/thanks')]],
    throw: [['placeOrder', { item: 'pin' }, { status: 500 }]],
    'thrown data with status 402': [['placeOrder', { item: 'map' }, { status: 402 }]],
    'value with a date, undefined, null and a promise': [
      ['placeOrder', { item: 'toy' }, ok({ orderId: 1, at: '1970-01-01T00:00:00.000Z', coupon: null })],
    ],
    'JSON submission': [['placeOrder', ORDER, PLACED]],
    'multipart submission': [['placeOrder', FORM, PLACED]],
    'no intent': [[undefined, FORM, PLACED]],
  },
  'json-rpc': {
    call: [['placeOrder', ORDER, PLACED]],
    'call with a list of arguments': [['checkStock', 'mug', STOCK]],
    error: [['placeOrder', { quantity: 99 }, ok({ error: { code: 402 } })]],
    'error value': [['placeOrder', { quantity: 98 }, declined()]],
    notification: [['quickBuy', { item: 'mug' }, PLAIN]],
    'batch with a notification': [
      ['checkStock', 'mug', STOCK],
      ['quickBuy', { item: 'mug' }, { status: 200 }],
      ['placeOrder', ORDER, PLACED],
    ],
    'batch with one reply': [
      ['quickBuy', { item: 'mug' }, { status: 200 }],
      ['placeOrder', ORDER, PLACED],
    ],
    'batch with replies out of order': [
      ['checkStock', 'mug', STOCK],
      ['placeOrder', { quantity: 99 }, ok({ error: { code: 402 } })],
    ],
  },
};

describe.each(Object.entries(EXPECTED))('%s', (file, expected) => {
  test.each(captured(file).cases)('$name', async ({ name, request, reply }) => {
    const decoded = await decode(request);
    const replies = decoded && (await repliesTo(request, reply));
    const seen = (decoded?.operations ?? []).map((each, place) => [each.name, each.input, replies?.[place]]);
    expect(seen).toMatchObject(expected[name]);
    expect(decoded?.decoder.protocol ?? file).toBe(file);
  });
});

test.each([
  // The case; each operation's name, with `?` if it is known to read; and whether each succeeded.
  ['query', 'CheckStock?', [true]],
  ['query by GET', 'CheckStock?', [true]],
  ['mutation', 'PlaceOrder', [true]],
  ['errors', 'PlaceOrder', [false]],
  ['error value', 'PlaceOrder', [false]],
  ['invalid variables', 'PlaceOrder', [false]],
  ['unnamed mutation with two fields, an alias and inline arguments', 'placeOrder+quickBuy', [true]],
  ['batch', 'CheckStock? PlaceOrder', [true, true]],
  ['batch with errors', 'CheckStock? PlaceOrder', [true, false]],
  ['persisted query by POST: known', 'CheckStock', [true]],
  ['persisted query by POST: retry', 'CheckStock?', [true]],
  ['persisted mutation: not found', 'PlaceOrder', [false]],
  ['persisted mutation: retry', 'PlaceOrder', [true]],
  ['persisted mutation: known', 'PlaceOrder', [true]],
  ['persisted mutation: errors', 'PlaceOrder', [false]],
])('graphql: %s', async (name, names, successes) => {
  const { request, reply } = exchangeOf('graphql', name);
  const { operations } = await decode(request);
  expect(operations.map((each) => `${each.name}${each.reads ? '?' : ''}`).join(' ')).toBe(names);
  expect((await repliesTo(request, reply)).map(({ status, body }) => isSuccess(status, body))).toEqual(
    successes,
  );
});

/** Plays a captured connection, and gives each operation with the reply that it ends up with. */
async function play(file, name) {
  const replies = new ReplyLog();
  const all = [];
  for (const { via, direction, url, text } of captured(file).sockets.find((each) => each.name === name)
    .messages) {
    if (direction === 'received') {
      await replies.noteMessage(text, new URL(url));
      continue;
    }
    const decoded = await decode({ method: via, url, body: text });
    const stored = decoded.operations.map((each) => ({ name: each.name }));
    replies.expect(decoded, stored, true);
    all.push(...stored);
  }
  return all.map((each) => [each.name, each.reply]);
}

test.each(['polling', 'websocket'])('Socket.IO by %s pairs events with their answers', async (name) => {
  expect(await play('socket-io', name)).toEqual([
    ['checkStock', STOCK],
    ['placeOrder', PLACED],
    ['placeOrder', declined()],
    ['quickBuy', undefined],
    ['checkStock', ok({ item: 'cap', left: 20 })],
    ['checkStock', STOCK],
    ['placeOrder', PLACED],
    ['placeOrder', PLACED],
  ]);
});

test('Socket.IO is followed through an upgrade', async () => {
  expect(await play('socket-io', 'upgrade')).toEqual([
    ['checkStock', STOCK],
    ['placeOrder', PLACED],
  ]);
});

test('JSON-RPC over a socket pairs calls with replies that come in any order', async () => {
  expect(await play('json-rpc', 'websocket')).toMatchObject([
    ['checkStock', STOCK],
    ['placeOrder', PLACED],
    ['quickBuy', undefined],
    ['placeOrder', ok({ error: { code: 402 } })],
  ]);
});

describe('broken bytes', () => {
  const exchanges = [...Object.keys(EXPECTED), 'graphql'].flatMap((file) =>
    captured(file).cases.map((each) => ({ file, ...each })),
  );
  const cutsOf = (text) =>
    Array.from({ length: 40 }, (_, index) => text.slice(0, Math.floor((text.length * index) / 40)));
  const onlyReads = (decoded) => decoded?.operations.every(({ reads }) => reads) ?? false;

  test('a write that is cut short is never taken for a read', async () => {
    const frames = captured('socket-io')
      .sockets.flatMap(({ messages }) => messages)
      .filter(({ direction, text }) => direction === 'sent' && text.startsWith('42'))
      .map(({ via, url, text }) => ({ method: via, url, body: text }));
    const taken = [];
    for (const request of [...exchanges.map((each) => each.request), ...frames]) {
      if (onlyReads(await decode(request))) continue;
      for (const body of cutsOf(request.body))
        if (onlyReads(await decode({ ...request, body }))) taken.push(body);
    }
    expect(taken).toEqual([]);
  });

  test('a refusal that is cut short is never decoded as a success', async () => {
    const refusals = exchanges.filter(({ name }) => /error|throw|fail|login/.test(name));
    const succeeds = (replies) => replies?.every((each) => each && isSuccess(each.status, each.body));
    const taken = [];
    for (const { file, name, request, reply } of refusals)
      for (const body of cutsOf(reply.body))
        if (succeeds(await repliesTo(request, { ...reply, body }))) taken.push([file, name, body]);
    expect(refusals.length).toBeGreaterThan(25);
    expect(taken).toEqual([]);
  });

  test.each([
    ['next', 'value', '0:{"a":"$@1"}\n1:{"self":"$1"}\n'],
    ['trpc', 'stream: value', '{"0":[[0],[null,0,0]]}\n[0,0,[[0],[null,0,0]]]\n'],
    ['sveltekit', 'command: value', '{"type":"result","data":"[{\\"_\\":0}]"}'],
    ['react-router', 'value', '[{"_1":0},"data"]\n'],
  ])('a reply of %s that contains itself is not decoded', async (file, name, body) => {
    const { request, reply } = exchangeOf(file, name);
    expect(await repliesTo(request, { ...reply, body })).toEqual([undefined]);
  });
});

test.each([
  ['/api/orders', '{"item":"mug"}'],
  ['/api/search', '{"query":"mug"}'],
  ['/api/search', '{"query":"{ mug }","save":true}'],
  ['/api/items', '{"id":7}'],
  ['/api/import?batch=1', '{"items":[]}'],
  ['/api/v1.2/order.json', '{"method":"card"}'],
])('a plain POST to %s with %s has no operation', async (path, body) => {
  expect(await decode({ url: `http://shop.test${path}`, body })).toBeUndefined();
});

test('a lone tRPC call under a prefix of the site is known by its name in the suite', async () => {
  const request = { url: 'http://shop.test/api/order.place', body: '{"item":"mug"}' };
  expect(await decode(request)).toBeUndefined();
  const { operations } = await decode(request, { ...CONTEXT, namedInSuite: new Set(['order.place']) });
  expect(operations).toMatchObject([{ name: 'order.place', input: { item: 'mug' } }]);
});
