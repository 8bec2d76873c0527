import { parse } from 'csv-parse/sync';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { neverRan } from '../../harness/checks/record.js';
import { exitCodeFor } from '../../harness/cli/exit-code.js';
import { renderCard } from '../../harness/report/card.js';
import { csv } from '../../harness/report/csv.js';
import { markdown } from '../../harness/report/markdown.js';
import { summarize } from '../../harness/report/summary.js';

const planned = {
  id: 'r/1',
  suite: 's.yaml',
  scenario: 'a',
  scenarioVersion: 'v',
  tags: [],
  agent: 'scripted',
  attempt: 1,
  release: 'v1',
  revision: 'r1',
  startPath: '/',
};
const record = (verdict, more = {}) => ({
  ...neverRan(planned, 'Skipped'),
  notRunReason: undefined,
  verdict,
  ...more,
});
const saying = (text) =>
  record('failed', {
    scenario: text,
    findings: [{ check: 'grounding.number', message: text }],
    nextFix: text,
    steps: [{ user: text, answer: text, calls: [], requests: [], probes: [], judgements: [], ui: [text] }],
  });
const table = (...records) => ({ runDir: 'run', linksFrom: 'run', records });

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', ' =1', '\n=1'])('%j is no formula in CSV', (text) => {
  const [row] = parse(csv(table(saying(text))), { bom: true, columns: true });
  for (const column of ['scenario', 'user_prompt', 'ai_result', 'findings', 'next_fix'])
    expect(row[column]).toBe(`'${text.trim()}`);
});

test('CSV is UTF-8 with a byte-order mark, and keeps Chinese, quotes and line breaks', () => {
  const text = '找到 "1" 場,\n活動';
  const written = csv(table(saying(text)));
  expect([...Buffer.from(written).subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(parse(written, { bom: true, columns: true })).toMatchObject([
    { ai_result: text, verdict: 'failed' },
  ]);
});

test('text stays text in Markdown', () => {
  const rows = markdown(table(saying('a | b\n<img src=x> [x](http://y) `z`')))
    .trim()
    .split('\n');
  expect(rows.at(-1)).toContain('a \\| b \\<img src=x\\> \\[x\\](http\\://y) \\`z\\`');
  expect(rows.at(-1).split(/(?<!\\)\|/)).toHaveLength(rows.at(-2).split('|').length);
});

test('a card shows escape codes instead of sending them, and wraps Chinese within its width', () => {
  const card = renderCard(saying(`\u001B[2J${'很長的句子，'.repeat(8)}`), {
    width: 60,
    brief: true,
    label: String,
    title: String,
  });
  expect(card).not.toContain('\u001B');
  expect(card).toContain('\\u001b[2J');
  expect(
    Math.max(
      ...card
        .split('\n')
        .slice(1)
        .map((line) => stringWidth(line)),
    ),
  ).toBeLessThanOrEqual(60);
});

test('not_run is in no rate, and revisions are never blended', () => {
  const records = [
    record('passed', { unassessed: ['grounding'] }),
    record('passed'),
    record('failed'),
    record('not_run'),
  ];
  expect(summarize(records).summary).toEqual({
    passed: 2,
    failed: 1,
    notRun: 1,
    partial: 1,
    passRate: 2 / 3,
  });
  expect(summarize(records).summaries[0].passHatK).toEqual({ 1: 2 / 3, 2: 1 / 3, 3: 0 });
  expect(summarize([record('not_run')]).summary.passRate).toBeNull();
  const mixed = summarize([record('passed'), record('failed', { revision: 'r2' })]);
  expect([mixed.summary, ...mixed.summaries].map(({ passRate }) => passRate)).toEqual([null, 1, 0]);
});

test.each([
  [0, [record('passed'), record('not_run')]],
  [1, [record('failed'), record('not_run', { failureClass: 'environment' })]],
  [3, [record('passed'), record('not_run', { failureClass: 'environment' })]],
  [3, [record('not_run')]],
])('exit code %i', (code, records) => expect(exitCodeFor(records)).toBe(code));
