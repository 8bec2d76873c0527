import { readRuns } from '../store/find-runs.js';
import { CORPUS_RELEASE } from '../store/layout.js';
import { ledgerOf, verifyRun } from '../store/ledger.js';
import type { Table } from './formats/format.js';

/** What a store holds of some releases, or of all but the failure corpus, with every seal checked. */
export function readTable(out: string, releases?: string[], linksFrom = '.'): Table {
  const all = readRuns(out, releases);
  const own = all.filter(({ manifest }) => manifest.release !== CORPUS_RELEASE);
  const runs = (releases || own.length === 0 ? all : own).map(verifyRun);
  return { ...ledgerOf(runs), runDir: runs.at(-1)?.dir ?? out, linksFrom };
}
