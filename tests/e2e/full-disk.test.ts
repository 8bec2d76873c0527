import { spawnSync } from 'node:child_process';
import { beforeAll, expect, test } from 'vitest';
import { writeError } from '../../harness/base/errors.js';
import { CLI, project, stopline } from '../support/cli.js';

let cwd: string;
beforeAll(async () => {
  const scenarios = Array.from({ length: 20 }, (_each, index) => ({
    id: `s${index}`,
    user: 'Hi.',
    script: { answer: 'Hello.' },
  }));
  cwd = project({ 'suite.yaml': { tools: { look: { result: 1 } }, scenarios } });
  await stopline(['run', 'suite.yaml', '--release', 'v1'], { cwd });
});

const shell = (line: string) =>
  spawnSync('sh', ['-c', line.replace('stopline', `"${process.execPath}" "${CLI}"`)], {
    cwd,
    encoding: 'utf8',
  });

// `ulimit -f` lets the start of a file be written, as a disk that fills up does.
test.each([
  ['ulimit -f 1; stopline report --format csv > cut.csv', 'could not be written whole'],
  ['ulimit -f 1; stopline report --file cut.html', 'no room left'],
  ['ulimit -f 1; stopline run suite.yaml', 'no room left'],
  ['stopline report --format junit > /dev/full', 'no space left'],
  ['stopline compare v1 v1 > /dev/full', 'no space left'],
  ['stopline run suite.yaml --json --out other > /dev/full', 'no space left'],
  ['stopline --help > /dev/full', 'no space left'],
])('%s gives a plain error and exit 3', (line, words) => {
  const { status, stderr } = shell(line.replace('run suite.yaml', 'run suite.yaml --release v2'));
  expect(stderr).toContain(words);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(3);
});

test('a whole file, and a reader that leaves early, are no error', () => {
  expect(shell('stopline report --release v1 --format csv > whole.csv && wc -l < whole.csv')).toMatchObject({
    status: 0,
    stdout: '21\n',
  });
  expect(shell('stopline report --release v1 --format html | head -c 1').stderr).toBe('');
});

test('a place that is read-only is told as that', () => {
  const error = writeError('out', Object.assign(new Error('EROFS'), { code: 'EROFS' }));
  expect(error).toMatchObject({
    name: 'EnvironmentError',
    message: expect.stringContaining('read-only'),
    next: expect.not.stringContaining('room'),
  });
});

// A disk of its own can be mounted only where the system gives a process namespaces.
const MOUNTED = 'mkdir -p disk; unshare -rm sh -c \'mount -t tmpfs -o ro none disk && "$@"\' sh';
test
  .skipIf(spawnSync('unshare', ['-rm', 'true']).status !== 0)
  .each([
    'run suite.yaml --out disk/reports',
    'report --file disk/tables/v1.csv',
    'merge reports/v1 --out disk/merged',
  ])('%s names a disk that is mounted read-only', (command) => {
  const { status, stderr } = shell(`${MOUNTED} stopline ${command}`);
  expect(stderr).toContain('read-only (EROFS)');
  expect(status).toBe(3);
});
