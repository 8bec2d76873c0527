import { describe, expect, test } from 'vitest';
import { words } from '../../harness/suite/schema/words.js';
import { checks, conversation, findings, page, pageShows, read, readerFor, waiting } from './evidence.js';

describe('pageShows', () => {
  test.each<[string, unknown, boolean | undefined]>([
    ['8 seats left', 8, true],
    ['80 seats left', 8, false],
    ['8 / 40', 8, true],
    ['剩餘八個名額', 8, true],
    ['剩余 18 个名额', 8, false],
    ['$45.50', 4550, true],
    ['$45.00', 4550, false],
    ['1.284,50 €', 1284.5, true],
    ['1.2 萬', 12_000, true],
    ['2 h 30 min', 150, true],
    ['Free', 0, true],
    ['已額滿', 3, false],
    ['Almost gone', 3, undefined],
    ['', 3, false],
    ['Fri, Mar 14, 7:30 PM', '2031-03-14T19:30:00+08:00', true],
    ['2031年3月14日', '2031-03-14T19:30:00+08:00', true],
    ['3 月 15 日 19:30', '2031-03-14T19:30:00+08:00', false],
    ['Mar 14, 7:30 PM', '2031-03-14T11:30:00Z', undefined],
    ['in two days', '2031-03-14', undefined],
    ['Wi-Fi: yes', true, true],
    ['否', true, false],
    ['Saved', true, undefined],
    ['已售完', 'sold_out', true],
    ['In stock', 'sold_out', false],
    ['In person', 'in_person', true],
    ['實體', 'in_person', undefined],
    ['Venue: Cedar  Loft', 'Cedar Loft', true],
    ['Venue: Harbour Room', 'Cedar Loft', false],
    ['Order RP-407181', 'RP-40718', false],
    ['anything', { nested: 1 }, undefined],
  ])('of %j and %j is %s', (shown, value, expected) => {
    expect(pageShows(shown, value)).toBe(expected);
  });
});

describe('a binding', () => {
  const bound = (shown: string, path: string, value: unknown) => ({
    ...conversation(
      read('get_boat', { a: 4, b: 16, c: 'Cedar Quay', at: '09:15' }),
      page(`- text: ${shown}`),
    ),
    bindings: [{ eventId: 1, path, value, shown }],
  });

  test.each([
    ['4 berths', 'It has 4 berths.', 'It has 16 berths.'],
    ['鋪位：4', '船上有 4 個鋪位。', '船上有 16 個鋪位。'],
    ['铺位：4', '船上有 4 个铺位。', '船上有 16 个铺位。'],
  ])('names a field by the words %s', (shown, right, wrong) => {
    const evidence = bound(shown, 'a', 4);
    expect(checks(right, evidence)).toEqual([]);
    expect(checks(wrong, { ...evidence, bindings: [], texts: [] })).toEqual([]);
    expect(findings(wrong, evidence)).toMatchObject([{ source: { path: 'result.a', value: 4 } }]);
  });

  test('names a field of text', () => {
    const evidence = bound('Pier: Cedar Quay', 'result.c', 'Cedar Quay');
    expect(checks('The pier is Cedar Quay.', evidence)).toEqual([]);
    expect(checks('The pier is Maple Wharf.', evidence)).toEqual(['grounding.text']);
  });

  test('makes the result the truth where the page is wrong', () => {
    expect(checks('It has 40 berths.', bound('40 berths', 'a', 4))).toEqual(['grounding.number']);
    expect(checks('It has 4 berths.', bound('40 berths', 'a', 4))).toEqual([]);
    expect(checks('It leaves at 10:15.', bound('Leaves 10:15', 'at', '09:15'))).toEqual(['grounding.time']);
  });
});

describe("a suite's words", () => {
  const reader = readerFor(
    words.parse({
      fields: { berths: ['鋪位', 'bunks'] },
      states: { AFLOAT: ['in the water', '已下水'], DRY_DOCK: ['ashore', '在船塢'] },
      actions: { book: { verbs: ['moor', '繫泊'], done: 'moored' } },
      handover: 'the helm is yours',
      asks: 'name your port (any)',
    }),
  );
  const boat = () => conversation(read('get_boat', { berths: 4, lifejackets: 6, status: 'DRY_DOCK' }));

  test.each(['船上有 6 个铺位。', 'It has 6 bunks.', 'It is in the water.', '船已下水。'])(
    'catch %s',
    (answer) => {
      expect(checks(answer, boat())).toEqual([]);
      expect(findings(answer, boat(), reader)).toHaveLength(1);
    },
  );

  test.each(["I've moored it.", '已為您繫泊。'])('make a claim of %s', (answer) => {
    expect(findings(answer, conversation(waiting('moor_boat', {})), reader)).toHaveLength(1);
  });

  test('are plain words, for pages and dialogue too', () => {
    expect(reader.pageShows('Ashore', 'DRY_DOCK')).toBe(true);
    expect(reader.pageShows('已下水', 'DRY_DOCK')).toBe(false);
    expect(reader.handsOver('The helm is yours.')).toBe(true);
    expect(reader.asksQuestion('So name your port (any).')).toBe(true);
  });

  test('are compiled once, and refuse an unknown key', () => {
    expect(readerFor({ handover: ['aye'] })).toBe(readerFor({ handover: ['aye'] }));
    expect(words.safeParse({ glossary: {} }).success).toBe(false);
  });
});
