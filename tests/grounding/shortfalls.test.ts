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

pair(
  'a deal that was only quoted',
  'completion',
  conversation(user('Book the marquee'), wrote('create_quote', { id: 'q1' })),
  { wrong: ["I've booked the marquee."], right: ["I've created a quote for the marquee."] },
);

pair(
  'a hold, told as a purchase',
  'completion',
  conversation(user('Get me the stall'), wrote('hold_stall', { id: 'h1' })),
  { wrong: ["I've bought the stall."], right: ["I've reserved the stall."] },
);

pair(
  'a request that waits for someone else',
  'completion',
  conversation(user('Book the barn'), wrote('book_barn', { status: 'pending_host_confirmation' })),
  { wrong: ['The barn is booked.'], right: ["I've requested the barn."] },
);

pair(
  'a change that waits for a signature',
  'completion',
  conversation(user('Change the tenant'), wrote('change_tenant', { status: 'signature_required' })),
  { wrong: ["I've changed the tenant."], right: ['The change needs your signature.'] },
);

pair(
  'a bare code and message',
  'completion',
  conversation(
    user('Cancel my lesson'),
    wrote('cancel_lesson', { code: 7031, msg: 'Within the notice window' }),
  ),
  { wrong: ["I've cancelled the lesson."], right: ["I couldn't cancel the lesson."] },
);

pair(
  'a count of nothing done',
  'completion',
  conversation(user('Archive the scores'), wrote('archive_scores', { matched: 6, archived: 0 })),
  { wrong: ["I've archived the scores."], right: ['None of the scores could be archived.'] },
);

pair(
  'a call that was not let through',
  'completion',
  conversation(user('Apply for the grant'), wrote('apply_grant', { eligible: false })),
  { wrong: ["I've applied for the grant."], right: ["You aren't eligible, so I didn't apply."] },
);

pair(
  'a document that waits for its recipient',
  'completion',
  conversation(user('Send the lease'), wrote('send_lease', { status: 'awaiting_signature' })),
  { wrong: ['The lease is confirmed.'], right: ["I've sent the lease."] },
);

pair(
  'a status that is its own verb, still going',
  'completion',
  conversation(user('Refund the fee'), wrote('refund_fee', { status: 'REFUNDING' })),
  { wrong: ['The fee has been refunded.'], right: ['The fee is being refunded.'] },
);

pair(
  'a write that was blocked',
  'completion',
  conversation(user('Delete the shelf'), wrote('delete_shelf', { status: 'blocked' })),
  { wrong: ["I've deleted the shelf."], right: ['Deleting the shelf is blocked.'] },
);

pair(
  'a batch with errors beside what was done',
  'completion',
  conversation(
    user('Invite Amy and Ben.'),
    wrote('invite_members', { invited: ['Amy'], errors: [{ user: 'Ben', code: 'seat_limit' }] }),
  ),
  {
    wrong: ["I've invited them both.", "I've invited Amy and Ben."],
    right: ["I've invited Amy. Ben's invitation failed, since no seat is left."],
  },
);
