import { distinct } from '../../../base/group.js';
import { clip } from '../../../base/text.js';
import { isBreach } from '../../../record/finding.js';
import type { AttemptRecord } from '../../../record/record.js';
import { toolsOf } from '../../../store/run-set.js';
import { compare } from '../../compare/compare.js';
import { describeCatalogChange, changeLines, describeTotals } from '../../compare/words.js';
import { gridOf } from '../../grid.js';
import { currentRecords, releasesIn, shipDecisionOf } from '../../ship/decision.js';
import { sideBySide } from '../../side-by-side.js';
import { breakdownOf, isPartial, summarize } from '../../summary.js';
import { suspectsIn } from '../../suspects.js';
import { describeAgent, describeCause, describeGate } from '../../words.js';
import type { ReportData } from '../format.js';
import type { Changes, PageData, ReleaseView } from './page-data.js';

/** The figures and the grid. `attempts` has the order of `data.records`. */
export function pageDataOf(data: ReportData): PageData {
  const { records } = data;
  const grid = gridOf(records);
  const places = new Map(
    grid.rows.flatMap(({ cells }, row) =>
      cells.flatMap((attempts, column) => attempts.map((record) => [record, { row, column }] as const)),
    ),
  );
  const placeOf = (record: AttemptRecord): { row: number; column: number } =>
    places.get(record) ?? { row: 0, column: 0 };
  const releases = releasesIn(data).map((release) => ({ release, current: currentRecords(data, release) }));
  return {
    releases: releases.map(({ release, current }, index): ReleaseView => {
      const before = releases[index - 1];
      return {
        ...shipDecisionOf(data, release),
        ...breakdownOf(current),
        summary: summarize(current).summary,
        current: distinct(current.map((record) => placeOf(record).column)),
        notices: data.notices.flatMap((notice) => (notice.release === release ? notice.message : [])),
        suspects: suspectsIn(current),
        sideBySide: sideBySide(current),
        runs: data.runs
          .filter(({ manifest }) => manifest.release === release)
          .map(({ manifest: { id, startedAt, harness, browser }, integrity }) => ({
            id,
            startedAt,
            harness,
            browser,
            integrity: integrity.is,
          })),
        ...(before && { since: changesSince(before.current, current, data) }),
      };
    }),
    columns: summarize(records).summaries.map(({ cells: _cells, categories: _categories, ...group }) => ({
      ...group,
      agent: describeAgent(group),
    })),
    rows: grid.rows.map(({ suite, scenario, cells }) => ({
      suite,
      scenario,
      tags: distinct(cells.flat().flatMap(({ tags }) => tags)),
    })),
    attempts: records.map((record) => ({
      id: record.id,
      ...placeOf(record),
      version: record.scenarioVersion,
      verdict: record.verdict,
      layer: record.failureClass,
      gate: record.gate,
      gateWords: (record.breachedBy ?? record.gateNote) && describeGate(record),
      partial: isPartial(record),
      checks: distinct(record.findings.map(({ check }) => check)),
      cause: clip(record.findings.find(isBreach)?.message ?? describeCause(record), 240),
    })),
  };
}

function changesSince(before: AttemptRecord[], after: AttemptRecord[], { runs }: ReportData): Changes {
  const comparison = compare(before, after, toolsOf(runs));
  return {
    release: comparison.before.release,
    total: describeTotals(comparison),
    changes: changeLines(comparison).map(({ lines, ...kind }) => ({
      ...kind,
      lines: lines.map(({ tracePath: _tracePath, ...line }) => line),
    })),
    catalog: comparison.catalog.map((change) => ({
      tool: change.tool,
      words: describeCatalogChange(change),
    })),
  };
}
