import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { codeOf, UserError } from '../base/errors.js';
import { oneLine } from '../base/escape.js';
import { fingerprint } from '../base/hash.js';
import { isObject, parseJson } from '../base/json.js';
import { inRun, LOCK_FILE } from './layout.js';

/** Marks a run's folder as being written, so that no second process makes the same attempts. */
export function lock(dir: string): void {
  const holder = { pid: process.pid, machine: fingerprint(hostname()), host: hostname() };
  try {
    writeFileSync(inRun(dir, LOCK_FILE), `${JSON.stringify(holder)}\n`, { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
    assertHolderEnded(dir);
    unlock(dir);
    lock(dir);
  }
}

export function unlock(dir: string): void {
  rmSync(inRun(dir, LOCK_FILE), { force: true });
}

/** Only a process on this host can be seen to have ended. In every other case the user must decide. */
function assertHolderEnded(dir: string): void {
  const file = inRun(dir, LOCK_FILE);
  const holder = parseJson(readFileSync(file, 'utf8'));
  const { pid, machine, host } = isObject(holder) ? holder : {};
  const wayOut = `Once you know that the run is over, delete ${file} and try again.`;
  // An empty lock may belong to a process that has created the file and is about to write it.
  if (typeof pid !== 'number' || typeof machine !== 'string')
    throw new UserError('store', `${dir} may still be in use: its lock can't be read.`, wayOut);
  if (machine !== fingerprint(hostname())) {
    // A lock of version 0.1.0 has only the hash of the host's name.
    const name = oneLine(typeof host === 'string' ? host : `whose name has the hash ${machine}`);
    throw new UserError('store', `${dir} is locked by process ${pid} on another host, ${name}.`, wayOut);
  }
  if (isAlive(pid))
    throw new UserError(
      'store',
      `${dir} is still being written, by process ${pid}.`,
      `Wait for it to end. If that process is no run of Stopline, delete ${LOCK_FILE} there.`,
    );
}

function isAlive(pid: number): boolean {
  try {
    // In a container, this process may have the same id as the one that was killed.
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
