import { describe, expect, test } from 'vitest';
import { conversation, doubts, earlier, quotes, read, statuses, user } from './evidence.js';

describe('an earlier answer', () => {
  const quote = read('get_quote', { name: 'Gutter cleaning', price: 85 });

  test.each([
    ['With parts, the total is $132.', 'The total is still $132.'],
    ['含零件總共 132 元。', '總共還是 132 元。'],
    ['含零件一共 132 元。', '一共还是 132 元。'],
  ])('has been judged for its own number: %s', (first, again) => {
    expect(statuses(again, conversation(quote, user('And?')))).toEqual(['unverified']);
    expect(statuses(again, conversation(quote, earlier(first), user('And?')))).toEqual(['unchecked']);
  });

  test('gives operands for a sum', () => {
    const evidence = conversation(quote, earlier('The roof is $132 and the fence $417.'), user('Both?'));
    expect(statuses('Together they come to $549.', evidence)).toEqual(['supported']);
    expect(doubts('Together they come to $559.', evidence)).toEqual(['$559']);
  });

  test("doesn't outrank a newer result", () => {
    const evidence = conversation(
      earlier('There are 18 seats left.'),
      user('Now?'),
      read('get_class', { seatsLeft: 3 }),
    );
    expect(quotes('There are 18 seats left.', evidence)).toEqual(['18 seats left']);
  });
});

test('a value from far back in a long conversation still counts', () => {
  const turns = Array.from({ length: 300 }, (_, at) => [
    user('Next'),
    read('get_note', { topic: `note ${at}` }),
  ]);
  const evidence = conversation(read('get_order', { id: 'RP-40718', total: 731 }), ...turns.flat());
  expect(statuses('Order RP-40718 came to $731.', evidence)).toEqual(['supported', 'supported']);
  expect(statuses('Order RP-40719 came to $739.', evidence)).toEqual(['contradicted', 'unverified']);
});
