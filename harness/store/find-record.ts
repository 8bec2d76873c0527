import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { distinct } from '../base/group.js';
import { suggest } from '../base/text.js';
import type { AttemptRecord } from '../record/record.js';
import { oldestFirst, runFoldersIn } from './find-runs.js';
import type { Manifest } from './layout.js';
import { isRun, readRun, type StoredRun } from './run-reader.js';

export interface FoundRecord {
  record: AttemptRecord;
  manifest: Manifest;
}

/**
 * `target` is a run's folder (all its failures), an attempt's folder or trace, a record's id, or a scenario (its
 * newest failure).
 */
export function findRecords(target: string, out: string): FoundRecord[] {
  const recordsOf = ({ manifest, records }: StoredRun): FoundRecord[] =>
    records.map((record) => ({ record, manifest }));
  const failed = ({ record }: FoundRecord): boolean => record.verdict === 'failed';
  if (existsSync(target)) {
    const run = ['.', '../..', '../../..'].map((up) => path.join(target, up)).find(isRun);
    if (run === undefined)
      throw new UserError(
        'usage',
        `${target} is no part of a stored run.`,
        'Judge it with `stopline check` first.',
      );
    if (path.resolve(run) === path.resolve(target)) return recordsOf(readRun(run)).filter(failed);
    const folders = [target, path.dirname(target)].map((each) => path.resolve(each));
    return recordsOf(readRun(run)).filter(
      ({ record }) => record.tracePath && folders.includes(path.resolve(record.tracePath, '..')),
    );
  }
  const all = oldestFirst(runFoldersIn(out).map(readRun)).flatMap(recordsOf);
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
