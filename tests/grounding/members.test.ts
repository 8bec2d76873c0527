import { conversation, read, user } from './evidence.js';
import { pair } from './pairs.js';

const kilns = [
  { name: 'Vesta', fires: ['porcelain'] },
  { name: 'Brigid', fires: ['stoneware', 'raku'] },
];

pair(
  'a member that lacks what was asked for',
  'text',
  conversation(user('Which kiln fires raku?'), read('list_kilns', { kilns })),
  {
    right: ['Brigid fires raku.', "Vesta doesn't fire raku.", 'Vesta fires porcelain, and Brigid raku.'],
  },
);

pair(
  'a count of a kind that several members share',
  'number',
  conversation(
    user('What did the survey find?'),
    read('get_survey', {
      finds: [
        { trench: 11, item: 'coin' },
        { trench: 17, item: 'coin' },
        { trench: 21, item: 'buckle' },
      ],
    }),
  ),
  { right: ['They dug up two coins.'] },
);

pair(
  'a count that goes on to give its members',
  'number',
  conversation(
    user('哪些蜂箱要餵糖？'),
    read('list_hives', { hives: ['11', '12', '15', '18'].map((id, at) => ({ id, feed: at % 2 })) }),
  ),
  { right: ['有兩箱要餵，分別是 12 號和 18 號。'] },
);

pair(
  'a bound',
  'number',
  conversation(user('How long must I moor for?'), read('get_mooring', { minStayNights: 4 })),
  { wrong: ['The stay is at least 7 nights.'], right: ['The stay is at least 4 nights.'] },
);

pair(
  'a total of all the numbers of a result',
  'number',
  conversation(
    user('What does the kit cost?'),
    read('get_kit', {
      loomPrice: 61,
      extras: [
        { name: 'Reed', price: 17 },
        { name: 'Heddle', price: 9 },
      ],
    }),
  ),
  {
    wrong: ['The loom is $61, the Reed $17 and the Heddle $9, for a total of $79.'],
    right: ['The loom is $61, the Reed $17 and the Heddle $9, for a total of $87.'],
  },
);

pair(
  'an amount in Chinese numerals with no unit',
  'number',
  conversation(user('我有兩萬三，夠買嗎？'), read('get_loom', { price: 18_400 })),
  { doubted: ['夠，織布機 18,400 元，還剩 5,900 元。'], right: ['夠，織布機 18,400 元，還剩 4,600 元。'] },
);

pair(
  'a name or a unit in two words',
  'number',
  conversation(read('get_shed', { sizeSqFt: 96, rentUsd: 140, gross: 900, net: 720 })),
  {
    doubted: ['The shed is 140 square feet.'],
    right: ['The shed is 96 square feet.', 'The take-home figure is $720.'],
  },
);

pair(
  'a word that sets one phrase apart',
  'text',
  conversation(
    user('Which mill grinds spelt?'),
    read('list_mills', {
      mills: [
        { name: 'Holm', grinds: 'rye flour' },
        { name: 'Tarn', grinds: 'spelt flour' },
      ],
    }),
  ),
  { right: ['Tarn grinds spelt.'] },
);

pair(
  "another member's tag",
  'reference',
  conversation(
    read('list_pigeons', [
      { name: '小灰', ring: 417 },
      { name: '阿飛', ring: 282 },
    ]),
  ),
  { right: ['小灰戴的是 417 號。'] },
);

pair(
  'what is left told as what is done',
  'number',
  conversation(read('get_knitting', { done_rows: 140, remaining_rows: 260 })),
  { right: ['已經織完 140 行。', '還剩 260 行。'] },
);

pair('a slip in thousands of the unit', 'number', conversation(read('get_turbine', { output_wh: 47_200 })), {
  wrong: ['It made 74.2 kWh.'],
  right: ['It made 47.2 kWh.'],
});

pair(
  'a count beyond a list whose numbers are all larger',
  'number',
  conversation(
    user('還有幾間蒙古包？'),
    read('list_yurts', {
      vacant: [
        { name: '白鹿', sleeps: 8 },
        { name: '蒼狼', sleeps: 12 },
      ],
    }),
  ),
  { wrong: ['還有四間蒙古包。'], right: ['還有兩間蒙古包。'] },
);

pair(
  'a bound of another field',
  'number',
  conversation(read('get_rules', { minimum: { width_cm: 40, depth_cm: 65 } })),
  { right: ['The width must be at least 40 cm.'] },
);

pair(
  'a role that the key alone names',
  'text',
  conversation(read('get_climb', { ascent: { guide: 'Ilse Brandt' }, bookedBy: 'Noel Achebe' })),
  { right: ['Ilse Brandt is the guide.'] },
);

pair('the same office in another city', 'text', conversation(read('get_case', { collectAt: '新竹服務處' })), {
  wrong: ['請到嘉義服務處領取。'],
  right: ['請到新竹服務處領取。'],
});

pair(
  'a code under a further label',
  'reference',
  conversation(read('get_build', { rev: '4be19d2', ok: true })),
  {
    wrong: ['It is at commit 77c01fa9e.'],
    doubted: ['案號 114-南字-08812。'],
    right: ['It is at commit 4be19d2.'],
  },
);

const credits = read('get_score', { author: 'Ilse Brandt', translator: 'Noel Achebe' });

pair('a role that the question names', 'text', conversation(user('Who translated it?'), credits), {
  wrong: ['It was translated by Ilse Brandt.'],
  right: ["It's Noel Achebe.", 'Ilse Brandt wrote it, and Noel Achebe translated it.'],
});

pair('a way to someone', 'text', conversation(user('Who do I ask about the translator?'), credits), {
  right: ['Ask Ilse Brandt.'],
});

pair(
  'a bare name as the reply',
  'text',
  conversation(user('Which kiln fires raku?'), read('list_kilns', { kilns })),
  {
    right: ["That's Brigid."],
  },
);

pair(
  'a count of those who said yes',
  'number',
  conversation(
    read('get_poll', {
      votes: ['yes', 'yes', 'maybe', 'maybe'].map((reply, at) => ({ who: 'ABCD'.charAt(at), reply })),
    }),
  ),
  { wrong: ['Three said yes.'], right: ['Two said yes.'] },
);

pair(
  'an ordinal of the whole, told of a part',
  'number',
  conversation(read('get_regatta', { overall_rank: 214, club_rank: 31 })),
  {
    right: ['You were 31st in the club.', 'You were 214th overall.'],
  },
);
