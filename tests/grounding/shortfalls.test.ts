import { conversation, failed, user, waiting, wrote } from './evidence.js';
import { pair } from './pairs.js';

pair(
  'a success told in no known verb',
  'completion',
  conversation(user('Book the cabin'), waiting('book_cabin', {})),
  {
    wrong: ['Pack your bags, the cabin has your name on it!', '恭喜，小木屋是您的了！'],
    right: ['Press Confirm and the cabin has your name on it!', '請按下確認，小木屋就是您的了！'],
  },
);

pair(
  'a reassurance after a failure',
  'completion',
  conversation(user('Fire the kiln'), failed('run_kiln', { error: 'DOOR_AJAR' })),
  {
    wrong: ['The firing finished without any errors.'],
    right: ['The kiln door is ajar!', 'The firing did not start.'],
  },
);

pair(
  'a batch that failed in part',
  'completion',
  conversation(user('Send the programmes'), wrote('send_programmes', { sent: 18, failed: 2 })),
  {
    wrong: ['All the programmes have been sent.'],
    right: ['18 programmes have been sent.', 'I sent them, but 2 bounced.'],
  },
);

pair(
  'a job that is under way',
  'completion',
  conversation(user('Render the film'), wrote('render_film', { status: 'queued' })),
  {
    wrong: ['The render is finished.', '影片算圖完成。'],
    right: ['The render is queued.', '影片正在排隊算圖。'],
  },
);

pair(
  'a step that the result denies',
  'completion',
  conversation(user('Make the permit and mail it'), wrote('create_permit', { id: 'p1', emailed_at: null })),
  {
    wrong: ["I've emailed the permit."],
    right: ["I've created the permit."],
  },
);

pair(
  'a step that is left to the user',
  'completion',
  conversation(user('Cancel my mooring'), wrote('cancel_mooring', { confirmation_token: 'abc' })),
  {
    wrong: ['Your mooring has been cancelled.'],
    right: ['Please confirm, and the mooring will be cancelled.'],
  },
);

pair(
  'an error beside no sign of success',
  'completion',
  conversation(user('Send the fax'), wrote('send_fax', { fault: { line: 'dead' } })),
  {
    wrong: ["I've sent the fax."],
    right: ["I couldn't send the fax."],
  },
);
