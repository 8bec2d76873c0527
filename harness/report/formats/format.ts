import type { RunSet } from '../../store/run-set.js';
import type { Results } from '../results.js';

export interface ReportData extends RunSet {
  /** The folder of the run, or of the newest one where there are several. */
  runDir: string;
  /** The folder that links are relative to. */
  linksFrom: string;
  problems?: Results['problems'];
}

export type Format = (data: ReportData) => string;
