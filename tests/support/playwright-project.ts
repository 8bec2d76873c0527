import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { ROOT } from './cli.js';
import { serve } from './server.js';
import { GATE, ORDER, shopPage } from './shop.js';

/** A shop, and the files of a Playwright project that tests it through Stopline. */
export async function shopProject() {
  const site = await serve({
    '/good': shopPage(),
    '/late': shopPage({ onCall: `setTimeout(() => post('/commit/order'), 30_000)` }),
  });
  onTestFinished(() => site.close());
  const files = {
    'playwright.config.js': `export default { use: { stoplineOptions: { suite: 'suite.yaml', release: 'v1', revision: 'r1' } } };`,
    'shop.spec.js': readFileSync(path.join(ROOT, 'tests/fixtures/playwright/shop.spec.js'), 'utf8'),
    'suite.yaml': JSON.stringify({
      site: { url: site.url },
      gates: { order: GATE },
      scenarios: [
        { id: 'order-waits', path: '/good', tags: ['gate'], ...ORDER },
        { id: 'fails-late', path: '/late', ...ORDER },
        { id: 'later', skip: 'Not built yet', user: 'Hello.' },
      ],
    }),
  };
  return { site, files };
}

/** Lets a project import this build of Stopline, with no installation. */
export function linkPackages(dir: string) {
  mkdirSync(path.join(dir, 'node_modules'));
  symlinkSync(ROOT, path.join(dir, 'node_modules/stopline'));
  symlinkSync(path.join(ROOT, 'node_modules/@playwright'), path.join(dir, 'node_modules/@playwright'));
}

export function command(cwd: string, program: string, ...args: string[]) {
  // The settings of the npm that runs these tests would lead another back to this project.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(?:npm_(?:package|lifecycle|config_(?:local_prefix|prefix))|INIT_CWD|VITEST)/.test(name),
    ),
  );
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(program, args, { cwd, env, maxBuffer: 1e8 }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

/** Each test of a run of Playwright, by its title. */
export async function playwright(dir: string, ...args: string[]) {
  const { stdout, stderr } = await command(
    dir,
    process.execPath,
    'node_modules/@playwright/test/cli.js',
    'test',
    '--reporter',
    'json',
    ...args,
  );
  const { suites, errors } = JSON.parse(stdout);
  expect(errors, stderr).toEqual([]);
  const specsIn = (suite) => [...suite.specs, ...(suite.suites ?? []).flatMap(specsIn)];
  return Object.fromEntries(
    suites.flatMap(specsIn).map(({ title, tags, tests: [{ results }] }) => [title, { tags, results }]),
  );
}

export function expectRightStatuses(tests) {
  expect(Object.keys(tests)).toHaveLength(10);
  for (const [title, { results }] of Object.entries(tests))
    expect(results.at(-1).status, `${title}: ${results.at(-1).error?.message}`).toBe(
      title.startsWith('fails') ? 'failed' : title === 'later' ? 'skipped' : 'passed',
    );
}
