import path from 'node:path';
import { expect, test } from 'vitest';
import { parseAssertionCell } from '../../harness/suite/load/assertion-cell.js';
import { parseWith } from '../../harness/suite/load/schema-problems.js';
import { assertion, needsJudge, resolveFiles } from '../../harness/suite/schema/assertion.js';
import { judgeProblem, judges } from '../../harness/suite/schema/judge.js';

const problemsOf = (schema, value) => {
  const result = parseWith(schema, value);
  return 'problems' in result ? result.problems.map(({ message }) => message).join('\n') : '';
};

test.each([
  [{ type: 'contains' }, '`contains` needs a `value`'],
  [{ type: 'contains', value: ['a'] }, 'takes one value, not a list'],
  [{ type: 'contains-any', value: { a: 1 } }, 'takes text'],
  [{ type: 'contains-all', value: ' , ' }, 'needs some text'],
  [{ type: 'contains', value: 'a', threshold: 1 }, 'takes no `threshold`'],
  [{ type: 'contains', value: 'a', wieght: 1 }, 'Did you mean `weight`?'],
  [{ type: 'assert-set' }, 'needs `assert`'],
  [{ type: 'contains-any', value: '"a, b' }, 'a quote that does not close'],
  [{ type: 'factuality', value: 'a' }, "lacks promptfoo's assertion `factuality`"],
  [{ type: 'not-regex', value: '(' }, 'no valid regular expression'],
  [{ type: 'is-json', value: 'object' }, 'takes a JSON Schema'],
  [{ type: 'javascript', value: 'output.(' }, 'no valid JavaScript'],
  [{ type: 'latency' }, 'needs a `threshold`'],
  [{ type: 'is-refusal', value: 'a' }, 'takes no `value`'],
  [{ type: 'word-count', value: { min: 3, max: 2 } }, '`min` at most `max`'],
  [{ type: 'word-count', value: 1.5 }, 'takes a whole number'],
  [{ type: 'g-eval', value: 'a', threshold: 7 }, 'from 0 to 1'],
  [{ type: 'not-contains', value: 'file://words.js' }, "can't run a `.js` file"],
  [{ type: 'llm-rubric', value: 'a', transform: 'output' }, 'takes no `transform`'],
])('%j is refused', (written, words) => expect(problemsOf(assertion, written)).toContain(words));

test.each([
  ['Paris', { type: 'equals', value: 'Paris' }],
  ['note: 10:30', { type: 'equals', value: 'note: 10:30' }],
  ['constructor', { type: 'equals', value: 'constructor' }],
  ['not-icontains: a:b', { type: 'not-icontains', value: 'a:b' }],
  ['similar(0.8):Hello', { type: 'similar', value: 'Hello', threshold: 0.8 }],
  ['similar:Hello', { type: 'similar', value: 'Hello', threshold: 0.8 }],
  ['fn:output > 1', { type: 'javascript', value: 'output > 1' }],
  ['eval:output > 1', { type: 'javascript', value: 'output > 1' }],
  ['file://check.js:first', { type: 'javascript', value: 'file://check.js:first' }],
  ['grade:Is polite', { type: 'llm-rubric', value: 'Is polite' }],
  ['python', { type: 'equals', value: 'python' }],
  ['cost(0)', { type: 'cost', threshold: 0 }],
  ['is-refusal', { type: 'is-refusal' }],
  ['is-json:{"type":"array"}', { type: 'is-json', value: { type: 'array' } }],
  ['word-count:{"max":5}', { type: 'word-count', value: { max: 5 } }],
  ['contains:{"a":1}', { type: 'contains', value: '{"a":1}' }],
])('the cell %s', (cell, meant) => expect(assertion.parse(parseAssertionCell(cell))).toEqual(meant));

test.each([
  ['python:True', 'lacks'],
  ['not-rouge-n(0.5):a', 'lacks'],
  ['is-html', 'lacks'],
  ['file://check.py', "can't run a `.py` file"],
  ['icontians:a', 'Did you mean `icontains`?'],
])('the cell %s is refused', (cell, words) => {
  expect(problemsOf(assertion, parseAssertionCell(cell))).toContain(words);
});

test("a cell's threshold must be a number", () => {
  expect(problemsOf(assertion, parseAssertionCell('similar(high):a'))).toContain('must be a number');
});

test('a `file://` path is resolved only where it is kept for later', () => {
  const folder = path.resolve('suites');
  const resolved = (type, value) => resolveFiles(assertion.parse({ type, value }), folder).value;
  expect([resolved('not-javascript', 'file://a.js:f'), resolved('not-contains', 'file://etc')]).toEqual([
    `file://${path.relative('.', path.join(folder, 'a.js:f'))}`,
    'file://etc',
  ]);
});

test.each([
  [{}, 'needs a `panel` or an `embedding`'],
  [{ panel: [] }, "can't be empty"],
  [{ panel: 'gpt' }, '`PROVIDER:MODEL`'],
  [{ panel: [{ model: 'openai:a', temprature: 0 }] }, 'Did you mean `temperature`?'],
  [{ panel: ['openai:a', { model: 'openai:a' }] }, 'the same judge twice'],
  [{ embedding: 'openai:e', secondOpinion: true }, 'needs a `panel`'],
])('the judges %j are refused', (written, words) => expect(problemsOf(judges, written)).toContain(words));

test('a judged assertion needs its kind of model', () => {
  const given = judges.parse({ panel: 'openai:a' });
  const written = ['not-llm-rubric', 'similar', 'equals'].map((type) =>
    assertion.parse({ type, value: 'a' }),
  );
  expect(written.map(needsJudge)).toEqual([true, true, false]);
  expect(written.map((each) => judgeProblem(each, given))).toEqual([
    undefined,
    expect.stringContaining('embedding'),
    undefined,
  ]);
  expect(judgeProblem(written[0], undefined)).toContain('panel');
});
