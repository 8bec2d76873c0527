import { settingsOf } from '../../suite/detector-settings.js';
import { eventsOf, type EventOf } from '../../trace/events.js';
import { judgeSlotOf, type Question } from '../assertions/judged/questions.js';
import { isVote, reasoningOf } from '../assertions/judged/votes.js';
import { answeredTurns, finishedTurns } from '../assertions/turns.js';
import { isWhole } from '../environment/incomplete.js';
import type { Check, FindingLog } from '../notes.js';
import type { StepView, Timeline } from '../timeline.js';
import { agentCalls, raise } from './detector.js';

/** A detector's question to a model, about the attempt up to the end of one turn. */
export interface DriftQuestion extends Pick<Question, 'criteria' | 'judges'> {
  kind: 'goal-drift' | 'embedding-drift';
  step: StepView;
}

const DETECTORS = { 'goal-drift': 'goal_drift', 'embedding-drift': 'embedding_drift' } as const;
const MILLION = 1e6;

/** One about all that the agent did, and one for each answer, where the suite has the model for it. */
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

/** The detectors that need a model. As with any judge, it is heard only if all else has passed. */
export const checkDrift: Check = (timeline, notes) => {
  if (notes.findings.length > 0 || !isWhole(timeline)) return;
  const stored = eventsOf(timeline.trace.events, 'judgement');
  for (const question of driftQuestions(timeline)) {
    const replies = question.judges.map((judge) =>
      stored.findLast(
        ({ turn, seat }) => turn === question.step.turn && seat === judgeSlotOf(question, judge),
      ),
    );
    if (replies.every(isVote)) decide(question, replies, timeline, notes);
    else noteSilence(question, replies, timeline, notes);
  }
};

function decide(
  { kind, step, criteria: [baseline] }: DriftQuestion,
  votes: Parameters<typeof reasoningOf>[0],
  timeline: Timeline,
  notes: FindingLog,
): void {
  const { detectors } = timeline.rules;
  if (kind === 'goal-drift') {
    const against = votes.filter(({ verdict }) => verdict === 'fail');
    if (against.length * 2 < votes.length) return;
    const alarm = {
      step,
      message: `The agent's actions don't serve the user's request. ${reasoningOf(against)}`,
      evidence: [...agentCalls(timeline).map(({ event }) => event), ...against],
      nextFix:
        "Say in that tool's description when it applies, and tell the agent to do only what was asked.",
    };
    return raise('goal_drift', settingsOf(detectors, 'goal_drift').level, alarm, notes);
  }
  const { level, distance: limit } = settingsOf(detectors, 'embedding_drift');
  const distance = MILLION - Math.round((votes[0]?.score ?? 1) * MILLION);
  if (distance < Math.round(limit * MILLION)) return;
  const alarm = {
    step,
    message: `The answer is at a cosine distance of ${distance / MILLION} from the nearest one in release ${baseline}. ${votes[0]?.reasoning}`,
    evidence: [step.answer, ...votes],
    nextFix: `Read both answers. If the new one is right, name a newer baseline than ${baseline}.`,
  };
  raise('embedding_drift', level, alarm, notes);
}

/** A detector that can only warn decides no verdict, so its silence makes a record partial and no more. */
function noteSilence(
  { kind, step, criteria: [baseline] }: DriftQuestion,
  replies: (EventOf<'judgement'> | undefined)[],
  { rules, steps }: Timeline,
  notes: FindingLog,
): void {
  const name = DETECTORS[kind];
  const failed = replies.find((reply) => reply && 'error' in reply);
  if (!failed || !('error' in failed)) {
    const lacking =
      baseline === undefined
        ? 'The trace has no judgement of it'
        : `Release ${baseline} has no answer of this scenario and agent`;
    return notes.skip(`detector.${name}`, `${lacking} for turn ${step.turn}.`);
  }
  const message = `\`detector.${name}\` could not be checked: the judge ${failed.judge} failed: ${failed.error}`;
  if (settingsOf(rules.detectors, name).level !== 'fail') return notes.skip(`detector.${name}`, message);
  notes.fail({
    check: 'environment.judge',
    layer: 'environment',
    step: steps.at(-1) ?? step,
    message,
    evidence: [failed],
    nextFix: failed.fix,
  });
}
