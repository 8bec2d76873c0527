import path from 'node:path';
import { expect, test } from 'vitest';
import { readTable } from '../../harness/suite/load/csv-table.js';
import { loadSuites } from '../../harness/suite/load/index.js';
import { Source } from '../../harness/suite/load/source.js';
import { project } from '../support/cli.js';

const fileOf = (content, name = 'file') => path.join(project({ [name]: content }), name);
const cellsOf = (content) =>
  readTable(fileOf(content), 'cases.csv').rows.map(({ cells }) => Object.fromEntries(cells));
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['Windows-1252, in its last byte', Buffer.from('name\nJosé', 'latin1')],
  ['Windows-1252, in the middle', Buffer.from('name\nJosé\nAnn', 'latin1')],
  ['UTF-16 with no byte-order mark', utf16('name\nAnn')],
  ['UTF-16 that is cut in a character', utf16('\uFEFFname\nAnn').subarray(0, -1)],
])('a file in %s is refused, and encodings are named', (_name, bytes) => {
  expect(() => cellsOf(bytes)).toThrow(/cases\.csv: the file is not valid UTF-.*Windows-1252/);
});

test.each([
  ['UTF-16', utf16('\uFEFFname,city\r\nJosé,台北')],
  ['big-endian UTF-16', utf16('\uFEFFname,city\nJosé,台北').swap16()],
  ["Markdown's fences", '```csv\nname,city\nJosé,台北\n```'],
  ['a title', 'Our cases\nname,city\nJosé,台北'],
  ['a title of one word, set apart', 'Cases,\n,\nname,city\nJosé,台北'],
  ['two titles, one with a comma', 'Cases, March 2030;\nBy the shop team;\nname;city\nJosé;台北'],
  ['a title above tabs', '測試案例（三月）\nname\tcity\nJosé\t台北'],
])('a CSV with %s gives the clean result', (_name, content) => {
  expect(cellsOf(content)).toEqual([{ name: 'José', city: '台北' }]);
});

test('a header is not taken for a title', () => {
  expect(cellsOf('first name,city\nAnn,Oslo\nBo,Rome')).toHaveLength(2);
  expect(cellsOf('question\nHello;world\nBye;now')).toHaveLength(2);
  expect(() => cellsOf('question\nHello,world\nBye')).toThrow('cell 2 has no column name');
});

test('a number that YAML would change is kept as typed', () => {
  const yaml =
    'zip: 02134\nid: 1234567890123456789\ntel: +886912345678\nhash: 12e45678\nplain: [0, 12.50, +5, 1e3, 0.5, !!int 010]';
  expect(new Source(fileOf(yaml)).value).toEqual({
    zip: '02134',
    id: '1234567890123456789',
    tel: '+886912345678',
    hash: '12e45678',
    plain: [0, 12.5, 5, 1000, 0.5, 10],
  });
  const [{ scenarios }] = loadSuites([
    fileOf(
      'scenarios: [{ id: a, user: 1.10, expect: { answer: [{ type: contains, value: 12.50 }] } }]',
      'suite.yaml',
    ),
  ]);
  expect(scenarios[0].steps).toMatchObject([{ user: '1.10', expect: { answer: [{ value: '12.50' }] } }]);
});

test.each([
  'user: Where is order #1234',
  'user: Order #12 please',
  'color: #fff',
  'user: Item #A12',
  'a: { user: Order #1234 }',
  'user: 我的訂單 #A12',
])('%j is refused with its line', (line) => {
  expect(() => new Source(fileOf(`id: a\n${line}\n`))).toThrow(/file:[23]:\d+: .*starts a comment/);
});

test.each([
  ['a: { colour: red, green }', 'a comma ends a value'],
  ['style: !important', 'its own syntax'],
  ['seats: >5', 'its own syntax'],
])('%j is refused with its cause', (line, cause) => {
  expect(() => new Source(fileOf(`id: a\n${line}\n`))).toThrow(new RegExp(`file:2:\\d+: .*${cause}`));
});

test('an empty value in braces, a standard tag and folded text are no mistake', () => {
  expect(new Source(fileOf('a: { b: 1, c: , d: null }\ne: !!str 5\nf: >-\n  Some\n  text')).value).toEqual({
    a: { b: 1, c: null, d: null },
    e: '5',
    f: 'Some text',
  });
});

test('a comment is no mistake, and a key that comes twice is one', () => {
  expect(
    new Source(fileOf('a: Hello there # a note\nb: search #old\nc: "Order #1" #2\nd: #note\n  e: 1 #2'))
      .value,
  ).toEqual({ a: 'Hello there', b: 'search', c: 'Order #1', d: { e: 1 } });
  expect(() => new Source(fileOf('a: 1\n"a": 2'))).toThrow(/:2:1: Map keys must be unique/);
});
