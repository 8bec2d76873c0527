import { describe, expect, test } from 'vitest';
import { conversation, findings, quotes, read, user, wrote } from './evidence.js';

const concert = conversation(
  user('When is it?'),
  read('get_concert', {
    title: 'Brass Night',
    startsAt: '2031-03-14T19:30:00+08:00',
    endsAt: '2031-03-14T21:45:00+08:00',
  }),
);

describe('a date or a time', () => {
  test('is reported with its position, and the path and value that contradict it', () => {
    expect(findings('It starts at 8:30 PM.', concert)).toMatchObject([
      {
        check: 'grounding.time',
        message:
          'The answer says "8:30 PM." (at 13-21), but result.startsAt of get_concert is "2031-03-14T19:30:00+08:00".',
        source: { eventId: 2, path: 'result.startsAt' },
      },
    ]);
  });

  test.each([
    'It is on Friday, March 14, 2031, from 7:30 to 9:45 PM.',
    'Fri 14/03/2031, 19:30–21:45.',
    'It starts on the 14th of March at half past seven and ends at a quarter to ten in the evening.',
    'It starts at 11:30 UTC, which is 8:30 PM Tokyo time.',
    'It starts at 7:30 PM and runs for 2 hours 15 minutes.',
    'It starts at 7:30 PM; come 20 minutes early, at 7:10 PM.',
    'Would March 21 at 6 PM suit you better?',
    'There is no show on March 15.',
    'It is rated 4/5.',
    '民國 120 年 3 月 14 日（週五）晚上七點半開始，21:45 結束。',
    '演出共 2 小時 15 分，建議 19:00 入場。',
    '三月十四号星期五，北京时间晚上 7 点 30 分开演。',
  ])('is right in %s', (answer) => {
    expect(quotes(answer, concert)).toEqual([]);
  });

  test.each([
    ['It is on March 15.', 'March 15'],
    ['It is on March 14, 2032.', 'March 14, 2032'],
    ['It is on Saturday, March 14.', 'Saturday'],
    ['It is on Sunday.', 'Sunday'],
    ['It starts at 7:30 in the morning.', '7:30 in the morning'],
    ['It starts at 21:45.', '21:45'],
    ['It starts at 19:30 UTC.', '19:30'],
    ['It lasts 3 hours 15 minutes.', '3 hours 15 minutes'],
    ['演出在 4 月 14 日。', '4 月 14 日'],
    ['3/14（週四）開演。', '週四'],
    ['晚上九點四十五分開始。', '晚上九點四十五分'],
    ['早上 7:30 开始。', '早上 7:30'],
    ['全程 3 小时。', '3 小时'],
  ])('is wrong in %s', (answer, words) => {
    expect(quotes(answer, concert)).toEqual([words]);
  });

  test("of one item can't be given to another", () => {
    const evidence = conversation(
      read('list_pools', {
        pools: [
          { name: '北池', closesAt: '20:00' },
          { name: 'Lido', closesAt: '22:00' },
        ],
      }),
    );
    expect(quotes('北池開到 20:00，Lido 開到 22:00。', evidence)).toEqual([]);
    expect(quotes('北池开到 22:00。', evidence)).toEqual(['22:00']);
    expect(quotes('Lido closes at 20:00.', evidence)).toEqual(['20:00']);
    expect(quotes('Lido is open late. The northern one closes at 20:00.', evidence)).toEqual([]);
  });

  test('in UTC may be told in a zone that the evidence names', () => {
    const evidence = conversation(
      user("I'm in Berlin."),
      read('get_call', { startsAt: '2031-07-01T08:00:00Z' }),
    );
    expect(quotes('It is at 10:00.', evidence)).toEqual([]);
    expect(quotes('It is at 09:00 Berlin time.', evidence)).toEqual(['09:00']);
  });

  test('that was asked for is not the one that was granted', () => {
    const evidence = conversation(
      user('Book 19:00'),
      wrote('book_lane', { time: '19:15' }, { time: '19:00' }),
    );
    expect(quotes('Your lane is at 19:00.', evidence)).toEqual(['19:00']);
    expect(quotes('19:00 was taken, so your lane is at 19:15.', evidence)).toEqual([]);
  });

  test('may follow from a start and a length', () => {
    const evidence = conversation(
      read('get_hire', { from: '2031-01-30', days: 5, opens: '09:00', slotMinutes: 45 }),
    );
    expect(quotes('Bring it back on February 4. The slot ends at 9:45 AM.', evidence)).toEqual([]);
    expect(quotes('Bring it back on February 6.', evidence)).toEqual(['February 6']);
  });

  test('gives the nights of a stay', () => {
    const evidence = conversation(read('get_stay', { checkIn: '2031-10-10', checkOut: '2031-10-13' }));
    expect(
      ['That is 3 nights.', '共 3 晚。', '一共四天三晚。'].flatMap((answer) => quotes(answer, evidence)),
    ).toEqual([]);
    expect(['That is 4 nights.', '共 4 晚。'].flatMap((answer) => quotes(answer, evidence))).toEqual([
      '4 nights',
      '4 晚',
    ]);
  });
});
