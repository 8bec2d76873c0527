import type { InputProblem } from '../../record/notice.js';
import type { RunSet } from '../../store/run-set.js';

export interface ReportData extends RunSet {
  /** The folder of the run, or of the newest one where there are several. */
  runDir: string;
  /** The folder that links are relative to. */
  linksFrom: string;
  problems?: InputProblem[];
}

export type Format = (data: ReportData) => string;
