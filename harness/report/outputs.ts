import type { AttemptRecord } from '../checks/record.js';
import { inRun, TRACE_FILE } from '../store/layout.js';
import { ledgerOf } from '../store/ledger.js';
import type { RunWriter } from '../store/run-writer.js';
import { renderCard } from './card.js';
import type { Table } from './format.js';
import { FORMATS } from './formats.js';

const FILES = { md: 'table.md', csv: 'table.csv', html: 'report.html' } as const;

export function storeCard(store: RunWriter, record: AttemptRecord): void {
  store.attach(record, 'card.txt', renderCard({ ...record, tracePath: record.tracePath && TRACE_FILE }));
}

/** Writes a run's tables and its report into its folder, and seals it. A shard's are of its own share. */
export async function finishRun(store: RunWriter, records: AttemptRecord[]): Promise<Table> {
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
  const ledger = ledgerOf([isShard ? { ...run, manifest: { ...manifest, shards: undefined } } : run]);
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

export function outputPath({ runDir }: Table, format: keyof typeof FILES): string {
  return inRun(runDir, FILES[format]);
}
