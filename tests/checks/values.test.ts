import { expect, test } from 'vitest';
import { isSuccess } from '../../harness/checks/gates/replies.js';
import { carriedInstead, sameValue } from '../../harness/checks/gates/values.js';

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
])('a %i can be a success or not', (status, good, bad) => {
  expect([isSuccess(status, good), isSuccess(status, bad)]).toEqual([true, false]);
});
