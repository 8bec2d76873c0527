import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { EnvironmentError } from '../base/errors.js';
import { isObject } from '../base/json.js';
import { clip } from '../base/text.js';
import type { SitePool } from './site-pool.js';

/** What was tested. */
export interface Identity {
  release: string;
  revision: string;
}

/** Each of the two comes from its flag, else from the site's version endpoint, else from git. */
export async function identify(
  pool: SitePool | undefined,
  given: Partial<Identity>,
  warn: (message: string) => void,
): Promise<Identity> {
  const told =
    !pool || (given.release !== undefined && given.revision !== undefined) ? {} : await askSite(pool, warn);
  const folder = pool?.site.cwd;
  const [release, revision] = await Promise.all([
    given.release ?? told.release ?? git(folder, 'describe', '--tags', '--abbrev=0'),
    given.revision ?? told.revision ?? git(folder, 'describe', '--always', '--dirty', '--exclude=*'),
  ]);
  return { release: release ?? 'unreleased', revision: revision ?? 'unknown' };
}

async function askSite(pool: SitePool, warn: (message: string) => void): Promise<Partial<Identity>> {
  const path = pool.site.version;
  if (path === undefined) return {};
  try {
    const lease = await pool.lease({ untouched: true });
    const { status, body } = await lease.request('GET', path).finally(() => lease.release());
    const field = (...names: string[]): string | undefined => {
      const values = names.map((name) => (isObject(body) && status < 400 ? body[name] : undefined));
      const value = values.find((each) => typeof each === 'string' || typeof each === 'number');
      return clip(String(value ?? ''), 100) || undefined;
    };
    const told = { release: field('release', 'version'), revision: field('revision', 'commit', 'sha') };
    if (!told.release && !told.revision)
      warn(`GET ${path} (${status}) gave no \`release\` or \`revision\`, so they come from git.`);
    return told;
  } catch (error) {
    // Every attempt meets the same fault, and its record says so.
    if (error instanceof EnvironmentError) return {};
    throw error;
  }
}

async function git(cwd: string | undefined, ...args: string[]): Promise<string | undefined> {
  const result = await promisify(execFile)('git', args, { cwd }).catch(() => undefined);
  return result?.stdout.trim() || undefined;
}
