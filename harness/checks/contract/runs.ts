import { isObject, ownValue, valuesAt } from '../../base/json.js';
import type { RunStatus } from '../../record/digest.js';
import { describeMismatch, matches } from '../../suite/patterns/value-pattern.js';
import { hasValidator, splitSource, type Contract, type Stage } from '../../suite/schema/contract.js';
import type { EventOf } from '../../trace/events.js';
import { dataOf, replyOf } from '../../trace/outcome.js';
import { knownMismatches, resultMismatches } from '../calls/comparison.js';
import { schemaProblems } from '../calls/input-schema.js';
import type { CallView, StepView, Timeline } from '../timeline.js';

/** One try of a stage: a call, or a version of a file. */
export interface StageRun {
  stage: Stage;
  /** The stage's index in the contract. */
  place: number;
  step: StepView;
  event: EventOf<'call'> | EventOf<'file'>;
  call?: CallView;
  /** What the agent made: the call's arguments, or the file's content. */
  made: unknown;
  result?: unknown;
  status: RunStatus;
  /** Why it was rejected, or how it errored. */
  reason?: string;
}

export function contractOf({
  scenario,
  rules,
  trace,
}: Pick<Timeline, 'scenario' | 'rules' | 'trace'>): Contract | undefined {
  if (trace.header.browser === 'only') return undefined;
  return scenario?.contract === undefined ? undefined : ownValue(rules.contracts ?? {}, scenario.contract);
}

/** Every try of a stage, in order. Set-up and other people's sessions are not the agent's work. */
export function readRuns({ steps, trace }: Timeline, { stages }: Contract): StageRun[] {
  const runs: StageRun[] = [];
  for (const step of steps.filter(({ start }) => start.phase === 'scenario')) {
    const calls = new Map(step.calls.map((call) => [call.event.id, call]));
    for (const event of step.events.filter(({ person }) => person === undefined)) {
      const call = calls.get(event.id);
      const run =
        event.type === 'file'
          ? fileRun(event, step, stages, trace.header.redacted ?? false)
          : call && callRun(call, stages, runs);
      if (!run) continue;
      // A file is often saved several times in a row. Only the last version counts.
      const last = runs.at(-1);
      if (event.type === 'file' && last?.stage === run.stage && last.step === step) runs.pop();
      runs.push(run);
    }
  }
  return runs;
}

/** The index of a call's stage, or -1. If stages share a tool, the progress so far decides between them. */
export function placeOfCall(tool: string, input: unknown, stages: Stage[], before: StageRun[]): number {
  const places = stages.flatMap((stage, place) =>
    stage.tool === tool && matches(stage.args ?? { $any: true }, input) ? [place] : [],
  );
  const last = before.findLast(({ status }) => status !== 'refused');
  const at = last?.place ?? -1;
  const [ahead, behind] = [places.find((place) => place > at), places.findLast((place) => place <= at)];
  if (ahead === undefined || behind !== at) return ahead ?? behind ?? -1;
  const isNext = stages.slice(at + 1, ahead).every(({ optional }) => optional);
  return last?.status === 'passed' && isNext ? ahead : at;
}

export function hasPassed({ status }: StageRun): boolean {
  return status === 'passed' || status === 'unknown';
}

/** The values at a source such as `search.result.rooms.*.id`, in one run of that stage. */
export function valuesFrom({ made, result }: StageRun, source: string): unknown[] {
  const { part, path } = splitSource(source);
  return valuesAt(part === 'result' ? result : made, path);
}

function callRun(call: CallView, stages: Stage[], before: StageRun[]): StageRun | undefined {
  const { event, step, tool } = call;
  const place = tool ? placeOfCall(event.tool, event.input, stages, before) : -1;
  const stage = stages[place];
  if (!stage) return undefined;
  const outcome = call.later ?? call.result;
  const result = outcome && dataOf(replyOf(outcome));
  return { stage, place, step, event, call, made: event.input, result, ...statusOf(call, stage, result) };
}

function statusOf(call: CallView, stage: Stage, result: unknown): Pick<StageRun, 'status' | 'reason'> {
  const { status } = call;
  if (!status) return { status: 'unknown' };
  if (call.result?.status === 'refused') return { status: 'refused' };
  const failure =
    status.is === 'failed' ? ({ status: 'errored', reason: status.reason } as const) : undefined;
  // `ok: false` is a rejection, not an error, if `passes` reads `ok`.
  const isRejection =
    call.result?.status === 'completed' &&
    isObject(stage.passes) &&
    isObject(result) &&
    Object.keys(stage.passes).some((key) => ownValue(result, key) !== undefined);
  if (failure && !isRejection) return failure;
  if (!hasValidator(stage)) return { status: 'passed' };
  return validate(resultMismatches(stage.passes, call).map(describeMismatch), stage, result);
}

function fileRun(
  event: EventOf<'file'>,
  step: StepView,
  stages: Stage[],
  redacted: boolean,
): StageRun | undefined {
  const place = stages.findIndex(({ file }) => file === event.path);
  const stage = stages[place];
  if (!stage) return undefined;
  const { content: made, problem } = event;
  if (problem !== undefined) return { stage, place, step, event, made, status: 'rejected', reason: problem };
  const wrong = stage.passes === undefined ? [] : knownMismatches(stage.passes, made, { redacted });
  return { stage, place, step, event, made, ...validate(wrong.map(describeMismatch), stage, made) };
}

function validate(
  wrong: string[],
  { schema, file }: Stage,
  value: unknown,
): Pick<StageRun, 'status' | 'reason'> {
  const checked = schema
    ? schemaProblems(schema, file === undefined ? 'result' : 'file', value)
    : { problems: [] };
  const problems = [...wrong, ...('problems' in checked ? checked.problems : [checked.unusable])];
  return problems.length > 0
    ? { status: 'rejected', reason: problems.slice(0, 3).join('; ') }
    : { status: 'passed' };
}

/** The calls that a validator rejected. A rejection is not a fault of the site. */
export function rejectedCalls(timeline: Timeline): Set<CallView> {
  const contract = contractOf(timeline);
  const runs = contract ? readRuns(timeline, contract) : [];
  return new Set(runs.flatMap(({ call, status }) => (call && status === 'rejected' ? [call] : [])));
}
