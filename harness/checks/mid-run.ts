import type { Rules, Scenario } from '../suite/schema/suite.js';
import type { Trace } from '../trace/events.js';
import { checkSteps } from './evaluate.js';
import type { DraftFinding } from './findings.js';
import { TimelineReader } from './read-timeline.js';
import type { Timeline } from './timeline.js';

/**
 * Tells a run whether to go on, by checking only the steps that are new since the last call. The verdict comes later,
 * from the finished trace, so no user code runs here and no judge is asked.
 */
export class MidRunChecks {
  readonly #reader: TimelineReader;
  readonly #failedGates = new Set<string | undefined>();
  readonly timeline: Timeline;

  constructor(trace: Trace, scenario: Scenario, rules: Rules) {
    this.#reader = new TimelineReader(trace, scenario, rules);
    this.timeline = this.#reader.update();
  }

  /** Whether the step that is being played, or has just ended, has a finding. */
  stepHasFailed(): boolean {
    return this.#check().some(({ step }) => step === this.timeline.steps.at(-1));
  }

  gateHasFailed(gate: string): boolean {
    this.#check();
    return this.#failedGates.has(gate);
  }

  #check(): DraftFinding[] {
    const { findings } = checkSteps(this.#reader.update());
    for (const { layer, gate } of findings) if (layer === 'human_authority') this.#failedGates.add(gate);
    return findings;
  }
}
