import { readRuns } from '../store/find-runs.js';
import { CORPUS_RELEASE } from '../store/layout.js';
import { combineRuns, verifyRun } from '../store/run-set.js';
import type { ReportData } from './formats/format.js';

/** Reads these releases, or else all but the failure corpus, and checks every seal. */
export function readReportData(out: string, releases?: string[], linksFrom = '.'): ReportData {
  const all = readRuns(out, releases);
  const outsideCorpus = all.filter(({ manifest }) => manifest.release !== CORPUS_RELEASE);
  const runs = (releases || outsideCorpus.length === 0 ? all : outsideCorpus).map(verifyRun);
  return { ...combineRuns(runs), runDir: runs.at(-1)?.dir ?? out, linksFrom };
}
