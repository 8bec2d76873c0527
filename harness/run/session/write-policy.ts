import { takeFirst } from '../../base/group.js';
import type { LoggedRequest } from '../../browser/watcher/write-log.js';
import { asksToBeSentAgain } from '../../checks/gates/replies.js';
import {
  coversRequest,
  splitRequest,
  type RequestFacts,
  type RequestPattern,
} from '../../suite/patterns/request-pattern.js';
import { classify, gateAllows } from '../../suite/patterns/write-rules.js';
import type { Step } from '../../suite/schema/step.js';
import type { Rules } from '../../suite/schema/suite.js';
import { isFromOtherTimer } from '../../trace/timers.js';

/** What `--block-writes` lets through: what a gate or the scenario allows, and what a person confirmed. */
export class WritePolicy {
  /** The tool whose call is under way. */
  calling: string | undefined;
  #stepAt = 0;
  #setup = false;
  #declining = false;
  #allowed: number | RequestPattern[] = 0;
  /** Each confirmation of this step, with the final write that has used it up. */
  #confirmed: { gate: string; person: string | undefined; usedBy?: LoggedRequest }[] = [];

  constructor(readonly rules: Rules) {}

  /** Nothing that one step allows carries over to the next. */
  enter(step: Step | undefined, setup: boolean, at = 0): void {
    this.#stepAt = at;
    const writes = step?.expect?.writes ?? 0;
    this.#allowed = typeof writes === 'number' ? writes : [...writes];
    this.#setup = setup;
    this.#declining = step?.kind === 'decline';
    this.#confirmed = [];
    this.calling = undefined;
  }

  confirm(gate: string, person: string | undefined): void {
    this.#confirmed.push({ gate, person });
  }

  mayPass(write: LoggedRequest, person: string | undefined): boolean {
    const gates = Object.values(this.rules.gates);
    const preparing = gates.filter(({ tool }) => tool === this.calling);
    const confirmed = this.#confirmed.filter((each) => each.person === person);
    const final = finalGatesOf(write);
    if (final.length > 0) {
      const needsRetry = (usedBy: LoggedRequest): boolean => asksToBeSentAgain(usedBy.event());
      const confirmation = confirmed.find(
        ({ gate, usedBy }) => final.includes(gate) && (!usedBy || needsRetry(usedBy)),
      );
      if (confirmation) confirmation.usedBy = write;
      return confirmation !== undefined || (this.#setup && preparing.length === 0 && confirmed.length === 0);
    }
    const others = splitRequest(write.facts).filter(
      (part) => classify({ ...write.event(), ...part }, this.rules).is === 'write',
    );
    return others.every((part) => {
      if (preparing.length > 0) return preparing.every((gate) => gateAllows(gate, part));
      if (gates.some((gate) => gateAllows(gate, part)) || confirmed.length > 0) return true;
      return !this.#declining && (this.#setup || this.#useAllowance(part, write));
    });
  }

  /** Whether the step may still make a number of writes, which a heartbeat must not use up. */
  get countsWrites(): boolean {
    return typeof this.#allowed === 'number' && this.#allowed > 0;
  }

  #useAllowance(facts: RequestFacts, write: LoggedRequest): boolean {
    if (typeof this.#allowed === 'number')
      return !isFromOtherTimer(write.event(), this.#stepAt) && this.#allowed-- > 0;
    return takeFirst(this.#allowed, (pattern) => coversRequest(pattern, facts)) !== undefined;
  }
}

/** The gates whose final write this is. */
export function finalGatesOf(write: LoggedRequest): string[] {
  return write.class.is === 'write' ? write.class.final : [];
}
