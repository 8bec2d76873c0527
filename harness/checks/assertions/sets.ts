import { sumOf } from '../../base/group.js';
import type { Assertion } from '../../suite/schema/assertion.js';

/** How an assertion came out, with its `not-` applied. */
export interface Scored {
  passes: boolean;
  /** Usually from 0 to 1. */
  score: number;
  /** Completes "The answer should…". */
  goal: string;
  /** Completes "…, but". Without it, the answer is quoted. */
  seen?: string | undefined;
}

/**
 * Scores a set as promptfoo does. With a threshold, the weighted mean of its members' scores decides. Without one, every
 * member must pass, except those of weight 0.
 */
export function scoreSet({ threshold, assert = [] }: Assertion, members: Scored[]): Scored {
  const weights = assert.map(({ weight = 1 }) => weight);
  const total = sumOf(members.map(({ score }, index) => score * (weights[index] ?? 0)));
  const score = total === 0 ? 0 : total / sumOf(weights);
  const failed = members.filter(({ passes }, index) => !passes && weights[index] !== 0);
  const goals = failed.map(({ goal }) => goal).join(', and ');
  if (threshold === undefined)
    return { passes: failed.length === 0, score, goal: goals, seen: failed[0]?.seen };
  return {
    passes: score >= threshold,
    score,
    goal: `score at least ${threshold} on its assertions`,
    seen: `scores ${Number(score.toFixed(3))}${goals && `: it should ${goals}`}`,
  };
}
