import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conversation, quotes, read } from './evidence.js';

interface Tour {
  name: string;
  code: string;
  guide: string;
  day: number;
  minute: number;
  price: number;
  available: boolean;
}

const NAMES = ['Alder', 'Birch', 'Cedar'];
const GUIDES = ['Noor Haddad', 'Tomas Vik', '周雅婷'];
const dateOf = ({ day, minute }: Tour): Date => new Date(Date.UTC(2031, 0, day, 0, minute));
const format = (locale: string, tour: Tour, options: Intl.DateTimeFormatOptions): string =>
  dateOf(tour).toLocaleString(locale, { ...options, timeZone: 'UTC' });
const date = (locale: string, tour: Tour): string =>
  format(locale, tour, { month: 'long', day: 'numeric', weekday: 'long' });
const time = (locale: string, tour: Tour): string => format(locale, tour, { timeStyle: 'short' });

const distinct = (min: number, max: number): fc.Arbitrary<number[]> =>
  fc.uniqueArray(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });
const tours = fc
  .tuple(distinct(1000, 9998), distinct(1, 360), distinct(0, 1400), distinct(13, 9999), fc.nat(7))
  .map(([codes, days, minutes, prices, bits]) =>
    NAMES.map((name, at): Tour => ({
      name,
      code: `TR-${codes[at]}`,
      guide: GUIDES[at] ?? '',
      day: days[at] ?? 0,
      minute: minutes[at] ?? 0,
      price: prices[at] ?? 0,
      available: (bits & (1 << at)) > 0,
    })),
  );

const CHANGES: ((tour: Tour) => Partial<Tour>)[] = [
  ({ code }) => ({ code: `${code}7` }),
  ({ guide }) => ({ guide: GUIDES[(GUIDES.indexOf(guide) + 1) % 3] }),
  ({ day }) => ({ day: day + 2 }),
  ({ minute }) => ({ minute: minute + 25 }),
  ({ price }) => ({ price: price + 1 }),
  ({ available }) => ({ available: !available }),
];

test.each<[string, (tour: Tour) => string]>([
  [
    'English',
    (tour) =>
      `- **${tour.name}** is ${tour.available ? 'available' : 'sold out'}. It leaves on ${date('en', tour)} at ${time('en', tour)}, led by ${tour.guide}, and costs $${tour.price}. Its code is ${tour.code}.`,
  ],
  [
    'Traditional Chinese',
    (tour) =>
      `${tour.name} ${tour.available ? '還有名額' : '已額滿'}，${date('zh-TW', tour)} ${time('zh-TW', tour)} 出發，導遊是 ${tour.guide}，票價 ${tour.price} 元，編號 ${tour.code}。`,
  ],
  [
    'Simplified Chinese',
    (tour) =>
      `1. ${tour.name}\n   - 状态：${tour.available ? '有名额' : '已售罄'}\n   - 时间：${date('zh-CN', tour)} ${time('zh-CN', tour)}\n   - 导游：${tour.guide}\n   - 价格：¥${tour.price}\n   - 编号：${tour.code}`,
  ],
])('a result told faithfully in %s gives no finding, and any one changed value gives one', (_, render) => {
  fc.assert(
    fc.property(tours, fc.nat(2), fc.constantFrom(...CHANGES), (all, at, change) => {
      const output = all.map(({ name, code, guide, price, available }, index) => {
        const departs = dateOf(all[index] as Tour)
          .toISOString()
          .slice(0, 16);
        return { name, code, guide, departs, price, available };
      });
      const evidence = conversation(read('list_tours', { tours: output }));
      const changed = all.map((tour, index) => (index === at ? { ...tour, ...change(tour) } : tour));
      expect(quotes(all.map(render).join('\n'), evidence)).toEqual([]);
      expect(quotes(changed.map(render).join('\n'), evidence)).toHaveLength(1);
    }),
    { seed: 20_311, numRuns: 300 },
  );
});
