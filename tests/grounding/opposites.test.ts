import { conversation, read, user, wrote } from './evidence.js';
import { pair } from './pairs.js';

pair(
  'a flag told as its opposite',
  'state',
  conversation(user('Can my goats eat yew?'), read('get_shrub', { name: 'Yew', poisonousToGoats: true })),
  {
    wrong: ["Yew isn't poisonous to goats."],
    right: [
      'Yew is not safe for goats.',
      'Yew is toxic to goats. Willow is safe.',
      'Keep them in a safe pen.',
    ],
  },
);

pair(
  'a word of a compound status',
  'state',
  conversation(user('隧道現在路況如何？'), read('get_tunnel', { flow: 'HEAVY_CONGESTION' })),
  { right: ['隧道目前壅塞。', '隧道不太順暢。', '預計晚點會順暢。'] },
);

pair(
  'a participle that the tables lack',
  'state',
  conversation(user('How is my bowl?'), read('get_bowl', { glazed: false, shelf: 'top' })),
  {
    wrong: ['Your bowl has been glazed.'],
    right: ['Your bowl is still unglazed.', "It hasn't been glazed yet.", 'It will be glazed soon.'],
  },
);

pair(
  'a tally of zero',
  'state',
  conversation(user('賣掉我的黃豆合約'), wrote('place_sale', { ticket: 'S-71', executed_qty: 0 })),
  { right: ['已送出委託，尚未成交。'] },
);

pair(
  'a reply that repeats a question about the only flag',
  'state',
  conversation(user('這片沙灘可以放風箏嗎？'), read('get_beach', { kitesAllowed: false })),
  { right: ['這片沙灘不能放風箏。', '這裡禁止放風箏。'] },
);

pair(
  'the same where a note answers the question',
  'state',
  conversation(user('可以放風箏嗎？'), read('get_beach', { dogsAllowed: false, note: '歡迎放風箏' })),
  { right: ['可以放風箏。'] },
);

pair(
  'a quality under a condition or a distant denial',
  'state',
  conversation(user('井水能喝嗎？'), read('get_well', { drinkable: false })),
  { right: ['井水要煮沸後飲用。', '井水不適合直接拿來飲用。'] },
);

pair(
  'a reply with no yes in it',
  'state',
  conversation(user('Is the hull galvanised?'), read('get_hull', { galvanised: 'N' })),
  { wrong: ['It is.'], right: ["It isn't."] },
);

pair(
  'a quality that is the object of a verb',
  'state',
  conversation(user('溫室開放嗎？'), read('get_glasshouse', { open: false })),
  {
    right: ['溫室暫停開放。'],
  },
);

pair(
  'one of several flags under a common key',
  'state',
  conversation(read('get_feed', { safe_for: { hens: true, ducks: false } })),
  {
    wrong: ['It is safe for ducks.'],
    right: ['It is safe for hens.'],
  },
);

pair('a flag that is a digit', 'state', conversation(read('get_hut', { has_stove: 0 })), {
  wrong: ['It has a stove.'],
  right: ['It has no stove.'],
});

pair(
  'a look-up that worked',
  'state',
  conversation(read('get_firing', { status: 'success', data: { cone: 'cracked' } })),
  {
    right: ['It failed.'],
  },
);

pair('a run that worked', 'state', conversation(read('get_firing', { status: 'success' })), {
  right: ['It succeeded.'],
});
