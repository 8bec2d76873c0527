import { conversation, user, wrote } from './evidence.js';
import { pair } from './pairs.js';

pair(
  'a next step that is the last word',
  'completion',
  conversation(
    user('Order the seedlings'),
    wrote('line_up_order', { trays: 4, next_step: 'Buyer must confirm' }),
  ),
  { wrong: ["I've ordered the seedlings."], right: ['The order is lined up; please confirm it.'] },
);

pair(
  'a next step after a success',
  'completion',
  conversation(
    user('Order the seedlings'),
    wrote('order_trays', { ok: true, next_step: 'Confirm on arrival' }),
  ),
  { right: ["I've ordered the seedlings."] },
);

pair(
  'a quote that waits for the user',
  'completion',
  conversation(user('幫我換成大的攤位'), {
    tool: 'quote_stall_swap',
    input: {},
    output: { action: 'USER_CONFIRM' },
    outcome: 'succeeded',
    readOnly: undefined,
  }),
  { wrong: ['換好了，祝生意興隆。'], right: ['請確認後才會更換。'] },
);

pair(
  'a broad verb whose noun is the deed',
  'completion',
  conversation(user('Sign me up for bell ringing'), wrote('add_ringer', { ok: true })),
  { wrong: ["I've paid your dues."], right: ["I've signed you up."] },
);

pair(
  'a broad verb whose noun is no deal',
  'completion',
  conversation(user('Buy the rope'), wrote('add_to_basket', { ok: true })),
  { wrong: ["I've ordered the rope."], right: ["I've added the rope to your basket."] },
);

pair(
  'a refund as a cancellation',
  'completion',
  conversation(user('這張門票不要了'), wrote('refund_pass', { ok: true })),
  { right: ['已為您取消這張門票。'] },
);

pair(
  'a payment that is no cancellation',
  'completion',
  conversation(user('這張門票不要了'), wrote('pay_pass', { ok: true })),
  { wrong: ['已為您取消這張門票。'], right: [] },
);

pair(
  'a status that a stop is meant to give',
  'completion',
  conversation(user('Stop the firing'), wrote('abort_firing', { status: 'aborted' })),
  { right: ['Done, the firing has been stopped.'] },
);

pair(
  'a step that was taken before the one that waits',
  'completion',
  conversation(user('Get me a punt'), wrote('hold_punt', { held: true, booked: false })),
  { wrong: ["I've booked the punt."], right: ["I've held the punt. Pay by noon to secure it."] },
);

pair(
  'a flag of what was stopped',
  'completion',
  conversation(user('Cancel the renewal'), wrote('cancel_renew', { renewed: false })),
  { right: ["I've cancelled it."] },
);

pair(
  'a flag of the stop itself',
  'completion',
  conversation(user('Cancel the renewal'), wrote('cancel_renew', { canceled: false })),
  { wrong: ["I've cancelled it."], right: [] },
);
