import { UserError } from '../../base/errors.js';
import { distinct } from '../../base/group.js';
import { suggest } from '../../base/text.js';
import type { Notice } from '../../record/notice.js';
import type { AttemptRecord } from '../../record/record.js';
import { hasRelease } from '../../store/find-runs.js';
import { toolsOf, type RunSet } from '../../store/run-set.js';
import { readReportData } from '../read-report-data.js';
import { currentRecords, shipDecisionOf } from '../ship/decision.js';
import { compare } from './compare.js';
import type { Comparison } from './comparison.js';

interface Side {
  release: string;
  revision?: string;
}

/** Compares two releases of a store. Each is `RELEASE`, for its newest revision, or `RELEASE@REVISION`. */
export function compareStored(
  out: string,
  before: string,
  after: string,
): { comparison: Comparison; notices: Notice[] } {
  const [older, newer] = [sideOf(out, before), sideOf(out, after)];
  const runSet = readReportData(out, [older.release, newer.release]);
  const [was, is] = [recordsOf(runSet, older), recordsOf(runSet, newer)];
  const decision = shipDecisionOf(runSet, newer.release, is);
  return { comparison: { ...compare(was, is, toolsOf(runSet.runs)), decision }, notices: runSet.notices };
}

/** A release's own name may have an @ in it. */
function sideOf(out: string, name: string): Side {
  const at = name.lastIndexOf('@');
  if (at <= 0 || hasRelease(out, name)) return { release: name };
  return { release: name.slice(0, at), revision: name.slice(at + 1) };
}

function recordsOf(runSet: RunSet, { release, revision }: Side): AttemptRecord[] {
  const all = runSet.records.filter((record) => record.release === release);
  const records =
    revision === undefined
      ? currentRecords(runSet, release)
      : all.filter((record) => record.revision === revision);
  if (records.length > 0) return records;
  if (revision === undefined) throw new UserError('store', `The release \`${release}\` has no attempt.`);
  const known = distinct(all.map((record) => record.revision));
  throw new UserError(
    'store',
    `The release \`${release}\` has no revision \`${revision}\`. ${suggest(revision, known)}`,
  );
}
