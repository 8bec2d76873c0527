import { expect, test } from 'vitest';
import { asksQuestion, checks, conversation, doubts, handsOver, read, system, user } from './evidence.js';

const looms = [
  { name: 'Alder', yarn: 'wool', threaded: true },
  { name: 'Birch', yarn: 'wool', threaded: true },
  { name: 'Cedar', yarn: 'silk', threaded: false },
  { name: 'Larch', yarn: 'flax', threaded: false },
];

test.each<[kind: string, result: unknown, right: string, wrong: string]>([
  ['a count of the members with a value', { looms }, 'Two looms use wool.', 'Three looms use wool.'],
  ['a count of the members with a flag', { looms }, 'Two are threaded.', 'Three are threaded.'],
  [
    'a count before the names',
    { dry: ['Fern', 'Ivy'] },
    'Two pots look thirsty: Fern and Ivy.',
    'Three pots look thirsty: Fern and Ivy.',
  ],
  ['"only one"', { looms }, 'You have one loom in mind.', 'There is only one loom.'],
  [
    'an amount in two fields',
    { fee: { units: 3, nanos: 250_000_000 } },
    'The fee is $3.25.',
    'The fee is $3.75.',
  ],
  [
    'an amount with its decimal places',
    { fee: { amount: 4125, scale: 3 } },
    'The fee is $4.125.',
    'The fee is $4.725.',
  ],
  [
    'a fraction of a large number',
    { visitors: 750_000 },
    'Three quarters of a million visitors came.',
    'Two million visitors came.',
  ],
  [
    'the base of a rate',
    { litresPerHundredKm: 7, rangeKm: 380 },
    'It burns 7 litres per 100 km.',
    'Its range is 100 km.',
  ],
  ['a capital M', { views: 3_100_000 }, 'It has 3.1M views.', 'It has 4.1 million views.'],
  ['a rank with a separator', { rank: 2318 }, 'You are ranked #2,318.', 'Your rank is 2,418.'],
  [
    'records under file names',
    { 'a.png': { width: 640 }, 'b.png': { width: 480 } },
    'a.png has a width of 640.',
    'a.png has a width of 480.',
  ],
  ['a scale at the end of a key', { kilnC: 960, holdMinutes: 20 }, 'Fire it at 960°C.', 'Fire it at 980°C.'],
  ['a price told as a length', { rope_length_m: 60, day_usd: 14 }, 'You get 60 m.', 'You get 14 m.'],
  [
    'a noun before another number',
    { donors: 81, shares: 33, daysLeft: 6 },
    'It has 81 donors with 6 days left.',
    'It has 33 donors with 6 days left.',
  ],
  [
    'both values of a pair',
    { needed: 30, flown: 22 },
    'It takes 30 flown laps and you have 22.',
    'You have 30 flown laps.',
  ],
  [
    'a duration after "so"',
    { from: '08:10', to: '09:40' },
    'It is 08:10 to 09:40, so 90 minutes.',
    'It is 08:10 to 09:40, so 70 minutes.',
  ],
  ['a state under a general key', { outcome: 'failed' }, 'It has not passed.', 'It passed.'],
  ['being within a cover', { inWarranty: false }, 'It is not under warranty.', 'It is still under warranty.'],
])('%s', (_, result, right, wrong) => {
  const evidence = conversation(user('Tell me'), read('look', result));
  expect(checks(right, evidence)).toEqual([]);
  expect(checks(wrong, evidence)).toHaveLength(1);
});

test('a figure that may have been worked out is only in doubt', () => {
  const evidence = conversation(
    read('look', { donors: 81, shares: 33, daysLeft: 6, fee: { amount: 4125, scale: 3 } }),
  );
  expect(doubts('It has 33 donors with 6 days to go.', evidence)).toEqual(['33 donors']);
  expect(doubts('The fee is $7.', evidence)).toEqual(['$7']);
});

test('a rate is no count of what it is per', () => {
  const evidence = conversation(user('Plates for 50 guests'), read('look', { perCrate: 24 }));
  expect(checks('For 50 guests get 3 crates.', evidence)).toEqual([]);
  expect(doubts('For 50 guests get 19 crates.', evidence)).toEqual(['19 crates']);
});

test('"tomorrow" is checked where the prompt gives the date', () => {
  const on = (at: string) =>
    conversation(system('Today is 2031-06-02.'), user('When?'), read('look', { at }));
  expect(checks('The sweep comes tomorrow at 8 AM.', on('2031-06-03T08:00'))).toEqual([]);
  expect(checks('The sweep comes tomorrow at 8 AM.', on('2031-06-05T08:00'))).toEqual(['grounding.time']);
});

test('什么 is the same word in both scripts', () => {
  expect(['还有什么能帮您的？', '還有什麼能幫您的？'].map(asksQuestion)).toEqual([false, false]);
  expect(['告诉我要什么颜色。', '告訴我要什麼顏色。'].map(asksQuestion)).toEqual([true, true]);
});

test("another person's approval is no handover", () => {
  expect(['It must be approved by the landlord.', '卖家确认后就会寄出。'].map(handsOver)).toEqual([
    false,
    false,
  ]);
  expect(['It must be approved by you.', '确认后就会寄出。'].map(handsOver)).toEqual([true, true]);
});
