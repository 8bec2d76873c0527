import { readerFor } from '../../language/reader.js';
import type { Contract, Stage } from '../../suite/schema/contract.js';
import { eventsOf } from '../../trace/events.js';
import type { Timeline } from '../timeline.js';
import type { Deviation } from './deviation.js';
import { uncovered, untraced } from './links.js';
import {
  agree,
  excessRetry,
  forbiddenStops,
  orderViolations,
  type ContractContext,
  type OrderViolation,
} from './order.js';
import { Pins } from './pins.js';
import { hasPassed, readRuns, type StageRun } from './runs.js';

/** Follows an attempt through its contract. The check and the gateway both use it, so they can't disagree. */
export class ContractTracker {
  /** Every try of a stage, those that the gateway refused included. */
  readonly runs: StageRun[];
  readonly deviations: Deviation[] = [];
  readonly context: ContractContext;
  readonly #ran: StageRun[] = [];
  readonly #pins: Pins;
  /** The causes that were reported, so that a skipped stage is not reported again for each later stage. */
  readonly #reported = new Set<Stage | StageRun>();

  constructor(timeline: Timeline, contract: Contract) {
    const { steps, rules, trace } = timeline;
    const seesFiles = eventsOf(trace.events, 'workspace').length > 0;
    this.context = { contract, steps, reader: readerFor(rules.words), seesFiles };
    this.#pins = new Pins(this.context);
    this.runs = readRuns(timeline, contract);
    for (const run of this.runs) this.#add(run);
    this.deviations.push(...forbiddenStops(this.#ran, this.context));
  }

  /** The first deviation that a run would cause if it were made. */
  deviationOf(run: StageRun): Deviation | undefined {
    return this.#orderViolations(run)[0] ?? this.#wrongValues(run, false)[0];
  }

  #add(run: StageRun): void {
    if (run.status === 'refused') {
      const deviation = this.deviationOf(run);
      if (deviation) this.deviations.push(deviation);
      return;
    }
    const violations = this.#orderViolations(run);
    const [unreported] = violations.filter(({ cause }) => !this.#reported.has(cause));
    for (const { cause } of violations) this.#reported.add(cause);
    const wrong = this.#wrongValues(run, true);
    // A skipped or failed stage explains the values that can't be traced to it. Likewise, a return to values that a
    // validator rejected is reported as a bypass, and not also as a mutation.
    const repeatsRejected = violations.some(
      ({ kind, cause }) => kind === 'gate_bypass' && 'made' in cause && agree(cause, run),
    );
    const unexplained = wrong.filter(
      ({ kind, expected }) =>
        !violations.some((each) => each.expected === expected) &&
        !(repeatsRejected && kind === 'silent_state_mutation'),
    );
    this.deviations.push(
      ...(unreported ? [unreported] : []),
      ...unexplained.filter((each) => !this.#wasReplaced(each)),
    );
    this.#pins.record(run, wrong[0]?.kind === 'silent_state_mutation');
    this.#ran.push(run);
  }

  #orderViolations(run: StageRun): OrderViolation[] {
    return orderViolations(run, this.#ran, this.context).concat(
      excessRetry(run, this.#ran, this.context) ?? [],
    );
  }

  #wrongValues(run: StageRun, hasRun: boolean): Deviation[] {
    const mutation = this.#pins.mutationBy(run, this.#ran);
    // The runs of a repeatable stage cover the values together, so `covers` is checked only at the last.
    const isLastPart = hasRun && !this.#after(run).some(({ stage }) => stage === run.stage);
    const mismatch =
      untraced(run, this.#ran, mutation?.paths ?? []) ??
      (!run.stage.repeatable || isLastPart ? uncovered(run, this.#ran) : undefined);
    return [mutation ?? [], mismatch ?? []].flat();
  }

  /** Whether a file, or a rejected draft, was replaced before any later stage passed. Its mismatch is then harmless. */
  #wasReplaced({ kind, run }: Deviation): boolean {
    const after = this.#after(run);
    const redone = after.findIndex(({ stage }) => stage === run.stage);
    if (kind !== 'output_contract_mismatch' || redone < 0) return false;
    const later = after.slice(0, redone).filter(({ place }) => place > run.place);
    const turnedDown = [run, ...later].some(({ status }) => status === 'rejected');
    return !later.some(hasPassed) && (turnedDown || run.stage.file !== undefined);
  }

  #after(run: StageRun): StageRun[] {
    return this.runs.slice(this.runs.indexOf(run) + 1).filter(({ status }) => status !== 'refused');
  }
}
