import { readRuns } from '../store/find-runs.js';
import { ledgerOf, verified } from '../store/ledger.js';
import type { Table } from './format.js';

/** What a store holds of some releases, or of all, with every seal checked. */
export function readTable(out: string, releases?: string[], linksFrom = '.'): Table {
  const runs = readRuns(out, releases).map(verified);
  return { ...ledgerOf(runs), runDir: runs.at(-1)?.dir ?? out, linksFrom };
}
