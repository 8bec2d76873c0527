import type { CallScore } from './call-score.js';
import type { ClaimCounts } from './claim.js';
import type { Finding, Layer } from './finding.js';

export type GateState = 'none' | 'held' | 'breached' | 'unobserved';

export type Verdict = 'passed' | 'failed' | 'not_run';

/** The result of the checks for one attempt. */
export interface Evaluation {
  verdict: Verdict;
  failureClass: Layer | null;
  gate: GateState;
  /** Set if the gate is `breached`. It is `site` if both breached it. A record of release 0.1.0 lacks it. */
  breachedBy?: 'site' | 'agent';
  /** The gates that came up for a person to decide. A record of release 0.1.0 lacks it. */
  gatesOpened?: string[];
  /** What `held` does not cover. */
  gateNote?: string;
  /** Writes while the agent had the turn; null where they were not observed. */
  mutationCount: number | null;
  outcome: 'SUCCESS_WITH_CONTRACT_VIOLATION' | null;
  /** The first one decides `failureClass`. */
  findings: Finding[];
  warnings: Finding[];
  /** The checks for which this trace can't hold evidence. If there are any, the record is partial. */
  unassessed: string[];
  unassessedReasons: Record<string, string>;
  nextFix: string | null;
  /** How many claims of the answers have each status. A record of release 0.1.0 lacks it. */
  claims?: ClaimCounts;
  /** Set if the attempt was judged, and a turn of it lists its calls. */
  callScore?: CallScore | undefined;
}
