import path from 'node:path';
import { expect, test } from 'vitest';
import { loadSuites } from '../../harness/suite/load/index.js';
import { project } from '../support/cli.js';

const load = (suite, files = {}) =>
  loadSuites([path.join(project({ 'suite.yaml': suite, ...files }), 'suite.yaml')])[0].scenarios;
const scenario = {
  id: 'ask',
  cases: 'cases.csv',
  user: '{{ question }}',
  expect: { calls: [{ tool: 't', args: { n: '{{ n }}', zip: '{{ zip|text }}' } }] },
};
const fromCsv = (text) =>
  load({ scenarios: [scenario] }, { 'cases.csv': text }).map(({ id, steps }) => ({ id, steps }));
const CSV =
  'id,question,n,zip,__expected\nfirst,"你好, 幾點?",2,10001,not-icontains:sorry\n,Hello,007,00501,\n';

test('each row is a scenario, with typed values and its own assertions', () => {
  expect(fromCsv(CSV)).toMatchObject([
    {
      id: 'ask/first',
      steps: [
        {
          user: '你好, 幾點?',
          expect: {
            calls: [{ args: { n: 2, zip: '10001' } }],
            answer: [{ type: 'not-icontains', value: 'sorry' }],
          },
        },
      ],
    },
    { id: 'ask/2', steps: [{ user: 'Hello', expect: { calls: [{ args: { n: '007', zip: '00501' } }] } }] },
  ]);
});

const semicolons = CSV.replace(/,(?! 幾)/g, ';');
test.each([
  ['a byte-order mark and CRLF', `\uFEFF${CSV.replaceAll('\n', '\r\n')}`],
  ['UTF-16 with tabs', Buffer.from(`\uFEFF${semicolons.replaceAll(';', '\t')}`, 'utf16le')],
  ['semicolons and blank rows', `\n${semicolons.replaceAll('\n', '\n;;;;\n\n')}`],
  ["Excel's line for the delimiter", `sep=;\n${semicolons}`],
  [
    'capitals and spaces in the header',
    CSV.replace('id,question,n,zip,__expected', 'ID, Question ,N,ZIP,__Expected'),
  ],
])('a CSV with %s reads the same', (_how, text) => expect(fromCsv(text)).toEqual(fromCsv(CSV)));

test.each([
  [CSV.replace('Hello', 'Hello, you,,'), 'cases.csv:3: cell 6 has no column name'],
  [
    CSV.replace('question', 'qestion'),
    /`\{\{ question \}\}` starts with an unknown name\. Did you mean `qestion`\? \(In the case at \S*cases.csv:2/,
  ],
  [CSV.replace('not-icontains:sorry', 'regex:('), 'cases.csv:2: in `__expected`'],
  [CSV.replace('__expected', 'Expected'), 'Did you mean `__expected`?'],
  [CSV.replace('zip', 'N'), 'two columns are called `N`'],
  ['id,question\n', 'no case below the header'],
])('a wrong CSV names its cause: %#', (text, message) => expect(() => fromCsv(text)).toThrow(message));

test('braces in a message, or in a case, stay text', () => {
  const said = (written) => load({ scenarios: [{ id: 'a', ...written }] })[0].steps[0].user;
  expect(said({ user: 'What is {{7*7}}?' })).toBe('What is {{7*7}}?');
  expect(said({ user: 'Say {{ text }}', cases: [{ text: '{{ config.secret }}' }] })).toBe(
    'Say {{ config.secret }}',
  );
});

test("defaults fill every turn; a scenario's own keys win, and its assertions add up", () => {
  const defaults = {
    tags: ['all'],
    expect: { asks: false, forbid: ['a'], answer: [{ type: 'contains', value: '{{ shop }}' }] },
  };
  const steps = [{ user: 'Hi' }, { user: 'Ho', expect: { asks: true, forbid: ['b'] } }];
  const [loaded] = load({
    vars: { shop: 'Tea' },
    defaults,
    scenarios: [{ id: 'a', tags: ['own'], vars: { shop: 'Cake' }, steps }],
  });
  expect(loaded).toMatchObject({
    tags: ['all', 'own'],
    steps: [
      { expect: { asks: false, forbid: ['a'], answer: [{ value: 'Cake' }] } },
      { expect: { asks: true, forbid: ['a', 'b'] } },
    ],
  });
});

test.each([
  [{ include: [{ pack: 'redteam' }] }, 'Did you mean `red-team`?'],
  [{ include: [{ file: 'more.yaml' }] }, 'has only `vars` and `scenarios`, not `gates`'],
  [{ scenarios: [{ id: 'a', steps: [{ goto: '/' }] }] }, 'This needs a page'],
  [
    { agents: { a: { model: 'gpt-4o' } }, scenarios: [{ id: 'a', user: 'Hi' }] },
    'A model is `PROVIDER:MODEL`',
  ],
  [
    { scenarios: [{ id: 'a', user: 'Hi', expect: { answer: [{ type: 'llm-rubric', value: 'Kind' }] } }] },
    'needs a model to judge it',
  ],
])('%j is refused', (suite, message) =>
  expect(() => load(suite, { 'more.yaml': { gates: {} } })).toThrow(message),
);

test.each(['2.0', '2E+00', '"1,234"', '２'])(
  'the cell %s is refused as an argument, unless it is said to be text',
  (cell) => {
    expect(() => fromCsv(`question,n,zip\nHi,${cell},1`)).toThrow(
      /cases\.csv:2: .* in `n` may be a number or text/,
    );
    expect(fromCsv(`question,n,zip\n${cell},2.5,${cell}`)[0].steps[0].expect.calls[0].args).toEqual({
      n: 2.5,
      zip: cell.replaceAll('"', ''),
    });
  },
);

test("promptfoo's columns label a row and weigh its assertions, and a value may be in a file", () => {
  const files = {
    'cases.csv':
      'q,__description,__metadata:tags[],__threshold,__expected1,__expected2\nHi,Greets,"a,b",0.5,not-contains:file://word.txt,contains:file://etc\n',
    'word.txt': 'sorry\n',
  };
  const assert = [
    { type: 'not-contains', value: 'sorry' },
    { type: 'contains', value: 'file://etc' },
  ];
  expect(load({ scenarios: [{ id: 'a', cases: 'cases.csv', user: '{{ q }}' }] }, files)).toMatchObject([
    {
      description: 'Greets',
      steps: [{ expect: { answer: [{ type: 'assert-set', threshold: 0.5, assert }] } }],
    },
  ]);
});

test('a column or a type that only promptfoo has is refused, each with its line', () => {
  expect(() => fromCsv('question,__providerOutput\nHi,Hello')).toThrow(
    /:1: Stopline lacks promptfoo's column/,
  );
  expect(() => fromCsv('question,__expected\nHi,python:1\nHo,factuality:a')).toThrow(
    /:2: .*`python`[^]*:3: .*`factuality`/,
  );
});
