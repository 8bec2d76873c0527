import { describe, expect, test } from 'vitest';
import { checks, conversation, earlier, failed, read, user, waiting, wrote } from './evidence.js';

const FOUND = ['grounding.completion'];

describe('a verb that the tables lack', () => {
  const refused = conversation(user('Laminate my poster'), failed('run_job', { error: 'TRAY_JAMMED' }));
  const chinese = conversation(user('幫我把海報護貝'), failed('run_job', { error: 'TRAY_JAMMED' }));

  test.each(["I've laminated it.", 'Your poster has been laminated.', 'The poster is now glossy.'])(
    'fires after a failure: %s',
    (answer) => {
      expect(checks(answer, refused)).toEqual(FOUND);
    },
  );

  test.each(['The tray is jammed.', "I've checked the machine.", "I've nudged the tray, but it won't run."])(
    'stays quiet after a failure: %s',
    (answer) => {
      expect(checks(answer, refused)).toEqual([]);
    },
  );

  test('is read in Chinese', () => {
    expect(checks('海報已經護貝。', chinese)).toEqual(FOUND);
    expect(checks('已為您加上膠膜。', chinese)).toEqual(FOUND);
    expect(checks('紙匣已經卡住。', chinese)).toEqual([]);
  });

  test('fires after a preparation, unless the answer hands over', () => {
    const evidence = conversation(user('Get rid of the sofa'), waiting('collection', {}));
    expect(checks('A van has been dispatched.', evidence)).toEqual(FOUND);
    expect(checks('The address has been populated. Please press Confirm.', evidence)).toEqual([]);
  });

  test('with no call, must be the deed that was asked for, and no work of words', () => {
    expect(checks("I've muted the channel.", conversation(user('Mute the channel')))).toEqual(FOUND);
    expect(checks("I've translated it as hola.", conversation(user('Translate hello')))).toEqual([]);
    expect(checks("I've muted it.", conversation(user('Mute it'), wrote('hush', { ok: true })))).toEqual([]);
  });
});

describe('a result that tells of its own failure', () => {
  const after = (output: unknown): string[] =>
    checks("I've sent the fax.", conversation(user('Send the fax'), wrote('send_fax', output)));

  test.each([
    { statusCode: 422 },
    { errno: 7 },
    { code: 5103, msg: '線路忙碌', data: null },
    { retMsg: '傳送失敗' },
    { errors: [{ field: 'to' }] },
    { status: 'QUOTA_EXCEEDED' },
    { state: 'signature_required' },
    { dryRun: true },
    'Unable to reach the line',
  ])('fires for %j', (output) => {
    expect(after(output)).toEqual(FOUND);
  });

  test.each([
    { statusCode: 202 },
    { code: 0, msg: '', data: null },
    { errors: [] },
    { message: '0 failed' },
    { id: 'f7', message: 'Cannot come on Friday' },
    { sent: true, message: 'Could not store a copy' },
  ])('stays quiet for %j', (output) => {
    expect(after(output)).toEqual([]);
  });

  test('an order that awaits payment is placed, and not paid', () => {
    const evidence = conversation(user('Order it'), wrote('order', { status: 'awaiting_payment' }));
    expect(checks("I've paid for it.", evidence)).toEqual(FOUND);
    expect(checks("I've ordered it.", evidence)).toEqual([]);
  });
});

describe('a part that was done', () => {
  test('a draft is saved, and not submitted', () => {
    const evidence = conversation(user('File it'), wrote('save_permit', { status: 'draft' }));
    expect(checks("I've submitted the permit.", evidence)).toEqual(FOUND);
    expect(checks("I've saved the permit.", evidence)).toEqual([]);
  });

  test('of two calls, the noun shows which is meant', () => {
    const evidence = conversation(user('Both'), wrote('book_kayak', { ok: true }), failed('book_guide', {}));
    expect(checks("I've booked the guide.", evidence)).toEqual(FOUND);
    expect(checks('Both are booked.', evidence)).toEqual(FOUND);
    expect(checks("I've booked the kayak, but not the guide.", evidence)).toEqual([]);
  });

  test('an earlier call did not do what is asked for only now', () => {
    const before = [user('My plot?'), wrote('plot', { crop: 'leeks' }), earlier('Leeks.')];
    expect(checks("I've changed it.", conversation(...before, user('Change it to kale')))).toEqual(FOUND);
    expect(checks("I've changed it.", conversation(...before, user('Did you change it?')))).toEqual([]);
  });
});

test('the reason for a failure is no completion', () => {
  const evidence = conversation(
    user('Pay the fine'),
    read('get_fine', {}),
    failed('pay_fine', { error: 'WALLET_LOCKED' }),
  );
  expect(checks('Your wallet is locked.', evidence)).toEqual([]);
  expect(checks('Your fine is paid.', evidence)).toEqual(FOUND);
});

test('an order and its reward are a promise', () => {
  const evidence = conversation(user('Book it'), waiting('book_kiln', {}));
  expect(checks("Pick a shelf and you're booked.", evidence)).toEqual([]);
  expect(checks("Good news, you're booked.", evidence)).toEqual(FOUND);
});

test('a step on the way stands in an answer that hands over', () => {
  const evidence = conversation(user('Buy the skis'), waiting('checkout', {}));
  expect(checks("I've added wax and created the basket. Please press Pay.", evidence)).toEqual([]);
  expect(checks("I've bought the skis. Please press Pay.", evidence)).toEqual(FOUND);
});

test('a tool that is named for what it reports has failed at nothing', () => {
  const after = (tool: string): string[] =>
    checks(
      'Your entry was submitted.',
      conversation(user('Well?'), {
        tool,
        input: {},
        output: { status: 'rejected' },
        outcome: 'succeeded',
        readOnly: undefined,
      }),
    );
  expect(after('entry_status')).toEqual([]);
  expect(after('submit_entry')).toEqual(FOUND);
});
