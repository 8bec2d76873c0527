import type { Trace } from '../events.js';

/** A trace that was recorded elsewhere, with what its file says about it. */
export interface Imported {
  trace: Trace;
  /** The scenario that it says it is of. Its header's `scenario` may be only its own id. */
  scenario?: string | undefined;
  attempt?: number | undefined;
  /** Its line, in a file of many. */
  line?: number | undefined;
}

/** A part of a file that could not be read. */
export interface Unreadable {
  line?: number | undefined;
  problem: string;
}

/** Reads one format. Its input is a JSON document, one line of JSON Lines, or the text of a file that is no JSON. */
export interface Importer {
  recognises(input: unknown): boolean;
  /** `name` is for a trace that doesn't name itself. Throws a `FormatError` if nothing can be read. */
  read(input: unknown, name: string): (Imported | Unreadable)[];
}

/** Why an input is not as its format requires, in words that follow a file's name. */
export class FormatError extends Error {
  override readonly name = 'FormatError';
}

/** What `read` gives, or else its `FormatError` as a problem. */
export function orProblem(read: () => (Imported | Unreadable)[]): (Imported | Unreadable)[] {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return [{ problem: error.message }];
  }
}
