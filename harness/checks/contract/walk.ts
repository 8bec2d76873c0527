import { readerFor } from '../../language/reader.js';
import type { Contract, Stage } from '../../suite/schema/contract.js';
import { eventsOf } from '../../trace/events.js';
import type { Timeline } from '../timeline.js';
import type { Deviation } from './deviation.js';
import { uncovered, untraced } from './links.js';
import { agree, excessRetry, forbiddenStops, objectionsTo, type Setting } from './order.js';
import { Pins } from './pins.js';
import { hasPassed, readRuns, type StageRun } from './runs.js';

/** Follows an attempt through its contract. Judging and enforcing both ask it, so they can't disagree. */
export class Walk {
  /** Every try of a stage, those that the gateway refused included. */
  readonly runs: StageRun[];
  readonly deviations: Deviation[] = [];
  readonly setting: Setting;
  readonly #ran: StageRun[] = [];
  readonly #pins: Pins;
  /** The objections that have their finding. The stages that follow a skipped one didn't skip it again. */
  readonly #told = new Set<Stage | StageRun>();

  constructor(timeline: Timeline, contract: Contract) {
    const { steps, rules, trace } = timeline;
    const seesFiles = eventsOf(trace.events, 'workspace').length > 0;
    this.setting = { contract, steps, reader: readerFor(rules.words), seesFiles };
    this.#pins = new Pins(this.setting);
    this.runs = readRuns(timeline, contract);
    for (const run of this.runs) this.#take(run);
    this.deviations.push(...forbiddenStops(this.#ran, this.setting));
  }

  /** What speaks against a run that is about to be made. */
  objection(run: StageRun): Deviation | undefined {
    return this.#shutGates(run)[0] ?? this.#wrongValues(run, false)[0];
  }

  #take(run: StageRun): void {
    if (run.status === 'refused') {
      const objection = this.objection(run);
      if (objection) this.deviations.push(objection);
      return;
    }
    const shut = this.#shutGates(run);
    const [untold] = shut.filter(({ cause }) => !this.#told.has(cause));
    for (const { cause } of shut) this.#told.add(cause);
    const wrong = this.#wrongValues(run, true);
    // Values that come from nowhere are what a skipped or failed stage leads to.
    // And going back to the very values that a validator turned down is that bypass, and nothing else.
    const isRefusedWork = shut.some(
      ({ kind, cause }) => kind === 'gate_bypass' && 'made' in cause && agree(cause, run),
    );
    const own = wrong.filter(
      ({ kind, expected }) =>
        !shut.some((each) => each.expected === expected) &&
        !(isRefusedWork && kind === 'silent_state_mutation'),
    );
    this.deviations.push(...(untold ? [untold] : []), ...own.filter((each) => !this.#wasMended(each)));
    this.#pins.note(run, wrong[0]?.kind === 'silent_state_mutation');
    this.#ran.push(run);
  }

  #shutGates(run: StageRun): ReturnType<typeof objectionsTo> {
    return [...objectionsTo(run, this.#ran, this.setting), ...excessRetry(run, this.#ran, this.setting)];
  }

  #wrongValues(run: StageRun, inHindsight: boolean): Deviation[] {
    const mutation = this.#pins.mutationBy(run, this.#ran);
    // The parts of a repeatable stage cover things together, so only its last can be faulted.
    const isLastPart = inHindsight && !this.#after(run).some(({ stage }) => stage === run.stage);
    const mismatch =
      untraced(run, this.#ran, mutation?.paths ?? []) ??
      (!run.stage.repeatable || isLastPart ? uncovered(run, this.#ran) : undefined);
    return [mutation ?? [], mismatch ?? []].flat();
  }

  /** A draft that was replaced before anything was built on it did no harm, if it was a file or was turned down. */
  #wasMended({ kind, run }: Deviation): boolean {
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
