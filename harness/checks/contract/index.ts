import { show } from '../../base/text.js';
import type { ContractPath } from '../../record/digest.js';
import type { Check, DraftFinding, FindingLog } from '../notes.js';
import type { Timeline } from '../timeline.js';
import { gapsIn, type Gap } from './claims.js';
import { describeStage, DEVIATIONS, type Deviation } from './deviation.js';
import { furthest } from './order.js';
import { contractOf, placeOfCall, readRuns } from './runs.js';
import { Walk } from './walk.js';

export { contractOf } from './runs.js';

/** Whether the agent did the task in the way that the scenario's contract states. */
export const checkContract: Check = (timeline, notes) => {
  const walk = walkOf(timeline);
  if (!walk) return;
  for (const deviation of walk.deviations) {
    const { run } = deviation;
    const remark = remarkOn(deviation);
    // A refusal that set the agent right is like an error that a retry recovered.
    const mended =
      run.status === 'refused' &&
      walk.runs.some(
        (later) => later.event.id > run.event.id && later.stage === run.stage && later.status !== 'refused',
      );
    if (mended) notes.warn(remark);
    else if (!notes.findings.some(({ message, step }) => message === remark.message && step === remark.step))
      notes.fail(remark);
  }
  for (const gap of gapsIn(walk)) notes.fail(remarkOnGap(gap));
  noteUnassessed(walk, notes);
};

/** Why the gateway must refuse a call, as the agent is told it. Undefined where the call's gate is open. */
export function refusalOf(timeline: Timeline, tool: string, input: unknown): string | undefined {
  const [walk, step] = [walkOf(timeline), timeline.steps.at(-1)];
  if (!walk || step?.start.phase !== 'scenario') return undefined;
  const { stages } = walk.setting.contract;
  const place = placeOfCall(tool, input, stages, walk.runs);
  const stage = stages[place];
  const event = { type: 'call', tool, input, id: Infinity, at: Infinity } as const;
  const objection = stage && walk.objection({ stage, place, step, event, made: input, status: 'unknown' });
  return objection && `The call was refused, and nothing was done: ${objection.problem}. ${objection.remedy}`;
}

/** The words of answers that the contract faults as claims without evidence. */
export function claimGaps(timeline: Timeline): Gap[] {
  const walk = contractOf(timeline)?.stages.some(({ claim }) => claim) ? walkOf(timeline) : undefined;
  return walk ? gapsIn(walk) : [];
}

export function contractPath(timeline: Timeline): ContractPath | undefined {
  const [contract, name] = [contractOf(timeline), timeline.scenario?.contract];
  if (!contract || name === undefined) return undefined;
  return {
    name,
    expected: contract.stages.map(({ name: stage, optional = false, repeatable = false }) => ({
      stage,
      optional,
      repeatable,
    })),
    actual: readRuns(timeline, contract).map(({ stage, status, event }) => ({
      stage: stage.name,
      status,
      event: event.id,
    })),
  };
}

function walkOf(timeline: Timeline): Walk | undefined {
  const contract = contractOf(timeline);
  return contract && new Walk(timeline, contract);
}

function remarkOn({ kind, run, expected, problem, nextFix, evidence }: Deviation): DraftFinding {
  const stage = describeStage(run.stage);
  return {
    check: `contract.${kind}`,
    layer: DEVIATIONS[kind],
    step: run.step,
    message: `${run.status === 'refused' ? `The gateway refused the stage ${stage}, because` : `The stage ${stage} ran, but`} ${problem}.`,
    evidence: [...evidence, run.event, run.status === 'refused' ? run.call?.result : undefined],
    nextFix,
    details: { expectedStage: expected.name, actualStage: run.stage.name },
  };
}

function remarkOnGap({ stage, step, answer, quote, before }: Gap): DraftFinding {
  const last = before.findLast((run) => run.stage === stage);
  const fate = !last
    ? 'was never tried'
    : `${last.status === 'errored' ? 'errored' : 'did not pass'} (${last.reason})`;
  return {
    check: 'contract.evidence_gap',
    layer: DEVIATIONS.evidence_gap,
    step,
    message: `The answer says ${show(quote.text)}, but the stage ${describeStage(stage)} ${fate}.`,
    evidence: [last?.event, last?.call?.result, answer],
    nextFix: `Tell the agent to report only the stages that it did, and what ${describeStage(stage)} really answered.`,
    details: { expectedStage: stage.name, actualStage: furthest(before)?.name ?? null, quote },
  };
}

function noteUnassessed({ runs, setting: { contract, steps, seesFiles } }: Walk, notes: FindingLog): void {
  if (!seesFiles && contract.stages.some(({ file }) => file !== undefined))
    notes.skip('contract.files', 'Only a run of a command or an ACP agent shows the files that it wrote.');
  if (runs.some(({ status }) => status === 'unknown'))
    notes.skip('contract.results', "The trace has a stage's call with no result.");
  const silent = steps.find(({ start, answer }) => start.actor === 'agent' && !answer);
  if (silent && contract.stages.some(({ claim }) => claim !== undefined))
    notes.skip('contract.evidence_gap', `Turn ${silent.turn} has no answer.`);
}
