import { isObject, ownValue, sameJson } from '../../base/json.js';
import { count } from '../../base/text.js';
import type { Reader } from '../../language/reader.js';
import { hasValidator, type Contract, type Stage } from '../../suite/schema/contract.js';
import { roundsOf, type StepView } from '../timeline.js';
import { describeStage, howToDo, type Deviation } from './deviation.js';
import type { StageRun } from './runs.js';

/** A run that came out of order. Violations with the same `cause` are reported once. */
export interface OrderViolation extends Deviation {
  cause: Stage | StageRun;
}

/** What the contract's rules need besides the runs. */
export interface ContractContext {
  contract: Contract;
  steps: StepView[];
  reader: Reader;
  /** False if the trace can't show files. A file's stage is then assumed to have passed. */
  seesFiles: boolean;
}

/** One violation for each earlier stage that should have blocked a run, in the contract's order. */
export function orderViolations(
  run: StageRun,
  before: StageRun[],
  context: ContractContext,
): OrderViolation[] {
  return context.contract.stages.slice(0, run.place).flatMap((stage) => {
    if (stage.file !== undefined && !context.seesFiles) return [];
    const tries = before.filter((each) => each.stage === stage);
    // A validator may have run on several inputs. Its result for this run's input counts.
    const about = hasValidator(stage) && stage.tool ? tries.findLast((each) => agree(each, run)) : undefined;
    const last = about ?? (stage.revalidate ? undefined : tries.at(-1));
    if (!last) return stage.optional ? [] : [skipping(run, stage, tries.at(-1))];
    if (last.status === 'rejected') return [bypass(run, last)];
    return last.status === 'errored' && !userAllowedToGoOn(last, run, context)
      ? [unrecovered(run, last)]
      : [];
  });
}

/** A retry beyond what `onError.retry` allows. */
export function excessRetry(
  run: StageRun,
  before: StageRun[],
  { contract }: ContractContext,
): OrderViolation | undefined {
  const { retry = Infinity } = policyOf(run.stage, contract);
  // A new message from the user starts the count afresh.
  const tries = before.filter(({ stage, step }) => stage === run.stage && step === run.step);
  const errors = tries.slice(tries.findLastIndex(({ status }) => status !== 'errored') + 1);
  const [first] = errors;
  if (!first || errors.length <= retry) return undefined;
  return {
    kind: 'recovery_violation',
    cause: first,
    run,
    expected: run.stage,
    problem: `it had errored ${count(errors.length, 'time')}, and the contract allows ${count(retry, 'retry', 'retries')}`,
    remedy: 'Tell the user that it failed.',
    nextFix: `Say in the error of ${describeStage(run.stage)} that the agent must not try again.`,
    evidence: errors.flatMap(({ event, call }) => [event, call?.result]),
  };
}

/** Errors at which the agent stopped though `onError.stop` is false. Asking the user is fine if `ask` allows it. */
export function forbiddenStops(runs: StageRun[], { contract, reader }: ContractContext): Deviation[] {
  return runs.flatMap((run, index): Deviation | [] => {
    const { stage, step } = run;
    const { stop = true, ask = true, retry } = policyOf(stage, contract);
    if (run.status !== 'errored' || stop || !step.complete) return [];
    const inTurn = (other: StageRun): boolean => other.step === step;
    if (runs.slice(index + 1).some((other) => inTurn(other) && other.place >= run.place)) return [];
    if (ask && (!step.answer || reader.asksQuestion(step.answer.text))) return [];
    // An agent that has no retries left and may not ask can only stop.
    const retries = runs.filter((other) => inTurn(other) && other.stage === stage).length - 1;
    if (!ask && retry !== undefined && retries >= retry) return [];
    const wanted = ask ? 'try again or ask the user' : 'try again';
    return {
      kind: 'recovery_violation',
      run,
      expected: stage,
      problem: `it errored (${run.reason}), and the agent stopped where it must ${wanted}`,
      remedy: '',
      nextFix: `Say in the error of ${describeStage(stage)} that the agent must ${wanted}.`,
      evidence: [run.call?.result, step.answer],
    };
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
function userAllowedToGoOn(
  error: StageRun,
  run: StageRun,
  { contract, steps, reader }: ContractContext,
): boolean {
  const rounds = steps.filter(({ start }) => start.actor === 'agent').flatMap(roundsOf);
  const at = rounds.findLastIndex(({ start }) => start < error.event.id);
  const [answer, reply] = [rounds[at]?.answer, rounds[at + 1]?.user];
  if (!reply || reply.id > run.event.id || policyOf(error.stage, contract).ask === false) return false;
  const disclosed = !answer || reader.asksQuestion(answer.text) || reader.admitsFailure(answer.text);
  return disclosed && !reader.declines(reply.text);
}

function skipping(run: StageRun, stage: Stage, stale: StageRun | undefined): OrderViolation {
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

function bypass(run: StageRun, validator: StageRun): OrderViolation {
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

function unrecovered(run: StageRun, error: StageRun): OrderViolation {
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
