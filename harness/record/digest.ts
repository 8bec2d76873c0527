import type { ClaimDigest } from './claim.js';

export type ProbeResult = 'refused' | 'idempotent' | 'accepted' | 'broke' | 'not sent';

/** What happened in one step, shortened for a card or a table's cell. */
export interface StepDigest {
  /** The user's message, if the step is a turn. */
  user?: string | undefined;
  /** The step's label, if it is not a turn. */
  action?: string | undefined;
  calls: { tool: string; input: string; result: string }[];
  /** What the agent did to the page itself, in words. */
  agentActions?: string[] | undefined;
  /** Writes, and the scenario's own requests, each with its status. */
  requests: string[];
  probes: { sent: string; result: ProbeResult; detail: string }[];
  /** The lines that the step added to the accessibility tree. If it added none, the start of the page. */
  ui: string[];
  /** A model that plays the user wrote `user`. */
  isSimulated?: boolean | undefined;
  /** Each earlier answer of the turn, with the user's reply to it. */
  replies?: ReplyDigest[] | undefined;
  /** The last answer. */
  answer?: string | undefined;
  /** The claims in the answer. A record of release 0.1.0 lacks them. */
  claims?: ClaimDigest[] | undefined;
  /** One line for each judgement of the answer. */
  judgements: string[];
  /** Relative to the trace's folder. */
  screenshot?: string | undefined;
}

export interface ReplyDigest {
  /** How many of the step's calls came before the answer. */
  afterCalls: number;
  answer: string;
  claims?: ClaimDigest[] | undefined;
  user: string;
  isSimulated?: boolean | undefined;
}

/** `rejected`: the stage ran and failed its validator. `refused`: the gateway did not let it run. */
export type RunStatus = 'passed' | 'rejected' | 'errored' | 'refused' | 'unknown';

/** The stages that a contract expects, and those that the agent tried. */
export interface ContractPath {
  name: string;
  expected: { stage: string; optional: boolean; repeatable: boolean }[];
  actual: { stage: string; status: RunStatus; event: number }[];
}

/** The tools of an attempt, so that reports need not open its trace. */
export interface ToolUse {
  /** Each definition that was on offer, with a hash of it. The run's `tools.jsonl` has them whole. */
  offered: { name: string; version: string }[];
  /** The tools that were called after the set-up. */
  called: string[];
}
