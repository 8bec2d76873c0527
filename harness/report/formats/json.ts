import { printableJson } from '../../base/escape.js';
import { FORMAT_VERSION } from '../../store/layout.js';
import type { Results } from '../results.js';
import { releasesIn, shipDecisionOf } from '../ship/decision.js';
import { sideBySide } from '../side-by-side.js';
import { summarize } from '../summary.js';
import { suspectsIn } from '../suspects.js';
import type { Format, ReportData } from './format.js';

export function toResults(data: ReportData): Results {
  const { runDir, records, notices, problems } = data;
  const sides = sideBySide(records);
  return {
    formatVersion: FORMAT_VERSION,
    runDir,
    ...summarize(records),
    sideBySide: sides.length > 0 ? sides : undefined,
    releases: releasesIn(data).map((release) => shipDecisionOf(data, release)),
    runs: data.runs.map(
      ({ dir, integrity, manifest: { id, release, startedAt, harness, browser, shards } }) => ({
        id,
        dir,
        release,
        startedAt,
        harness,
        browser,
        shards: shards && { held: shards.held, total: shards.total },
        integrity: integrity.is,
      }),
    ),
    notices,
    suspects: suspectsIn(records),
    problems,
    records,
  };
}

export const json: Format = (data) => `${printableJson(toResults(data), 2)}\n`;
