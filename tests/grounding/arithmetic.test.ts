import { conversation, read, user } from './evidence.js';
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
    wrong: [
      'The frame is $83, the glass $29, plus the mount at $14, for a total of $112.',
      'It is $83, minus the $11 discount, so $94.',
    ],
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
    wrong: ['The three hives gave 54 kg in total.'],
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
