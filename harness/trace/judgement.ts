import type { Tokens } from './agent-events.js';

/** A judge's assessment of an answer. */
export interface Opinion {
  /** Whether the criteria are met, before any `not-` or threshold. Absent where only a score was asked for. */
  verdict?: 'pass' | 'fail' | undefined;
  /** From 0 to 1. */
  score: number;
  reasoning: string;
  /** For a second opinion: whether each claim that the rules left open is supported, if the judge said. */
  claims?: { text: string; supported?: boolean }[] | undefined;
}

export interface JudgeFailure {
  error: string;
  fix: string;
}

/** `usage` is missing for an embedding, and where a stored judgement was reused. */
export type JudgeReply = (Opinion | JudgeFailure) & { usage?: Tokens };

/** One judge's reply to one question about one turn. These events come last in a trace. */
export type JudgementEvent = {
  type: 'judgement';
  turn: number;
  /** The assertion's type without `not-`, or `second-opinion`, `goal-drift` or `embedding-drift`. */
  question: string;
  criteria: string[];
  judge: string;
  /** Hashes the question and the judge as the suite has them. Checks find the judgement by it. */
  seat: string;
  /** Hashes the question, the evidence and the judge, all redacted. A judgement is reused by it. */
  key: string;
  /** In characters. It is shown beside the score, since judges tend to favour long answers. */
  answerLength: number;
} & JudgeReply;
