import { createHash } from 'node:crypto';
import { canonical } from '../../../base/json.js';
import { needsJudge, type JudgedType } from '../../../suite/schema/assertion.js';
import type { JudgeModel } from '../../../suite/schema/judge.js';
import { resolveAssertion, type ResolvedAssertion } from '../resolved.js';
import { assertionsOf, type AnsweredTurn } from '../turns.js';

export type QuestionKind = JudgedType | 'second-opinion';

/** Something about an answer that only a model can tell. */
export interface Question extends Pick<ResolvedAssertion, 'check' | 'negated' | 'threshold'> {
  kind: QuestionKind;
  criteria: string[];
  judges: JudgeModel[];
}

export function questionsOf({ timeline, step }: AnsweredTurn): Question[] {
  const { panel = [], embedding, secondOpinion } = timeline.rules.judges ?? {};
  const asserted = assertionsOf(step)
    .filter(needsJudge)
    .map(resolveAssertion)
    .map(({ type, check, negated, threshold, texts }): Question => {
      const judges = type === 'similar' ? [embedding ?? []].flat() : panel;
      return { kind: type as JudgedType, check, negated, threshold, criteria: texts, judges };
    });
  if (!secondOpinion) return asserted;
  const plain = { negated: false, threshold: undefined, criteria: [], judges: panel };
  return [...asserted, { kind: 'second-opinion', check: 'grounding.second-opinion', ...plain }];
}

/** Leaves out `not-` and the threshold, which are applied afterwards, and what can't change an opinion. */
export function identityOf(
  { kind, criteria }: { kind: string; criteria: string[] },
  judge: JudgeModel,
): unknown {
  const { model, baseUrl, temperature, maxOutputTokens } = judge;
  return { kind, criteria, model, baseUrl, temperature, maxOutputTokens };
}

export function judgeSlotOf(question: { kind: string; criteria: string[] }, judge: JudgeModel): string {
  return shortHash(identityOf(question, judge));
}

/** A longer one would look like a secret, and be redacted. */
export function shortHash(value: unknown): string {
  return createHash('sha256').update(canonical(value)).digest('hex').slice(0, 15);
}
