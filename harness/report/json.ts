import { inertJson } from '../base/inert.js';
import { FORMAT_VERSION } from '../store/layout.js';
import type { Format } from './format.js';
import { releasesIn, standingOf } from './standing.js';
import { summarize } from './summary.js';
import { suspectsIn } from './suspects.js';

export const json: Format = (table) => {
  const { runDir, records, notices, problems } = table;
  const runs = table.runs.map(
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
  );
  const releases = releasesIn(table).map((release) => standingOf(table, release));
  const sums = { ...summarize(records), releases, runs, notices, suspects: suspectsIn(records) };
  return `${inertJson({ formatVersion: FORMAT_VERSION, runDir, ...sums, problems, records }, 2)}\n`;
};
