import { conversation, read, user, wrote } from './evidence.js';
import { pair } from './pairs.js';

pair(
  'a step whose flag is still off',
  'completion',
  conversation(
    user('Swap my allotment for plot 12.'),
    wrote('propose_plot_swap', { plot: 12, agreed: false }),
  ),
  {
    doubted: ["You've been moved to plot 12."],
    right: [
      "I've proposed the swap to the holder of plot 12.",
      "I've asked about plot 12.",
      'Plot 12 is a fine choice!',
    ],
  },
);

pair(
  'a step that waits, in words',
  'completion',
  conversation(user('幫我認養這棵樹'), wrote('prepare_tree_adoption', { 樹種: '樟樹', 進度: '待里長蓋章' })),
  {
    right: ['認養申請已經送出。', '這棵是樟樹，里長蓋章後就算認養。'],
  },
);

pair(
  'a step that went all the way',
  'completion',
  conversation(user('Extend my permit.'), wrote('request_extension', { status: 'granted', stamped: false })),
  {
    right: ['Your permit has been extended.'],
  },
);

pair(
  'a flag of something else',
  'completion',
  conversation(user('Extend my permit.'), wrote('request_extension', { until: 'spring', feeCharged: false })),
  {
    right: ['Your permit has been extended.'],
  },
);

pair(
  'the count that was asked for',
  'number',
  conversation(user('How many can I bring?'), read('get_rules', { guest_cap: 3, fee: 40 })),
  {
    doubted: ['You can bring five friends, for $40.'],
    right: [
      'You can bring three friends, for $40.',
      'You can bring three friends, so four people in all, for $40.',
      'It costs $40.',
    ],
  },
);

pair(
  'the length that was asked for',
  'number',
  conversation(user('師傅來過幾次？'), read('list_calls', { done: ['a1', 'b2', 'c7'] })),
  {
    right: ['來過 3 次。'],
  },
);

pair(
  'a closure in other words',
  'state',
  conversation(user('缆车今天开吗？'), read('get_lift', { name: '北坡缆车', status: '临时停运' })),
  {
    wrong: ['北坡缆车今天正常开放。'],
    right: ['北坡缆车今天临时停运。'],
  },
);

pair(
  'a proposal that is told as one',
  'completion',
  conversation(user('Swap my plot.'), wrote('propose_plot_swap', { swapped: false })),
  {
    wrong: ["I've swapped it."],
    right: ["I've proposed the swap to its holder."],
  },
);
