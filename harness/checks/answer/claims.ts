import { memoizeByObject } from '../../language/cache.js';
import { readerFor } from '../../language/reader.js';
import type { ClaimCounts, ClaimStatus } from '../../record/claim.js';
import type { Grounding } from '../../suite/schema/suite.js';
import { eventsOf, type EventOf } from '../../trace/events.js';
import { judgeSlotOf } from '../assertions/judged/questions.js';
import { isVote } from '../assertions/judged/votes.js';
import { groundAnswer, type Claim } from '../grounding/index.js';
import { hasOnlyAssertions, toCheck, type StepView, type Timeline } from '../timeline.js';
import { EvidenceLog } from './evidence.js';

export interface GroundedAnswer {
  step: StepView;
  answer: EventOf<'message'>;
  claims: Claim[];
}

/** The evidence from the steps read so far, and the answers that were checked against it. */
const progressOf = memoizeByObject((timeline: Timeline) => ({
  log: new EvidenceLog(timeline),
  answers: [] as GroundedAnswer[],
  stepsRead: 0,
}));

/** Each answer in `stepsToCheck` with its claims, before any judgement. */
export function groundAnswers(timeline: Timeline): GroundedAnswer[] {
  if (hasOnlyAssertions(timeline)) return [];
  const reader = readerFor(timeline.rules.words);
  const progress = progressOf(timeline);
  for (const step of timeline.steps.slice(progress.stepsRead)) {
    // The page that an answer speaks of is recorded at the end of its step.
    if (timeline.isRecording && !step.complete) break;
    for (const [answer, evidence] of progress.log.read(step))
      progress.answers.push({ step, answer, claims: groundAnswer(answer.text, evidence, reader) });
    progress.stepsRead++;
  }
  return toCheck(timeline, progress.answers);
}

export function isUnsettled({ status }: Claim): boolean {
  return status === 'unverified' || status === 'unchecked';
}

/** `groundAnswers`, with the second opinion's votes applied to the unverified and unchecked claims. */
export function settledAnswers(timeline: Timeline): GroundedAnswer[] {
  const { panel = [], secondOpinion } = timeline.rules.judges ?? {};
  if (!secondOpinion) return groundAnswers(timeline);
  const slots = panel.map((judge) => judgeSlotOf({ kind: 'second-opinion', criteria: [] }, judge));
  const votes = eventsOf(timeline.trace.events, 'judgement').filter(isVote);
  return groundAnswers(timeline).map((grounded) => {
    // Judges see only a turn's last answer.
    if (grounded.answer !== grounded.step.answer) return grounded;
    const turnVotes = votes.filter(({ turn, seat }) => turn === grounded.step.turn && slots.includes(seat));
    const seen = new Map<string, number>();
    const settle = (claim: Claim): Claim => {
      if (!isUnsettled(claim)) return claim;
      // Judges read the redacted answer, where positions differ, so a claim is found by its text and occurrence.
      const { text } = claim.quote;
      const nth = seen.get(text) ?? 0;
      seen.set(text, nth + 1);
      const verdicts = turnVotes.map(
        ({ claims = [] }) => claims.filter((each) => each.text === text)[nth]?.supported,
      );
      const share = (verdict: boolean): number =>
        verdicts.filter((each) => each === verdict).length / slots.length;
      if (share(true) > 0.5) return { ...claim, status: 'supported', rule: 'judge' };
      if (share(false) < 0.5) return claim;
      const reason = 'the judge found no support for it';
      return { ...claim, status: 'contradicted', rule: 'judge', reason, nextFix: '' };
    };
    return { ...grounded, claims: grounded.claims.map(settle) };
  });
}

export function countClaims(claims: readonly { status: ClaimStatus }[]): ClaimCounts {
  const counts = { supported: 0, contradicted: 0, unverified: 0, unchecked: 0 };
  for (const { status } of claims) counts[status]++;
  return counts;
}

export function groundingOf({ scenario, rules }: Pick<Timeline, 'scenario' | 'rules'>): Grounding {
  return scenario?.grounding ?? rules.grounding ?? 'standard';
}
