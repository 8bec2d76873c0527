import type { ResolvedAssertion } from './resolved.js';
import type { AnsweredTurn } from './turns.js';

/** A handler's result. Handlers ignore `not-`: the caller applies it to `holds`. */
export type AssertionResult =
  | {
      /** `never` fails the assertion with `not-` as well. */
      holds: boolean | 'never';
      /** Completes "The answer should…". */
      should: string;
      /** Completes "…, but". Without it, the answer is quoted. */
      seen?: string;
      /** What it adds to a set's score, if that is not simply whether it passes. */
      score?: number | undefined;
    }
  /** This kind of trace can't hold the evidence. */
  | { unassessed: string }
  /** The assertion could not be checked, through no fault of the agent. */
  | { error: string; fix: string };

export type Handler = (assertion: ResolvedAssertion, answer: string, turn: AnsweredTurn) => AssertionResult;
