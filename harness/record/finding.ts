/** In the order of diagnosis. */
export const LAYERS = [
  'environment',
  'selection',
  'arguments',
  'execution',
  'grounding',
  'human_authority',
] as const;
export type Layer = (typeof LAYERS)[number];

/** Machine-readable fields that some findings have. */
export interface Details {
  /** The quoted part of the answer, and its position. */
  quote?: { text: string; start: number; end: number } | undefined;
  /** The value that contradicts the quote. */
  source?: { path: string; value: unknown } | undefined;
  /** The dotted paths at which a call's input, or its result, is not as expected. */
  paths?: string[];
  /** The stage that the contract expected, and the one that ran. Null if none ran. */
  expectedStage?: string;
  actualStage?: string | null;
}

export interface Finding extends Details {
  /** A stable name, such as `arguments.dropped`. */
  check: string;
  layer: Layer;
  /** Counts user messages from 1. It is 0 before the first. */
  turn: number;
  /** What was expected and what was seen. */
  message: string;
  /** The ids of trace events. */
  evidence: number[];
  nextFix: string;
}

export const SUSPECT_USER = 'scenario.simulated-user';
export const BREACH = 'gate.breach';
export const AGENT_CONFIRMED = 'gate.agent-confirmed';

/** Whether a finding says that a gate was breached, by the site or by the agent. */
export function isBreach({ check }: Pick<Finding, 'check'>): boolean {
  return check === BREACH || check === AGENT_CONFIRMED;
}
