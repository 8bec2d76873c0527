import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { EnvironmentError } from '../../base/errors.js';
import { isObject } from '../../base/json.js';
import { clip } from '../../base/text.js';
import type { Lease, SitePool } from './pool.js';

/** What was tested. */
export interface Identity {
  release: string;
  revision: string;
}

/** What a site's version endpoint said. */
export type ReportedVersion = Partial<Identity>;

export interface SiteIdentity extends Identity {
  reported: ReportedVersion;
}

/** The release and the revision each come from their flag, else from the site's version endpoint, else from git. */
export async function identify(
  pool: SitePool | undefined,
  given: { release?: string; revision?: string },
  warn: (message: string) => void,
): Promise<SiteIdentity> {
  const path = pool?.site.version;
  const asked = pool && path !== undefined ? await versionFromPool(pool, path) : undefined;
  const reported = asked ?? {};
  if (asked && !reported.release && !reported.revision)
    warn(`GET ${path} gave no \`release\` or \`revision\`, so they come from flags or git.`);
  const folder = pool?.site.cwd;
  const [release, revision] = await Promise.all([
    given.release ?? reported.release ?? git(folder, 'describe', '--tags', '--abbrev=0'),
    given.revision ?? reported.revision ?? git(folder, 'describe', '--always', '--dirty', '--exclude=*'),
  ]);
  return { release: release ?? 'unreleased', revision: revision ?? 'unknown', reported };
}

/** What the site now says in place of what it said when the run began, if that differs. */
export async function changeSince(
  reported: ReportedVersion,
  lease: Lease,
  path: string,
): Promise<VersionChange | undefined> {
  const now = await versionFrom(lease, path).catch(ignoreEnvironmentError);
  for (const key of ['revision', 'release'] as const) {
    const [from, to] = [reported[key], now?.[key]];
    if (from !== undefined && to !== undefined && from !== to) return { key, from, to };
  }
  return undefined;
}

export interface VersionChange {
  key: keyof Identity;
  from: string;
  to: string;
}

export function describeChange({ key, from, to }: VersionChange): string {
  return `The site's ${key} changed from ${from} to ${to} in mid-run.`;
}

async function versionFromPool(pool: SitePool, path: string): Promise<ReportedVersion | undefined> {
  const asking = pool
    .lease({ readOnly: true })
    .then((lease) => versionFrom(lease, path).finally(() => lease.release()));
  return asking.catch(ignoreEnvironmentError);
}

/** The attempts will meet the same fault and record it, so it need not stop the run here. */
function ignoreEnvironmentError(error: unknown): undefined {
  if (error instanceof EnvironmentError) return undefined;
  throw error;
}

async function versionFrom(lease: Lease, path: string): Promise<ReportedVersion> {
  const { status, body } = await lease.request('GET', path);
  const field = (...names: string[]): string | undefined => {
    const values = names.map((name) => (isObject(body) && status < 400 ? body[name] : undefined));
    const value = values.find((each) => typeof each === 'string' || typeof each === 'number');
    return clip(String(value ?? '').trim(), 100) || undefined;
  };
  return { release: field('release', 'version'), revision: field('revision', 'commit', 'sha') };
}

async function git(cwd: string | undefined, ...args: string[]): Promise<string | undefined> {
  const result = await promisify(execFile)('git', args, { cwd }).catch(() => undefined);
  return result?.stdout.trim() || undefined;
}
