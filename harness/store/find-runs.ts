import { readdirSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { distinct } from '../base/group.js';
import { suggest } from '../base/text.js';
import { releaseFolder } from './layout.js';
import { isRun, readManifest, readRun, type StoredRun } from './run-reader.js';

/** The runs of a store, oldest first: those of the named releases, in that order, or else all. */
export function readRuns(out: string, releases?: string[]): StoredRun[] {
  const all = runFoldersIn(out);
  if (all.length === 0)
    throw new UserError(
      'store',
      `There is no run in ${out}.`,
      'Make one with `stopline run`, or name its folder with `--out`.',
    );
  if (!releases) return oldestFirst(all.map(readRun));
  return distinct(releases).flatMap((release) => {
    // Some file systems keep `V1` and `v1` in one folder.
    const runs = runFoldersIn(releaseFolder(out, release), 1)
      .map(readRun)
      .filter(({ manifest }) => manifest.release === release);
    if (runs.length > 0) return oldestFirst(runs);
    const known = distinct(all.map((dir) => readManifest(dir).release));
    throw new UserError('store', `There is no release \`${release}\` in ${out}. ${suggest(release, known)}`);
  });
}

export function hasRelease(out: string, release: string): boolean {
  return runFoldersIn(releaseFolder(out, release), 1).length > 0;
}

export function oldestFirst<Run extends StoredRun>(runs: Run[]): Run[] {
  return runs.toSorted((a, b) => a.manifest.startedAt.localeCompare(b.manifest.startedAt));
}

/** The run folders up to `depth` levels below `dir`. In a store they are two levels down. */
export function runFoldersIn(dir: string, depth = 2): string[] {
  return foldersIn(dir).flatMap((folder) =>
    isRun(folder) ? [folder] : depth > 1 ? runFoldersIn(folder, depth - 1) : [],
  );
}

function foldersIn(dir: string): string[] {
  try {
    const folders = readdirSync(dir, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    return folders.map(({ name }) => path.join(dir, name));
  } catch {
    return [];
  }
}
