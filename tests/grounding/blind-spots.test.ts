import { expect, test } from 'vitest';
import { asksQuestion, checks, conversation, handsOver, read, statuses, user, wrote } from './evidence.js';

// Each test pins one row of "Blind spots" in docs/grounding.md, under the same name.
const ferry = conversation(
  read('get_ferry', {
    id: 'FX-12',
    departs: '2031-05-02T09:15',
    status: 'dry_dock',
    price: 30,
    bikeFee: 8,
    decks: 3,
    lifeboats: 14,
  }),
);

test('relations', () => {
  const fares = conversation(
    read('list_fares', {
      fares: [
        { line: 'Allegro', price: 30 },
        { line: 'Brio', price: 20 },
      ],
    }),
  );
  expect(checks('Allegro is the cheapest.', fares)).toEqual([]);
  expect(statuses('This line is slower than the coastal road.', fares)).toEqual(['unchecked']);
});

test('words that the tables lack', () => {
  expect(statuses('The boat stays afloat in any weather.', ferry)).toEqual(['unchecked']);
  expect(statuses('這艘船有 3 艘救生艇。', ferry)).toEqual(['supported']);
});

test('a wrong number that a calculation happens to reach', () => {
  expect(statuses('It is $30 and a bike is $8, so $22 with a bike.', ferry)).toEqual([
    'supported',
    'supported',
    'supported',
  ]);
});

test('a true figure from outside the evidence', () => {
  expect(statuses('A taxi to the pier is $170.', ferry)).toEqual(['unverified']);
});

test('bounds, advice and assumptions', () => {
  expect(statuses('It costs under $10.', ferry)).toEqual(['unchecked']);
  expect(statuses('I suggest a tip of $17.', ferry)).toEqual(['unchecked']);
});

test('a time in an unknown zone', () => {
  const evidence = conversation(read('get_ferry', { departs: '2031-05-02T09:15:00Z' }));
  expect(statuses('It leaves at 4:15 AM your time.', evidence)).toEqual(['supported']);
});

test('results from long ago', () => {
  const since = Array.from({ length: 40 }, () => [user('Next'), read('get_note', { text: 'none' })]);
  const evidence = conversation(user('Hi'), read('get_pier', { berths: 41 }), ...since.flat());
  expect(statuses('It has 41 berths.', evidence)).toEqual(['supported']);
  expect(statuses('It has 47 berths.', evidence)).toEqual(['unverified']);
});

test('completion in figures of speech, with no call', () => {
  expect(
    statuses('Pack your bags, the cabin has your name on it!', conversation(user('Book the cabin'))),
  ).toEqual(['unchecked']);
});

test('the right action on the wrong thing', () => {
  const evidence = conversation(user('Book both'), wrote('book_cabin', { ok: true }));
  expect(statuses("I've booked the cabin and the dinner.", evidence)).toEqual(['supported']);
});

test('what is to be confirmed, or asked', () => {
  expect(handsOver('Please confirm that you like boats.')).toBe(true);
  expect(asksQuestion('Who would have thought?')).toBe(true);
});

test('other languages', () => {
  expect(statuses('Le billet est à 300 € pour vous.', ferry)).toEqual(['unchecked']);
});
