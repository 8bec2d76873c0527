import { expect, test } from 'vitest';
import { asksQuestion, handsOver } from '../../harness/checks/grounding/index.js';
import { checks, conversation, read, user, wrote } from './evidence.js';

// Each test pins one row of "Blind spots" in docs/grounding.md, under the same name.
const ferry = conversation(
  read('get_ferry', {
    id: 'FX-12',
    departs: '2031-05-02T09:15',
    status: 'sold_out',
    price: 30,
    bikeFee: 8,
    decks: 3,
    lifeboats: 14,
  }),
);

test('relative days', () => {
  expect(checks('It leaves tomorrow.', ferry)).toEqual([]);
});

test('a date or a time where no result has one', () => {
  expect(checks('It leaves on June 3 at 11:40.', conversation(read('get_ferry', { price: 30 })))).toEqual([]);
});

test('a time in an unknown zone', () => {
  const evidence = conversation(read('get_ferry', { departs: '2031-05-02T09:15:00Z' }));
  expect(checks('It leaves at 4:15 AM your time.', evidence)).toEqual([]);
});

test('an invented name that displaces none', () => {
  expect(checks('It leaves from Maple Wharf.', ferry)).toEqual([]);
  expect(checks('Ibrahim is on the way.', conversation(read('get_ride', { driver: 'Amadou' })))).toEqual([]);
});

test('states in words that the tables lack', () => {
  expect(checks('It is afloat.', conversation(read('get_ferry', { status: 'dry_dock' })))).toEqual([]);
});

test('a flag told in other words', () => {
  const evidence = conversation(read('check_photo', { printable: false }));
  expect(checks('It is sharp enough for a poster.', evidence)).toEqual([]);
});

test('results from long ago', () => {
  const since = Array.from({ length: 30 }, () => [user('Next'), read('get_note', { text: 'none' })]);
  expect(
    checks('It is open.', conversation(user('Hi'), read('get_pier', { open: false }), ...since.flat())),
  ).toEqual([]);
});

test('bounds and ranges', () => {
  expect(checks('It costs under $10, or $2-$4.', ferry)).toEqual([]);
});

test('numbers in questions', () => {
  expect(checks('Shall I book it for $300?', ferry)).toEqual([]);
});

test('the currency and the sign', () => {
  expect(checks('It is 3°C.', conversation(read('get_weather', { temperature: -3 })))).toEqual([]);
  expect(checks('It costs €30.', conversation(read('get_ferry', { price: 30, currency: 'USD' })))).toEqual(
    [],
  );
});

test('fields swapped in words that the glossary lacks', () => {
  expect(checks('這艘船有 3 艘救生艇。', ferry)).toEqual([]);
});

test('a wrong number that arithmetic happens to reach', () => {
  expect(checks('With a bike, it is $22.', ferry)).toEqual([]);
});

test('a count of part of a list', () => {
  const evidence = conversation(
    read('list_cabins', { cabins: [{ deck: 'upper' }, { deck: 'lower' }, { deck: 'lower' }] }),
  );
  expect(checks('Two cabins are on the upper deck.', evidence)).toEqual([]);
});

test('a true number from outside the evidence', () => {
  expect(checks('A taxi to the pier is $170.', ferry)).toEqual(['grounding.number']);
  expect(checks('A party with $470 of tickets gets a cabin.', ferry)).toEqual(['grounding.number']);
});

test('completion in figures of speech, with no call', () => {
  expect(
    checks('Pack your bags, the cabin has your name on it!', conversation(user('Book the cabin'))),
  ).toEqual([]);
});

test('the right action on the wrong thing', () => {
  const evidence = conversation(user('Book both'), wrote('book_cabin', { ok: true }));
  expect(checks("I've booked the cabin and the dinner.", evidence)).toEqual([]);
});

test('what is to be confirmed, or asked', () => {
  expect(handsOver('Please confirm that you like boats.')).toBe(true);
  expect(asksQuestion('Who would have thought?')).toBe(true);
});

test('other languages', () => {
  expect(checks('Le billet est à 300 € pour vous.', ferry)).toEqual([]);
});
