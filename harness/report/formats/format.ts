import type { RunSet } from '../../store/run-set.js';
import type { Results } from '../results.js';

/** What a report is made from. */
export interface ReportData extends RunSet {
  /** The folder of the run, or of the newest one where there are several. */
  runDir: string;
  /** The folder that links are relative to. */
  linksFrom: string;
  problems?: Results['problems'];
}

/** One way to write a verdict table. */
export type Format = (table: ReportData) => string;
