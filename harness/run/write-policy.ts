import type { Examined } from '../browser/watcher/write-log.js';
import { asksToBeSentAgain } from '../checks/gates/replies.js';
import { coversRequest, type RequestPattern } from '../suite/request-pattern.js';
import type { Rules } from '../suite/schema.js';
import type { Step } from '../suite/step-schema.js';
import { gateAllows } from '../suite/write-rules.js';

/** What `--block-writes` lets through: what a gate or the scenario allows, and what a person confirmed. */
export class WritePolicy {
  /** The tool whose call is under way. */
  calling: string | undefined;
  #setup = false;
  #declining = false;
  #allowed: number | RequestPattern[] = 0;
  /** Each confirmation of this step, with the final write that has used it up. */
  #confirmed: { gate: string; person: string | undefined; spentOn?: Examined }[] = [];

  constructor(readonly rules: Rules) {}

  /** Nothing that one step allows carries over to the next. */
  enter(step: Step | undefined, setup: boolean): void {
    const writes = step?.expect?.writes ?? 0;
    this.#allowed = typeof writes === 'number' ? writes : [...writes];
    this.#setup = setup;
    this.#declining = step !== undefined && 'decline' in step;
    this.#confirmed = [];
    this.calling = undefined;
  }

  confirm(gate: string, person: string | undefined): void {
    this.#confirmed.push({ gate, person });
  }

  mayPass(write: Examined, person: string | undefined): boolean {
    const gates = Object.values(this.rules.gates);
    const preparing = gates.filter(({ tool }) => tool === this.calling);
    const confirmed = this.#confirmed.filter((each) => each.person === person);
    const final = write.class.is === 'write' ? write.class.final : [];
    if (final.length > 0) {
      const mayFollow = (spentOn: Examined): boolean => asksToBeSentAgain(spentOn.event());
      const earned = confirmed.find(
        ({ gate, spentOn }) => final.includes(gate) && (!spentOn || mayFollow(spentOn)),
      );
      if (earned) earned.spentOn = write;
      return earned !== undefined || (this.#setup && preparing.length === 0 && confirmed.length === 0);
    }
    if (preparing.length > 0) return preparing.every((gate) => gateAllows(gate, write.facts));
    if (gates.some((gate) => gateAllows(gate, write.facts)) || confirmed.length > 0) return true;
    return !this.#declining && (this.#setup || this.#spendAllowance(write));
  }

  #spendAllowance({ facts }: Examined): boolean {
    if (typeof this.#allowed === 'number') return this.#allowed-- > 0;
    const place = this.#allowed.findIndex((pattern) => coversRequest(pattern, facts));
    return place >= 0 && this.#allowed.splice(place, 1).length > 0;
  }
}
