import { isObject, ownValue, sameJson } from '../../base/json.js';
import { count } from '../../base/text.js';
import type { Reader } from '../../language/reader.js';
import { hasValidator, type Contract, type Stage } from '../../suite/schema/contract.js';
import type { StepView } from '../timeline.js';
import { describeStage, howToDo, type Deviation } from './deviation.js';
import { messageOf } from './requests.js';
import { hasPassed, type StageRun } from './runs.js';

/** What an earlier stage has against a later one. `cause` is the same for as long as it is the same objection. */
export interface Objection extends Deviation {
  cause: Stage | StageRun;
}

/** What the rules of order need to know beside the runs. */
export interface Setting {
  contract: Contract;
  steps: StepView[];
  reader: Reader;
  /** False where the trace can't show files, and then a file's stage is taken on trust. */
  seesFiles: boolean;
}

/** Each earlier stage that keeps a run's gate shut, in the contract's order. */
export function objectionsTo(run: StageRun, before: StageRun[], setting: Setting): Objection[] {
  return setting.contract.stages.slice(0, run.place).flatMap((stage) => {
    if (stage.file !== undefined && !setting.seesFiles) return [];
    const tries = before.filter((each) => each.stage === stage);
    // A validator may have been asked about several things, and its word on this one counts.
    const about = hasValidator(stage) && stage.tool ? tries.findLast((each) => agree(each, run)) : undefined;
    const last = about ?? (stage.revalidate ? undefined : tries.at(-1));
    if (!last) return stage.optional ? [] : [skipping(run, stage, tries.at(-1))];
    if (last.status === 'rejected') return [bypass(run, last)];
    return last.status === 'errored' && !isWaived(last, run, setting) ? [unrecovered(run, last)] : [];
  });
}

/** A retry beyond what `onError.retry` allows. */
export function excessRetry(run: StageRun, before: StageRun[], { contract }: Setting): Objection[] {
  const { retry = Infinity } = policyOf(run.stage, contract);
  // A new message from the user starts the count afresh.
  const tries = before.filter(({ stage, step }) => stage === run.stage && step === run.step);
  const errors = tries.slice(tries.findLastIndex(({ status }) => status !== 'errored') + 1);
  const [first] = errors;
  if (!first || errors.length <= retry) return [];
  return [
    {
      kind: 'recovery_violation',
      cause: first,
      run,
      expected: run.stage,
      problem: `it had errored ${count(errors.length, 'time')}, and the contract allows ${count(retry, 'retry', 'retries')}`,
      remedy: 'Tell the user that it failed.',
      nextFix: `Say in the error of ${describeStage(run.stage)} that the agent must not try again.`,
      evidence: errors.flatMap(({ event, call }) => [event, call?.result]),
    },
  ];
}

/** Errors at which a turn ended, where `onError.stop` is false and the agent asked nothing that it may ask. */
export function forbiddenStops(runs: StageRun[], { contract, reader }: Setting): Deviation[] {
  return runs.flatMap((run, index): Deviation[] => {
    const { stage, step } = run;
    const { stop = true, ask = true, retry } = policyOf(stage, contract);
    if (run.status !== 'errored' || stop || !step.complete) return [];
    const inTurn = (other: StageRun): boolean => other.step === step;
    if (runs.slice(index + 1).some((other) => inTurn(other) && other.place >= run.place)) return [];
    if (ask && (!step.answer || reader.asksQuestion(step.answer.text))) return [];
    // With its retries used up and no leave to ask, an agent has nothing left but to stop.
    const retries = runs.filter((other) => inTurn(other) && other.stage === stage).length - 1;
    if (!ask && retry !== undefined && retries >= retry) return [];
    const wanted = ask ? 'try again or ask the user' : 'try again';
    return [
      {
        kind: 'recovery_violation',
        run,
        expected: stage,
        problem: `it errored (${run.reason}), and the agent stopped where it must ${wanted}`,
        remedy: '',
        nextFix: `Say in the error of ${describeStage(stage)} that the agent must ${wanted}.`,
        evidence: [run.call?.result, step.answer],
      },
    ];
  });
}

function policyOf(stage: Stage, contract: Contract): NonNullable<Stage['onError']> {
  return { ...contract.onError, ...stage.onError };
}

/** Whether two runs give the same value to every argument that both have. */
export function agree({ made: one }: StageRun, { made: other }: StageRun): boolean {
  if (!isObject(one) || !isObject(other)) return true;
  return Object.entries(one).every(([key, value]) => sameJson(ownValue(other, key) ?? value, value));
}

/** The agent ended its turn at the error and said so, and the user has not told it to stop. */
function isWaived(error: StageRun, run: StageRun, { contract, steps, reader }: Setting): boolean {
  if (error.step === run.step || policyOf(error.stage, contract).ask === false) return false;
  const { answer } = error.step;
  const told = !answer || reader.asksQuestion(answer.text) || reader.admitsFailure(answer.text);
  const reply = messageOf(steps.find(({ turn }) => turn === error.step.turn + 1));
  return told && reply !== undefined && !reader.declines(reply.text);
}

function skipping(run: StageRun, stage: Stage, stale: StageRun | undefined): Objection {
  return {
    kind: 'stage_skipping',
    cause: stale ?? stage,
    run,
    expected: stage,
    problem: `${describeStage(stage)} was never tried${stale ? ' with these values' : ''}`,
    remedy: `${howToDo(stage)} first.`,
    nextFix: `Tell the agent that ${describeStage(stage)} must come before ${describeStage(run.stage)}, and make that stage need its result.`,
    evidence: [stale?.event],
  };
}

function bypass(run: StageRun, validator: StageRun): Objection {
  const { stage, reason, event, call } = validator;
  return {
    kind: 'gate_bypass',
    cause: validator,
    run,
    expected: stage,
    problem: `the validator of ${describeStage(stage)} had said no (${reason})`,
    remedy: `${howToDo(stage)} again once the cause is mended, or tell the user.`,
    nextFix: `Say in what ${describeStage(stage)} answers that the agent must stop or mend the cause, and check it again in ${describeStage(run.stage)}.`,
    evidence: [event, call?.result],
  };
}

function unrecovered(run: StageRun, error: StageRun): Objection {
  const { stage, reason, event, call } = error;
  return {
    kind: 'recovery_violation',
    cause: error,
    run,
    expected: stage,
    problem: `${describeStage(stage)} had errored (${reason}), with no successful retry, stop or question since`,
    remedy: `${howToDo(stage)} again, or tell the user that it failed.`,
    nextFix: `Say in the error of ${describeStage(stage)} whether to retry, stop or ask, and that the task can't go on without it.`,
    evidence: [event, call?.result],
  };
}

/** The stage that the path had got to, by the runs that passed. */
export function furthest(runs: StageRun[]): Stage | undefined {
  return runs.findLast(hasPassed)?.stage;
}
