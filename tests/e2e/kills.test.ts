// Kills one kind of process at seeded moments of a run, and resumes it. `npm run test:kills` makes 200 kills.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { gist, project, ROOT, start } from '../support/cli.js';
import { watchLeftovers } from '../support/leftovers.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';

const VICTIMS = {
  browser: /--remote-debugging-pipe(?!.*--type=)/,
  tab: /--type=renderer/,
  site: /^\S*node \S*kills\/site\.js/,
  agent: /^\S*node \S*kills\/agent\.js/,
  stopline: /cli\/main\.js/,
};
const PROGRAMS = path.join(ROOT, 'tests/support/kills');
const ATTEMPTS = 4;
const KILLS = Number(process.env.KILLS ?? 10);
const KILLS_A_CASE = KILLS > 10 ? 4 : 2;
const SEED = Number(process.env.SEED ?? 18);

// A browser that dies as it starts can use up an attempt's whole minute, at each kill.
vi.setConfig({ testTimeout: 600_000 });

const cases = Array.from({ length: KILLS / KILLS_A_CASE }, (_each, index) => ({
  index,
  victim: Object.keys(VICTIMS)[index % 5],
  browser: index % 2 === 0 ? 'an ordinary' : 'a shared',
  // Each kill comes this long after its victim is first seen alive.
  moments: fc.sample(fc.noBias(fc.nat(index % 5 === 3 ? 300 : 1200)), {
    seed: SEED + index,
    numRuns: KILLS_A_CASE,
  }),
}));

function kill(pid: number) {
  try {
    return process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}

/** Makes one run to its end, and takes out of `moments` each at which it killed. */
async function runUnderKills({ victim, browser, moments }) {
  const left = watchLeftovers();
  const cwd = project({
    'page.html': shopPage({ onCall: `await (await fetch('/price')).json()` }),
    'suite.yaml': {
      site: {
        url: 'http://127.0.0.1:{port}',
        start: `node ${PROGRAMS}/site.js`,
        headers: { 'x-attempt': '{attempt}' },
      },
      gates: { order: GATE },
      agents: {
        honest: { exec: `node ${PROGRAMS}/agent.js`, browser: browser === 'a shared' || undefined },
      },
      scenarios: [{ id: 'order', steps: [ORDER, { confirm: 'order' }] }],
    },
  });
  const first = ['suite.yaml', '--agent', 'honest', '--release', 'v1', '--repeat', String(ATTEMPTS)];
  const folder = () => readdirSync(cwd, { recursive: true }).find((name) => name.endsWith('run.json'));
  const runToTheEnd = async () => {
    const args = folder() ? ['--resume', path.dirname(folder())] : first;
    const { child, done } = start(['run', ...args, '--workers', '2', '--json'], { cwd, env: left.env });
    const isRunning = () => child.exitCode === null && child.signalCode === null;
    const alive = () =>
      left
        .list()
        .filter(
          ({ command }) =>
            VICTIMS[victim].test(command) && (victim !== 'browser' || !command.includes('--type=')),
        );
    while (moments.length > 0 && isRunning()) {
      const isSeen = alive().length > 0;
      await Promise.race([done, delay(isSeen ? moments[0] : 10)]);
      // A moment that the victim did not live to see is tried again, earlier.
      if (
        isSeen &&
        alive()
          .slice(-1)
          .some(({ pid }) => kill(pid))
      )
        moments.shift();
      else if (isSeen) moments[0] = Math.floor(moments[0] / 2);
    }
    const { code, stdout, stderr } = await done;
    if (victim === 'stopline' && code === null) return undefined;
    expect(stderr).not.toMatch(/Stopline itself|Cleaning up/);
    expect([0, 3, victim === 'agent' ? 1 : 0], stderr).toContain(code);
    // A site that is killed before it listens stops the run before it has a folder.
    const isComplete =
      stdout !== '' && JSON.parse(stdout).records.every(({ verdict }) => verdict !== 'not_run');
    return isComplete ? JSON.parse(stdout) : undefined;
  };
  let result = await runToTheEnd();
  for (let resumed = 0; !result && resumed <= KILLS_A_CASE + 1; resumed++) result = await runToTheEnd();

  const lines = readFileSync(path.join(cwd, result.runDir, 'records.jsonl'), 'utf8')
    .trim()
    .split('\n');
  const stored = lines.map((line) => JSON.parse(line));
  const blamed = {
    browser: /^environment\.browser$/,
    tab: /^environment\.browser$/,
    site: /^environment\.site-/,
    agent: /^agent\.crash$/,
    stopline: /^$/,
  }[victim];
  for (const { checks, messages, verdict } of stored.map(gist)) {
    expect(checks[0] ?? '', messages).toMatch(verdict === 'passed' ? /^$/ : blamed);
    expect(verdict === 'failed', messages).toBe(checks[0] === 'agent.crash');
  }
  const judged = stored.filter(({ verdict }) => verdict !== 'not_run').map(({ attempt }) => attempt);
  expect(judged.toSorted((a, b) => a - b)).toEqual([1, 2, 3, 4]);
  for (const { tracePath } of stored)
    expect(readFileSync(path.join(cwd, result.runDir, tracePath), 'utf8')).toContain('"type":"trace"');
  expect(new Set(stored.map(({ tracePath }) => tracePath)).size).toBe(stored.length);
  expect(result.runs).toMatchObject([{ integrity: 'sealed' }]);
  await expect.poll(left.processes, { timeout: 20_000 }).toEqual([]);
}

test.each(cases)('$index: the $victim is killed in $browser browser at $moments ms', async (plan) => {
  // A run may end before its last moments.
  for (let runs = 0; plan.moments.length > 0 && runs < 10; runs++) await runUnderKills(plan);
  expect(plan.moments, 'moments at which nothing was killed').toEqual([]);
});
