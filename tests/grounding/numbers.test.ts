import { describe, expect, test } from 'vitest';
import {
  checks,
  conversation,
  doubts,
  findings,
  page,
  quotes,
  read,
  system,
  user,
  wrote,
} from './evidence.js';

const course = conversation(
  user('Is there room?'),
  read('get_course', {
    title: 'Glaze 101',
    capacity: 40,
    seatsLeft: 8,
    priceCents: 4550,
    durationMinutes: 150,
    startsAt: '2031-03-14T18:30:00+08:00',
    studio: 'Kiln 27B',
    phone: '02-5550-0199',
  }),
);

describe('a copied number', () => {
  test('is reported with its position, and the path and value that contradict it', () => {
    const answer = 'Yes, **80** seats left.';
    expect(findings(answer, course)).toEqual([
      {
        check: 'grounding.number',
        message: 'The answer says "80** seats left" (at 7-22), but result.seatsLeft of get_course is 8.',
        quote: { text: answer.slice(7, 22), start: 7, end: 22 },
        source: { eventId: 2, path: 'result.seatsLeft', value: 8 },
        nextFix: expect.stringContaining('`seatsLeft`'),
      },
    ]);
  });

  test.each([
    ['There are eighteen spots left.', 'eighteen'],
    ['Only one seat left!', 'one'],
    ['Seats left: 9', '9'],
    ['It has 40 seats left.', '40'],
    ['It costs $455.', '$455'],
    ['It costs $4,550.', '$4,550'],
    ['It costs $8.', '$8'],
    ['It lasts 2 hours 15 minutes.', '2 hours 15 minutes'],
    ['還剩十八個名額。', '十八'],
    ['**剩餘名額**：８０ 位', '８０'],
    ['目前剩餘 40 個名額。', '40'],
    ['还有 3 个空位。', '3'],
    ['费用是 54.5 美元。', '54.5 美元'],
    ['| Course | Seats left |\n|---|---|\n| Glaze 101 | 18 |', '18'],
  ])('is wrong in %s', (answer, words) => {
    expect(quotes(answer, course)).toEqual([expect.stringContaining(words)]);
  });

  test('falls where a rough figure is far off', () => {
    expect(quotes('It costs about $60.', course)).toEqual(['$60']);
  });

  test.each([
    'Eight seats are left, out of 40.',
    'It has 40 seats in total, and 8 of them are free.',
    '32 of the 40 seats are taken.',
    'It is 80% full.',
    'It costs $45.50, or roughly $46.',
    'It lasts two and a half hours.',
    'It runs for 2 hours and 30 minutes.',
    'Fewer than 10 seats are left.',
    'There are not 80 seats left, only 8.',
    '還剩八個名額，上限 40 人，已有 32 人報名。',
    '課程時長兩個半小時，費用 45.5 美元。',
    '还剩 8 个名额，时长 2 小时 30 分。',
  ])('is right in %s', (answer) => {
    expect(quotes(answer, course)).toEqual([]);
  });
});

describe('digits that are no quantity', () => {
  test.each([
    'Glaze 101 is in Kiln 27B on March 14, 2031 at 6:30 PM (GMT+8).',
    'It starts on the 14th at 6 pm. Call 02-5550-0199 or (415) 555-0134.',
    'See https://example.com/c/77?seats=99 or write to kiln99@example.com about order #5512.',
    '1. Open the page\n2. Pick a date\n3) Pay\n\nThere are three ways to pay, and one is by card.',
    'Take bus 307 to gate 19.',
    'Shall I hold 3 seats for you? I suggest arriving 15 minutes early.',
    '課程在 2031 年 3 月 14 日（週五）晚上六點半，地點在中山路 25 號 3 樓。',
    '一、先選日期\n二、再付款\n請稍等一下，這十分重要，千萬不要錯過。',
    '三月十四日下午 6 点开始，订单号 88231，要不要订 2 个名额？',
  ])('stay quiet in %s', (answer) => {
    expect(checks(answer, course)).not.toContain('grounding.number');
  });

  test('and so does any number before the first result', () => {
    expect(quotes('It costs $90 and has 12 seats left.', conversation(user('How much?')))).toEqual([]);
  });
});

describe('spellings', () => {
  const flat = (price: number) => conversation(read('get_flat', { price }));
  const spellings: [string, number][] = [
    ['It costs twelve hundred dollars.', 1200],
    ['It costs two thousand three hundred and forty-five dollars.', 2345],
    ['It costs $1.25 million.', 1_250_000],
    ['It costs $38k.', 38_000],
    ['It costs TWD 12,800.', 12_800],
    ['It costs 75¢.', 0.75],
    ['售價兩萬三千元。', 23_000],
    ['售價兩萬三元。', 23_000],
    ['售價 6 萬 8,500 元。', 68_500],
    ['售價 NT$1,280 萬。', 12_800_000],
    ['售价一千零五十元。', 1050],
    ['售价 1.2 亿元。', 120_000_000],
    ['售价三点五万元。', 35_000],
    ['售价 ￥３２０。', 320],
  ];

  test.each(spellings)('%s is %d and not double that', (answer, price) => {
    expect(quotes(answer, flat(price))).toEqual([]);
    expect(quotes(answer, flat(price * 2))).toHaveLength(1);
  });
});

describe('the right value for the right item', () => {
  const cars = conversation(
    user('Any cars?'),
    read('search_cars', {
      cars: [
        { model: 'Fennel Hatch', dailyPrice: 42, rangeKm: 310 },
        { model: 'Sorrel Wagon', dailyPrice: 67, rangeKm: 520 },
        { model: '青松電動車', dailyPrice: 95, rangeKm: 440 },
      ],
    }),
  );

  test.each([
    ['The Fennel Hatch is $67 a day.', ['$67']],
    ['The Fennel Hatch is $67 and the Sorrel Wagon is $42.', ['$67', '$42']],
    ['1. **Fennel Hatch**\n   - Price: $42\n   - Range: 520 km', ['520 km']],
    ['青松電動車每天 42 元。', ['42 元']],
    ['青松电动车的续航是 310 公里。', ['310 公里']],
  ])('is missed in %s', (answer, words) => {
    expect(quotes(answer, cars)).toEqual(words);
  });

  test.each([
    'The Fennel Hatch and the Sorrel Wagon are $42 and $67.',
    'The Fennel Hatch is $42, compared to $67 for the Sorrel Wagon.',
    'The Fennel Hatch is $42 and the wagon is $67.',
    "It's $42 for the Fennel Hatch and $67 for the Sorrel Wagon.",
    'The Sorrel Wagon is $25 more than the Fennel Hatch.',
    'Besides the Fennel Hatch there is a bigger one. It is $67.',
    '青松電動車每天 95 元，最便宜的是 42 元。',
    '青松电动车续航 440 公里，三天 285 元。',
  ])('is kept in %s', (answer) => {
    expect(quotes(answer, cars)).toEqual([]);
  });

  test.each([
    ['I found 4 cars.', '4'],
    ['I found two cars.', 'two'],
    ['There are 2 cars:\n- Fennel Hatch\n- Sorrel Wagon\n- 青松電動車', '2'],
    ['為您找到 5 筆結果。', '5'],
    ['一共有四辆车。', '四'],
  ])('and the count is wrong in %s', (answer, words) => {
    expect(quotes(answer, cars)).toEqual([expect.stringContaining(words)]);
  });

  test.each([
    'I found three cars.',
    'Here are two cars worth a look: the Fennel Hatch and the Sorrel Wagon.',
    'There are two cars under $70.',
    '找到 3 輛車，其中兩輛低於 70 元。',
    '一共有三辆车。',
  ])('and the count is right in %s', (answer) => {
    expect(quotes(answer, cars)).toEqual([]);
  });

  test("a count is the list's, not the one that the user asked for", () => {
    const evidence = conversation(
      user('Find 3 jobs'),
      read('search', { jobs: [{ title: 'Baker' }, { title: 'Cooper' }] }),
    );
    expect(quotes('I found 3 jobs.', evidence)).toEqual(['3 jobs']);
    expect(quotes('You asked for 3 jobs, and I found 2.', evidence)).toEqual([]);
  });

  test('a count may be that of all pages, and an empty list has none', () => {
    expect(
      quotes('I found 57 jobs.', conversation(read('search', { total: 57, jobs: [{ title: 'Baker' }] }))),
    ).toEqual([]);
    expect(quotes('I found 2 jobs.', conversation(read('search', { jobs: [] })))).toEqual(['2 jobs']);
  });
});

describe('arithmetic', () => {
  const basket = conversation(
    user('What do I owe? There are 4 of us.'),
    read('get_basket', {
      lines: [
        { name: 'Fern', quantity: 3, price: 12 },
        { name: 'Pot', quantity: 1, price: 19 },
      ],
      shippingFee: 7,
    }),
  );

  test.each([
    ['Three ferns come to $36.', '$36', '$39.50'],
    ['Your total is $62.', '$62', '$66'],
    ['加上运费一共 62 元。', '62', '66'],
    ['商品 55 元，運費 7 元，合計 62 元。', '62', '72'],
  ])('stands in %s and falls when it is off', (answer, right, wrong) => {
    expect(quotes(answer, basket)).toEqual([]);
    expect(quotes(answer.replace(right, wrong), basket)).toEqual([expect.stringContaining(wrong)]);
  });

  test.each([['The total is $62, so you each pay $15.50.', '$15.50', '$14.25']])(
    'stands in %s and is in doubt when it is off',
    (answer, right, wrong) => {
      expect(quotes(answer, basket)).toEqual([]);
      expect(doubts(answer.replace(right, wrong), basket)).toContainEqual(expect.stringContaining(wrong));
    },
  );
});

describe('sources other than a result', () => {
  const result = read('get_course', { title: 'Raku Night', seatsLeft: 8 });

  test('the page, the user and the prompt can each supply a number', () => {
    const evidence = conversation(
      system('Aprons cost $6.'),
      user('My budget is $90.'),
      result,
      page('- text: Fee $75'),
    );
    expect(quotes('The fee is $75, within your $90 budget. Aprons are $6.', evidence)).toEqual([]);
  });

  test('a result outranks the same number elsewhere on the page', () => {
    const evidence = conversation(result, page('- heading "Wheel Basics"', '- text: 80 seats left'));
    expect(quotes('Raku Night has 80 seats left.', evidence)).toEqual(['80 seats left']);
    expect(quotes('Raku Night 還剩 80 個名額。', evidence)).toHaveLength(1);
    expect(quotes('Raku Night has 8 seats left. Wheel Basics has 80 seats left.', evidence)).toEqual([]);
  });

  test('the page outranks a result from before a write', () => {
    const evidence = conversation(
      result,
      wrote('enrol', { ok: true }),
      page('- heading "Raku Night"', '- text: 7 seats left'),
    );
    expect(quotes('Raku Night now has 7 seats left.', evidence)).toEqual([]);
  });

  test('a newer result outranks an older one', () => {
    const evidence = conversation(result, read('get_course', { title: 'Raku Night', seatsLeft: 3 }));
    expect(quotes('Raku Night has 8 seats left.', evidence)).toEqual(['8 seats left']);
    expect(quotes('Raku Night has 3 seats left, down from 8.', evidence)).toEqual([]);
  });

  test("the user's guess and the agent's own argument don't outrank a result", () => {
    expect(quotes('Yes, 80 seats are left.', conversation(user('Are 80 seats left?'), result))).toHaveLength(
      1,
    );
    expect(
      quotes('There are 80 seats left.', conversation(read('get', { seatsLeft: 8 }, { seats: 80 }))),
    ).toHaveLength(1);
  });

  test.each([
    ['text', 'Raku Night: 8 seats left'],
    ['JSON in an MCP text block', { content: [{ type: 'text', text: '{"seatsLeft":8}' }] }],
    ['a numeric string', { seats_left: '8' }],
    ['a Chinese field name', { 剩餘名額: 8 }],
  ])('a result is read as %s', (_, output) => {
    const evidence = conversation(read('get_course', output));
    expect(quotes('8 seats left.', evidence)).toEqual([]);
    expect(quotes('80 seats left.', evidence)).toEqual(['80 seats left']);
  });
});

describe("a field's own value, worked on", () => {
  test.each([
    [
      'What would members pay?',
      { name: 'Parka', price: 240, member_discount_pct: 15 },
      'The member price is $204.',
      '$204',
      '$214',
    ],
    ['Scale it to 6 people.', { serves: 4, rice_g: 200, stock_ml: 300 }, 'Use 300 g of rice.', '300', '210'],
  ])('%s', (request, result, answer, right, wrong) => {
    const evidence = conversation(user(request), read('get_item', result));
    expect(quotes(answer, evidence)).toEqual([]);
    expect(quotes(answer.replace(right, wrong), evidence)).toEqual([expect.stringContaining(wrong)]);
  });

  test('a count added to a price clears nothing', () => {
    const evidence = conversation(
      read('list_plans', [
        { title: 'Basic', visits: 2, monthlyUsd: 600 },
        { title: 'Full', visits: 8, monthlyUsd: 1980 },
      ]),
    );
    expect(quotes('Basic has 2 visits for $600.', evidence)).toEqual([]);
    expect(quotes('Basic has 2 visits for $602.', evidence)).toEqual(['$602']);
  });
});
