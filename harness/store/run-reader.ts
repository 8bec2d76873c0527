import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isList, isObject, parseJson } from '../base/json.js';
import { suggest } from '../base/text.js';
import { neverRan, type AttemptRecord } from '../checks/record.js';
import {
  FORMAT_VERSION,
  inRun,
  MANIFEST_FILE,
  RECORDS_FILE,
  releaseFolder,
  type Manifest,
} from './layout.js';

export interface StoredRun {
  dir: string;
  manifest: Manifest;
  /** One for each planned attempt. One that has no stored record is `not_run`. */
  records: AttemptRecord[];
}

/** Every run of a release, oldest first. With no name, it is the release of the newest run. */
export function readRelease(
  out: string,
  release: string | undefined,
  warn: (message: string) => void,
): StoredRun[] {
  const all = allRunFolders(out);
  if (all.length === 0)
    throw new UserError(
      'store',
      `There is no run in ${out}.`,
      'Make one with `stopline run`, or name its folder with `--out`.',
    );
  const folder = release === undefined ? path.dirname(newest(all)) : releaseFolder(out, release);
  const runs = runFolders(folder).map((dir) => readRun(dir, warn));
  if (runs.length > 0)
    return runs.toSorted((a, b) => a.manifest.startedAt.localeCompare(b.manifest.startedAt));
  const known = [...new Set(all.map((dir) => readManifest(dir).release))];
  throw new UserError(
    'store',
    `There is no release \`${release}\` in ${out}. ${suggest(release ?? '', known)}`,
  );
}

/** Each attempt once. A run's own record stands whatever judged it again; of an imported trace, the last judgement does. */
export function attemptsIn(runs: StoredRun[]): AttemptRecord[] {
  const attempts = new Map<string, AttemptRecord>();
  for (const record of runs.flatMap((run) => run.records)) {
    const key = record.source?.attempt ?? record.id;
    if (!record.source || attempts.get(key)?.id !== key) attempts.set(key, record);
  }
  return [...attempts.values()];
}

export function readRun(dir: string, warn: (message: string) => void): StoredRun {
  const manifest = readManifest(dir);
  const file = path.join(dir, RECORDS_FILE);
  const stored = new Map<unknown, AttemptRecord>();
  for (const [index, line] of (existsSync(file) ? readFileSync(file, 'utf8') : '').split('\n').entries()) {
    if (line.trim() === '') continue;
    const record = parseJson(line);
    if (isObject(record) && isList(record['findings']))
      stored.set(record['id'], record as unknown as AttemptRecord);
    else warn(`${file}:${index + 1}: this record is damaged, so its attempt counts as not run.`);
  }
  const planned = new Set<unknown>(manifest.plan.map(({ id }) => id));
  // `check` reads its traces one at a time, so it has no plan.
  const records = [...manifest.plan, ...[...stored.values()].filter(({ id }) => !planned.has(id))].map(
    (each) => {
      const record = stored.get(each.id) ?? neverRan(each, 'The run ended before this attempt did.');
      return { ...record, tracePath: record.tracePath && inRun(dir, record.tracePath) };
    },
  );
  return { dir: inRun(dir, '.'), manifest, records };
}

function readManifest(dir: string): Manifest {
  const file = path.join(dir, MANIFEST_FILE);
  const manifest = parseJson(readFileSync(file, 'utf8'));
  if (isObject(manifest) && Number(manifest['formatVersion']) > FORMAT_VERSION) {
    const message = `${file} has format version ${String(manifest['formatVersion'])}, and this Stopline reads up to ${FORMAT_VERSION}.`;
    throw new UserError('store', message, 'Update Stopline.');
  }
  if (isObject(manifest) && isList(manifest['plan'])) return manifest as unknown as Manifest;
  throw new UserError('store', `${file} is damaged.`, 'Restore it, or move that run out of the folder.');
}

/** A run's name tells its second, and only its manifest tells more. */
function newest(runs: string[]): string {
  const second = (dir: string): string => path.basename(dir).split('-', 1)[0] ?? '';
  const last = runs.map(second).toSorted().at(-1);
  const started = (dir: string): string => readManifest(dir).startedAt;
  return (
    runs.filter((dir) => second(dir) === last).toSorted((a, b) => started(b).localeCompare(started(a)))[0] ??
    ''
  );
}

export function allRunFolders(out: string): string[] {
  return foldersIn(out).flatMap(runFolders);
}

function runFolders(releaseDir: string): string[] {
  return foldersIn(releaseDir).filter((dir) => existsSync(path.join(dir, MANIFEST_FILE)));
}

function foldersIn(dir: string): string[] {
  try {
    return readdirSync(dir, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? [path.join(dir, entry.name)] : [],
    );
  } catch {
    return [];
  }
}
