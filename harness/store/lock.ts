import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { codeOf, UserError } from '../base/errors.js';
import { fingerprint } from '../base/hash.js';
import { isObject, parseJson } from '../base/json.js';
import { LOCK_FILE } from './layout.js';

/** Marks a run's folder as being written, so that no second process makes the same attempts. */
export function lock(dir: string): void {
  const file = path.join(dir, LOCK_FILE);
  const [pid, machine] = [process.pid, fingerprint(hostname())];
  try {
    writeFileSync(file, `${JSON.stringify({ pid, machine })}\n`, { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
    const holder = parseJson(readFileSync(file, 'utf8'));
    if (isObject(holder) && holder['machine'] === machine && isAlive(Number(holder['pid'])))
      throw new UserError(
        'store',
        `${dir} is still being written, by process ${Number(holder['pid'])}.`,
        `Wait for it to end. If that process is no run of Stopline, delete ${LOCK_FILE} there.`,
      );
    unlock(dir);
    lock(dir);
  }
}

export function unlock(dir: string): void {
  rmSync(path.join(dir, LOCK_FILE), { force: true });
}

function isAlive(pid: number): boolean {
  try {
    // In a container, each run may get the number that the killed one had.
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
