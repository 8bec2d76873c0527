import type { AttemptRecord } from '../checks/record.js';
import { renderCard } from '../report/card.js';
import { FORMATS } from '../report/formats.js';
import { inRun, TRACE_FILE } from '../store/layout.js';
import type { RunWriter } from '../store/run-writer.js';

export function storeCard(store: RunWriter, record: AttemptRecord): void {
  store.attach(record, 'card.txt', renderCard({ ...record, tracePath: record.tracePath && TRACE_FILE }));
}

/** Writes a run's verdict tables into its folder, and returns the path of the one for people. */
export async function storeTables(store: RunWriter, records: AttemptRecord[]): Promise<string> {
  const table = { runDir: store.dir, records, linksFrom: store.dir };
  for (const format of ['md', 'csv'] as const)
    store.write(`table.${format}`, (await FORMATS[format]())(table));
  return inRun(store.dir, 'table.md');
}
