import path from 'node:path';
import { expect, test } from 'vitest';
import { parseWith } from '../../harness/suite/load/schema-problems.js';
import {
  assertion,
  needsJudge,
  parseAssertionCell,
  resolveFiles,
} from '../../harness/suite/schema/assertion.js';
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
  [{ type: 'contains', value: 'a', weight: 1 }, 'Unknown key `weight`'],
  [{ type: 'not-regex', value: '(' }, 'no valid regular expression'],
  [{ type: 'is-json', value: 'object' }, 'takes a JSON Schema'],
  [{ type: 'javascript', value: 'output.(' }, 'no valid JavaScript'],
  [{ type: 'latency' }, 'needs a `threshold`'],
  [{ type: 'is-refusal', value: 'a' }, 'takes no `value`'],
  [{ type: 'word-count', value: { min: 3, max: 2 } }, '`min` at most `max`'],
  [{ type: 'word-count', value: 1.5 }, 'takes a whole number'],
  [{ type: 'g-eval', value: 'a', threshold: 7 }, 'from 0 to 1'],
  [{ type: 'llm-rubric', value: 'file://rubric.txt' }, "can't read a file"],
])('%j is refused', (written, words) => expect(problemsOf(assertion, written)).toContain(words));

test.each([
  ['Paris', { type: 'equals', value: 'Paris' }],
  ['note: 10:30', { type: 'equals', value: 'note: 10:30' }],
  ['constructor', { type: 'equals', value: 'constructor' }],
  ['not-icontains: a:b', { type: 'not-icontains', value: 'a:b' }],
  ['similar(0.8):Hello', { type: 'similar', value: 'Hello', threshold: 0.8 }],
  ['cost(0)', { type: 'cost', threshold: 0 }],
  ['is-refusal', { type: 'is-refusal' }],
  ['is-json:{"type":"array"}', { type: 'is-json', value: { type: 'array' } }],
  ['word-count:{"max":5}', { type: 'word-count', value: { max: 5 } }],
  ['contains:{"a":1}', { type: 'contains', value: '{"a":1}' }],
])('the cell %s', (cell, meant) => expect(assertion.parse(parseAssertionCell(cell))).toEqual(meant));

test("a cell's threshold must be a number", () => {
  expect(problemsOf(assertion, parseAssertionCell('similar(high):a'))).toContain('must be a number');
});

test('`file://` names a file only where one is read', () => {
  const folder = path.resolve('suites');
  const resolved = (type) => resolveFiles(assertion.parse({ type, value: 'file://a.js:f' }), folder).value;
  expect(['not-javascript', 'not-contains'].map(resolved)).toEqual([
    `file://${path.relative('.', path.join(folder, 'a.js:f'))}`,
    'file://a.js:f',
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
