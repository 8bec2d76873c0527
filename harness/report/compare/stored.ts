import { UserError } from '../../base/errors.js';
import { distinct } from '../../base/group.js';
import { suggest } from '../../base/text.js';
import type { Notice } from '../../record/notice.js';
import type { AttemptRecord } from '../../record/record.js';
import { hasRelease } from '../../store/find-runs.js';
import { toolsOf, type RunSet } from '../../store/run-set.js';
import { readReportData } from '../read-report-data.js';
import { currentRecords } from '../ship-decision.js';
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
  const sides = [sideOf(out, before), sideOf(out, after)] as const;
  const ledger = readReportData(
    out,
    sides.map(({ release }) => release),
  );
  const comparison = compare(recordsOf(ledger, sides[0]), recordsOf(ledger, sides[1]), toolsOf(ledger.runs));
  return { comparison, notices: ledger.notices };
}

/** A release's own name may have an @ in it. */
function sideOf(out: string, name: string): Side {
  const at = name.lastIndexOf('@');
  if (at <= 0 || hasRelease(out, name)) return { release: name };
  return { release: name.slice(0, at), revision: name.slice(at + 1) };
}

function recordsOf(ledger: RunSet, { release, revision }: Side): AttemptRecord[] {
  const all = ledger.records.filter((record) => record.release === release);
  const records =
    revision === undefined
      ? currentRecords(ledger, release)
      : all.filter((record) => record.revision === revision);
  if (records.length > 0) return records;
  if (revision === undefined) throw new UserError('store', `The release \`${release}\` has no attempt.`);
  const known = distinct(all.map((record) => record.revision));
  throw new UserError(
    'store',
    `The release \`${release}\` has no revision \`${revision}\`. ${suggest(revision, known)}`,
  );
}
