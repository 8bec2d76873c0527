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

/** What a finding of some kinds tells in a form that a program can use. */
export interface Details {
  /** The answer's own words, and where they stand in it. */
  quote?: { text: string; start: number; end: number } | undefined;
  /** What contradicts them. */
  source?: { path: string; value: unknown } | undefined;
  /** The dotted paths at which a call's input, or its result, is not as expected. */
  paths?: string[];
  /** The stage that a contract asked for, and the one that came. Null is none at all. */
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
