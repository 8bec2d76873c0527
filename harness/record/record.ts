import type { ContractPath, StepDigest, ToolUse } from './digest.js';
import type { Evaluation } from './verdict.js';

/** Identifies an attempt. All of it is known before the attempt runs. */
export interface PlannedAttempt {
  id: string;
  suite: string;
  scenario: string;
  scenarioVersion: string;
  tags: string[];
  category?: string | undefined;
  agent: string;
  /** The folder that a command agent ran in. */
  cwd?: string | undefined;
  /** Set if the agent shared the browser. With `only` it was offered none of the page's tools. */
  browser?: true | 'only' | undefined;
  /** The name of the system prompt. */
  prompt?: string | undefined;
  /** Counts repeats from 1. */
  attempt: number;
  release: string;
  revision: string;
  startPath: string;
  /** Set by `check`: the scenario that the trace was evaluated against, if any. */
  judgedAs?: string | undefined;
  /** Set by `check`: where the trace came from. `attempt` is the same each time that trace is evaluated. */
  source?: { file: string; line?: number | undefined; attempt: string };
}

/** What a model used. A total is null if any reply did not report its share. */
export interface Usage {
  /** The model's replies. It is 0 where they can't be seen. */
  steps: number;
  inputTokens: number | null;
  outputTokens: number | null;
  /** Those of `inputTokens` that came from the provider's cache. */
  cachedTokens?: number | undefined;
  cost: number | null;
}

/** The verdict on one attempt. Once stored, it is never rewritten. */
export interface AttemptRecord extends PlannedAttempt, Evaluation {
  /** Null for an attempt that never started. */
  tracePath: string | null;
  /** Why an attempt was skipped or never reached. */
  notRunReason?: string;
  durationMs: number | null;
  /** Of a model agent, or of an outside agent that reports its cost. */
  usage?: Usage | undefined;
  simulatedUserUsage?: Usage | undefined;
  judgeUsage?: Usage | undefined;
  /** Set if the scenario has no turn, so that the attempt says nothing of its agent. Never set for a scripted agent. */
  siteOnly?: boolean | undefined;
  steps: StepDigest[];
  contract?: ContractPath | undefined;
  tools: ToolUse;
}

/** Whether an agent only follows the scenario or a recording, so that its verdicts test the site and no model. */
export function isScripted(agent: string): boolean {
  return agent === 'scripted' || agent === 'replay';
}

const SKIPPED = 'Skipped: ';

/** The record of an attempt that its suite skips. */
export function skipped(planned: PlannedAttempt, why: string): AttemptRecord {
  return neverRan(planned, SKIPPED + why);
}

export function wasSkipped({ notRunReason }: AttemptRecord): boolean {
  return notRunReason?.startsWith(SKIPPED) ?? false;
}

/** The record of an attempt that was never reached. */
export function neverRan(
  planned: PlannedAttempt,
  notRunReason = 'The run ended before this attempt did.',
): AttemptRecord {
  return {
    ...planned,
    tracePath: null,
    verdict: 'not_run',
    failureClass: null,
    gate: 'none',
    mutationCount: null,
    outcome: null,
    findings: [],
    warnings: [],
    unassessed: [],
    unassessedReasons: {},
    nextFix: null,
    claims: { supported: 0, contradicted: 0, unverified: 0, unchecked: 0 },
    notRunReason,
    durationMs: null,
    steps: [],
    tools: { offered: [], called: [] },
  };
}
