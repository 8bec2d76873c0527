import type { ClaimDigest } from './claim.js';

export type ProbeResult = 'refused' | 'idempotent' | 'accepted' | 'broke' | 'not sent';

/** What happened in one step, short enough for a card or a table's cell. The trace has it whole. */
export interface StepDigest {
  /** The user's message, in a turn. */
  user?: string | undefined;
  /** What was done, in any other step. */
  action?: string | undefined;
  calls: { tool: string; input: string; result: string }[];
  /** Writes, and the scenario's own requests, each with its status. */
  requests: string[];
  probes: { sent: string; result: ProbeResult; detail: string }[];
  /** The lines of the accessibility tree that the step brought up, or else the start of the page. */
  ui: string[];
  answer?: string | undefined;
  /** The claims in the answer. A record of release 0.1.0 lacks them. */
  claims?: ClaimDigest[] | undefined;
  /** One line for each judge's word on the answer. */
  judgements: string[];
  /** Relative to the trace's folder. */
  screenshot?: string | undefined;
}

/** `rejected` is a validator's no. `refused` is the gateway's, and then the stage never ran. */
export type RunStatus = 'passed' | 'rejected' | 'errored' | 'refused' | 'unknown';

/** The path that a contract asks for, beside the one that was taken. */
export interface ContractPath {
  name: string;
  expected: { stage: string; optional: boolean; repeatable: boolean }[];
  actual: { stage: string; status: RunStatus; event: number }[];
}

/** Which tools an attempt met, so that reports need not open its trace. */
export interface ToolUse {
  /** Each definition that was on offer, with a hash of it. The run's `tools.jsonl` has them whole. */
  offered: { name: string; version: string }[];
  /** Those that were called after the set-up. */
  called: string[];
}
