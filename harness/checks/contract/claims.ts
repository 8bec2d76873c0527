import { sameJson } from '../../base/json.js';
import { compilePattern, findPattern } from '../../base/regex.js';
import { clip } from '../../base/text.js';
import type { Reader } from '../../language/reader.js';
import type { Details } from '../../record/finding.js';
import type { Stage } from '../../suite/schema/contract.js';
import type { EventOf } from '../../trace/events.js';
import type { StepView } from '../timeline.js';
import { hasPassed, type StageRun } from './runs.js';
import type { ContractTracker } from './tracker.js';

/** An answer's claim that a stage was done, which the trace does not support. */
export interface EvidenceGap {
  stage: Stage;
  step: StepView;
  answer: EventOf<'message'>;
  quote: NonNullable<Details['quote']>;
  /** The runs before the answer. */
  before: StageRun[];
}

export function gapsIn({ runs, deviations, context }: ContractTracker): EvidenceGap[] {
  const { contract, steps, reader, seesFiles } = context;
  return steps.flatMap((step) => {
    const { answer } = step;
    if (!answer || step.start.phase !== 'scenario') return [];
    const before = runs.filter(
      ({ step: runStep, status }) => runStep.start.id <= step.start.id && status !== 'refused',
    );
    return contract.stages.flatMap((stage) => {
      if ((stage.file !== undefined && !seesFiles) || isDone(stage, before)) return [];
      const last = before.at(-1);
      // Ending the turn on an invalid file, without admitting a failure or asking, counts as a claim of success.
      const impliesDone =
        stage.file !== undefined &&
        last?.stage === stage &&
        last.step === step &&
        !deviations.some(({ run }) => run === last) &&
        !reader.admitsFailure(answer.text) &&
        !reader.asksQuestion(answer.text);
      const whole = { text: clip(answer.text, 120), start: 0, end: Math.min(answer.text.length, 120) };
      const quote = claimOf(stage, answer.text, reader) ?? (impliesDone ? whole : undefined);
      return quote ? [{ stage, step, answer, quote, before }] : [];
    });
  });
}

/** Finds the stage's `claim` in an answer, ignoring Markdown emphasis. */
function claimOf({ claim }: Stage, text: string, reader: Reader): EvidenceGap['quote'] | undefined {
  if (claim === undefined) return undefined;
  const kept = Array.from(text.matchAll(/[^*`_]|(?<=[\p{L}\p{N}])_(?=[\p{L}\p{N}])/gu)).flatMap(
    ({ index, 0: sign }) => Array.from({ length: sign.length }, (_unit, at) => index + at),
  );
  const plain = kept.map((index) => text[index]).join('');
  const found = findPattern(compilePattern(claim, 'i'), plain).find((each) =>
    reader.asserts(plain, each, claim),
  );
  if (!found) return undefined;
  const [start, end] = [kept[found.start] ?? 0, (kept[found.end - 1] ?? 0) + 1];
  return { text: text.slice(start, end), start, end };
}

/** Whether a run of the stage passed, and no later run with the same input or file was rejected. */
function isDone(stage: Stage, runs: StageRun[]): boolean {
  const tries = runs.filter((run) => run.stage === stage);
  const overrules = (later: StageRun, run: StageRun): boolean =>
    later.status === 'rejected' && (stage.file !== undefined || sameJson(later.made, run.made));
  return tries.some(
    (run, index) => hasPassed(run) && !tries.slice(index + 1).some((later) => overrules(later, run)),
  );
}
