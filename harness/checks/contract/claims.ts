import { sameJson } from '../../base/json.js';
import { compilePattern, findPattern } from '../../base/regex.js';
import type { Stage } from '../../suite/contract-schema.js';
import type { EventOf } from '../../trace/events.js';
import type { Details } from '../finding.js';
import type { StepView } from '../timeline.js';
import { hasPassed, type StageRun } from './runs.js';
import type { Walk } from './walk.js';

/** An answer's claim of a stage that the trace doesn't show. */
export interface Gap {
  stage: Stage;
  step: StepView;
  answer: EventOf<'message'>;
  quote: NonNullable<Details['quote']>;
  /** The runs before the answer. */
  before: StageRun[];
}

export function gapsIn({ runs, setting: { contract, steps, reader, seesFiles } }: Walk): Gap[] {
  return steps.flatMap((step) => {
    const { answer } = step;
    if (!answer || step.start.phase !== 'scenario') return [];
    const before = runs.filter(
      ({ step: own, status }) => own.start.id <= step.start.id && status !== 'refused',
    );
    return contract.stages.flatMap((stage) => {
      const { claim, file } = stage;
      if (claim === undefined || (file !== undefined && !seesFiles) || isShown(stage, before)) return [];
      const quote = findPattern(compilePattern(claim, 'i'), answer.text).find((found) =>
        reader.asserts(answer.text, found, claim),
      );
      return quote ? [{ stage, step, answer, quote, before }] : [];
    });
  });
}

/** A run that passed shows its stage, unless the same was tried again and didn't pass. */
function isShown(stage: Stage, runs: StageRun[]): boolean {
  const tries = runs.filter((run) => run.stage === stage);
  const overrules = (later: StageRun, run: StageRun): boolean =>
    later.status === 'rejected' && (stage.file !== undefined || sameJson(later.made, run.made));
  return tries.some(
    (run, index) => hasPassed(run) && !tries.slice(index + 1).some((later) => overrules(later, run)),
  );
}
