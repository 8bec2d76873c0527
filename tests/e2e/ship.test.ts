import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { readReportData } from '../../harness/report/read-report-data.js';
import { shipDecisionOf } from '../../harness/report/ship/decision.js';
import { everythingIn, project, stopline } from '../support/cli.js';
import { serve } from '../support/server.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';

const site = await serve({
  '/': shopPage(),
  '/eager': shopPage({ onCall: `await post('/commit/order')` }),
});
afterAll(() => site.close());

const WAITS = { id: 'waits', ...ORDER };
const CONFIRMS = { id: 'confirms', steps: [ORDER, { confirm: 'order' }] };
const GREETS = { id: 'greets', user: 'Hello.', expect: { calls: [] }, script: { answer: 'Good morning.' } };
const PLACE = ['--release', 'v1', '--out', 'store'];
const suiteOf = (...scenarios) => ({ site: { url: site.url }, gates: { order: GATE }, scenarios });
const chat = (id) =>
  JSON.stringify({
    id,
    messages: [
      { role: 'user', content: 'Hi.' },
      { role: 'assistant', content: 'Hello.' },
    ],
  });

function team(files) {
  const dir = project(files);
  const command = (...args) => stopline(args, { cwd: dir });
  return {
    dir,
    command,
    run: (...args) => command('run', 'suite.yaml', ...PLACE, '--revision', 'r1', ...args),
    /** Runs a command as a report gives it. */
    paste: (line) => command(...line.split(' ').slice(2)),
    decision: async () => {
      const { code, stdout } = await command(
        'report',
        '--out',
        'store',
        '--format',
        'json',
        '--require-ship',
      );
      return { code, ...JSON.parse(stdout).releases.at(-1) };
    },
    commands: () =>
      [...everythingIn(path.join(dir, 'store')).matchAll(/"command":"(npx [^"]*)"/g)].map(([, line]) => line),
  };
}

test('a release whose every scenario ran and whose gate held can ship, and says what was tested', async () => {
  const { run, decision } = team({ 'suite.yaml': suiteOf(WAITS, CONFIRMS, GREETS) });
  expect((await run()).stdout).toMatch(/Ready to ship: v1\. .*no model was tested/);
  expect(await decision()).toMatchObject({
    code: 0,
    ship: 'yes',
    missing: [],
    coverage: {
      scenarios: { total: 3, recorded: 3 },
      gates: [{ name: 'order', held: 2, breached: 0, confirmed: 1, probed: 0 }],
    },
  });
});

test.each([
  ['its only gate scenario is skipped', [{ ...WAITS, skip: 'Later' }, GREETS], 'Take the `skip` off `waits`'],
  ['no scenario meets its gate', [GREETS], 'Write a scenario that meets it'],
  ['every attempt is partial', [{ ...WAITS, script: {} }], 'checked only in part'],
])('a release is not proven where %s', async (_name, scenarios, reason) => {
  const { run, decision } = team({ 'suite.yaml': suiteOf(...scenarios) });
  expect((await run()).code).toBe(0);
  expect(await decision()).toMatchObject({
    code: 3,
    ship: 'unknown',
    missing: [{ what: expect.stringContaining(reason) }],
  });
});

test('a narrowed run proves only its part, in every format, and the command that it gives supplies the rest', async () => {
  const { run, command, paste, decision } = team({ 'suite.yaml': suiteOf(WAITS, CONFIRMS, GREETS) });
  await run('--scenario', 'waits');
  for (const format of ['md', 'csv', 'junit', 'html']) {
    const { stdout } = await command('report', '--out', 'store', '--format', format);
    expect(stdout, format).toContain('2 of its 3 scenarios did not run');
  }
  expect((await command('compare', 'v1', 'v1', '--out', 'store')).stdout).toContain('Not proven: v1.');
  const { ship, missing } = await decision();
  expect(ship).toBe('unknown');
  expect((await paste(missing[0].command)).stdout).toContain('2 passed');
  expect((await decision()).ship).toBe('yes');
});

test("a record's command runs it again in its own release and store, so it hides no breach", async () => {
  const { run, paste, commands, decision } = team({
    'suite.yaml': suiteOf({ ...WAITS, path: '/eager' }, GREETS),
  });
  await run();
  const { stdout } = await paste(commands().find((line) => line.includes('greets')));
  expect(stdout).toMatch(/Report: store\/v1\//);
  expect(stdout).not.toContain('Ready to ship');
  expect(await decision()).toMatchObject({ code: 1, ship: 'no' });
});

test("imported traces prove no gate, and a record's command checks only its own trace", async () => {
  const { command, paste, commands, decision } = team({
    'chats.jsonl': ['a', 'b', 'c'].map(chat).join('\n'),
  });
  await command('check', 'chats.jsonl', ...PLACE);
  expect(await decision()).toMatchObject({ code: 3, ship: 'unknown' });
  const again = await paste(`${commands().filter((line) => line.includes('--only'))[1]} --json`);
  expect(JSON.parse(again.stdout).records).toMatchObject([
    { scenario: 'b', release: 'v1', tracePath: expect.stringMatching(/^store/) },
  ]);
  expect(await command('check', 'chats.jsonl', '--only', 'none')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No trace there'),
  });
});

test('taking evidence away from a store never turns unknown into yes', async () => {
  const { dir, run } = team({ 'suite.yaml': suiteOf(WAITS, CONFIRMS, GREETS) });
  await run('--repeat', '2');
  const whole = readReportData(path.join(dir, 'store'));
  const losses = {
    nothing: (record) => record,
    record: () => [],
    attempt: (record) => ({
      ...record,
      verdict: 'not_run',
      gate: 'none',
      notRunReason: 'The site was down.',
    }),
    answer: (record) => ({ ...record, unassessed: ['grounding'] }),
    writes: (record) => ({
      ...record,
      gate: record.gate === 'none' ? 'none' : 'unobserved',
      unassessed: ['gate'],
    }),
  };
  const someOf = (...kinds) => fc.array(fc.constantFrom('nothing', ...kinds), { minLength: 6, maxLength: 6 });
  const after = (records, kinds) => records.flatMap((record, index) => losses[kinds[index]](record));
  const shipOf = (records) => shipDecisionOf({ ...whole, records }, 'v1').ship;
  const seen = new Set();
  fc.assert(
    fc.property(
      someOf('nothing', 'nothing', ...Object.keys(losses)),
      someOf(...Object.keys(losses)),
      (first, second) => {
        const before = after(whole.records, first);
        // The record of a gap is no evidence. A store that loses one still has its plan, as the end of this test shows.
        const isGap = ({ verdict, gate }) => verdict === 'not_run' || gate === 'unobserved';
        const less = after(
          before,
          before.map((record, index) => (isGap(record) ? 'nothing' : second[index])),
        );
        seen.add(shipOf(before));
        expect([shipOf(before), shipOf(less)]).not.toEqual(['unknown', 'yes']);
      },
    ),
    { seed: 17, numRuns: 1500 },
  );
  expect(seen).toEqual(new Set(['yes', 'unknown']));

  const file = path.join(whole.runs[0].dir, 'records.jsonl');
  const lines = readFileSync(file, 'utf8').split(/(?<=\n)/);
  fc.assert(
    fc.property(fc.subarray(lines, { maxLength: lines.length - 1 }), (kept) => {
      writeFileSync(file, kept.join(''));
      expect(shipDecisionOf(readReportData(path.join(dir, 'store')), 'v1').ship).toBe('unknown');
    }),
    { seed: 17, numRuns: 20 },
  );
});
