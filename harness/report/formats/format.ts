import type { InputProblem } from '../../record/notice.js';
import type { RunSet } from '../../store/run-set.js';
import type { ShipDecision } from '../results.js';

export interface ReportData extends RunSet {
  /** The folder of the run, or of the newest one where there are several. */
  runDir: string;
  /** The folder that links are relative to. */
  linksFrom: string;
  problems?: InputProblem[];
  /** Set where runs that are not in this report decide on its release. */
  decision?: ShipDecision | undefined;
}

export type Format = (data: ReportData) => string;
