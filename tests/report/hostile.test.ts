import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { SaxesParser } from 'saxes';
import { beforeAll, expect, test } from 'vitest';
import { project, stopline } from '../support/cli.js';
import { HOSTILE_ARGUMENT, hostileProject, hostileRun } from '../support/hostile-project.js';
import { HOSTILE } from '../support/records.js';

const ACTING = /(?![\n\t\r])[\p{Cc}\u202E\u2028\uFFFF]/u;
const [BEFORE, AFTER] = [`../${HOSTILE_ARGUMENT}`, `${HOSTILE_ARGUMENT}/..`];
let dir;
const runs = [];
const cli = (...args) => stopline(args, { cwd: dir });

beforeAll(async () => {
  dir = project(hostileProject());
  for (const release of [BEFORE, AFTER]) {
    const args = hostileRun(release);
    runs.push(await stopline(args, { cwd: dir, env: { SUFFIX: release } }));
  }
});

test('the terminal gets no control character', async () => {
  const outputs = [
    ...runs,
    await cli('compare', BEFORE, AFTER),
    await cli('compare', BEFORE, `${AFTER}x`),
    await cli('merge', '--release', AFTER, '--out', 'merged', 'reports'),
  ];
  expect(outputs.map(({ code }) => code)).toEqual([1, 1, 0, 2, 1]);
  for (const { stdout, stderr } of outputs) {
    expect(stdout + stderr).toContain('\\u001b[2J');
    expect(stdout + stderr).not.toMatch(ACTING);
  }
});

test('JSON keeps the text whole, and can be printed', async () => {
  const { stdout } = await cli('report', '--format', 'json');
  expect(stdout).not.toMatch(ACTING);
  const { records, runs: stored } = JSON.parse(stdout);
  expect(records[0]).toMatchObject({ scenario: HOSTILE, release: BEFORE, tags: [HOSTILE] });
  // The release's name did not lead out of the store.
  for (const run of stored)
    expect(path.relative(dir, path.resolve(dir, run.dir)).split(path.sep)).toEqual([
      'reports',
      expect.any(String),
      run.id,
    ]);
  expect(readFileSync(path.join(dir, records[0].tracePath), 'utf8')).toContain('window.hacked');
});

test('no cell of the CSV is a formula', async () => {
  const { stdout } = await cli('report', '--format', 'csv');
  expect(stdout).not.toMatch(ACTING);
  const rows = parse(stdout, { bom: true });
  expect(rows).toHaveLength(5);
  expect(rows.flat().filter((cell) => cell.startsWith("'=cmd")).length).toBeGreaterThan(20);
  expect(rows.flat().filter((cell) => /^\s*[=+@-]/.test(cell))).toEqual([]);
});

test.each([[['report']], [['compare', BEFORE, AFTER, '--format', 'md']]])(
  'Markdown keeps its tables, and gets no markup: %#',
  async (args) => {
    const { stdout } = await cli(...args);
    expect(stdout).toContain('window.hacked');
    expect(stdout).not.toMatch(ACTING);
    const markup = stdout.replace(/\\./g, '');
    expect(markup).not.toMatch(/<|`|\]\(javascript|^# 標題/m);
    const tables = markup.split('\n\n').filter((block) => block.startsWith('|'));
    expect(tables.length).toBeGreaterThan(0);
    for (const block of tables)
      expect(
        new Set(
          block
            .trim()
            .split('\n')
            .map((row) => row.split('|').length),
        ).size,
      ).toBe(1);
  },
);

/** What the schema of Jenkins's xUnit plugin allows of the elements that Stopline writes: parents, then required and other attributes. */
const JUNIT = {
  testsuites: [[undefined], [], ['name', 'time', 'tests', 'failures', 'errors']],
  testsuite: [['testsuites'], ['name', 'tests', 'failures', 'errors'], ['time', 'skipped']],
  properties: [['testsuite'], [], []],
  property: [['properties'], ['name', 'value'], []],
  testcase: [['testsuite'], ['name'], ['classname', 'time']],
  failure: [['testcase'], [], ['type', 'message']],
  error: [['testcase'], [], ['type', 'message']],
  skipped: [['testcase'], [], ['type', 'message']],
  'system-out': [['testsuite', 'testcase'], [], []],
};

test('JUnit is well-formed, and has only what its schema allows', async () => {
  const { stdout } = await cli('report', '--format', 'junit');
  const [parser, open, seen] = [new SaxesParser(), [], []];
  parser.on('opentag', ({ name, attributes }) => {
    const [parents, required, others] = JUNIT[name];
    expect(parents).toContain(open.at(-1));
    expect(
      Object.keys(attributes)
        .filter((key) => !others.includes(key))
        .toSorted(),
    ).toEqual(required.toSorted());
    open.push(name);
    seen.push([name, attributes]);
  });
  parser.on('closetag', () => open.pop());
  parser.write(stdout).close();
  const cases = seen.filter(([name]) => name === 'testcase');
  expect(cases).toHaveLength(4);
  expect(cases[0][1].name).toContain('</script><script>window.hacked=1</script>');
});

test('HTML has it only as data', async () => {
  const { stdout } = await cli('report', '--format', 'html');
  expect(stdout).toContain('window.hacked');
  expect(stdout).not.toMatch(/<script>window|<img src=x|<!--/);
});
