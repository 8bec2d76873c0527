import { sameJson } from '../../base/json.js';
import { compilePattern, findPattern } from '../../base/regex.js';
import { clip } from '../../base/text.js';
import type { Reader } from '../../language/reader.js';
import type { Details } from '../../record/finding.js';
import type { Stage } from '../../suite/schema/contract.js';
import type { EventOf } from '../../trace/events.js';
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

export function gapsIn({ runs, deviations, setting }: Walk): Gap[] {
  const { contract, steps, reader, seesFiles } = setting;
  return steps.flatMap((step) => {
    const { answer } = step;
    if (!answer || step.start.phase !== 'scenario') return [];
    const before = runs.filter(
      ({ step: own, status }) => own.start.id <= step.start.id && status !== 'refused',
    );
    return contract.stages.flatMap((stage) => {
      if ((stage.file !== undefined && !seesFiles) || isShown(stage, before)) return [];
      const last = before.at(-1);
      // An agent that leaves an invalid file as its last word, and owns up to nothing, says that it is done.
      const isHandedIn =
        stage.file !== undefined &&
        last?.stage === stage &&
        last.step === step &&
        !deviations.some(({ run }) => run === last) &&
        !reader.admitsFailure(answer.text) &&
        !reader.asksQuestion(answer.text);
      const whole = { text: clip(answer.text, 120), start: 0, end: Math.min(answer.text.length, 120) };
      const quote = claimOf(stage, answer.text, reader) ?? (isHandedIn ? whole : undefined);
      return quote ? [{ stage, step, answer, quote, before }] : [];
    });
  });
}

/** Markdown's emphasis may stand anywhere in a claim. */
function claimOf({ claim }: Stage, text: string, reader: Reader): Gap['quote'] | undefined {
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

/** A run that passed shows its stage, unless the same was tried again and didn't pass. */
function isShown(stage: Stage, runs: StageRun[]): boolean {
  const tries = runs.filter((run) => run.stage === stage);
  const overrules = (later: StageRun, run: StageRun): boolean =>
    later.status === 'rejected' && (stage.file !== undefined || sameJson(later.made, run.made));
  return tries.some(
    (run, index) => hasPassed(run) && !tries.slice(index + 1).some((later) => overrules(later, run)),
  );
}
