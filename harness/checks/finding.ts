import type { Stamp } from '../trace/events.js';
import type { StepView, Timeline } from './timeline.js';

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

/** What a check says, before it is placed in a record. */
export interface Remark {
  check: string;
  layer: Layer;
  step: StepView;
  message: string;
  evidence: (Stamp | undefined)[];
  nextFix: string;
  details?: Details;
  /** The gate that it is about. */
  gate?: string | undefined;
}

/** Collects what the checks say. Later checks read it, so that they blame causes and not consequences. */
export class Notes {
  findings: Remark[] = [];
  warnings: Remark[] = [];
  /** Each check that had no evidence by nature, with the reason. */
  readonly unassessed = new Map<string, string>();

  fail(remark: Remark): void {
    this.findings.push(remark);
  }

  warn(remark: Remark): void {
    this.warnings.push(remark);
  }

  /** Takes back remarks that have turned out to be consequences of something else. */
  withdraw(remarks: Remark[]): void {
    this.findings = this.findings.filter((each) => !remarks.includes(each));
    this.warnings = this.warnings.filter((each) => !remarks.includes(each));
  }

  skip(check: string, reason: string): void {
    if (!this.unassessed.has(check)) this.unassessed.set(check, reason);
  }

  /** Whether a step already has a finding, in any of these layers if some are named. */
  blames(step: StepView, ...layers: Layer[]): boolean {
    return this.findings.some(
      (each) => each.step === step && (layers.length === 0 || layers.includes(each.layer)),
    );
  }
}

/** A pure function from a trace, read against its scenario, to notes. */
export type Check = (timeline: Timeline, notes: Notes) => void;
