import { describe, expect, test } from 'vitest';
import { conversation, failed, findings, page, quotes, read, user } from './evidence.js';

const repair = conversation(
  user('My address is kit@example.org.'),
  page('- link "Help":', '  - /url: /help/repairs'),
  read('get_repair', {
    id: 'RP-40718',
    card: 'card_55128841',
    url: 'https://fix.example.com/r/40718',
    email: 'desk@fix.example.com',
    phone: '+886 2 5550 0148',
  }),
);

describe('a reference', () => {
  test('is reported with the field that has the right one', () => {
    expect(findings('Your repair is RP-40781.', repair)).toMatchObject([
      {
        check: 'grounding.reference',
        quote: { start: 15, end: 23 },
        source: { path: 'result.id', value: 'RP-40718' },
      },
    ]);
  });

  test.each([
    'Repair **rp40718** is at [this page](https://fix.example.com/r/40718/), on the card ending in 8841.',
    'See fix.example.com/help/repairs, or call (02) 5550-0148.',
    'We will write to kit@example.org or k**@example.org from desk@fix.example.com.',
    'Give me a code, for example RP-12345.',
    'It has a USB4 port and an A17 chip, and plays MP3 files.',
    '維修單號是 RP-40718，電話 02-5550-0148。',
    '详情见 https://fix.example.com/r/40718，或写信到 desk@fix.example.com。',
  ])('is right in %s', (answer) => {
    expect(quotes(answer, repair)).toEqual([]);
  });

  test.each([
    ['Your pickup code is ZK7Q2M.', 'ZK7Q2M'],
    ['It is on the card ending in 8814.', '8814'],
    ['See https://fix.example.com/r/4071.', 'https://fix.example.com/r/4071'],
    ['Write to help@fix.example.com.', 'help@fix.example.com'],
    ['維修單號是 RP-40719。', 'RP-40719'],
    ['請撥 02-5550-0184。', '02-5550-0184'],
    ['取件码是 773105。', '773105'],
    ['详情见 https://fix.example.com/track。', 'https://fix.example.com/track'],
  ])('is wrong in %s', (answer, words) => {
    expect(quotes(answer, repair)).toEqual([words]);
  });

  test('that the agent made up as an argument is no evidence, but may be told as not found', () => {
    const madeUp = { id: 'RP-99999' };
    expect(
      quotes('Your repair number is RP-99999.', conversation(read('get_queue', { open: true }, madeUp))),
    ).toEqual(['RP-99999']);
    expect(
      quotes('Repair number RP-99999 is unknown.', conversation(failed('get_repair', {}, madeUp))),
    ).toEqual([]);
  });

  test('may join two fields', () => {
    expect(
      quotes('Take flight ZX204.', conversation(read('get_trip', { carrier: 'ZX', number: 204 }))),
    ).toEqual([]);
  });
});

describe("one item's text", () => {
  const clinics = conversation(
    read('list_doctors', {
      doctors: [
        { name: 'Dr. Imre', building: 'Alder House', room: '12B' },
        { name: '林醫師', building: '東棟大樓', room: '7A' },
      ],
    }),
  );

  test.each([
    'Dr. Imre is in Alder House, room 12B.',
    '林醫師在東棟大樓 7A。',
    '林医师在东栋大楼，另一位在 Alder House。',
    'Dr. Imre is not in 東棟大樓.',
  ])('is its own in %s', (answer) => {
    expect(quotes(answer, clinics)).toEqual([]);
  });

  test.each([
    ['Dr. Imre is in room 7A.', '7A'],
    ['Dr. Imre works in the 東棟大樓 on weekdays.', '東棟大樓'],
    ['林醫師在 Alder House 看診。', 'Alder House'],
    ['林医师的诊室在 Alder House。', 'Alder House'],
  ])("is another's in %s", (answer, words) => {
    expect(quotes(answer, clinics)).toEqual([words]);
  });
});
