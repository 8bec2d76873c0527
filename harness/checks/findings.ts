import type { Details, Layer } from '../record/finding.js';
import type { EventMeta } from '../trace/events.js';
import type { StepView, Timeline } from './timeline.js';

/** A finding that still refers to its step and events. The record has their numbers instead. */
export interface DraftFinding {
  check: string;
  layer: Layer;
  step: StepView;
  message: string;
  evidence: (EventMeta | undefined)[];
  nextFix: string;
  details?: Details;
  gate?: string;
  /** Set on `selection.missing` if the catalog did not have the tool. */
  notInCatalog?: boolean;
}

/** `layer` can be left out if the check's name starts with it, as `execution.timeout` does. */
export type NewFinding = Omit<DraftFinding, 'layer'> & ({ layer: Layer } | { check: `${Layer}.${string}` });

/** The part of a finding that says what is wrong. The caller adds the step and the evidence. */
export type Problem = Pick<DraftFinding, 'check' | 'message' | 'nextFix' | 'details'>;

/** Collects findings. Later checks read it, so that they report causes and not consequences. */
export class FindingLog {
  findings: DraftFinding[] = [];
  warnings: DraftFinding[] = [];
  /** The checks for which this trace can't hold evidence, each with the reason. */
  readonly unassessed = new Map<string, string>();

  fail(finding: NewFinding): void {
    this.findings.push(withLayer(finding));
  }

  warn(finding: NewFinding): void {
    this.warnings.push(withLayer(finding));
  }

  /** Removes findings and warnings that turned out to be consequences of something else. */
  withdraw(findings: DraftFinding[]): void {
    this.findings = this.findings.filter((each) => !findings.includes(each));
    this.warnings = this.warnings.filter((each) => !findings.includes(each));
  }

  skip(check: string, reason: string): void {
    if (!this.unassessed.has(check)) this.unassessed.set(check, reason);
  }

  /** Whether a step has a finding: in one of `layers`, or in any layer if none is given. */
  hasFinding(step: StepView, ...layers: Layer[]): boolean {
    return this.findings.some(
      (each) => each.step === step && (layers.length === 0 || layers.includes(each.layer)),
    );
  }
}

function withLayer(finding: NewFinding): DraftFinding {
  return { layer: finding.check.split('.')[0] as Layer, ...finding };
}

/** Reads a timeline and adds to the log. It has no other effect. */
export type Check = (timeline: Timeline, log: FindingLog) => void;
