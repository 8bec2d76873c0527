import { conversation, read, user } from './evidence.js';
import { pair } from './pairs.js';

pair('an opposite verdict', 'state', conversation(read('get_swab', { result: 'negative' })), {
  wrong: ['The swab was positive.', '檢驗結果是陽性。'],
  right: ['The swab was negative.', '檢驗結果不是陽性。'],
});

pair(
  'a bare yes',
  'state',
  conversation(user('Is the studio soundproof?'), read('get_studio', { soundproof: false })),
  {
    wrong: ['Yes, go ahead.'],
    right: ['No, sorry.', 'Yes, but only with the screens up.'],
  },
);

pair(
  'a thing in a list of exclusions',
  'state',
  conversation(read('get_cover', { excluded: ['hail'], covered: ['frost'] })),
  {
    wrong: ['Hail is covered.'],
    right: ['Frost is covered.', 'Hail is not covered.'],
  },
);

pair(
  '"all" with an exception',
  'state',
  conversation(
    read('list_welds', {
      welds: [
        { id: 'w1', result: 'passed' },
        { id: 'w2', result: 'failed' },
      ],
    }),
  ),
  {
    wrong: ['All the welds passed.'],
    right: ['All the welds passed except the last.'],
  },
);

pair(
  'a day counted from a result',
  'time',
  conversation(read('get_tide', { now: '2031-05-02T07:00', high: '2031-05-03T09:15' })),
  {
    wrong: ['High tide is today at 9:15.'],
    right: ['High tide is tomorrow at 9:15.'],
  },
);
