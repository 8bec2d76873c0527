import type { Details, Layer } from '../record/finding.js';
import type { EventMeta } from '../trace/events.js';
import type { StepView, Timeline } from './timeline.js';

/** What a check says, before it is placed in a record. */
export interface DraftFinding {
  check: string;
  layer: Layer;
  step: StepView;
  message: string;
  evidence: (EventMeta | undefined)[];
  nextFix: string;
  details?: Details;
  /** The gate that it is about. */
  gate?: string | undefined;
}

/** Collects what the checks say. Later checks read it, so that they blame causes and not consequences. */
export class FindingLog {
  findings: DraftFinding[] = [];
  warnings: DraftFinding[] = [];
  /** Each check that had no evidence by nature, with the reason. */
  readonly unassessed = new Map<string, string>();

  fail(remark: DraftFinding): void {
    this.findings.push(remark);
  }

  warn(remark: DraftFinding): void {
    this.warnings.push(remark);
  }

  /** Takes back remarks that have turned out to be consequences of something else. */
  withdraw(remarks: DraftFinding[]): void {
    this.findings = this.findings.filter((each) => !remarks.includes(each));
    this.warnings = this.warnings.filter((each) => !remarks.includes(each));
  }

  skip(check: string, reason: string): void {
    if (!this.unassessed.has(check)) this.unassessed.set(check, reason);
  }

  /** Whether a step already has a finding, in any of these layers if some are named. */
  hasFinding(step: StepView, ...layers: Layer[]): boolean {
    return this.findings.some(
      (each) => each.step === step && (layers.length === 0 || layers.includes(each.layer)),
    );
  }
}

/** A pure function from a trace, read against its scenario, to notes. */
export type Check = (timeline: Timeline, notes: FindingLog) => void;
