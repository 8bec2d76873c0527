import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

const MODULES = realpathSync(path.join(ROOT, 'dist/modules'));

/** The declaration files that a program loads when it imports these entry points. */
function filesReachedFrom(...entries: string[]) {
  const { stdout } = spawnSync(
    process.execPath,
    [
      'node_modules/typescript/bin/tsc',
      ...'--ignoreConfig --listFilesOnly --module nodenext'.split(' '),
      ...entries.map((entry) => path.join(MODULES, entry)),
    ],
    { cwd: ROOT, encoding: 'utf8' },
  );
  const files = stdout
    .trim()
    .split(/\r?\n/)
    .map((file) => path.relative(MODULES, file).replaceAll(path.sep, '/'));
  return { own: files.filter((file) => !file.startsWith('..')), all: files };
}

test('the public types reach few files, and none of the code that runs, checks or stores', () => {
  const { own } = filesReachedFrom('index.d.ts', 'playwright/index.d.ts');
  expect([...new Set(own.map((file) => file.split('/')[0]))].toSorted()).toEqual([
    'agents',
    'base',
    'gateway',
    'index.d.ts',
    'playwright',
    'record',
    'report',
    'suite',
    'trace',
  ]);
  expect(own.length).toBeLessThanOrEqual(45);
});

test("the library's types need neither Playwright's nor the MCP SDK's", () => {
  const { own, all } = filesReachedFrom('index.d.ts');
  expect(own).toContain('record/record.d.ts');
  expect(all.filter((file) => /node_modules\/@?(?:playwright|modelcontextprotocol)/.test(file))).toEqual([]);
});
