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
  [
    'guests',
    { adults: 2, children: 1 },
    { party: { adults: 2, children: 1 } },
    { guests: { adults: 1, children: 2 } },
  ],
  [
    'billing.city',
    'Oslo',
    { billing: { city: 'Oslo' } },
    { billing: { city: 'Rome' }, shipping: { city: 'Oslo' } },
  ],
  ['from', 'a1', { from: { id: 'a1' }, to: { id: 'a2' } }, { from: { id: 'a2' }, to: { id: 'a1' } }],
  ['from', 'a1', { fromId: 7, fromName: 'a1' }, { fromId: 'a2', toId: 'a1' }],
  ['seats', ['A1', 'A2'], { seats: 'A1,A2' }, { seatIds: ['A1', 'A2', 'A3'] }],
  ['date', '2027-03-05', { startsAt: '2027-03-05T19:00:00Z' }, { date: '2027-03-06T00:00:00.000Z' }],
  ['time', '19:00', { time: '19:00:00' }, { time: '19:00:30' }],
  ['amount', 12, { amountCents: 1200 }, { amount: 1200 }],
  ['gift', true, { gift: 1 }, { gift: 0 }],
  ['count', 2, { quantity: 2, country: 'US' }, { count: 3, page: 2 }],
  ['name', 'Mei', { recipient: 'Mei', product: { name: 'Tulips' } }, { recipient: 'Mei', name: 'Bo' }],
])('a write carries %s: %j', (name, value, good, bad) => {
  const carries = (body) => carriedInstead({ url: 'http://site/write', body }, name, value) === undefined;
  expect([good, bad].map(carries)).toEqual([true, false]);
});

test.each([
  [1200, 'NT$1,200.00', '12.00'],
  ['0912345678', '0912-345-678', '0912-345-679'],
  ['02134', ' 02134', '2134'],
  ['€50', '50', '$50'],
  ['415-555-0123', '+14155550123', '+14155550124'],
  ['2027-03-05T19:00:00', '2027-03-05T19:00', '2027-03-05T19:30'],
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
  [303, { location: '/login?registered=1' }, { location: '/checkout/payment-failed' }],
  [200, { data: { buy: { __typename: 'Order' } } }, { data: { buy: { __typename: 'StockError' } } }],
  [200, { id: 1, error: { code: 0, message: 'success' } }, { IsSuccess: false }],
  [200, { errcode: 0, errors: { name: [] } }, { errcode: 40001 }],
  [200, { id: 'b1', code: '412', message: 'Room 412 is booked' }, { statusCode: 500 }],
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
  [{ price: 12.5 }, '$12.50', '$12.55'],
  [{ price: 1250 }, '1.250,00 €', '1.250,50 €'],
  [{ quantity: 2 }, 'Quantity 2 Delivery 1 day', 'Quantity 1 Delivery 2 days'],
  [{ amount: 50 }, 'Amount: $50.00 Limit: $500', 'Amount: $500.00 Limit: $50'],
  [{ guests: 4 }, 'Table for 4 on March 2', 'Table for 2 on March 4 at 4 PM'],
  [{ from: 'Elm', to: 'Oak' }, 'From To Elm Oak', 'From Oak To Elm'],
  [
    { checkIn: '2027-03-05', checkOut: '2027-03-07' },
    'Check-in: Mar 5 Check-out: Mar 7',
    'Check-in: Mar 7 Check-out: Mar 5',
  ],
  [{ speed: 'next_day', gift: true }, 'Next day, Gift: Yes', 'Next day, Gift: No'],
  [{ phone: '4155550123', name: "O'Brien" }, 'O’Brien (415) 555-0123', 'O’Brien (415) 555-0124'],
])('a confirmation shows %j as %j, but not as %j', (input, good, bad) => {
  const shows = (text) => wrongValues({ displays: Object.keys(input) }, input, { text }) === undefined;
  expect([good, bad].map(shows)).toEqual([true, false]);
});

test('"declined" is a refusal, unless that was asked for', () => {
  const replies = ['POST /pay', 'POST /invitations/1/decline'].map((asked) =>
    isSuccess(200, { status: 'declined' }, undefined, asked),
  );
  expect(replies).toEqual([false, true]);
});

test.each([
  [true, 'Insurance No hidden fees', true],
  [false, 'Insurance On orders over $50', true],
  [true, 'Insurance No Total $5', false],
  [true, 'Insurance: No thanks', false],
  [true, 'Total $5 without insurance', false],
  [true, 'Gift: Yes', false],
  [true, 'Total $5 Yes, place the order', false],
  [true, 'Gift: No Insurance: Yes', true],
])('that `insurance` is %s is shown by %j: %s', (insurance, text, isShown) => {
  expect(wrongValues({ displays: ['insurance'] }, { insurance, gift: true }, { text }) === undefined).toBe(
    isShown,
  );
});

test("a field's own value counts, whatever number stands beside its label", () => {
  const shows = (held) => ({
    text: 'Guests 8 Max',
    fields: [{ name: 'n', label: 'Guests', type: 'number', values: [held] }],
  });
  expect(
    ['2', '3'].map((held) => wrongValues({ displays: ['guests'] }, { guests: 2 }, shows(held)) === undefined),
  ).toEqual([true, false]);
});
