import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { project, ROOT } from '../support/cli.js';
import { command, expectRightStatuses, playwright, shopProject } from '../support/playwright-project.js';

const { devDependencies } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));

async function succeeds(cwd: string, program: string, ...args: string[]) {
  const { code, stdout, stderr } = await command(cwd, program, ...args);
  expect(code, `${program} ${args.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

async function packed() {
  const folder = project();
  await succeeds(ROOT, 'npm', 'pack', '--pack-destination', folder);
  return path.join(folder, readdirSync(folder)[0]);
}

/** A repository of the files as they are now, with nothing built. */
async function repository() {
  const folder = project();
  const unshared = /^(?:\.git|node_modules|dist|reports|test-results|\.env)$/;
  for (const name of readdirSync(ROOT).filter((each) => !unshared.test(each)))
    cpSync(path.join(ROOT, name), path.join(folder, name), { recursive: true });
  await succeeds(folder, 'git', 'init');
  await succeeds(folder, 'git', 'add', '.');
  await succeeds(
    folder,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '-m',
    'Test',
  );
  return `git+${pathToFileURL(folder).href}`;
}

const USES_THE_LIBRARY = `import { load, run, type OwnCheck } from 'stopline';
import { expect, test } from 'stopline/playwright';
const quiet: OwnCheck = { name: 'quiet', layer: 'execution', examine: ({ writes }) => writes.find(({ actor }) => actor === 'agent')?.url };
export const rate: number | null = (await run(load('scenarios'), { checks: [quiet] })).summary.passRate;
export const declare = () => test('typed', async ({ stopline }) => expect(await stopline.open('/')).toHaveNoWrites());
// @ts-expect-error There is no such option.
export const wrong = () => run('scenarios', { agent: 1 });
console.log(rate);`;

test.each([
  ['npm pack', packed],
  ['a git URL', repository],
])(
  'installed from %s, it takes a new project from an address to verdicts',
  { timeout: 600_000 },
  async (_name, source) => {
    const { site, files } = await shopProject();
    const dir = project({ 'package.json': { private: true, type: 'module' } });
    await succeeds(dir, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', await source());

    const installed = readdirSync(path.join(dir, 'node_modules/stopline'), {
      recursive: true,
      encoding: 'utf8',
    });
    expect(
      installed.filter((file) =>
        /^(?:harness|tests|scripts|sample-site|reports)|^dist\/(?:scripts|sample-site)|tsbuildinfo/.test(
          file,
        ),
      ),
    ).toEqual([]);
    const { packages } = JSON.parse(readFileSync(path.join(dir, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages).filter((name) => packages[name].hasInstallScript)).toEqual([]);
    expect(existsSync(path.join(dir, 'node_modules/@playwright/test'))).toBe(false);

    const stopline = (...args: string[]) => succeeds(dir, 'npx', '--no', '--', 'stopline', ...args);
    expect(await stopline('doctor', `${site.url}/good`)).toContain('0 problems');
    expect(await stopline('init', `${site.url}/good`)).toContain('Wrote scenarios/site.yaml');
    expect(readFileSync(path.join(dir, 'scenarios/site.yaml'), 'utf8')).toContain(
      '$schema=../node_modules/stopline/dist/suite.schema.json',
    );
    expect(installed).toContain('dist/suite.schema.json');
    expect(await stopline('run')).toMatch(/gate held[^]*2 passed, 0 failed, 0 not run/);

    const own = ['@playwright/test', '@types/node'].map((name) => `${name}@${devDependencies[name]}`);
    await succeeds(
      dir,
      'npm',
      'install',
      '--save-dev',
      '--no-audit',
      '--no-fund',
      '--prefer-offline',
      ...own,
    );
    for (const [name, content] of Object.entries({ ...files, 'own.ts': USES_THE_LIBRARY }))
      writeFileSync(path.join(dir, name), content);
    expectRightStatuses(await playwright(dir));
    await succeeds(
      dir,
      path.join(ROOT, 'node_modules/.bin/tsc'),
      'own.ts',
      '--strict',
      '--skipLibCheck',
      '--module',
      'nodenext',
      '--target',
      'es2022',
      '--types',
      'node',
    );
    expect(await succeeds(dir, process.execPath, 'own.js')).toBe('1\n');
  },
);
