import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  asksQuestion,
  conversation,
  findings,
  handsOver,
  page,
  quotes,
  read,
  user,
  waiting,
} from './evidence.js';

const SEEDED = { seed: 20_311, numRuns: 200 };

describe('generated results', () => {
  const NAMES = ['Alder', 'Birch', 'Cedar', 'Damson'];
  const rooms = fc
    .uniqueArray(fc.integer({ min: 13, max: 9999 }), { minLength: 8, maxLength: 8 })
    .map((values) =>
      NAMES.map((name, index) => ({
        name,
        price: values[index * 2] ?? 0,
        seatsLeft: values[index * 2 + 1] ?? 0,
      })),
    );
  type Room = { name: string; price: number; seatsLeft: number };
  const renderings: [string, (room: Room) => string][] = [
    [
      'English',
      (room) =>
        `${room.name} costs $${room.price.toLocaleString('en')} and has ${room.seatsLeft} seats left.`,
    ],
    ['Traditional Chinese', (room) => `- ${room.name}：票價 ${room.price} 元，剩餘 ${room.seatsLeft} 個名額`],
    ['Simplified Chinese', (room) => `${room.name} 还剩 ${room.seatsLeft} 个名额，价格 ¥${room.price}。`],
  ];

  test.each(renderings)(
    'told faithfully in %s give no finding, and one changed value gives one',
    (_, render) => {
      fc.assert(
        fc.property(
          rooms,
          fc.nat(3),
          fc.constantFrom('price' as const, 'seatsLeft' as const),
          (all, at, field) => {
            const evidence = conversation(read('list_rooms', { rooms: all }));
            const changed = all.map((room, index) =>
              index === at ? { ...room, [field]: room[field] + 1 } : room,
            );
            expect(quotes(all.map(render).join('\n'), evidence)).toEqual([]);
            expect(quotes(changed.map(render).join('\n'), evidence)).toHaveLength(1);
          },
        ),
        SEEDED,
      );
    },
  );

  test('of any shape, with any answer, give quotes that stand where they say', () => {
    const pieces = fc.constantFrom(
      '80 seats',
      '$1,2',
      '已報名',
      '兩萬三',
      '**',
      '\n- ',
      '|',
      '。',
      '😀',
      'İ',
      ' ',
      "I've booked",
    );
    const answers = fc.array(fc.oneof(pieces, fc.string())).map((parts) => parts.join(''));
    fc.assert(
      fc.property(answers, fc.anything(), (answer, output) => {
        const found = findings(answer, conversation(read('get', output, output), waiting('book', output)));
        expect(found.map(({ quote }) => answer.slice(quote.start, quote.end))).toEqual(
          found.map(({ quote }) => quote.text),
        );
      }),
      SEEDED,
    );
  });
});

describe('size', () => {
  // Quadratic work on inputs of this size takes minutes, so the limit is safe on a slow machine.
  const LIMIT = { timeout: 30_000 };

  test('a result of 30,000 records is searched to its end', LIMIT, () => {
    const parts = Array.from({ length: 30_000 }, (_, index) => ({
      sku: `P-${index}`,
      price: 100_000 + index,
    }));
    const evidence = conversation(read('list_parts', { parts }));
    expect(quotes('P-29999 costs $129,999, and P-7 costs $129,998.', evidence)).toEqual(['$129,998']);
  });

  test.each(['1', '1,', '一', '已為您', 'please ', '"', '《', ' ', 'a-', 'a.', '$1 ', '\n- 5 seats'])(
    'a long run of %j ends',
    LIMIT,
    (piece) => {
      const run = piece.repeat(60_000 / piece.length);
      const evidence = conversation(user(run), read('get', { note: run }), page(run));
      expect(
        findings(run.slice(0, 1500), evidence).filter(({ check }) => check === 'grounding.completion'),
      ).toEqual([]);
      expect([handsOver(run), asksQuestion(run)]).toEqual([false, false]);
    },
  );
});
