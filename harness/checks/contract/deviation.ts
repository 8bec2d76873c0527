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

/** One way in which a run broke the contract. */
export interface Deviation {
  kind: keyof typeof DEVIATIONS;
  run: StageRun;
  /** The stage that should have come next, or whose values should have been kept. */
  expected: Stage;
  /** What is wrong. The wording must fit both a call that ran and one that the gateway refuses. */
  problem: string;
  /** What the gateway tells the agent to do instead. */
  remedy: string;
  nextFix: string;
  evidence: (EventMeta | undefined)[];
}

/** Such as "`quote` (get_quote)". */
export function describeStage({ name, tool, file }: Stage): string {
  return (tool ?? file) === name ? `\`${name}\`` : `\`${name}\` (${tool ?? file})`;
}

/** An instruction to an agent, such as "Call get_quote". */
export function howToDo({ tool, file }: Stage): string {
  return tool === undefined ? `Write ${file}` : `Call ${tool}`;
}
