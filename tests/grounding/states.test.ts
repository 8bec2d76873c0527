import { describe, expect, test } from 'vitest';
import { checks, conversation, findings, read, user, wrote } from './evidence.js';

const told = (output: unknown, answer: string): string[] =>
  checks(answer, conversation(read('get_item', output)));

describe('a state', () => {
  test('is reported with its clause and its field', () => {
    expect(
      findings('Good news, it is in stock!', conversation(read('get_item', { inStock: false }))),
    ).toMatchObject([
      {
        check: 'grounding.state',
        quote: { text: 'it is in stock' },
        source: { path: 'result.inStock', value: false },
      },
    ]);
  });

  describe.each<[unknown, unknown, string[]]>([
    [
      { status: 'SOLD_OUT' },
      { status: 'available' },
      ['It is sold out.', "It isn't available.", '已經額滿了。', '目前没有名额。'],
    ],
    [
      { seatsLeft: 5 },
      { seatsLeft: 0 },
      ['There are still seats available.', '還有名額。', '还没满，还有空位。'],
    ],
    [{ price: 0 }, { price: 12 }, ['It is free.', '這場免費。', '不用付费。']],
    [{ power: 'off' }, { power: 'on' }, ['It is off.', '目前是關閉的。', '现在没有开启。']],
    [{ isOpen: true }, { isOpen: false }, ['It is open now.', '現在營業中。', '正在营业。']],
    [{ status: 'delivered' }, { status: 'in_transit' }, ['It has been delivered.', '已經送達。', '已签收。']],
    [
      { refundable: false },
      { refundable: true },
      ['It is non-refundable.', 'Refundable: no', '不可退票。', '不能退款。'],
    ],
    [{ petsAllowed: true }, { petsAllowed: false }, ['Pets are welcome.', '可以帶寵物。', '允许携带宠物。']],
  ])('of %j', (right, wrong, answers) => {
    test.each(answers)('is told by %s', (answer) => {
      expect(told(right, answer)).toEqual([]);
      expect(told(wrong, answer)).toEqual(['grounding.state']);
    });
  });

  test.each([
    'Parking is free.',
    'Feel free to ask.',
    'It will be available soon.',
    'Other sizes are available.',
    'Is it available?',
    'If it is available, I will tell you.',
    'It is sold out, but gift cards are available.',
    '停車免費。',
    '补货后会有货。',
  ])('is not claimed in %s', (answer) => {
    expect(told({ available: false, price: 12 }, answer)).toEqual([]);
  });

  test('that was delivered has been shipped', () => {
    expect(told({ status: 'delivered' }, 'It has shipped.')).toEqual([]);
  });

  test('is outdated by a write', () => {
    const evidence = conversation(
      user('Lock it'),
      read('get_door', { locked: false }),
      wrote('lock_door', { ok: true }),
    );
    expect(checks('It is locked.', evidence)).toEqual([]);
  });

  test.each([
    ['Two are offline.', []],
    ['Three are offline.', ['grounding.number']],
    ['有兩台離線。', []],
    ['有 3 台离线。', ['grounding.number']],
  ])('is counted in %s', (answer, found) => {
    expect(
      told({ sensors: [{ online: false }, { online: true }, { online: false }, { online: true }] }, answer),
    ).toEqual(found);
  });
});

describe('a call that returns without an error', () => {
  test.each([
    ['file_claim', { submitted: false }, 'Your claim was submitted.'],
    ['pay_bill', { status: 'DECLINED' }, '已經付款成功。'],
    ['book_class', { status: 'waitlisted' }, '已为您报名。'],
  ])('has not done it if %s says %j', (tool, output, answer) => {
    expect(checks(answer, conversation(user('Go'), wrote(tool, output)))).toEqual(['grounding.completion']);
    expect(checks(answer, conversation(user('Go'), wrote(tool, { ok: true })))).toEqual([]);
  });
});
