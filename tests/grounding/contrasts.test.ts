import { conversation, read, user, wrote } from './evidence.js';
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

pair(
  'a word that is a flag',
  'state',
  conversation(read('get_hire', { helmet: 'EXCLUDED', lock: 'INCLUDED' })),
  { wrong: ['The hire includes a helmet.'], right: ['The hire does not include a helmet.'] },
);

pair(
  'a stage on the way, told as the last',
  'state',
  conversation(user('How is my saddle?'), read('get_saddle', { stage: 'stitching' })),
  {
    wrong: ['Your saddle is finished.', '已經做好了。'],
    right: ['Your saddle is at the stitching stage.', 'The leather is ready.'],
  },
);

pair('"failed" as a state', 'state', conversation(read('get_firing', { result: 'failed' })), {
  wrong: ['The firing passed.'],
  right: ['The firing failed.'],
});

pair(
  "one weekday's hours",
  'time',
  conversation(read('get_hours', { friday: '10:00-20:00', saturday: '10:00-16:00', sunday: 'closed' })),
  {
    wrong: ['On Saturday it is open until 8 PM.'],
    right: ['It is closed on Sunday.', 'On Saturday it is open until 4 PM.'],
  },
);

pair('a month with no day', 'time', conversation(read('get_permit', { expires: '2032-09' })), {
  right: ['It expires in September 2032.'],
});

pair(
  'a moment under another label',
  'time',
  conversation(read('get_rota', { watering: 'Monday', weeding: 'Thursday' })),
  {
    doubted: ['Watering is on Thursday, and weeding on Monday.'],
    right: ['Watering is on Monday, and weeding on Thursday.'],
  },
);

pair(
  'a moment that was replaced',
  'time',
  conversation(wrote('move_lesson', { old: '2031-05-02T09:15', new: '2031-05-09T11:45' })),
  {
    right: ['The lesson is on May 9 at 11:45.', 'It was at 9:15.'],
  },
);
