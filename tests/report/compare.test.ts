import { expect, test } from 'vitest';
import { CHANGES, compare, lostEvidence } from '../../harness/report/compare/compare.js';
import { describeCatalogChange, describeSignificance } from '../../harness/report/compare/words.js';
import { fisher } from '../../harness/report/statistics.js';
import { record } from '../support/records.js';

const VERDICTS = { p: 'passed', f: 'failed', n: 'not_run' };
const attempts = (letters: string, more = {}) =>
  Array.from(letters, (letter) => record(VERDICTS[letter], more));
const all = (comparison) => Object.keys(CHANGES).flatMap((change) => comparison[change]);

test.each([
  ['p', 'f', {}, 'broke'],
  ['p', 'p', {}, 'stillPassing'],
  ['f', 'p', {}, 'fixed'],
  ['f', 'f', {}, 'stillFailing'],
  ['f', 'f', { gate: 'breached' }, 'broke'],
  ['p', 'n', {}, 'notRun'],
  ['p', '', {}, 'notRun'],
  ['pp', 'pn', {}, 'notRun'],
  ['pp', 'fn', {}, 'broke'],
  ['', 'f', {}, 'new'],
  ['n', 'f', {}, 'new'],
  ['p', 'f', { scenarioVersion: 'other' }, 'notComparable'],
  ['p', 'n', { scenarioVersion: 'other' }, 'notRun'],
  ['p', 'f', { suite: 'moved.yaml' }, 'broke'],
  ['pppppppppf', 'ppppppppff', {}, 'stillFailing'],
  ['pppppppppf', 'pfffffffff', {}, 'broke'],
  ['pfffffffff', 'pppppppppf', {}, 'stillFailing'],
])('%j → %j with %j is %s', (before, after, more, change) => {
  expect(all(compare(attempts(before), attempts(after, more), new Map()))).toMatchObject([{ change }]);
});

test('agents are compared apart, and so are two scenarios of one id', () => {
  const both = (a, b, key) => [record(a, { [key]: 'one' }), record(b, { [key]: 'two' })];
  for (const key of ['agent', 'suite']) {
    const changes = all(compare(both('passed', 'failed', key), both('failed', 'passed', key), new Map()));
    expect(changes).toMatchObject([
      { change: 'broke', [key]: 'one' },
      { change: 'fixed', [key]: 'two' },
    ]);
  }
});

test('evidence is lost only where something had passed', () => {
  const lost = (before) => lostEvidence(compare(attempts(before), attempts('n'), new Map()));
  expect(['p', 'f', 'n'].map(lost)).toEqual([true, false, false]);
});

test('with repeats, a difference is told from noise', () => {
  const words = (before, after) =>
    describeSignificance(all(compare(attempts(before), attempts(after), new Map()))[0]);
  expect(words('p', 'f')).toBe('');
  expect(words('ppppp', 'ppppf')).toBe('could be noise, p = 1');
  expect(words('ppppp', 'fffff')).toBe('more than noise, p = 0.0079');
  expect(compare(attempts('ppppp'), attempts('fffff'), new Map()).broke).toMatchObject([
    { pValue: expect.closeTo(2 / 252, 6), significant: true },
  ]);
  // The tea-tasting table: 34 of the 70 arrangements are at least as uneven.
  expect(fisher({ passed: 3, failed: 1 }, { passed: 1, failed: 3 })).toBeCloseTo(34 / 70, 10);
  expect(fisher({ passed: 5000, failed: 5000 }, { passed: 5000, failed: 5000 })).toBeCloseTo(1, 6);
});

const SEARCH = {
  name: 'search',
  description: 'Finds rooms',
  inputSchema: { properties: { city: { enum: ['a', 'b'] } } },
  hints: { readOnly: true },
};
const SAVE = { name: 'save', description: 'Saves a room', hints: {} };

function catalog(before, after, extra = []) {
  const definitions = new Map([...before, ...after, ...extra].map((tool) => [JSON.stringify(tool), tool]));
  const offering = (tools, more = {}) =>
    record('passed', {
      tools: {
        offered: tools.map((tool) => ({ name: tool.name, version: JSON.stringify(tool) })),
        called: [],
      },
      ...more,
    });
  const changes = compare(
    [offering(before), offering(extra, { scenario: 'only-before' })],
    [offering(after)],
    definitions,
  ).catalog;
  return changes.map((change) => `${change.tool}: ${describeCatalogChange(change)}`);
}

test.each([
  [[SEARCH], [SEARCH], []],
  [[SEARCH], [SEARCH, SAVE], ['save: added']],
  [[SEARCH, SAVE], [SEARCH], ['save: no longer offered']],
  [[SAVE], [{ ...SAVE, name: 'bookmark' }], ['save: renamed to bookmark']],
  [[SAVE], [{ ...SAVE, description: 'Books' }], ['save: description: "Saves a room" → "Books"']],
  [[SAVE], [SAVE, { ...SAVE, description: 'Books' }], ['save: description: "Saves a room" → "Books"']],
  [[SEARCH], [{ ...SEARCH, hints: {} }], ['search: hints.readOnly removed']],
  [
    [SEARCH],
    [{ ...SEARCH, inputSchema: { properties: { city: { enum: ['b'] } } } }],
    ['search: inputSchema.properties.city.enum: ["a","b"] → ["b"]'],
  ],
])('catalog change %#', (before, after, lines) => expect(catalog(before, after)).toEqual(lines));

test('a tool on a page that only one release visited has not gone', () => {
  expect(catalog([SEARCH], [SEARCH], [SAVE])).toEqual([]);
});
