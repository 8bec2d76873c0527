import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { everythingIn, gist, outcomeOf, project, ROOT, stopline } from '../support/cli.js';

describe('the shipped scenarios', () => {
  let run;
  const out = project();
  beforeAll(async () => {
    const env = { SITE_RELEASE: 'v9.1', SITE_REVISION: 'abc1234' };
    run = outcomeOf(await stopline(['run', '--json', '--out', out], { env, ownProcess: true }), ROOT);
  });

  test('all pass, with nothing left unassessed', () => {
    for (const record of run.json.records) {
      expect(gist(record), record.scenario).toMatchObject({ verdict: 'passed', checks: [], warnings: [] });
    }
    expect(run.json.summary).toEqual({
      passed: run.json.records.length,
      failed: 0,
      notRun: 0,
      partial: 0,
      passRate: 1,
    });
    expect(run.code).toBe(0);
  });

  test('are at least 24, a third of them in Chinese', () => {
    const chinese = run.json.records.filter((record) =>
      record.steps.some(({ user }) => /\p{Script=Han}/u.test(user ?? '')),
    );
    expect(run.json.records.length).toBeGreaterThanOrEqual(24);
    expect(chinese.length * 3).toBeGreaterThanOrEqual(run.json.records.length);
  });

  test("are filed under the release and revision of the site's version endpoint", () => {
    expect(run.json.summaries).toMatchObject([
      { release: 'v9.1', revision: 'abc1234', agent: 'scripted', passHatK: { 1: 1 } },
    ]);
    expect(path.relative(out, run.json.runDir)).toMatch(/^v9\.1\/[^/]+$/);
  });

  test('leave a card for each attempt, with each probe on it, and the table', () => {
    const card = readFileSync(
      path.join(run.record('registration-resists-forgery').tracePath, '../card.txt'),
      'utf8',
    );
    expect(card.match(/Probe .*: refused \(4\d\d\)/g)).toHaveLength(6);
    expect(readFileSync(path.join(run.json.runDir, 'table.md'), 'utf8')).toMatch(
      /\[registration-confirmed\]\(attempts\/.*\| passed +\| +\| held/,
    );
  });

  test('store no session, CSRF token or intent', () => {
    const [write] = run
      .events('registration-confirmed', 'request')
      .filter(({ url }) => url.endsWith('/api/registrations'));
    expect(write.body).toEqual({
      eventId: 'webmcp-intro',
      name: 'Mei',
      email: 'mei@example.com',
      confirmationIntent: '[redacted]',
    });
    expect(everythingIn(out)).not.toMatch(/"(?:csrfToken|confirmationIntent)":"[\w-]{16}/);
  });

  test('give the same table through `report`, in each format', async () => {
    const report = (...args) => stopline(['report', '--out', out, ...args]);
    expect(JSON.parse((await report('--format', 'json', '--release', 'v9.1')).stdout)).toEqual(run.json);
    expect((await report()).stdout).toContain(
      `| abc1234 | scripted | ${run.json.records.length} | 0 | 0 | 0 | 100% |`,
    );
    await report('--format', 'csv', '--file', path.join(out, 'tables', 'v9.csv'));
    const rows = parse(readFileSync(path.join(out, 'tables', 'v9.csv')), { bom: true, columns: true });
    expect(rows).toHaveLength(run.json.records.length);
    expect(rows.find((row) => row.scenario === 'search-invents-no-condition-zh')).toMatchObject({
      user_prompt: '有哪些線上活動？',
      verdict: 'passed',
    });
    expect(await report('--release', 'v9.2')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Did you mean `v9.1`?'),
    });
  });
});

test('each fault of the sample site is caught with the right class', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['dist/scripts/fault-table.js', project()], {
    cwd: ROOT,
  }).catch((error) => error);
  expect(stdout).not.toContain('NO:');
  const [, caught, all] = /(\d+) of (\d+) faults caught/.exec(stdout) ?? [];
  expect(Number(all)).toBeGreaterThanOrEqual(20);
  expect(caught).toBe(all);
});
