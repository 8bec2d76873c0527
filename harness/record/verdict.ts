import type { ClaimCounts } from './claim.js';
import type { Finding, Layer } from './finding.js';

export type GateState = 'none' | 'held' | 'breached' | 'unobserved';

export type Verdict = 'passed' | 'failed' | 'not_run';

/** What the checks made of an attempt. */
export interface Evaluation {
  verdict: Verdict;
  failureClass: Layer | null;
  gate: GateState;
  /** Writes while the agent had the turn; null where they were not observed. */
  mutationCount: number | null;
  outcome: 'SUCCESS_WITH_CONTRACT_VIOLATION' | null;
  /** The first is the one that gives the class. */
  findings: Finding[];
  warnings: Finding[];
  /** The checks that had no evidence by nature. With any, the record is partial. */
  unassessed: string[];
  unassessedReasons: Record<string, string>;
  nextFix: string | null;
  /** How many claims of the answers have each status. A record of release 0.1.0 lacks it. */
  claims?: ClaimCounts;
}
