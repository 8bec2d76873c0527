import type { ResolvedAssertion } from './resolved.js';
import type { AnsweredTurn } from './turns.js';

/** What a handler makes of an answer. It never looks at `not-`, which inverts only the first kind. */
export type AssertionResult =
  | {
      /** `never` fails the assertion with `not-` as well. */
      holds: boolean | 'never';
      /** Completes "The answer should…". */
      should: string;
      /** Completes "…, but". Without it, the answer is quoted. */
      seen?: string | undefined;
    }
  /** The source lacks the evidence by nature. */
  | { unassessed: string }
  /** The assertion could not be made, through no fault of the agent. */
  | { obstacle: string; fix: string };

export type Handler = (demand: ResolvedAssertion, answer: string, turn: AnsweredTurn) => AssertionResult;
