import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../harness/base/errors.js';
import { fingerprint } from '../../harness/base/hash.js';
import { inRun } from '../../harness/store/layout.js';
import { lock, unlock } from '../../harness/store/lock.js';
import { project } from '../support/cli.js';

const deadPid = spawnSync(process.execPath, ['--version']).pid;
const heldBy = (pid: number, host: string) => ({ pid, machine: fingerprint(host), host });
/** Version 0.1.0 stored no `host`. */
const heldByOldVersion = (pid: number, host: string) => ({ pid, machine: fingerprint(host) });

/** Tries to lock a folder that has this lock file. */
function lockOver(content: unknown) {
  const dir = project({ 'running.json': content });
  const file = inRun(dir, 'running.json');
  const before = readFileSync(file, 'utf8');
  let error;
  try {
    lock(dir);
  } catch (thrown) {
    error = thrown;
  }
  return { file, error, before, after: readFileSync(file, 'utf8') };
}

describe('a lock is refused, with the file to delete, and left as it is', () => {
  test.each([
    ['from another host', heldBy(deadPid, 'runner-7'), `process ${deadPid} on another host, runner-7.`],
    ['from another host, with our own process id', heldBy(process.pid, 'runner-7'), 'runner-7'],
    ['from another host and an old version', heldByOldVersion(41, 'runner-7'), fingerprint('runner-7')],
    ['that is empty', '', "its lock can't be read"],
    ['that is cut off', '{"pid":41,"mach', "its lock can't be read"],
    ['that names no host', { pid: deadPid }, "its lock can't be read"],
  ])('%s', (_, content, message) => {
    const { file, error, before, after } = lockOver(content);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toContain(message);
    expect(error.next).toBe(`Once you know that the run is over, delete ${file} and try again.`);
    expect(after).toBe(before);
  });
});

test('the lock of a live process on this host is refused', () => {
  const { error, before, after } = lockOver(heldBy(process.ppid, hostname()));
  expect(error.message).toContain(`still being written, by process ${process.ppid}`);
  expect(after).toBe(before);
});

describe('a lock from this host is taken over', () => {
  test.each([
    ['of a dead process', heldBy(deadPid, hostname())],
    ['of a dead process of an old version', heldByOldVersion(deadPid, hostname())],
    ['of a process whose id this one has inherited', heldBy(process.pid, hostname())],
  ])('%s', (_, content) => {
    const { error, after } = lockOver(content);
    expect(error).toBeUndefined();
    expect(JSON.parse(after)).toEqual(heldBy(process.pid, hostname()));
  });
});

test('an unlocked folder keeps no name of a host', () => {
  const dir = project();
  lock(dir);
  unlock(dir);
  expect(readdirSync(dir)).toEqual([]);
});
