import { distinct } from '../../base/group.js';
import { placesAt, sameValue, valueAt, valuesAt } from '../../base/json.js';
import { listFirst, show } from '../../base/text.js';
import { isLeftOut } from '../../suite/patterns/value-pattern.js';
import { splitSource } from '../../suite/schema/contract.js';
import { REDACTED } from '../../trace/secrets.js';
import { describeStage, type Deviation } from './deviation.js';
import { hasPassed, valuesFrom, type StageRun } from './runs.js';

const MOST_SHOWN = 5;

/** The first value of a run that `uses` can't trace to an earlier stage. Skips the paths in `reported`. */
export function untraced(run: StageRun, before: StageRun[], reported: string[]): Deviation | undefined {
  for (const [key, sources] of Object.entries({ ...inherited(run, before), ...run.stage.uses })) {
    const origin = originOf(sources, before);
    if (!origin || reported.includes(key)) continue;
    const untraceable = placesAt(run.made, key).flatMap(([path, value]) => {
      const given = [value].flat().filter((item) => !isLeftOut(item));
      // An argument may be optional, but an item of a list that names nothing is untraceable.
      if (given.length === 0) return key.includes('*') ? [`\`${path}\` is missing`] : [];
      const unknown = given.filter((item) => !isAmong(item, origin.values));
      return unknown.map((item) => `\`${path}\` is ${show(item)}`);
    });
    if (untraceable.length === 0) continue;
    return {
      ...mismatch(run, origin.runs),
      problem: `${listFirst(MOST_SHOWN, untraceable)}, while \`${sources.join('`, `')}\` has ${show(origin.values)}`,
      remedy: `Take \`${key}\` from ${describeStage(origin.runs[0].stage)}.`,
      nextFix: `Say in the description of \`${key}\` that it must be copied from ${describeStage(origin.runs[0].stage)}.`,
    };
  }
  return undefined;
}

/** The `uses` rules of pinned arguments that an earlier stage left out. They apply to this run instead. */
function inherited({ place }: StageRun, before: StageRun[]): Record<string, string[]> {
  const latest = before.filter(
    (run, index) => run.place < place && !before.slice(index + 1).some(({ stage }) => stage === run.stage),
  );
  return Object.fromEntries(
    latest.flatMap(({ stage: { uses = {}, pins = [] }, made, result }) =>
      Object.entries(uses).filter(
        ([key]) => pins.includes(key) && isLeftOut(valueAt(made, key) ?? valueAt(result, key)),
      ),
    ),
  );
}

/** The first earlier values that `covers` finds in none of a stage's runs. */
export function uncovered(run: StageRun, before: StageRun[]): Deviation | undefined {
  const { stage } = run;
  const parts = [
    run,
    ...before.filter((each) => stage.repeatable && each.stage === stage && hasPassed(each)),
  ];
  for (const [key, sources] of Object.entries(stage.covers ?? {})) {
    const origin = originOf(sources, before);
    const covered = parts.flatMap(({ made }) => valuesAt(made, key));
    const left = origin?.values.filter((value) => !isAmong(value, covered)) ?? [];
    if (!origin || left.length === 0) continue;
    return {
      ...mismatch(run, origin.runs),
      problem: `its \`${key}\` leaves out ${listFirst(
        MOST_SHOWN,
        left.map((value) => show(value)),
      )} of \`${sources.join('`, `')}\``,
      remedy: 'Cover each of them.',
      nextFix: `Tell the agent that ${describeStage(stage)} must cover all of ${describeStage(origin.runs[0].stage)}, and have a validator list what is left.`,
    };
  }
  return undefined;
}

/** The runs and values that `sources` refer to. Undefined if none of those runs passed, which order.ts reports. */
function originOf(
  sources: string[],
  before: StageRun[],
): { runs: [StageRun, ...StageRun[]]; values: unknown[] } | undefined {
  const found = sources.flatMap((source) => {
    const { stage, part } = splitSource(source);
    const runs = before.filter((run) => run.stage.name === stage && hasPassed(run));
    // All results count, but only the latest arguments, unless the stage is repeatable.
    const current = part === 'result' || runs[0]?.stage.repeatable ? runs : runs.slice(-1);
    return current.map((run) => ({ run, values: valuesFrom(run, source) }));
  });
  const [first, ...rest] = found.map(({ run }) => run);
  if (!first || found.some(({ run }) => run.status === 'unknown')) return undefined;
  return { runs: [first, ...rest], values: distinct(found.flatMap(({ values }) => values)) };
}

function isAmong(value: unknown, values: unknown[]): boolean {
  return value === REDACTED || values.some((other) => other === REDACTED || sameValue(value, other));
}

function mismatch(
  run: StageRun,
  origins: [StageRun, ...StageRun[]],
): Pick<Deviation, 'kind' | 'run' | 'expected' | 'evidence'> {
  const evidence = origins.flatMap(({ event, call }) => [event, call?.result]);
  return { kind: 'output_contract_mismatch', run, expected: origins[0].stage, evidence };
}
