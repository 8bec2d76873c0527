import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { PACKAGE_ROOT } from './paths.js';

/** A mistake in how the site was started. It is shown without a stack trace. */
export class StartUpError extends Error {}

export interface Settings {
  port: number;
  release: string;
  revision: string;
  /** Where the clock starts; the real time if absent. */
  startsAt: number | undefined;
  sandboxes: boolean;
  faults: string[];
  listFaults: boolean;
}

const FLAGS = ['--sandboxes', '--list-faults'];

export function readSettings(env: NodeJS.ProcessEnv, args: string[]): Settings {
  const unknown = args.find((arg) => !FLAGS.includes(arg));
  if (unknown !== undefined) {
    throw new StartUpError(`Unknown option "${unknown}". The options are ${FLAGS.join(' and ')}.`);
  }
  return {
    port: readPort(env['PORT'] || '3000'),
    release: env['SITE_RELEASE'] || packageRelease(),
    revision: env['SITE_REVISION'] || gitRevision(),
    startsAt: env['SITE_NOW'] ? readInstant(env['SITE_NOW']) : undefined,
    sandboxes: args.includes('--sandboxes'),
    faults: (env['SITE_FAULTS'] ?? '')
      .split(',')
      .map((name) => name.trim())
      .filter(Boolean),
    listFaults: args.includes('--list-faults'),
  };
}

function readPort(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65_535) return Number(value);
  throw new StartUpError(`PORT must be a number from 0 to 65535, not "${value}".`);
}

function readInstant(value: string): number {
  if (z.iso.datetime({ offset: true }).safeParse(value).success) return Date.parse(value);
  throw new StartUpError(`SITE_NOW must be an ISO instant such as 2030-01-15T09:00:00Z, not "${value}".`);
}

function packageRelease(): string {
  const manifest: unknown = JSON.parse(readFileSync(path.join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  return `v${z.object({ version: z.string() }).parse(manifest).version}`;
}

function gitRevision(): string {
  try {
    return execFileSync('git', ['rev-parse', '--short', 'HEAD'], {
      cwd: PACKAGE_ROOT,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
    }).trim();
  } catch {
    return 'unknown';
  }
}
