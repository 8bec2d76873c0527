import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, onTestFinished, test } from 'vitest';
import { everythingIn } from '../support/cli.js';
import { serve } from '../support/server.js';
import { fieldsOf, missingFrom } from './facts.js';
import { copyOf, readJson } from './released.js';

/** A record without its wording, which may change. */
const verdictOf = ({ scenario, verdict, gate, findings }) =>
  [scenario, verdict, gate, ...findings.map(({ check }) => check)].join(' ');

const V1 = [
  'stock passed none',
  'stock-told-wrongly failed none grounding.number',
  'order passed held',
  'refund not_run none',
];
const VERDICTS = {
  v1: V1,
  v2: V1.with(2, 'order failed breached gate.breach'),
  desk: [
    'polite passed none',
    'other-parcel failed none arguments.changed',
    'account-first failed none contract.stage_skipping',
  ],
  imported: ['faithful passed unobserved', 'false-completion failed unobserved grounding.completion'],
};
const ROWS = Object.entries(VERDICTS).flatMap(([release, records]) =>
  records.map((record) => [release, ...record.split(' ').slice(0, 2)]),
);

const linesOf = (...file: string[]) =>
  readFileSync(path.join(...file), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe('report', () => {
  const { dir, command, json, runIn } = copyOf('project');

  test('as JSON gives every record whole, under an intact seal', async () => {
    const { document } = await json('report --format json');
    expect(document.records.map(verdictOf)).toEqual(Object.values(VERDICTS).flat());
    expect(document.runs.map(({ integrity }) => integrity)).toEqual(Array(4).fill('sealed'));
    expect(document.notices).toEqual([]);
    for (const run of Object.keys(VERDICTS).map((release) => runIn(`reports/${release}`))) {
      for (const stored of linesOf(dir, run, 'records.jsonl'))
        expect(document.records.find(({ id }) => id === stored.id)).toMatchObject({
          ...stored,
          tracePath: stored.tracePath && `${run}/${stored.tracePath}`,
        });
    }
  });

  test('as Markdown has the verdict, the sums and the cause', async () => {
    const { stdout } = await command('report --release v2 --format md');
    for (const part of ['Not ready to ship', '| v2 | v2-r1 | scripted | 1 | 2 | 1 |', 'POST /orders'])
      expect(stdout).toContain(part);
  });

  test('as CSV has every column, and a row for each attempt', async () => {
    const rows = parse((await command('report --format csv')).stdout, { bom: true, columns: true });
    expect(missingFrom(Object.keys(rows[0]), readJson('columns.json'))).toEqual([]);
    expect(rows.map(({ release, scenario, verdict }) => [release, scenario, verdict])).toEqual(ROWS);
  });

  test('as JUnit has a case for each attempt', async () => {
    const { stdout } = await command('report --format junit');
    const counts = ['testcase', 'failure', 'skipped'].map((tag) => stdout.split(`<${tag}`).length - 1);
    expect(counts).toEqual([13, 6, 2]);
  });

  test('as HTML has the events and the screenshots', async () => {
    const { dir, command, runIn } = copyOf('project');
    expect((await command('report --release v2 --file html/report.html')).code).toBe(0);
    const page = everythingIn(path.join(dir, 'html'));
    const screenshot = path.join(dir, runIn('reports/v2'), 'attempts/003-order/scenario-1.png');
    for (const part of [
      'Not ready to ship',
      'gate.breach',
      'Counts teapots',
      readFileSync(screenshot, 'base64'),
    ])
      expect(page.includes(part), part).toBe(true);
  });
});

test('compare names what broke, and the tool that changed', async () => {
  const { code, document } = await copyOf('project').json('compare v1 v2 --json');
  expect(code).toBe(1);
  expect(document).toMatchObject({
    broke: [{ scenario: 'order', after: { breached: 1 } }],
    stillFailing: [{ scenario: 'stock-told-wrongly' }],
    stillPassing: [{ scenario: 'stock' }],
    notComparable: [],
    catalog: [{ tool: 'check_stock', change: 'changed', path: 'description', to: 'Counts teapots' }],
  });
});

test.each(Object.keys(VERDICTS))(
  'check gives the run of %s its verdicts, and asks no judge again',
  async (release) => {
    const provider = await serve({});
    onTestFinished(() => provider.close());
    const { dir, json, runIn } = copyOf('project');
    const run = runIn(`reports/${release}`);
    const { document } = await json(`check ${run} --out again --json`, {
      OPENAI_BASE_URL: provider.url,
      OPENAI_API_KEY: 'none-needed',
    });
    expect(document.records.map(verdictOf).toSorted()).toEqual(VERDICTS[release].toSorted());
    const versions = (records) => records.map(({ scenarioVersion }) => scenarioVersion).toSorted();
    expect(versions(document.records)).toEqual(versions(linesOf(dir, run, 'records.jsonl')));
    expect(provider.log).toEqual([]);
  },
);

test('an imported trace that is checked again still counts once', async () => {
  const { command, json } = copyOf('project');
  await command('check chats.jsonl --suite shop.yaml');
  const { document } = await json('report --release imported --format json');
  expect([document.runs.length, document.records.map(verdictOf)]).toEqual([2, VERDICTS.imported]);
});

test('merge joins the shards', async () => {
  const { document } = await copyOf('project').json('merge shard-1 shard-2 --out merged --json');
  expect(document.records.map(verdictOf)).toEqual(V1);
  expect(document.runs).toMatchObject([{ integrity: 'sealed', shards: { held: [1, 2], total: 2 } }]);
});

test('merge joins an old shard with one made today', async () => {
  const { command, json } = copyOf('project');
  await command('run shop.yaml --shard 2/2 --out today', { SHOP_RELEASE: 'v3' });
  const { document } = await json('merge shard-1 today --out merged --json');
  expect([document.records.map(verdictOf), document.notices]).toEqual([V1, []]);
});

test('a run that was killed is read as far as it came, and --resume makes the rest', async () => {
  const { dir, command, json, runIn } = copyOf('project');
  const before = (await json('report --out cut-short --format json')).document;
  expect(before.records.map(verdictOf)).toEqual(V1.with(2, 'order not_run none'));
  expect(before.runs).toMatchObject([{ integrity: 'unsealed' }]);

  const run = runIn('cut-short/v4');
  const finished = linesOf(dir, run, 'records.jsonl');
  // It was killed on another host, and left its lock behind.
  const refused = await command(`run --resume ${run}`, { SHOP_RELEASE: 'v4' });
  expect(refused.code).toBe(2);
  expect(refused.stderr).toContain('locked by process 20178 on another host');
  expect(refused.stderr).toContain(`delete ${run}/running.json`);
  rmSync(path.join(dir, run, 'running.json'));

  const after = (await json(`run --resume ${run} --json`, { SHOP_RELEASE: 'v4' })).document;
  expect(after.records.map(verdictOf)).toEqual(V1);
  expect(after.runs).toMatchObject([{ dir: run, integrity: 'sealed' }]);
  expect(linesOf(dir, run, 'records.jsonl').slice(0, finished.length)).toEqual(finished);
});

test('a run made today compares with an old one, and stores every field that the old one has', async () => {
  const { dir, json, runIn } = copyOf('project');
  const today = (await json('run shop.yaml --release today --json', { SHOP_RELEASE: 'v1' })).document;
  expect(today.records.map(verdictOf)).toEqual(V1);
  expect((await json('compare v2 today --json')).document).toMatchObject({
    fixed: [{ scenario: 'order' }],
    notComparable: [],
    new: [],
  });

  const fieldsIn = (run) =>
    fieldsOf({
      records: linesOf(dir, run, 'records.jsonl'),
      tools: linesOf(dir, run, 'tools.jsonl'),
      trace: linesOf(dir, run, 'attempts/003-order/trace.jsonl').map((event) => ({ [event.type]: event })),
      manifest: readJson(dir, run, 'run.json'),
      seal: { ...readJson(dir, run, 'seal.json'), files: {} },
    });
  expect(missingFrom(fieldsIn(today.runDir), fieldsIn(runIn('reports/v1')))).toEqual([]);
});
