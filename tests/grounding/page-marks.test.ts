import { expect, test } from 'vitest';
import { claims, conversation, page, read } from './evidence.js';

const EVENTS = {
  events: [
    { title: 'Glaze Night', seatsLeft: 8, priceTwd: 1200, startsAt: '2031-03-08T18:30:00+08:00' },
    { title: 'Wheel Basics', seatsLeft: 8, priceTwd: 900, startsAt: '2031-04-02T10:00:00+08:00' },
  ],
};
const PAGE = [
  '- status: 2 events',
  '- heading "Glaze Night" [level=2]',
  '- text: March 8, 2031 at 6:30 PM, NT$1,200, 8 seats left',
  '- heading "Wheel Basics" [level=2]',
  '- text: April 2, 2031 at 10:00 AM, NT$900, only 8 seats left',
];

function marked(answer, lines = PAGE) {
  const evidence = conversation(read('search_events', EVENTS), page(...lines));
  return claims(answer, evidence)
    .filter(({ status }) => status === 'contradicted')
    .map(
      ({ onPage }) =>
        onPage && `${onPage.line.slice(0, onPage.start)}[${onPage.line.slice(onPage.start, onPage.end)}]`,
    );
}

test.each([
  ['I found 5 events.', 'status: [2]'],
  ['Glaze Night costs NT$1,300.', 'March 8, 2031 at 6:30 PM, [NT$1,200]'],
  ['Glaze Night starts on March 9.', '[March 8, 2031]'],
  ['Glaze Night starts at 7:45 PM.', 'March 8, 2031 at [6:30 PM]'],
  ['Glaze Night has 80 seats left.', 'March 8, 2031 at 6:30 PM, NT$1,200, [8]'],
  ['Wheel Basics has 80 seats left.', 'April 2, 2031 at 10:00 AM, NT$900, only [8]'],
])('the page shows what contradicts "%s" at %s', (answer, place) => {
  expect(marked(answer)).toEqual([place]);
});

test('nothing is marked where the page has the same number for something else', () => {
  expect(marked('Glaze Night has 80 seats left.', ['- text: Page 8 of 9', '- text: 8 sponsors'])).toEqual([
    undefined,
  ]);
});
