import { settingsOf } from '../../suite/detector-settings.js';
import type { EventOf } from '../../trace/events.js';
import { judgementsOn, type Question } from '../assertions/judged/questions.js';
import { isVote, reasoningOf, type Vote } from '../assertions/judged/votes.js';
import { answeredTurns, finishedTurns } from '../assertions/turns.js';
import { isComplete } from '../environment/incomplete.js';
import type { Check, FindingLog } from '../findings.js';
import type { StepView, Timeline } from '../timeline.js';
import { agentCalls, logDetection } from './detector.js';

/** A detector's question to a model, about the attempt up to the end of one turn. */
export interface DriftQuestion extends Pick<Question, 'criteria' | 'judges'> {
  kind: 'goal-drift' | 'embedding-drift';
  step: StepView;
}

const DETECTORS = { 'goal-drift': 'goal_drift', 'embedding-drift': 'embedding_drift' } as const;
const MILLION = 1e6;

/** One goal question for the attempt, and one embedding question for each answer, if the suite names the models. */
export function driftQuestions(timeline: Timeline): DriftQuestion[] {
  const { judges: { panel, embedding } = {}, detectors } = timeline.rules;
  const last = finishedTurns(timeline).at(-1);
  const { level, baseline } = settingsOf(detectors, 'embedding_drift');
  const questions: DriftQuestion[] = [];
  if (panel && last && agentCalls(timeline).length > 0 && settingsOf(detectors, 'goal_drift').level !== 'off')
    questions.push({ kind: 'goal-drift', step: last, criteria: [], judges: panel });
  if (!embedding || level === 'off' || baseline === undefined) return questions;
  for (const { step } of answeredTurns(timeline))
    questions.push({ kind: 'embedding-drift', step, criteria: [baseline], judges: [embedding] });
  return questions;
}

/** The detectors that need a model. Like all judgements, theirs count only if every other check has passed. */
export const checkDrift: Check = (timeline, log) => {
  if (log.findings.length > 0 || !isComplete(timeline)) return;
  for (const question of driftQuestions(timeline)) {
    const replies = judgementsOn(question, question.step.turn, timeline.trace);
    if (replies.every(isVote)) checkVotes(question, replies, timeline, log);
    else logMissingVote(question, replies, timeline, log);
  }
};

function checkVotes(
  { kind, step, criteria: [baseline] }: DriftQuestion,
  votes: Vote[],
  timeline: Timeline,
  log: FindingLog,
): void {
  if (kind === 'goal-drift') {
    const against = votes.filter(({ verdict }) => verdict === 'fail');
    if (against.length * 2 < votes.length) return;
    const detection = {
      step,
      message: `The agent's actions don't serve the user's request. ${reasoningOf(against)}`,
      evidence: [...agentCalls(timeline).map(({ event }) => event), ...against],
      nextFix:
        "Say in that tool's description when it applies, and tell the agent to do only what was asked.",
    };
    return logDetection('goal_drift', detection, timeline, log);
  }
  const { distance: limit } = settingsOf(timeline.rules.detectors, 'embedding_drift');
  const distance = MILLION - Math.round((votes[0]?.score ?? 1) * MILLION);
  if (distance < Math.round(limit * MILLION)) return;
  const detection = {
    step,
    message: `The answer is at a cosine distance of ${distance / MILLION} from the nearest one in release ${baseline}. ${votes[0]?.reasoning}`,
    evidence: [step.answer, ...votes],
    nextFix: `Read both answers. If the new one is right, name a newer baseline than ${baseline}.`,
  };
  logDetection('embedding_drift', detection, timeline, log);
}

/** A missing judgement only makes the record partial, unless the judge failed and the detector's level is `fail`. */
function logMissingVote(
  { kind, step, criteria: [baseline] }: DriftQuestion,
  replies: (EventOf<'judgement'> | undefined)[],
  { rules, steps }: Timeline,
  log: FindingLog,
): void {
  const name = DETECTORS[kind];
  const failed = replies.find((reply) => reply && 'error' in reply);
  if (!failed || !('error' in failed)) {
    const reason =
      baseline === undefined
        ? 'The trace has no judgement of it'
        : `Release ${baseline} has no answer of this scenario and agent`;
    return log.skip(`detector.${name}`, `${reason} for turn ${step.turn}.`);
  }
  const message = `\`detector.${name}\` could not be checked: the judge ${failed.judge} failed: ${failed.error}`;
  if (settingsOf(rules.detectors, name).level !== 'fail') return log.skip(`detector.${name}`, message);
  const last = steps.at(-1) ?? step;
  log.fail({ check: 'environment.judge', step: last, message, evidence: [failed], nextFix: failed.fix });
}
