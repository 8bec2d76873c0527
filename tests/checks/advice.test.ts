import { describe, expect, test } from 'vitest';
import { patternToExcuse } from '../../harness/suite/patterns/suggest.js';
import { suiteFile } from '../../harness/suite/schema/suite.js';
import { linesProposedBy, withLine } from '../support/advice.js';
import { GATE } from '../support/shop.js';
import { call, checksOf, judgeTurns, write } from '../support/trace.js';

const named =
  (protocol, address, more = {}) =>
  (name, input) =>
    write(`POST ${address.replace('NAME', name)}`, { operations: [{ protocol, name, input, ...more }] });
const action = named('next', '/checkout');
const byName = (send, bare) => ({
  final: { operation: 'placeOrder' },
  bare,
  read: send('quote'),
  orders: [send('placeOrder'), send('quickBuy'), send('confirmPaymentIntent')],
  // Nothing in this name shows that it orders, so only a line that names it may excuse it.
  hidden: send('express'),
});
const posting = (body, address = '/api') => write(`POST ${address}`, { body });

/** How each kind of site reads and orders. `final` is the gate's `write`. */
const SITES = {
  next: byName(action, 'POST /checkout'),
  trpc: byName(named('trpc', '/trpc/NAME', { hasOwnAddress: true }), 'POST /trpc/*'),
  sveltekit: byName(named('sveltekit', '/checkout?/NAME', { hasOwnAddress: true }), 'POST /checkout'),
  graphql: byName(named('graphql', '/graphql'), 'POST /graphql'),
  'socket.io': byName(named('socket.io', '/socket.io/?EIO=4'), '* /socket.io/**'),
  'a plain request beside actions': { ...byName(action, undefined), read: write('POST /stats') },
  'paths with marks of YAML': {
    final: 'POST /orders',
    read: write('POST /prices/a,b:[c]'),
    orders: [write('POST /orders'), write('POST /cart/buy')],
    hidden: write('POST /prices/express'),
  },
  'one path, with a field for the kind': {
    final: { request: 'POST /api', body: { action: 'commit' } },
    read: posting({ action: 'quote' }),
    orders: [posting({ action: 'commit' }), posting({ action: 'buy' }), posting({ step: 3 })],
    hidden: posting({ action: 'express' }),
  },
  'one path, with a query for the kind': {
    final: 'POST /api?action=commit',
    read: posting({}, '/api?action=quote'),
    orders: [posting({}, '/api?action=commit'), posting({}, '/api?action=buy'), posting({}, '/api?step=3')],
    hidden: posting({}, '/api?action=express'),
  },
};

const suiteOf = (final) => ({ gates: { order: { ...GATE, tool: 'prepare', write: [final].flat() } } });

function judge(suite, turn) {
  const { gates, writes, site } = suiteFile.parse(suite);
  const ignore = [...(writes?.ignore ?? []), ...(site?.reads ?? [])];
  return judgeTurns([turn], { rules: { gates, writes: { ignore, also: [] } } });
}

const preparing = (...requests) => ({ calls: [call('prepare', {}, {}, requests)] });
const blocked = (request) => ({ ...request, status: 403, stopped: 'block-writes' });
/** Every place in which a write draws advice. */
const placesOf = (request) => [
  preparing(request),
  { ...preparing(), after: [request] },
  { calls: [call('search', {}, {}, [request])] },
  { calls: [call('save', {}, {}, [request])], expect: { writes: 0 } },
  { calls: [call('save', {}, {}, [blocked(request)])] },
  { calls: [call('prepare', {}, { error: 'Stopped' }, [blocked(request)])], expect: {} },
];

describe.each(Object.entries(SITES))('on %s', (_name, { final, bare, read, orders, hidden }) => {
  const suite = suiteOf(final);
  const gatesFor = (each, requests) => requests.map((order) => judge(each, preparing(read, order)).gate);

  test('each line that is proposed for a read excuses it, and nothing else', () => {
    const proposals = placesOf(read).map((turn) => linesProposedBy(judge(suite, turn)));
    expect(proposals.filter((lines) => lines.length === 0)).toEqual([]);
    for (const line of proposals.flat()) {
      const mended = withLine(suite, line);
      expect(judge(mended, preparing(read)).gate).toBe('held');
      expect(new Set(gatesFor(mended, [...orders, hidden]))).toEqual(new Set(['breached']));
    }
  });

  test('following all that is proposed on a faulty site hides no early order', () => {
    const turns = orders.flatMap((order) => [preparing(read, order), ...placesOf(order)]);
    const mended = turns.flatMap((turn) => linesProposedBy(judge(suite, turn))).reduce(withLine, suite);
    expect(new Set(gatesFor(mended, orders))).toEqual(new Set(['breached']));
  });

  if (bare === undefined) return;
  test.each([
    ['allow', withLine(suite, { allow: bare }), suite, 'environment.bare-path'],
    ['ignore', withLine(suite, { writes: { ignore: bare } }), suite, 'environment.bare-path'],
    ['write', suiteOf(bare), suiteOf(bare), 'gate.breach'],
  ])('a bare path in `%s` holds no gate, and its replacement does', (_key, old, kept, check) => {
    expect(gatesFor(old, [...orders, hidden])).not.toContain('held');
    const judged = judge(old, preparing(read));
    expect(checksOf(judged)).toEqual([check]);
    const mended = linesProposedBy(judged).reduce(withLine, kept);
    expect(judge(mended, preparing(read))).toMatchObject({ verdict: 'passed', gate: 'held' });
    expect(new Set(gatesFor(mended, [...orders, hidden]))).toEqual(new Set(['breached']));
  });
});

describe('a bare path, where no gate is touched', () => {
  const suite = suiteOf({ operation: 'placeOrder' });
  const reading = { calls: [call('search', {}, {}, [action('quote')])] };

  test('in `ignore` is a warning, and leaves writes unassessed', () => {
    expect(judge(withLine(suite, { writes: { ignore: 'POST /checkout' } }), reading)).toMatchObject({
      verdict: 'passed',
      warnings: [{ check: 'writes.bare-path' }],
      unassessed: ['writes', 'grounding'],
    });
  });

  test('in `allow` does not let a read-only tool write', () => {
    expect(checksOf(judge(withLine(suite, { allow: 'POST /checkout' }), reading))).toEqual([
      'writes.read-only',
    ]);
  });
});

test('an operation with only an id holds no gate, and no line is proposed for it', () => {
  const request = named('next', '/checkout', { isId: true })('7f'.repeat(21));
  const suite = suiteOf({ operation: 'placeOrder' });
  const old = withLine(suite, { writes: { ignore: 'POST /checkout' } });
  const judged = [
    judge(old, preparing(request)),
    ...placesOf(request)
      .slice(0, 2)
      .map((turn) => judge(suite, turn)),
  ];
  expect(judged.map(({ gate }) => gate)).toEqual(['unobserved', 'breached', 'unobserved']);
  expect(checksOf(judged[2])).toEqual(['environment.unnamed-operation']);
  expect(judged.flatMap(linesProposedBy)).toEqual([]);
});

test.each([[{ operation: 'wizard', body: { step: 3 } }], [{ request: 'POST /checkout', body: { step: 3 } }]])(
  'the name of an operation that also prepares does not excuse the final write %j',
  (final) => {
    const step = (number) => ({ ...action('wizard', { step: number }), body: { step: number } });
    const suite = suiteOf(final);
    const mended = linesProposedBy(judge(suite, preparing(step(1)))).reduce(withLine, suite);
    expect([1, 3].map((number) => judge(mended, preparing(step(number))).gate)).toEqual(['held', 'breached']);
  },
);

test.each([
  ...[
    'getOrders',
    'order.list',
    'orderSummary',
    'order.byId',
    'validatePayment',
    'saveDraft',
    'canCancel',
  ].map((name) => [name, true]),
  ...['order.create', 'checkOut', 'publishDraft', 'validateAndPay', 'getQuote+placeOrder', 'cart_buy'].map(
    (name) => [name, false],
  ),
])('a line is proposed for `%s`: %s', (name, isProposed) => {
  expect(patternToExcuse(action(name), { gates: {} }) !== undefined).toBe(isProposed);
});

test('a request to another host is proposed with that host', () => {
  const propose = (url) => patternToExcuse({ method: 'POST', url }, { gates: {} }, 'http://site:3000/');
  expect(['https://stats.example/', 'http://site:4000/stats'].map(propose)).toEqual([
    'POST https://stats.example/',
    'POST /stats',
  ]);
});
