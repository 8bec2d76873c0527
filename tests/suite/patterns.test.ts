import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesRequest } from '../../harness/suite/patterns/request-pattern.js';
import { fill, fillText } from '../../harness/suite/patterns/template.js';
import { matches } from '../../harness/suite/patterns/value-pattern.js';
import { classify, GRAPHQL_QUERY } from '../../harness/suite/patterns/write-rules.js';
import { sampleOf } from '../../harness/suite/sample.js';

test.each([
  [{ $eq: { a: 1 } }, { a: 1 }, { a: 1, b: 2 }],
  [{ $in: ['a', 'b'] }, 'b', 'c'],
  [{ $pattern: '(?i)^red$' }, 'RED', 'bored'],
  [{ $pattern: '^2027-\\d{2}$' }, '2027-01', '2027-1'],
  [{ $contains: 'ell' }, 'hello', 'HELLO'],
  [{ $contains: { id: 1 } }, [{ id: 2 }, { id: 1, b: 1 }], [{ id: 2 }]],
  [{ $gt: 5 }, 6, 5],
  [{ $gte: 5 }, 5, '5'],
  [{ $gt: 0, $lt: 1 }, 0.5, 1],
  [{ $lte: 5 }, 5, 6],
  [{ $type: 'integer' }, 2, 2.5],
  [{ a: { $any: true } }, { a: null }, {}],
  [{ a: { $absent: true } }, { a: '' }, { a: 0 }],
  [{ a: { b: 1 } }, { a: { b: 1, c: 2 } }, { a: [1] }],
  [
    [1, 2],
    [1, 2],
    [1, 2, 3],
  ],
  [{ constructor: { $any: true } }, { constructor: 1 }, {}],
])('%j takes %j and its own sample, but not %j', (pattern, good, bad) => {
  expect([good, sampleOf(pattern), bad].map((value) => matches(pattern, value))).toEqual([true, true, false]);
});

test('any JSON value equals itself', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => matches({ $eq: value }, structuredClone(value))),
    { seed: 1 },
  );
  expect(matches({ $eq: [1] }, [2])).toBe(false);
});

const request = (line, more = {}) => ({
  method: line.split(' ')[0],
  url: new URL(line.split(' ')[1], 'https://shop.test').href,
  ...more,
});

test.each([
  ['POST /orders', 'POST /orders?draft=1', 'PUT /orders'],
  ['POST /orders', 'POST /Orders/', 'POST /orders/1'],
  ['POST /orders/*/cancel', 'POST /orders/7/cancel', 'POST /orders/7/8/cancel'],
  ['POST /orders/**', 'POST /orders', 'POST /ordersx'],
  ['POST /a.b', 'POST /a.b', 'POST /axb'],
  ['POST /訂單', 'POST /%E8%A8%82%E5%96%AE', 'POST /other'],
  ['POST /api?action=buy', 'POST /api?x=1&action=buy', 'POST /api?action=look'],
  ['* https://*.pay.test/**', 'PUT https://eu.pay.test/charge', 'PUT /charge'],
  ['WS /live', 'WS wss://shop.test/live', 'POST /live'],
])('%s takes %s, but not %s', (pattern, good, bad) => {
  expect([good, bad].map((line) => matchesRequest(pattern, request(line)))).toEqual([true, false]);
});

test('a request pattern can look at the body and the headers', () => {
  const pattern = { request: 'POST /rpc', body: { method: 'buy' }, headers: { 'X-Action': { $any: true } } };
  const sent = (method, headers) =>
    matchesRequest(pattern, request('POST /rpc', { body: { method }, headers }));
  expect([sent('buy', { 'x-action': '1' }), sent('look', { 'x-action': '1' }), sent('buy', {})]).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  [
    'a broad ignore does not blind a gate',
    'POST /api/orders',
    'POST /**',
    request('POST /api/orders'),
    { is: 'write', final: ['g'] },
  ],
  [
    'a narrow ignore carves an exception',
    'POST /api/**',
    'POST /api/log',
    request('POST /api/log'),
    { is: 'ignored' },
  ],
  [
    'looking like analytics does not hide a final write',
    'POST /matomo.php',
    'PUT /x',
    request('POST /matomo.php', { harmless: 'analytics' }),
    { is: 'write' },
  ],
  [
    'a query at the address of the final write is none',
    'POST /graphql',
    'PUT /x',
    request('POST /graphql', { harmless: GRAPHQL_QUERY }),
    { is: 'ignored' },
  ],
  ['a GET can be the final write', 'GET /buy', 'PUT /x', request('GET /buy'), { is: 'write', final: ['g'] }],
  ['any method means any that writes', '* /orders', 'PUT /x', request('GET /orders'), { is: 'read' }],
])('%s', (_name, final, ignore, sent, expected) => {
  expect(
    classify(sent, {
      tools: {},
      gates: { g: { tool: 't', write: [final] } },
      writes: { ignore: [ignore], also: [] },
    }),
  ).toMatchObject(expected);
});

test("a template keeps a value's type, and never reads a page's text as a template", () => {
  const scope = { results: [{ n: 2, title: '{{ results.0.n }} $&', list: ['a'] }] };
  expect(fill({ n: '{{ results.0.n }}', size: '{{results.0.list.length}}' }, scope)).toEqual({
    n: 2,
    size: 1,
  });
  expect(fillText('Title: {{ results.0.title }}', scope)).toBe('Title: {{ results.0.n }} $&');
  expect(() => fillText('{{ results.0.constructor }}', scope)).toThrow('no value');
});
