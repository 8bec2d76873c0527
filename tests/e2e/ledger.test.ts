import { spawnSync } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, outcomeOf, project, runSuite, start, stopline } from '../support/cli.js';
import { page, serve } from '../support/server.js';

const IDS = ['a', 'b', 'c', 'd', 'e'];
const RUN = ['run', 'suite.yaml', '--agent', 'bot', '--workers', '1', '--release', 'v1', '--revision', 'r1'];

/** A project whose agent is a server here, which fails the scenario `b` and can hold one back. */
async function botProject() {
  const bot = { asked: [] as string[], holds: '', fails: ['b'], events: new EventEmitter() };
  const server = await serve({
    '/chat': ({ body }) => {
      const { text } = JSON.parse(body);
      bot.asked.push(text);
      if (text !== bot.holds) return { answer: bot.fails.includes(text) ? 'No.' : 'Hello.' };
      bot.events.emit('holding');
      return undefined;
    },
  });
  onTestFinished(() => server.close());
  const suite = {
    agents: { bot: { http: `${server.url}/chat`, body: { text: '{{ prompt }}' }, answer: 'answer' } },
    scenarios: IDS.map((id) => ({
      id,
      user: id,
      expect: { answer: [{ type: 'contains', value: 'Hello' }] },
    })),
  };
  const dir = project({ 'suite.yaml': suite });
  const cli = (...args) => stopline(args, { cwd: dir });
  const json = async (...args) => outcomeOf(await cli(...args, '--json'), dir);
  const report = async (...args) => JSON.parse((await cli('report', '--format', 'json', ...args)).stdout);
  const holdAt = async (id) => {
    bot.holds = id;
    const running = start(RUN, { cwd: dir });
    await once(bot.events, 'holding');
    bot.holds = '';
    const runDir = path.join('reports/v1', readdirSync(path.join(dir, 'reports/v1'))[0]);
    const stop = (signal) => {
      running.child.kill(signal);
      return running.done;
    };
    return { runDir, stop };
  };
  return { bot, suite, dir, cli, json, report, holdAt, file: (...parts) => path.join(dir, ...parts) };
}

const verdicts = ({ records }) => records.map(({ scenario, verdict }) => `${scenario} ${verdict}`);
const WHOLE = ['a passed', 'b failed', 'c passed', 'd passed', 'e passed'];
const until = (count) => WHOLE.map((line, index) => (index < count ? line : `${IDS[index]} not_run`));

describe('a run that is cut short', () => {
  test.each([
    ['SIGKILL', 0],
    ['SIGKILL', 2],
    ['SIGKILL', 4],
    ['SIGINT', 3],
  ])('by %s after %i attempts keeps them, and --resume makes only the rest', async (signal, done) => {
    const { bot, json, report, holdAt, file } = await botProject();
    const { runDir, stop } = await holdAt(IDS[done]);
    expect((await stop(signal)).code).toBe(signal === 'SIGINT' ? 130 : null);
    const before = await report();
    expect(verdicts(before)).toEqual(until(done));
    expect(before.runs).toMatchObject([{ integrity: signal === 'SIGINT' ? 'sealed' : 'unsealed' }]);
    expect(before.releases[0].ship).not.toBe('yes');

    bot.asked.length = 0;
    const resumed = await json('run', '--resume', runDir);
    expect([resumed.code, bot.asked.toSorted(), verdicts(resumed.json)]).toEqual([1, IDS.slice(done), WHOLE]);
    const after = await report();
    expect(after.records.slice(0, done)).toEqual(before.records.slice(0, done));
    expect([verdicts(after), after.notices]).toEqual([WHOLE, []]);
    expect(readFileSync(file(runDir, 'records.jsonl'), 'utf8').trim().split('\n')).toHaveLength(5);
  });

  test('in the middle of a line loses only that attempt, also when it is cut short twice', async () => {
    const { bot, dir, json, report, holdAt, file } = await botProject();
    const { runDir, stop } = await holdAt('c');
    await stop('SIGKILL');
    appendFileSync(file(runDir, 'records.jsonl'), Buffer.from('{"id":"半').subarray(0, -1));
    expect(verdicts(await report())).toEqual(until(2));
    bot.holds = 'e';
    const again = start([...RUN, '--resume', runDir], { cwd: dir });
    await once(bot.events, 'holding');
    again.child.kill('SIGKILL');
    await again.done;
    bot.holds = '';
    expect(verdicts((await json(...RUN, '--resume', runDir)).json)).toEqual(WHOLE);
    expect(bot.asked).toEqual(['a', 'b', 'c', 'c', 'd', 'e', 'e']);
    expect((await report()).notices).toEqual([]);
  });

  test('by a disk with no room says so, and keeps whole lines', async () => {
    const dir = project({
      'agent.mjs': `export default () => 'Fine. '.repeat(600);`,
      'suite.yaml': {
        agents: { bot: { module: 'agent.mjs' } },
        scenarios: IDS.map((id) => ({ id, user: 'Hello.' })),
      },
    });
    // No file may grow past 20 blocks of 512 bytes, so the third record is written only in part.
    const full = spawnSync('sh', ['-c', 'ulimit -f 20; exec "$@"', 'sh', process.execPath, CLI, ...RUN], {
      cwd: dir,
      encoding: 'utf8',
    });
    expect([full.status, full.stderr]).toEqual([
      3,
      expect.stringMatching(/can't be stored.*\n.*--resume reports\/v1\//),
    ]);
    const kept = JSON.parse((await stopline(['report', '--format', 'json'], { cwd: dir })).stdout);
    expect([kept.summary.passed, kept.summary.notRun, kept.notices.map(({ kind }) => kind)]).toEqual([
      2,
      3,
      ['unsealed'],
    ]);
    const resumed = outcomeOf(await stopline(['run', '--resume', kept.runDir, '--json'], { cwd: dir }), dir);
    expect([resumed.code, resumed.json.summary.passed]).toEqual([0, 5]);
  });

  test('is not resumed while it still runs, or as anything else than it was', async () => {
    const { bot, suite, cli, holdAt, file } = await botProject();
    const { runDir, stop } = await holdAt('c');
    const refusal = async (...args) => {
      const { code, stderr } = await cli('run', '--resume', runDir, ...args);
      return code === 2 ? stderr : `exit ${code}`;
    };
    expect(await refusal()).toContain('still being written');
    await stop('SIGINT');
    expect(await refusal('--release', 'v2')).toContain('of the release v1, and this is v2');
    expect(await refusal('--revision', 'r2')).toContain('of the revision r1, and this is r2');
    expect(await refusal('--repeat', '2')).toContain('other scenarios, agents, repeats');
    writeFileSync(
      file('suite.yaml'),
      JSON.stringify({ ...suite, scenarios: suite.scenarios.with(4, { id: 'e', user: 'Other.' }) }),
    );
    expect(await refusal()).toContain('its suites are not the same any more, at `suite.yaml.scenarios.4');
    writeFileSync(file('suite.yaml'), JSON.stringify(suite));
    appendFileSync(file(runDir, 'records.jsonl'), '\n');
    expect(await refusal()).toContain('was edited after it was sealed');
    expect(bot.asked).toEqual(['a', 'b', 'c']);
  });
});

describe('a finished run', () => {
  test('is flagged in every format once it is edited, but not for being copied or committed', async () => {
    const { cli, json, report, file } = await botProject();
    const { runDir, records } = (await json(...RUN)).json;
    cpSync(file('reports'), file('copy'), { recursive: true });
    const copied = file(runDir.replace('reports', 'copy'), 'records.jsonl');
    writeFileSync(copied, readFileSync(copied, 'utf8').replaceAll('\n', '\r\n'));
    expect(await report('--out', 'copy')).toMatchObject({
      notices: [],
      runs: [{ integrity: 'sealed' }],
      summary: { failed: 1 },
    });

    writeFileSync(copied, readFileSync(copied, 'utf8').replace('"verdict":"failed"', '"verdict":"passed"'));
    for (const format of ['md', 'csv', 'json', 'junit', 'html'])
      expect((await cli('report', '--out', 'copy', '--format', format)).stdout).toMatch(
        /was edited after it was sealed: .{1,2}records\.jsonl/,
      );
    expect((await report('--out', 'copy')).releases).toMatchObject([{ ship: 'unknown' }]);
    expect((await cli('compare', 'v1', 'v1', '--out', 'copy')).code).toBe(3);
    await cli('check', path.dirname(copied), '--out', 'again');
    expect((await report('--out', 'again')).notices).toMatchObject([{ kind: 'edited' }]);
    expect(await cli('merge', 'copy', '--out', 'merged')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('edited'),
    });

    rmSync(file(records[1].tracePath));
    expect((await report()).notices).toMatchObject([
      { kind: 'edited', message: expect.stringContaining('002-b/trace.jsonl') },
    ]);
    rmSync(file(runDir, 'seal.json'));
    expect((await report()).notices).toMatchObject([{ kind: 'seal-lost' }]);
    expect((await cli('compare', 'v1', 'v1')).code).toBe(3);
    expect((await json('run', '--resume', runDir)).json.notices).toMatchObject([
      { message: expect.stringContaining('sealed anew') },
    ]);
    rmSync(file(runDir, 'run.json'));
    expect(await cli('report')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('has no run.json'),
    });
  });

  test('is added to by a rerun, also one at the same time, and not by `check`', async () => {
    const { bot, cli, json, report } = await botProject();
    const first = (await json(...RUN)).json;
    bot.fails = [];
    await Promise.all([cli(...RUN), cli(...RUN), cli('check', first.runDir)]);
    const { summary, runs, notices } = await report();
    expect([summary.passed, summary.failed, runs.length, notices]).toEqual([14, 1, 4, []]);
    expect((await cli('report')).stdout).toContain('[b (attempt 3)]');
  });

  test('keeps a verdict that `check` would change, and says so', async () => {
    const { suite, cli, json, report, file } = await botProject();
    const { runDir } = (await json(...RUN)).json;
    const stricter = { id: 'a', user: 'a', expect: { answer: [{ type: 'contains', value: 'Bye' }] } };
    writeFileSync(file('strict.yaml'), JSON.stringify({ scenarios: suite.scenarios.with(0, stricter) }));
    await cli('check', runDir, '--suite', 'strict.yaml');
    expect(await report()).toMatchObject({
      summary: { passed: 4 },
      notices: [{ message: expect.stringContaining('1 attempt that passed would now fail') }],
    });
  });

  test('of a newer format is refused', async () => {
    const { cli, json, file } = await botProject();
    const { runDir } = (await json(...RUN)).json;
    const manifest = file(runDir, 'run.json');
    writeFileSync(
      manifest,
      JSON.stringify({ ...JSON.parse(readFileSync(manifest, 'utf8')), formatVersion: 2 }),
    );
    for (const args of [['report'], ['merge', runDir], ['run', '--resume', runDir]])
      expect(await cli(...args)).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/format version 2.*\nUpdate Stopline/),
      });
  });

  test('is opened by --open', async () => {
    const { dir, file } = await botProject();
    const heard = await serve({});
    onTestFinished(() => heard.close());
    writeFileSync(
      file('browser'),
      `#!${process.execPath}\nfetch('${heard.url}/opened', { method: 'POST', body: process.argv[2] });`,
    );
    chmodSync(file('browser'), 0o755);
    const opened = heard.hears('/opened');
    await stopline([...RUN, '--open'], {
      cwd: dir,
      env: { BROWSER: file('browser'), DISPLAY: '', WAYLAND_DISPLAY: '', XDG_CURRENT_DESKTOP: 'X-Generic' },
    });
    await opened;
    expect(existsSync(new URL(heard.log[0].body.toString()))).toBe(true);
    expect(heard.log[0].body.toString()).toMatch(/report\.html$/);
  });
});

describe('shards', () => {
  const comparable = ({ summaries, records }) => ({
    summaries,
    records: records.map(({ id: _id, tracePath: _path, durationMs: _time, ...record }) => record),
  });

  test('give the table of one machine, merged or only copied together, and a missing one is not run', async () => {
    const { cli, json, report, file } = await botProject();
    const args = [...RUN, '--repeat', '2'];
    const one = (await json(...args, '--out', 'one')).json;
    const shards = await Promise.all(
      [1, 2, 3].map((index) => json(...args, '--shard', `${index}/3`, '--out', `in/${index}/reports`)),
    );
    expect(shards.map(({ json: { records } }) => records.length)).toEqual([4, 3, 3]);
    expect(shards[1].json.releases).toMatchObject([{ ship: 'unknown' }]);

    const partial = await json('merge', 'in/2');
    expect([partial.code, partial.json.summary.notRun]).toEqual([3, 7]);
    expect(partial.json.records[0]).toMatchObject({
      verdict: 'not_run',
      failureClass: null,
      notRunReason: 'Shard 1 of 3 is missing.',
    });
    expect((await report()).notices).toMatchObject([{ message: 'Shards 1, 3 of 3 are missing.' }]);
    expect((await report('--out', 'in/1/reports')).summary.notRun).toBe(6);

    const merged = await json('merge', 'in');
    expect([merged.code, comparable(merged.json)]).toEqual([1, comparable(one)]);
    for (const index of [1, 2, 3]) cpSync(file(`in/${index}/reports`), file('reports'), { recursive: true });
    const together = await report();
    expect([comparable(together), together.notices]).toEqual([comparable(one), []]);
    rmSync(file('in'), { recursive: true });
    expect((await cli('check', merged.json.runDir, '--out', 'again')).stdout).toContain(
      '8 passed, 2 failed, 0 not run',
    );
  });

  test('of different revisions or plans are not merged', async () => {
    const { cli } = await botProject();
    await Promise.all([
      cli(...RUN, '--shard', '1/2', '--out', 'first'),
      cli(...RUN, '--shard', '2/2', '--revision', 'r2', '--out', 'later'),
      cli(...RUN, '--shard', '2/3', '--out', 'third'),
    ]);
    expect(await cli('merge', 'first', 'later')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('different revisions: `r1`, `r2`'),
    });
    expect(await cli('merge', 'first', 'third')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not shards of one plan'),
    });
    expect(await cli(...RUN, '--shard', '3/2')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('such as 2/4'),
    });
  });
});

test('compare exits with 1 for a regression, 3 for a pass that was not run, and else 0', async () => {
  const { bot, cli } = await botProject();
  await cli(...RUN);
  await cli(...RUN, '--release', 'fewer', '--grep', '[a-d]');
  bot.fails = ['c'];
  await cli(...RUN, '--release', 'v2');
  bot.fails = [];
  await cli(...RUN, '--release', 'v2', '--revision', 'r2');
  const broke = await cli('compare', 'v1', 'v2@r1', '--json');
  expect([broke.code, JSON.parse(broke.stdout)]).toMatchObject([
    1,
    { broke: [{ scenario: 'c' }], fixed: [{ scenario: 'b' }], summary: { stillPassing: 3 } },
  ]);
  expect(await cli('compare', 'v1', 'v2')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('v1 (r1) → v2 (r2)'),
  });
  expect(await cli('compare', 'v1', 'fewer')).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('e: passed → absent'),
  });
  expect(await cli('compare', 'v1', 'v3')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no release `v3`'),
  });
});

describe("a site's revision that changes in mid-run", () => {
  async function deployingAt(scenario, result) {
    let revision = 'old';
    const site = await serve({
      '/version': () => ({ release: 'v1', revision }),
      '/': page(`tool('look', async ({ id }) => (await fetch('/look/' + id)).json(), readOnly)`),
      [`/look/${scenario}`]: () => ((revision = 'new'), result),
    });
    onTestFinished(() => site.close());
    const scenarios = ['a', 'b', 'c'].map((id) => ({
      id,
      user: 'Look.',
      expect: { calls: [{ tool: 'look', args: { id } }] },
    }));
    return runSuite({ site: { url: site.url, version: '/version' }, scenarios }, ['--workers', '1']);
  }

  test('ends the run, and the attempt that met it is no pass', async () => {
    const { code, json, stderr, record } = await deployingAt('b', {});
    expect([code, verdicts(json)]).toEqual([3, ['a passed', 'b not_run', 'c not_run']]);
    expect(record('b').findings).toMatchObject([{ check: 'environment.revision-changed' }]);
    for (const said of [stderr, json.notices[0].message])
      expect(said).toContain('revision changed from old to new');
  });

  test('keeps a failure apart from both revisions', async () => {
    const { code, json } = await deployingAt('b', { error: 'Boom' });
    expect([code, json.summary.passRate]).toEqual([1, null]);
    expect(json.summaries).toMatchObject([
      { revision: 'old', passed: 1, failed: 0 },
      { revision: 'old..new', failed: 1 },
    ]);
  });

  test('is not reported where it stays', async () => {
    const { code, json } = await deployingAt('none', {});
    expect([code, json.notices, json.summary.passed]).toEqual([0, [], 3]);
    expect(json.runs[0]).toMatchObject({
      browser: expect.stringMatching(/^\d+\./),
      harness: expect.stringMatching(/^\d+\./),
    });
  });
});
