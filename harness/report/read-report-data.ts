import { readRuns } from '../store/find-runs.js';
import { CORPUS_RELEASE } from '../store/layout.js';
import { combineRuns, verifyRun } from '../store/run-set.js';
import type { ReportData } from './formats/format.js';

/** What a store holds of some releases, or of all but the failure corpus, with every seal checked. */
export function readReportData(out: string, releases?: string[], linksFrom = '.'): ReportData {
  const all = readRuns(out, releases);
  const own = all.filter(({ manifest }) => manifest.release !== CORPUS_RELEASE);
  const runs = (releases || own.length === 0 ? all : own).map(verifyRun);
  return { ...combineRuns(runs), runDir: runs.at(-1)?.dir ?? out, linksFrom };
}
