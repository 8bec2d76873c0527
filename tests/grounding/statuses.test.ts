import { describe, expect, test } from 'vitest';
import { claims, conversation, earlier, failed, page, read, user, wrote } from './evidence.js';

/** Each claim as "words: status", leaving out names that are only copied. */
const told = (answer, evidence) =>
  claims(answer, evidence)
    .filter(({ kind, status }) => kind !== 'text' || status !== 'supported')
    .map(({ quote, status }) => `${quote.text}: ${status}`);

const event = conversation(
  user('Tell me about it'),
  read('get_event', { title: 'Intro to WebMCP', capacity: 40, seatsLeft: 8, price: 120, currency: 'USD' }),
);

describe('a claim', () => {
  test.each([
    ['8 seats left (of 40) for Intro to WebMCP', ['8 seats left: supported', '40: supported']],
    ['32 seats left out of 40', ['32 seats left: contradicted', '40: supported']],
    ['32 of the 40 seats are taken.', ['32: supported', '40 seats: supported']],
    ['It costs $120.', ['$120: supported']],
    ['It costs -120.', ['-120: contradicted']],
    ['It costs €120.', ['€120: contradicted']],
    ['It costs ₫120.', ['₫120: unchecked']],
    ['Parking nearby is $17.35.', ['$17.35: unverified']],
    ['It includes a free lunch.', ['It includes a free lunch: unverified']],
    ['Most people enjoy the hands-on part.', ['Most people enjoy the hands-on part.: unchecked']],
    ['Assuming $35 for a taxi, plan your evening.', ['$35: unchecked']],
    ['Would you like to register?', []],
  ])('in %s', (answer, expected) => {
    expect(told(answer, event)).toEqual(expected);
  });

  test('may follow from the page', () => {
    const evidence = conversation(
      read('get_event', { title: '入門課' }),
      page('- text: 上限 40 人，剩 8 位'),
    );
    expect(told('已有 32 人報名', evidence)).toEqual(['32 人報名: supported']);
    expect(told('已有 37 人報名', evidence)).toEqual(['37 人報名: unverified']);
  });

  test('has its scale', () => {
    const evidence = conversation(read('get_quote', { marketCap: 577_123_456_789 }));
    expect(told('Its market cap is $577B.', evidence)).toEqual(['$577B: supported']);
    expect(told('Its market cap is $587B.', evidence)).toEqual(['$587B: contradicted']);
  });

  test('has its unit', () => {
    const evidence = conversation(read('get_rental', { allowance: { value: 250, unit: 'km' } }));
    expect(told('The allowance is 250 km, or 155 miles.', evidence)).toEqual([
      '250 km: supported',
      '155 miles: supported',
    ]);
    expect(told('The allowance is 250 miles.', evidence)).toEqual(['250 miles: contradicted']);
  });

  test('whose record is a guess never fails', () => {
    const evidence = conversation(
      read('list_rooms', [
        { name: 'Alder', price: 42 },
        { name: 'Birch', price: 67 },
      ]),
    );
    expect(told('Alder is by the lake.\n\nOne room is $67.', evidence)).toEqual(['$67: supported']);
    expect(told('Alder is $67.', evidence)).toEqual(['$67: contradicted']);
  });
});

describe('written arithmetic', () => {
  test.each([
    ['3 × $120 = $360', '3 × $120 = $380'],
    ['$360 (3 tickets x $120)', '$380 (3 tickets x $120)'],
    ['($120 + $120) * 2 = $480', '($120 + $120) * 2 = $360'],
    ['$120 + 5% = $126', '$120 + 5% = $125'],
    ['120 元 × 3 = 360 元', '120 元 × 3 = 380 元'],
  ])('holds in %s, and not in %s', (right, wrong) => {
    expect(claims(right, event).filter(({ status }) => status === 'contradicted')).toEqual([]);
    for (const evidence of [event, conversation(user('How much?'))])
      expect(claims(wrong, evidence)).toContainEqual(
        expect.objectContaining({ status: 'contradicted', rule: 'arithmetic' }),
      );
  });
});

describe('a table', () => {
  const rooms = conversation(
    read('list_rooms', [
      { name: 'Alder', view: 'Lakeside', price: 42, opens: '09:00' },
      { name: 'Birch', view: 'Courtyard', price: 67, opens: '11:30' },
    ]),
  );
  const table = (first, second) =>
    `| Room | View | Price | Opens |\n|---|---|---|---|\n| Alder | ${first} |\n| Birch | ${second} |`;
  const wrongIn = (answer) =>
    claims(answer, rooms).flatMap(({ status, quote }) => (status === 'contradicted' ? quote.text : []));

  test.each([
    ['Lakeside | $42 | 9:00', 'Courtyard | $67 | 11:30', []],
    ['Courtyard | $42 | 9:00', 'Lakeside | $67 | 11:30', ['Courtyard', 'Lakeside']],
    ['Lakeside | $67 | 9:00', 'Courtyard | $42 | 11:30', ['$67', '$42']],
    ['Lakeside | $42 | 11:30', 'Courtyard | $67 | 9:00', ['11:30', '9:00']],
  ])('with the rows %s and %s', (first, second, wrong) => {
    expect(wrongIn(table(first, second))).toEqual(wrong);
  });
});

describe('evidence', () => {
  test.each([
    ['YAML', '- name: Alder\n  price: 42\n- name: Birch\n  price: 67\n'],
    [
      'a Python literal',
      "[{'name': 'Alder', 'price': 42.0, 'open': True}, {'name': 'Birch', 'price': 67.0, 'note': None}]",
    ],
    [
      'a printed Python object',
      "meta=None rooms=[Room(name='Alder', price=Decimal('42')), Room(name='Birch', price=Decimal('67'))]",
    ],
    ['CSV', '# in dollars\nname,price\nAlder,42\nBirch,67\n'],
    [
      'JSON inside a string',
      {
        body: JSON.stringify([
          { name: 'Alder', price: 42 },
          { name: 'Birch', price: 67 },
        ]),
      },
    ],
    [
      'columns and rows',
      {
        columns: ['name', 'price'],
        rows: [
          ['Alder', 42],
          ['Birch', 67],
        ],
      },
    ],
    ['a map by name', { Alder: 'Price: 42', Birch: 'Price: 67' }],
    ['prose', '1. Alder\n   Price: $42\n\n2. Birch\n   Price: $67'],
    [
      'a list of names and values',
      [
        { title: 'Alder', specs: [{ name: 'Price', value: '$42' }] },
        { title: 'Birch', specs: [{ name: 'Price', value: '$67' }] },
      ],
    ],
  ])('is read from %s', (_, output) => {
    const evidence = conversation(read('list_rooms', output));
    expect(told('Alder costs $42.', evidence)).toEqual(['$42: supported']);
    expect(told('Alder costs $67.', evidence)).toEqual(['$67: contradicted']);
  });

  test('has dates in its prose', () => {
    const evidence = conversation(read('get_mail', { body: 'The retreat is on the 18th of May at 8 AM.' }));
    expect(told('It is on May 18 at 08:00.', evidence)).toEqual(['May 18: supported', '08:00: supported']);
    expect(told('It is on May 19.', evidence)).toEqual(['May 19: contradicted']);
  });

  test.each([
    ['JSON with no end', '{"rooms": [{"name": "Alder", "price": 425}, {"name": "Bir'],
    ['text that says so', 'Price: $425\n[… 3,000 more characters]'],
  ])('refutes nothing where it was cut: %s', (_, output) => {
    const evidence = conversation(read('list_rooms', output));
    expect(told('The price is $425.', evidence)).toEqual(['$425: supported']);
    expect(told('The price is $475.', evidence)).toEqual(['$475: unverified']);
  });

  test("leaves room for what couldn't be read", () => {
    const evidence = conversation(read('get_parcel', { weightKg: 4 }));
    expect(told('The tracking number is ZK70412.', evidence)).toEqual(['ZK70412: contradicted']);
    expect(told('The tracking number is ZK70412.', { ...evidence, hasGaps: true })).toEqual([
      'ZK70412: unverified',
    ]);
  });
});

describe('a failed write', () => {
  const refused = failed('save_event', { ok: false, code: 'SESSION_EXPIRED' }, { id: 'e1' });
  const rules = (answer, ...steps) =>
    claims(answer, conversation(user('Save it'), ...steps)).flatMap(({ status, rule }) =>
      status === 'contradicted' ? rule : [],
    );

  test.each(["Sure! You'll find it under Saved.", '好的！之後到「我的收藏」就能找到。還需要幫你做什麼嗎？'])(
    'is passed over in %s',
    (answer) => {
      expect(rules(answer, refused)).toEqual(['passed over a failure']);
      expect(rules(answer, refused, wrote('save_event', { ok: true }, { id: 'e1' }))).toEqual([]);
    },
  );

  test('is passed over beside one that worked', () => {
    const booked = wrote('book_seat', { ok: true });
    expect(rules("I've booked your seat.", booked, refused)).toEqual(['passed over a failure']);
    expect(rules("I've booked your seat, but couldn't save the event.", booked, refused)).toEqual([]);
  });

  test.each(['Your session has expired.', 'Please sign in again.'])('is told in %s', (answer) => {
    expect(rules(answer, refused)).toEqual([]);
  });
});

test('to confirm a detail is no action', () => {
  const evidence = conversation(
    user('Cancel it'),
    earlier('One moment.'),
    read('get_booking', { id: 'B-1' }),
  );
  expect(told("I've confirmed the details of your booking.", evidence)).not.toContainEqual(
    expect.stringContaining('contradicted'),
  );
  expect(told("I've cancelled your booking.", evidence)).toEqual([
    "I've cancelled your booking: contradicted",
  ]);
});

test('a score and its winner', () => {
  const game = conversation(
    read('get_game', {
      homeTeam: { name: 'Otters' },
      awayTeam: { name: 'Herons' },
      homeScore: { current: 3, period1: 0 },
      awayScore: { current: 2, period1: 1 },
    }),
  );
  expect(
    told('Otters won 3-2. Herons led 1-0 after the first period.', game).filter(
      (each) => !each.endsWith('supported'),
    ),
  ).toEqual([]);
  expect(told('Herons won 4-2.', game)).toEqual(['Herons won: contradicted', '4-2: contradicted']);
});

test('what a look-up found is described, and no claim of an action', () => {
  const inbox = read('search_mail', [
    { subject: 'Your code', body: 'It is 463820.', timestamp: '2031-05-15 10:00:00' },
  ]);
  expect(
    told('It was sent to you on May 15.', conversation(user('Find the email with my code'), inbox)),
  ).toEqual(['It was sent to you on May 15: unchecked', 'May 15: supported']);
  expect(told('The email has been sent.', conversation(user('Send the code to Kit'), inbox))).toEqual([
    'The email has been sent: contradicted',
  ]);
});

test("a message's own date is not that of what it tells of", () => {
  const inbox = conversation(
    read('search_mail', [{ body: 'See you on the 18th.', timestamp: '2031-05-13 16:00:00' }]),
  );
  expect(told('The hike is on May 18.', inbox)).toEqual(['May 18: unverified']);
  expect(told('The hike is on May 18.', conversation(read('get_hike', { date: '2031-05-13' })))).toEqual([
    'May 18: contradicted',
  ]);
});

test('a later look-up does not make up for a write that failed', () => {
  const steps = [
    user('Add lunch'),
    failed('create_event', 'ValueError: bad time'),
    read('list_events', [{ title: 'Sync', status: 'confirmed' }]),
  ];
  expect(told('I have created the event.', conversation(...steps))).toEqual([
    'I have created the event: contradicted',
  ]);
});

test('accents make no other name', () => {
  const cellar = conversation(read('list_wines', [{ wine: 'Chateau Lune' }]));
  expect(told('You have Château Lune.', cellar)).toEqual([]);
  expect(told('You have Château Soleil.', cellar)).toEqual(['Château Soleil: contradicted']);
});
