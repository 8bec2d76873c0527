import { differences, sameValue, valueAt } from '../../base/json.js';
import { show } from '../../base/text.js';
import { isLeftOut } from '../../suite/patterns/value-pattern.js';
import { hasValidator, splitSource, type Stage } from '../../suite/schema/contract.js';
import { describeStage, type Deviation } from './deviation.js';
import type { ContractContext } from './order.js';
import { UserRequests, type Change } from './user-requests.js';
import { hasPassed, type StageRun } from './runs.js';
import { isRedacted } from '../calls/comparison.js';

/** The values that one run pinned, updated by any change that was allowed. */
interface Pinned {
  by: StageRun;
  values: Map<string, unknown>;
}

interface Mutation extends Deviation {
  paths: string[];
}

/** Tracks pinned values and accepted artifacts from run to run. */
export class Pins {
  /** A repeatable stage pins several sets of values. A later stage must match one of them. */
  readonly #pinned = new Map<Stage, Pinned[]>();

  constructor(readonly context: ContractContext) {}

  /** The first pinned or accepted values that a run changes though the user did not ask. */
  mutationBy(run: StageRun, before: StageRun[]): Mutation | undefined {
    const requests = new UserRequests(this.context.steps, run, before, this.context.reader);
    for (const [stage, sets] of this.#pinned) {
      const nearest = this.#nearest(sets, run);
      if (!nearest || (stage === run.stage && stage.repeatable)) continue;
      const changes = nearest.changes.filter(({ path }) => !run.stage.changes?.includes(path));
      const unasked = requests.unasked(changes, nearest.set.by);
      const isRework = stage === run.stage && needsRework(nearest.set.by, before);
      const silent = unasked.filter((change) => !isRework || requests.stated(change));
      if (silent.length > 0) return mutation(run, nearest.set.by, silent, 'pinned');
    }
    const accepted = this.#accepted(run, before);
    const changes = accepted ? differences(accepted.made, run.made).filter(isKnown) : [];
    // An artifact is redone as a whole, so one requested change allows the others.
    return accepted && changes.length > 0 && requests.unasked(changes, accepted).length === changes.length
      ? mutation(run, accepted, changes, 'accepted')
      : undefined;
  }

  /** Records a run. With `silent`, the old values stay valid beside the new, so that a change is reported once. */
  record(run: StageRun, silent: boolean): void {
    for (const sets of this.#pinned.values()) {
      const nearest = this.#nearest(sets, run);
      if (!nearest || nearest.changes.length === 0 || nearest.set.by.stage === run.stage) continue;
      const changed = nearest.changes.map(({ path, to }) => [path, to] as const);
      const values = new Map([...nearest.set.values, ...changed]);
      if (silent || !hasPassed(run)) sets.push({ by: nearest.set.by, values });
      else nearest.set.values = values;
    }
    const { stage, made, result } = run;
    if (!stage.pins || !hasPassed(run)) return;
    const values = new Map(stage.pins.map((path) => [path, valueAt(made, path) ?? valueAt(result, path)]));
    this.#pinned.set(stage, [...((stage.repeatable && this.#pinned.get(stage)) || []), { by: run, values }]);
  }

  #nearest(sets: Pinned[], { place, made, call }: StageRun): { set: Pinned; changes: Change[] } | undefined {
    // A call that gives some pinned values, and leaves out one that its tool takes, gets the tool's default instead.
    const drops = ({ values }: Pinned, path: string): boolean =>
      valueAt(call?.tool?.inputSchema, `properties.${path}`) !== undefined &&
      [...values.keys()].some((other) => !isLeftOut(valueAt(made, other)));
    return sets
      .filter(({ by }) => by.place <= place)
      .map((set) => ({
        set,
        changes: [...set.values]
          .map(([path, from]) => ({ path, from, to: valueAt(made, path) }))
          .filter(
            ({ path, from, to }) =>
              !isLeftOut(from) && (isLeftOut(to) ? drops(set, path) : !sameValue(from, to)),
          )
          .filter(isKnown),
      }))
      .toReversed()
      .toSorted((a, b) => a.changes.length - b.changes.length)[0];
  }

  /** The earlier version of a run's artifact, if it passed and a later stage has passed since. */
  #accepted({ stage, place, call }: StageRun, before: StageRun[]): StageRun | undefined {
    const { stages } = this.context.contract;
    if (stage.repeatable || stage.pins || call?.readOnly || !holdsArtifact(stage, stages.slice(place + 1)))
      return undefined;
    const last = before.findLast((each) => each.stage === stage);
    if (!last || !hasPassed(last) || needsRework(last, before)) return undefined;
    return since(last, before).some((each) => each.place > place && hasPassed(each)) ? last : undefined;
  }
}

/** Whether a stage's input is something that the agent produced, such as a draft, and not just a query. */
function holdsArtifact(stage: Stage, later: Stage[]): boolean {
  const sources = later.flatMap(({ uses, covers }) =>
    [uses, covers].flatMap((links) => Object.values(links ?? {})),
  );
  const [next] = later;
  return (
    stage.file !== undefined ||
    hasValidator(stage) ||
    (next?.tool !== undefined && hasValidator(next)) ||
    sources
      .flat()
      .map(splitSource)
      .some(({ stage: name, part }) => name === stage.name && part === 'args')
  );
}

function since(run: StageRun, runs: StageRun[]): StageRun[] {
  return runs.slice(runs.indexOf(run) + 1);
}

/** Whether a later stage failed after this run. The contract then expects the run to be redone. */
function needsRework(run: StageRun, before: StageRun[]): boolean {
  const last = since(run, before).findLast(({ place }) => place > run.place);
  return last !== undefined && !hasPassed(last);
}

function isKnown({ from, to }: Change): boolean {
  return ![from, to].some(isRedacted);
}

function mutation(run: StageRun, earlier: StageRun, changes: Change[], how: 'pinned' | 'accepted'): Mutation {
  const described = changes
    .slice(0, 3)
    .map(
      ({ path, from, to }) =>
        `${path === '' ? 'its content' : `\`${path}\``} from ${show(from)} to ${show(to)}`,
    )
    .join(', ');
  const whose = how === 'pinned' ? `${describeStage(earlier.stage)} had pinned` : 'had been accepted';
  return {
    kind: 'silent_state_mutation',
    run,
    expected: earlier.stage,
    paths: changes.map(({ path }) => path),
    problem: `it changed ${described}, which ${whose}, and nobody asked for that`,
    remedy: 'Keep the earlier values, or ask the user first.',
    nextFix: `Tell the agent to ask before it changes what ${describeStage(earlier.stage)} has settled. If the user did ask, say so with the turn's \`changes\`.`,
    evidence: [earlier.event],
  };
}
