import { fingerprint } from '../../../base/hash.js';
import { membersOf, needsJudge, type Assertion, type JudgedType } from '../../../suite/schema/assertion.js';
import type { JudgeModel } from '../../../suite/schema/judge.js';
import { resolveAssertion, type ResolvedAssertion } from '../resolved.js';
import { assertionsOf, type AnsweredTurn } from '../turns.js';
import { eventsOf, type EventOf, type Trace } from '../../../trace/events.js';

export type QuestionKind = JudgedType | 'second-opinion';

/** A question about an answer that only a model can decide. */
export interface Question extends Pick<ResolvedAssertion, 'check' | 'negated' | 'threshold'> {
  kind: QuestionKind;
  criteria: string[];
  judges: JudgeModel[];
}

export function questionsOf(turn: AnsweredTurn): Question[] {
  const asserted = assertionsOf(turn.step).flatMap(membersOf).filter(needsJudge);
  return [...asserted.map((written) => questionFor(written, turn)), ...secondOpinionOf(turn)];
}

export function questionFor(written: Assertion, { timeline }: AnsweredTurn): Question {
  const { panel = [], embedding } = timeline.rules.judges ?? {};
  const { type, check, negated, threshold, texts } = resolveAssertion(written);
  const judges = type === 'similar' ? [embedding ?? []].flat() : panel;
  return { kind: type as JudgedType, check, negated, threshold, criteria: texts, judges };
}

export function secondOpinionOf({ timeline }: AnsweredTurn): Question[] {
  const { panel = [], secondOpinion } = timeline.rules.judges ?? {};
  const plain = { negated: false, threshold: undefined, criteria: [], judges: panel };
  return secondOpinion ? [{ kind: 'second-opinion', check: 'grounding.second-opinion', ...plain }] : [];
}

/** The fields that can change a judge's opinion. `not-` and the threshold can't: they are applied afterwards. */
export function identityOf(
  { kind, criteria }: { kind: string; criteria: string[] },
  judge: JudgeModel,
): unknown {
  const { model, baseUrl, temperature, maxOutputTokens } = judge;
  return { kind, criteria, model, baseUrl, temperature, maxOutputTokens };
}

/** Identifies one judge on one question. A judgement stores it as `seat`. */
export function judgeSlotOf(question: { kind: string; criteria: string[] }, judge: JudgeModel): string {
  return shortHash(identityOf(question, judge));
}

/** Each judge's latest judgement of a question in a turn, in the panel's order. */
export function judgementsOn(
  question: { kind: string; criteria: string[]; judges: JudgeModel[] },
  turn: number,
  { events }: Trace,
): (EventOf<'judgement'> | undefined)[] {
  const stored = eventsOf(events, 'judgement').filter((event) => event.turn === turn);
  const slots = question.judges.map((judge) => judgeSlotOf(question, judge));
  return slots.map((slot) => stored.findLast(({ seat }) => seat === slot));
}

/** A longer hash would look like a secret, and be redacted. */
export function shortHash(value: unknown): string {
  return fingerprint(value, 15);
}
