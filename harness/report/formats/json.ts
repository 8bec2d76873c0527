import { printableJson } from '../../base/escape.js';
import type { AttemptRecord } from '../../record/record.js';
import { FORMAT_VERSION, type Notice } from '../../store/layout.js';
import { releasesIn, shipDecisionOf, type ShipDecision } from '../ship-decision.js';
import { summarize, type GroupSummary, type Summary } from '../summary.js';
import { suspectsIn, type Suspect } from '../suspects.js';
import type { Format, Table } from './format.js';

/** What `--json` prints. */
export interface Results {
  formatVersion: number;
  runDir: string;
  summary: Summary;
  summaries: GroupSummary[];
  releases: ShipDecision[];
  runs: {
    id: string;
    dir: string;
    release: string;
    startedAt: string;
    harness: string;
    browser: string | null;
    shards: { held: number[]; total: number } | undefined;
    integrity: 'sealed' | 'unsealed' | 'edited';
  }[];
  notices: Notice[];
  suspects: Suspect[];
  problems: Table['problems'];
  records: AttemptRecord[];
}

export function documentOf(table: Table): Results {
  const { runDir, records, notices, problems } = table;
  return {
    formatVersion: FORMAT_VERSION,
    runDir,
    ...summarize(records),
    releases: releasesIn(table).map((release) => shipDecisionOf(table, release)),
    runs: table.runs.map(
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

export const json: Format = (table) => `${printableJson(documentOf(table), 2)}\n`;
