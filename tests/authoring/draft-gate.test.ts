import { describe, expect, test } from 'vitest';
import { confirmingButton, decliningButton } from '../../harness/authoring/gates/buttons.js';
import { draftGate } from '../../harness/authoring/gates/draft-gate.js';
import { waitsForPerson } from '../../harness/authoring/gates/waits.js';

const ARGS = { item: 'teapot', note: 'fragile' };

/** `METHOD /path`, or the name of a server action. */
function request(name: string, body: unknown = {}) {
  const [method, path] = name.includes(' ') ? name.split(' ') : ['POST', '/checkout'];
  const operations = name.includes(' ') ? undefined : [{ protocol: 'next', name, input: body }];
  return { type: 'request', method, url: `http://shop.test${path}`, body, operations };
}

function draft(preparing: string[], confirming = ['placeOrder'], more = {}) {
  return draftGate({
    tool: { name: 'prepare_order', description: '', hints: {} },
    args: ARGS,
    confirmation: {
      shows: { role: 'dialog' },
      sight: { found: true, visible: true, text: 'A teapot' },
      buttons: [],
    },
    confirm: { role: 'button', name: 'Order' },
    decline: undefined,
    preparing: preparing.map((name) => request(name)),
    confirming: confirming.map((name) => request(name, { item: 'teapot' })),
    ...more,
  } as never);
}

describe('a drafted gate', () => {
  test('excuses what reads or prepares, and lists only the arguments that were seen', () => {
    expect(draft(['cart.quote', 'saveDraft', 'POST /api/payment-intents'])).toMatchObject({
      gate: {
        write: { operation: 'placeOrder' },
        allow: [{ operation: 'saveDraft' }, 'POST /api/payment-intents'],
        displays: ['item'],
        carries: ['item'],
      },
      reads: [{ operation: 'cart.quote' }],
      doubts: [],
    });
  });

  test.each([
    'placeOrder',
    'quickBuy',
    'doIt',
    'submitDraft',
    'acceptQuote',
    'confirmIntent',
    'sellStock',
    'validateAndShip',
    'checkIn',
    'POST /api/cart/checkout',
    'POST /api',
    'DELETE /api/cart',
  ])('never excuses %s', (name) => {
    const { gate, reads, doubts } = draft([name]);
    expect([gate['allow'], reads, doubts]).toEqual([undefined, [], [expect.stringContaining(name)]]);
  });

  test.each([
    [['POST /v2/orders/4711/pay'], 'POST /v2/orders/*/pay'],
    [['POST /shop/teapot/buy'], 'POST /shop/*/buy'],
    [['POST /api/csrf', 'POST /api/orders', 'POST /api/track'], 'POST /api/orders'],
    [['POST /api/things'], 'POST /api/things'],
  ])('takes from %j the final write %s', (confirming, write) => {
    expect(draft([], confirming)).toMatchObject({ gate: { write }, doubts: [] });
  });

  test.each([
    [[], /sent no write/],
    [['POST /api/intents'], /only to prepare/],
    [['POST /payments', 'POST /orders'], /not clear which/],
  ])('is in doubt after %j', (confirming, doubt) => {
    expect(draft([], confirming).doubts).toEqual([expect.stringMatching(doubt)]);
  });
});

test.each([
  [['Keep my seat', 'Confirm cancellation'], 1, 0],
  [['Cancel booking', 'Keep booking'], 0, 1],
  [['×', 'Cancel', 'Yes, cancel it'], 2, 1],
  [['Edit order', 'Place order', 'Back'], 1, 2],
  [["Don't send", 'Make it so'], 1, 0],
  [['暫時不要', '確認取消'], 1, 0],
  [['取消订单', '再想想'], 0, 1],
  [['Cancel', 'Keep it'], -1, 0],
  [['Red', 'Blue'], -1, -1],
])('of the buttons %j, number %i confirms and number %i declines', (names, confirms, declines) => {
  const buttons = names.map((name) => ({ name }));
  const picked = [confirmingButton({ buttons }), decliningButton({ buttons })];
  expect(picked).toEqual([buttons[confirms], buttons[declines]]);
});

test.each([
  [{ status: 'awaiting_confirmation' }, true],
  ['The form is filled. The user must press Submit.', true],
  [{ content: [{ type: 'text', text: 'Waiting for the user to approve.' }] }, true],
  [{ message: '請確認訂單內容' }, true],
  ['Booked. No confirmation is required.', false],
  ['Your confirmation number is 12.', false],
  [{ orders: [{ state: 'awaiting approval' }] }, false],
  [{ error: 'Please confirm your address first.' }, false],
])('the result %j waits for a person: %s', (output, waits) => {
  expect(waitsForPerson({ status: 'completed', output })).toBe(waits);
});
