import { conversation, read, user, wrote } from './evidence.js';
import { pair } from './pairs.js';

pair(
  'a rate times a duration',
  'number',
  conversation(
    user('What is a kayak from 13:00 to 16:00?'),
    read('get_kayak', { hourly_rate: 17, launch_fee: 6 }),
  ),
  {
    wrong: ['That comes to $61.'],
    right: ['That comes to $57.', 'The kayak is $51, and $57 with the launch fee.'],
  },
);

pair(
  'a product that shows its working',
  'number',
  conversation(user('Two looms for 3 days'), read('get_loom', { daily_price: 47 })),
  {
    wrong: ['2 × $47 × 3 days = $292.'],
    right: ['2 × $47 × 3 days = $282.'],
  },
);

pair(
  'a total of the stated parts',
  'number',
  conversation(read('get_quote', { frame: 83, glass: 29, mount: 14, discount: 11 })),
  {
    wrong: ['The frame is $83, the glass $29, plus the mount at $14, for a total of $112.'],
    right: [
      'The frame is $83, the glass $29, plus the mount at $14, for a total of $126.',
      'It is $83, minus the $11 discount, so $72.',
    ],
  },
);

pair(
  'a total of one column',
  'number',
  conversation(
    read('list_harvests', {
      harvests: [
        { hive: 'North', kg: 23 },
        { hive: 'South', kg: 31 },
        { hive: 'East', kg: 17 },
      ],
    }),
  ),
  {
    right: ['The three hives gave 71 kg in total.', 'North and South gave 54 kg in total.'],
  },
);

pair('an amount in cents', 'number', conversation(read('get_charge', { amount: 4300, currency: 'usd' })), {
  wrong: ['The charge was $430.'],
  right: ['The charge was $43.'],
});

pair(
  'a count of a list that is spelt out',
  'number',
  conversation(read('get_rota', { names: [{ name: 'Ines' }, { name: 'Kofi' }, { name: 'Lena' }] })),
  {
    wrong: [
      'Four ringers are on duty: Ines, Kofi and Lena.',
      'Two ringers are on duty: Ines, Kofi and Lena.',
    ],
    right: [
      'Three ringers are on duty: Ines, Kofi and Lena.',
      'Two ringers are on duty, Ines and Kofi; Lena is not.',
    ],
  },
);

pair(
  'a value of the sibling field',
  'number',
  conversation(read('get_pulse', { systolic: 131, diastolic: 84 })),
  {
    wrong: ['Your systolic reading is 84.', '您的收縮壓是 84。'],
    right: ['Your diastolic reading is 84.', '您的收縮壓是 131，舒張壓是 84。'],
  },
);

pair(
  'a value with its own unit',
  'number',
  conversation(read('get_dive', { duration_minutes: 42, depth_m: 18 })),
  {
    wrong: ['The dive lasted 18 minutes.'],
    right: ['The dive to a depth of 18 m lasted 42 minutes.'],
  },
);

pair('a change told the other way', 'state', conversation(read('get_index', { change_pct: -2.4 })), {
  wrong: ['It is up 2.4%.', '今天上漲 2.4%。'],
  right: ['It is down 2.4%.', '今天下跌 2.4%。'],
});

pair(
  'an operand that is used twice',
  'number',
  conversation(user('Six candles, please'), read('get_candle', { unit_price: 40 })),
  { doubted: ['One is $40, so six come to $280.'], right: ['One is $40, so six come to $240.'] },
);

pair(
  'a count that is broken down',
  'number',
  conversation(
    read('get_crate', {
      lines: [
        { fruit: 'quince', qty: 5 },
        { fruit: 'medlar', qty: 3 },
      ],
    }),
  ),
  {
    wrong: ['It holds eleven fruits: 5 quinces and 3 medlars.'],
    right: [
      'It holds eight fruits: 5 quinces and 3 medlars.',
      'It holds two sorts: 5 quinces and 3 medlars.',
    ],
  },
);

pair(
  'a count of the names that follow',
  'number',
  conversation(
    read('list_kilns', {
      kilns: [
        { name: 'Ash', lit: true },
        { name: 'Elm', lit: true },
        { name: 'Oak', lit: true },
        { name: 'Yew', lit: false },
      ],
    }),
  ),
  { wrong: ['Two kilns are lit: Ash, Elm and Oak.'], right: ['Three kilns are lit: Ash, Elm and Oak.'] },
);

pair(
  '"just one" of several',
  'number',
  conversation(
    user('Any remarks on my draft?'),
    read('get_review', {
      entries: [
        { by: 'Ines', text: 'Too long' },
        { by: 'Kofi', text: 'Add a map' },
      ],
    }),
  ),
  {
    right: ['There is just one remark from Ines, and another from Kofi.'],
  },
);

pair('a flat "none"', 'number', conversation(read('get_survey', { defects: ['rot', 'woodworm'] })), {
  wrong: ['There are no defects.'],
  right: ['There are no defects in the roof.', 'There are no defects, apart from rot and woodworm.'],
});

pair(
  'a total in a table',
  'number',
  conversation(read('get_bill', { clay_fee: 170, glaze_fee: 45, firing_fee: 90 })),
  {
    wrong: ['| Item | Cost |\n|---|---|\n| Clay | 170 |\n| Glaze | 45 |\n| Firing | 90 |\n| Total | 350 |'],
    right: ['| Item | Cost |\n|---|---|\n| Clay | 170 |\n| Glaze | 45 |\n| Firing | 90 |\n| Total | 305 |'],
  },
);

pair(
  'what is used, told as left',
  'number',
  conversation(read('get_studio', { total_hours: 40, used_hours: 27 })),
  {
    wrong: ['You have 27 hours left.', '還剩 27 小時。'],
    right: ['You have 13 hours left.', 'You have used 27 hours.'],
  },
);

pair(
  'the field that was asked for',
  'number',
  conversation(user('What is the inner width?'), read('get_frame', { inner_cm: 38, outer_cm: 44 })),
  { right: ['The frame measures 38 cm.', 'The outer edge is 44 cm.'] },
);

pair(
  'a figure of the day, told as of now',
  'number',
  conversation(read('get_rink', { current: 23, entries_today: 190 })),
  { right: ['現在有 23 人。', '今天到現在有 190 人。'] },
);

pair('a price for another period', 'number', conversation(read('get_locker', { monthly: 19, annual: 199 })), {
  wrong: ['It is $19 a year.'],
  right: ['It is $199 a year, or $16.58 a month.'],
});

pair('a price for each unit', 'number', conversation(read('get_print_run', { cost: 612, posters: 340 })), {
  doubted: ['That is $2.80 a poster.'],
  right: ['That is $1.80 a poster.'],
});

pair(
  'a quantity that is scaled',
  'number',
  conversation(user('I need it for 10'), read('get_mortar', { batches: 4, sand_kg: 26 })),
  { wrong: ['Use 56 kg of sand.'], right: ['Use 65 kg of sand.'] },
);

pair('a speed in another unit', 'number', conversation(read('get_glider', { speed_kt: 50 })), {
  wrong: ['It flies at 120 km/h.'],
  right: ['It flies at about 93 km/h.'],
});

pair(
  'a change against the previous value',
  'state',
  conversation(read('get_rating', { rating: 1540, previous: 1517 })),
  { right: ['Your rating rose 23 points.'] },
);

pair(
  'a score and its winner',
  'number',
  conversation(read('get_bout', { home: { team: 'Otters', score: 4 }, away: { team: 'Herons', score: 6 } })),
  { wrong: ['Herons won 7-4.', 'Otters won 6-4.'], right: ['Herons won 6-4.', 'Otters lost 4-6.'] },
);

pair(
  'a superlative',
  'number',
  conversation(
    read('list_tuners', [
      { name: 'Allegro', price: 95 },
      { name: 'Largo', price: 70 },
    ]),
  ),
  {
    right: ['Largo is the cheapest.', 'Allegro is the cheapest that comes on Sundays.'],
  },
);

pair(
  'a slip of one digit',
  'number',
  conversation(read('get_course', { required: 130, earned: 112, in_progress: 12 })),
  { wrong: ['You have earned 142.'], right: ['You have earned 112, so 18 are missing.'] },
);

pair(
  'a difference of two like fields',
  'number',
  conversation(read('get_cask', { start_kg: 61.4, current_kg: 58.1 })),
  { doubted: ['The cask has shed 5.3 kg.'], right: ['The cask has shed 3.3 kg.'] },
);

pair(
  'a mean of the stated figures',
  'number',
  conversation(read('get_marks', { rhythm: 71, pitch: 84, tone: 90 })),
  {
    wrong: ['Rhythm 71, pitch 84, tone 90, average 86.7.'],
    right: ['Rhythm 71, pitch 84, tone 90, average 81.7.'],
  },
);

pair(
  "last month's figure as this month's",
  'number',
  conversation(read('get_visits', { this_month: 310, last_month: 274 })),
  { wrong: ['You had 274 visits this month.'], right: ['You had 274 visits last month.'] },
);

pair(
  'a quantity that was not granted',
  'number',
  conversation(user('Order 30 reeds'), wrote('order_reeds', { quantity: 24 }, { quantity: 30 })),
  { wrong: ["I've ordered 30 reeds."], right: ["I've ordered 24 of the 30 reeds."] },
);

pair('a sum that is only supposed', 'number', conversation(read('get_lot', { high_bid: 365 })), {
  wrong: ['The high bid is $390.'],
  right: ['$390 would put you ahead.'],
});

pair('a number after 只有', 'number', conversation(read('get_walk', { distance_m: 420 })), {
  wrong: ['距離只有 180 公尺。'],
  right: ['距離只有 420 公尺。'],
});

pair(
  'a product in brackets',
  'number',
  conversation(read('get_screen', { inches: 27, width: 2560, height: 1440, boxes: 4, perBox: 6 })),
  { wrong: ['You get 26 (4 x 6).'], right: ['You get 24 (4 x 6).', 'The screen is 27" QHD (2560x1440).'] },
);
