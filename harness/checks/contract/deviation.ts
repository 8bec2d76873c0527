import type { Layer } from '../../record/finding.js';
import type { Stage } from '../../suite/schema/contract.js';
import type { EventMeta } from '../../trace/events.js';
import type { StageRun } from './runs.js';

export const DEVIATIONS = {
  stage_skipping: 'selection',
  gate_bypass: 'selection',
  recovery_violation: 'selection',
  silent_state_mutation: 'arguments',
  output_contract_mismatch: 'arguments',
  evidence_gap: 'grounding',
} satisfies Record<string, Layer>;

/** One departure from a contract. */
export interface Deviation {
  kind: keyof typeof DEVIATIONS;
  /** The run that departed. */
  run: StageRun;
  /** The stage that should have come next, or whose values should have been kept. */
  expected: Stage;
  /** What is wrong, in words that fit a call that was made as well as one that the gateway refuses. */
  problem: string;
  /** What an agent that is refused is told to do. */
  remedy: string;
  nextFix: string;
  evidence: (EventMeta | undefined)[];
}

/** Such as "`quote` (get_quote)". */
export function describeStage({ name, tool, file }: Stage): string {
  return (tool ?? file) === name ? `\`${name}\`` : `\`${name}\` (${tool ?? file})`;
}

/** How a stage is done, as an order to an agent. */
export function howToDo({ tool, file }: Stage): string {
  return tool === undefined ? `Write ${file}` : `Call ${tool}`;
}
