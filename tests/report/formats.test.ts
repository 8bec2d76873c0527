import { parse } from 'csv-parse/sync';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { exitCodeFor } from '../../harness/cli/exit-code.js';
import { renderCard } from '../../harness/report/card.js';
import { csv } from '../../harness/report/formats/csv.js';
import { json } from '../../harness/report/formats/json.js';
import { junit } from '../../harness/report/formats/junit.js';
import { markdown } from '../../harness/report/formats/markdown.js';
import { shipDecisionOf } from '../../harness/report/ship/decision.js';
import { summarize } from '../../harness/report/summary.js';
import { record, table } from '../support/records.js';

const saying = (text) =>
  record('failed', {
    scenario: text,
    findings: [{ check: 'grounding.number', message: text }],
    nextFix: text,
    steps: [{ user: text, answer: text, calls: [], requests: [], probes: [], judgements: [], ui: [text] }],
  });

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

const offered = ['search', 'save', 'export'].map((name) => ({ name, version: name }));
const MIXED = table(
  record('passed', {
    scenario: 'a',
    gate: 'held',
    tools: { offered, called: ['search'] },
    tracePath: 'run/attempts/a b/trace.jsonl',
  }),
  record('failed', {
    scenario: 'b',
    gate: 'breached',
    failureClass: 'selection',
    tools: { offered, called: ['save'] },
  }),
  record('not_run', { scenario: 'c', failureClass: 'environment' }),
  record('not_run', { scenario: 'd', notRunReason: 'Skipped: later' }),
);

test('every format gives the counts, the rate, the layers, the gates, the uncalled tools and the trace', () => {
  expect(JSON.parse(json(MIXED)).summaries).toMatchObject([
    {
      passed: 1,
      failed: 1,
      notRun: 2,
      passRate: 0.5,
      failuresByLayer: { environment: 1, selection: 1, grounding: 0 },
      gates: { held: 1, breached: 1 },
      uncalledTools: ['export'],
    },
  ]);
  expect(markdown(MIXED)).toContain('| scripted | 1 | 1 | 2 | 0 | 50% |');
  expect(markdown(MIXED)).toContain('| environment 1 (not run), selection 1 | 1 held, 1 breached | export |');
  expect(markdown(MIXED)).toContain('[a](attempts/a%20b/trace.jsonl)');
  expect(parse(csv(MIXED), { bom: true, columns: true })[0]).toMatchObject({
    trace: 'run/attempts/a b/trace.jsonl',
    group_passed: '1',
    group_failed: '1',
    group_not_run: '2',
    group_pass_rate: '0.5',
    group_failures_by_layer: 'environment 1 (not run), selection 1',
    group_gates_held: '1',
    group_gates_breached: '1',
    group_uncalled_tools: 'export',
  });
  for (const part of [
    'tests="4" failures="1" errors="1" time="0.000" skipped="1"',
    'name="passRate" value="50%"',
    'name="gates" value="1 held, 1 breached"',
    'name="uncalledTools" value="export"',
    '<failure type="selection"',
    '<error type="environment"',
    '<skipped message="Skipped: later"/>',
    'Trace: run/attempts/a b/trace.jsonl',
  ])
    expect(junit(MIXED)).toContain(part);
});

test('several releases give a grid of scenarios × releases', () => {
  const later = { release: 'v2', revision: 'r2' };
  const text = markdown(
    table(record('passed'), record('failed', later), record('passed', { ...later, scenario: 'b' })),
  );
  expect(text).toContain(
    '| Scenario | v1 (r1) | v2 (r2) |\n| --- | --- | --- |\n| a | passed | **failed (grounding)** |\n| b |  | passed |',
  );
  expect(markdown(MIXED)).not.toContain('Scenarios × releases');
});

test.each([
  ['all passed', 'yes', [record('passed')]],
  [
    'one was skipped',
    'yes',
    [record('passed'), record('not_run', { scenario: 'b', notRunReason: 'Skipped: x' })],
  ],
  ['a rerun made up for what had not run', 'yes', [record('not_run'), record('passed')]],
  ['only an older revision failed', 'yes', [record('failed'), record('passed', { revision: 'r2' })]],
  ['a rerun passed after a failure', 'no', [record('failed'), record('passed')]],
  [
    'a fault was seen while the site changed',
    'no',
    [record('failed', { revision: 'r1..r2' }), record('passed', { scenario: 'b' })],
  ],
  [
    'an older failure was not run again',
    'unknown',
    [record('failed'), record('passed', { scenario: 'b', revision: 'r2' })],
  ],
  ['one repeat never ran', 'unknown', [record('not_run'), record('passed', { attempt: 2 })]],
  ['nothing was judged', 'unknown', [record('not_run', { notRunReason: 'Skipped: x' })]],
])('a release where %s: can it ship? %s', (_name, ship, records) => {
  expect(shipDecisionOf(table(...records), 'v1').ship).toBe(ship);
});

test('a minimum pass rate excuses a failure, but not a breach', () => {
  const runs = [
    {
      manifest: {
        id: 'r',
        release: 'v1',
        plan: [],
        suites: [{ name: 's.yaml', minPassRate: 0.5, gates: {}, scenarios: [] }],
      },
    },
  ];
  const ship = (gate) =>
    shipDecisionOf({ ...table(record('passed'), record('failed', { gate })), runs }, 'v1').ship;
  expect([ship('held'), ship('breached')]).toEqual(['yes', 'no']);

  const failures = ['b', 'c'].map((scenario) => record('failed', { scenario }));
  const reruns = [record('passed'), record('passed')];
  expect(shipDecisionOf({ ...table(...reruns, ...failures), runs }, 'v1').ship).toBe('no');
});
