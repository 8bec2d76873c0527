import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { distinct } from '../base/group.js';
import { suggest } from '../base/text.js';
import type { AttemptRecord } from '../record/record.js';
import { runFoldersIn } from './find-runs.js';
import type { Manifest } from './layout.js';
import { isRun, readRun } from './run-reader.js';

/** A record, and the run that it is in. */
export interface FoundRecord {
  record: AttemptRecord;
  manifest: Manifest;
}

/**
 * The records that a user means: all failures of a run's folder, the one of an attempt's folder or trace, the one
 * with this id, or a scenario's newest failure.
 */
export function findRecords(target: string, out: string): FoundRecord[] {
  const recordsOf = (dir: string): FoundRecord[] => {
    const { manifest, records } = readRun(dir);
    return records.map((record) => ({ record, manifest }));
  };
  const failed = ({ record }: FoundRecord): boolean => record.verdict === 'failed';
  if (existsSync(target)) {
    const run = ['.', '../..', '../../..'].map((up) => path.join(target, up)).find(isRun);
    if (run === undefined)
      throw new UserError(
        'usage',
        `${target} is no part of a stored run.`,
        'Judge it with `stopline check` first.',
      );
    if (path.resolve(run) === path.resolve(target)) return recordsOf(run).filter(failed);
    const folders = [target, path.dirname(target)].map((each) => path.resolve(each));
    return recordsOf(run).filter(
      ({ record }) => record.tracePath && folders.includes(path.resolve(record.tracePath, '..')),
    );
  }
  const all = runFoldersIn(out)
    .flatMap(recordsOf)
    .toSorted((a, b) => a.manifest.startedAt.localeCompare(b.manifest.startedAt));
  const found =
    all.find(({ record }) => record.id === target) ??
    all.filter(failed).findLast(({ record }) => record.scenario === target);
  if (found) return [found];
  const names = distinct(all.filter(failed).map(({ record }) => record.scenario)).slice(-20);
  throw new UserError(
    'usage',
    `${out} has no record \`${target}\`, and no failure of such a scenario. ${suggest(target, names)}`,
  );
}
