import { UserError } from '../base/errors.js';
import type { AttemptRecord } from '../record/record.js';
import { inRun, TRACE_FILE } from '../store/layout.js';
import { combineRuns } from '../store/run-set.js';
import type { RunWriter } from '../store/run-writer.js';
import { renderCard } from './card.js';
import type { ReportData } from './formats/format.js';
import { FORMATS } from './formats/index.js';

const FILES = { md: 'table.md', csv: 'table.csv', html: 'report.html' } as const;

export function storeCard(store: RunWriter, record: AttemptRecord): void {
  store.attach(record, 'card.txt', renderCard({ ...record, tracePath: record.tracePath && TRACE_FILE }));
}

/** Writes a run's tables and its report into its folder, and seals it. A shard's are of its own share. */
export async function finishRun(
  store: RunWriter,
  records: AttemptRecord[],
  problems: ReportData['problems'] = [],
): Promise<ReportData> {
  // A new seal must not hide that what was judged had been edited.
  for (const { message, edited } of problems) if (edited) store.addNotice('edited', message);
  const { dir, manifest, tools } = store;
  const run = {
    dir,
    manifest,
    records,
    tools,
    unfinished: new Set<string>(),
    damage: [],
    integrity: { is: 'sealed' } as const,
  };
  const isShard = manifest.shards !== undefined && !manifest.mergedFrom;
  const ledger = combineRuns([isShard ? { ...run, manifest: { ...manifest, shards: undefined } } : run]);
  const table = { ...ledger, runs: [run], runDir: dir, linksFrom: dir };
  if (isShard)
    table.notices.push({
      release: manifest.release,
      kind: 'one-shard',
      message: `This is only shard ${manifest.shards?.held.join()} of ${manifest.shards?.total}.`,
    });
  for (const [format, name] of Object.entries(FILES))
    store.write(name, (await FORMATS[format as keyof typeof FILES]())(table));
  store.seal();
  return table;
}

/** `check` stores a run for each release that it meets, and tells of them as one. */
export function joinReportData(
  tables: ReportData[],
  problems: NonNullable<ReportData['problems']>,
): ReportData {
  const [first] = tables;
  if (!first) throw new UserError('input', 'There was no trace to judge.');
  const all = <Key extends 'runs' | 'records' | 'notices'>(key: Key): ReportData[Key] =>
    tables.flatMap((table) => table[key] as unknown[]) as ReportData[Key];
  return { ...first, runs: all('runs'), records: all('records'), notices: all('notices'), problems };
}

export function outputPath({ runDir }: ReportData, format: keyof typeof FILES): string {
  return inRun(runDir, FILES[format]);
}
