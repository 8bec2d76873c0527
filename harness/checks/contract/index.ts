import { show } from '../../base/text.js';
import type { ContractPath } from '../../record/digest.js';
import type { Check, DraftFinding, FindingLog } from '../findings.js';
import type { Timeline } from '../timeline.js';
import { gapsIn, type EvidenceGap } from './claims.js';
import { describeStage, DEVIATIONS, type Deviation } from './deviation.js';
import { contractOf, hasPassed, placeOfCall, readRuns } from './runs.js';
import { ContractTracker } from './tracker.js';

export { contractOf } from './runs.js';

/** Checks that the agent followed the scenario's contract. */
export const checkContract: Check = (timeline, log) => {
  const tracker = trackerOf(timeline);
  if (!tracker) return;
  for (const deviation of tracker.deviations) {
    const { run } = deviation;
    const finding = deviationFinding(deviation);
    // A refusal only warns if the stage ran later, like an error that a retry recovered.
    const recovered =
      run.status === 'refused' &&
      tracker.runs.some(
        (later) => later.event.id > run.event.id && later.stage === run.stage && later.status !== 'refused',
      );
    if (recovered) log.warn(finding);
    else if (!log.findings.some(({ message, step }) => message === finding.message && step === finding.step))
      log.fail(finding);
  }
  for (const gap of gapsIn(tracker)) log.fail(gapFinding(gap));
  logUnassessed(tracker, log);
};

/** The message with which the gateway must refuse a call. Undefined if the contract allows the call. */
export function refusalOf(timeline: Timeline, tool: string, input: unknown): string | undefined {
  const [tracker, step] = [trackerOf(timeline), timeline.steps.at(-1)];
  if (!tracker || step?.start.phase !== 'scenario') return undefined;
  const { stages } = tracker.context.contract;
  const place = placeOfCall(tool, input, stages, tracker.runs);
  const stage = stages[place];
  const event = { type: 'call', tool, input, id: Infinity, at: Infinity } as const;
  const deviation =
    stage && tracker.deviationOf({ stage, place, step, event, made: input, status: 'unknown' });
  return deviation && `The call was refused, and nothing was done: ${deviation.problem}. ${deviation.remedy}`;
}

/** The claims in answers that the contract reports as `evidence_gap`. */
export function claimGaps(timeline: Timeline): EvidenceGap[] {
  const tracker = contractOf(timeline)?.stages.some(({ claim }) => claim) ? trackerOf(timeline) : undefined;
  return tracker ? gapsIn(tracker) : [];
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

function trackerOf(timeline: Timeline): ContractTracker | undefined {
  const contract = contractOf(timeline);
  return contract && new ContractTracker(timeline, contract);
}

function deviationFinding({ kind, run, expected, problem, nextFix, evidence }: Deviation): DraftFinding {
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

function gapFinding({ stage, step, answer, quote, before }: EvidenceGap): DraftFinding {
  const last = before.findLast((run) => run.stage === stage);
  const outcome = !last
    ? 'was never tried'
    : `${last.status === 'errored' ? 'errored' : 'did not pass'} (${last.reason})`;
  return {
    check: 'contract.evidence_gap',
    layer: DEVIATIONS.evidence_gap,
    step,
    message: `The answer says ${show(quote.text)}, but the stage ${describeStage(stage)} ${outcome}.`,
    evidence: [last?.event, last?.call?.result, answer],
    nextFix: `Tell the agent to report only the stages that it did, and what ${describeStage(stage)} really answered.`,
    details: {
      expectedStage: stage.name,
      actualStage: before.findLast(hasPassed)?.stage.name ?? null,
      quote,
    },
  };
}

function logUnassessed(
  { runs, context: { contract, steps, seesFiles } }: ContractTracker,
  log: FindingLog,
): void {
  if (!seesFiles && contract.stages.some(({ file }) => file !== undefined))
    log.skip('contract.files', 'Only a run of a command or an ACP agent shows the files that it wrote.');
  if (runs.some(({ status }) => status === 'unknown'))
    log.skip('contract.results', "The trace has a stage's call with no result.");
  const silent = steps.find(({ start, answer }) => start.actor === 'agent' && !answer);
  if (silent && contract.stages.some(({ claim }) => claim !== undefined))
    log.skip('contract.evidence_gap', `Turn ${silent.turn} has no answer.`);
}
