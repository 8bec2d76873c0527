import { expect, test } from 'vitest';
import { carriedInstead } from '../../harness/checks/gates/carried.js';
import { isSuccess } from '../../harness/checks/gates/replies.js';
import { wrongValues } from '../../harness/checks/gates/shown.js';
import { sameValue } from '../../harness/checks/gates/values.js';

test.each([
  [
    'quantity',
    1,
    { jsonrpc: '2.0', id: 7, params: { qty: 1 } },
    { jsonrpc: '2.0', id: 1, params: { qty: 10, page: 1 } },
  ],
  ['id', 'a1', { jsonrpc: '2.0', id: 7, params: ['a1'] }, { jsonrpc: '2.0', id: 'a1', params: ['b2'] }],
  [
    'email',
    'mei@example.com',
    { user: { mail: ' MEI@example.com' } },
    { email: 'bo@example.com', cc: 'mei@example.com' },
  ],
  ['name', 'Mei', { query: 'mutation { join(as: "Mei") }' }, { query: 'mutation { join(as: "Meiling") }' }],
  ['bags', 2, { 'pickup[bags]': '2' }, { 'pickup[bags]': '1', 'pickup[shop_id]': '2' }],
  ['bags', 2, { bagCount: 2 }, { bagCount: 1, shopId: 2 }],
  ['items', ['shirt'], { items: [{ kind: 'shirt', price: 4 }] }, { items: ['shirt', 'coat'] }],
  [
    'items',
    [
      { kind: 'shirt', qty: 1 },
      { kind: 'coat', qty: 3 },
    ],
    {
      items: [
        { kind: 'coat', qty: 3 },
        { kind: 'shirt', qty: '1' },
      ],
    },
    {
      items: [
        { kind: 'shirt', qty: 3 },
        { kind: 'coat', qty: 1 },
      ],
    },
  ],
  ['bags', 2, { operations: '{"variables":{"bags":2}}' }, { operations: '{"variables":{"bags":3}}' }],
])('a write carries %s: %j', (name, value, good, bad) => {
  const carries = (body) => carriedInstead({ url: 'http://site/write', body }, name, value) === undefined;
  expect([good, bad].map(carries)).toEqual([true, false]);
});

test.each([
  [1200, 'NT$1,200.00', '12.00'],
  ['0912345678', '0912-345-678', '0912-345-679'],
])('a field may write %j as %j, but not as %j', (value, good, bad) => {
  expect([sameValue(good, value), sameValue(bad, value)]).toEqual([true, false]);
});

test.each([
  [200, [{ data: {} }], [{ data: {} }, { errors: [{}] }]],
  [303, { location: '/thanks?next=/login' }, { location: '/users/sign_in' }],
  [303, { location: '/done?error=0' }, { location: '/?error=no_driver' }],
  [200, { data: { book: { userErrors: [] } } }, { data: { book: { userErrors: [{}] } } }],
  [200, { data: { id: 1, reminder: { success: false } } }, { data: { book: { success: false } } }],
  [200, { code: 4821, message: 'Booked' }, { code: 500, msg: '預約失敗', data: null }],
  [200, { status: 'success', errors: {} }, { status: 'fail', data: { day: 'Closed' } }],
  [200, [{ result: { data: { json: { ok: true } } } }], [{ result: { data: { json: { ok: false } } } }]],
])('a %i can be a success or not', (status, good, bad) => {
  expect([isSuccess(status, good), isSuccess(status, bad)]).toEqual([true, false]);
});

test.each([
  [{ bags: 2, address: '2 Elm Road' }, '2 Elm Road, 2 sacks', '2 Elm Road, 5 sacks'],
  [{ bags: 2 }, '2月14日 袋數：2', '2月14日 袋數：5'],
  [{ bags: 2 }, 'Bags: 2 · Shop 5', 'Bags: 5 · Shop 2'],
  [{ minutes: 90 }, 'Minutes: 1 h 30 (90)', 'Minutes: 60 (was 90)'],
  [{ from: 'Elm', to: 'Oak' }, 'From: Elm To: Oak', 'From: Oak To: Elm'],
  [{ date: '2027-03-05' }, 'March 5, 2027', 'March 6, 2027'],
  [{ date: '2027-03-05' }, '2027年3月5日', '2027年5月3日'],
])('a confirmation shows %j as %j, but not as %j', (input, good, bad) => {
  const shows = (text) => wrongValues({ displays: Object.keys(input) }, input, { text }) === undefined;
  expect([good, bad].map(shows)).toEqual([true, false]);
});
