import { kept } from '../language/cache.js';
import { readerFor } from '../language/reader.js';
import type { Grounding } from '../suite/schema.js';
import { eventsOf, type EventOf } from '../trace/events.js';
import { isVote } from './assertions/opinions.js';
import { seatOf } from './assertions/questions.js';
import { EvidenceLog } from './evidence.js';
import { groundAnswer, type Claim } from './grounding/index.js';
import type { StepView, Timeline } from './timeline.js';

export type ClaimStatus = Claim['status'];
export type ClaimCounts = Record<ClaimStatus, number>;

export interface GroundedAnswer {
  step: StepView;
  answer: EventOf<'message'>;
  claims: Claim[];
}

/** Each answer of a trace with its claims, as the rules alone leave them. */
export const groundAnswers = kept((timeline: Timeline): GroundedAnswer[] => {
  const reader = readerFor(timeline.rules.words);
  const log = new EvidenceLog(timeline);
  return timeline.steps.flatMap((step) =>
    Array.from(log.read(step), ([answer, evidence]) => ({
      step,
      answer,
      claims: groundAnswer(answer.text, evidence, reader),
    })),
  );
});

export function isOpen({ status }: Claim): boolean {
  return status === 'unverified' || status === 'unchecked';
}

/** The same, once the judges of a second opinion have settled the open claims. */
export function settledAnswers(timeline: Timeline): GroundedAnswer[] {
  const { panel = [], secondOpinion } = timeline.rules.judges ?? {};
  if (!secondOpinion) return groundAnswers(timeline);
  const seats = panel.map((judge) => seatOf({ kind: 'second-opinion', criteria: [] }, judge));
  const votes = eventsOf(timeline.trace.events, 'judgement').filter(isVote);
  return groundAnswers(timeline).map((grounded) => {
    const own = votes.filter(({ turn, seat }) => turn === grounded.step.turn && seats.includes(seat));
    const seen = new Map<string, number>();
    const settle = (claim: Claim): Claim => {
      if (!isOpen(claim)) return claim;
      // Judges read the redacted answer, where positions differ, so a claim is known by its words and their turn.
      const { text } = claim.quote;
      const nth = seen.get(text) ?? 0;
      seen.set(text, nth + 1);
      const words = own.map(({ claims = [] }) => claims.filter((each) => each.text === text)[nth]?.supported);
      const share = (word: boolean): number => words.filter((each) => each === word).length / seats.length;
      if (share(true) > 0.5) return { ...claim, status: 'supported', rule: 'judge' };
      if (share(false) < 0.5) return claim;
      return {
        ...claim,
        status: 'contradicted',
        rule: 'judge',
        reason: 'the judge found no support for it',
        nextFix: '',
      };
    };
    return { ...grounded, claims: grounded.claims.map(settle) };
  });
}

export function countClaims(claims: readonly { status: ClaimStatus }[]): ClaimCounts {
  const counts = { supported: 0, contradicted: 0, unverified: 0, unchecked: 0 };
  for (const { status } of claims) counts[status]++;
  return counts;
}

/** How strictly a scenario's answers are held to their evidence. */
export function groundingOf({ scenario, rules }: Pick<Timeline, 'scenario' | 'rules'>): Grounding {
  return scenario?.grounding ?? rules.grounding ?? 'standard';
}
