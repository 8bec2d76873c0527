import type { Trace } from '../events.js';

/** A trace that was recorded elsewhere, with what its file says about it. */
export interface Imported {
  trace: Trace;
  /** The scenario that the file names. Without one, the header's `scenario` is only the trace's id. */
  scenario?: string;
  attempt?: number;
  /** Its line, in a file of many. */
  line?: number;
}

/** A part of a file that could not be read. */
export interface Unreadable {
  line?: number;
  problem: string;
}

export type ImportItem = Imported | Unreadable;

/** Reads one format. Its input is a JSON document, one line of JSON Lines, or the text of a file that is no JSON. */
export interface Importer {
  recognises(input: unknown): boolean;
  /** `name` is for a trace that doesn't name itself. Throws a `FormatError` if nothing can be read. */
  read(input: unknown, name: string): ImportItem[];
}

/** An input breaks its format. The message is printed after the name of the file. */
export class FormatError extends Error {
  override readonly name = 'FormatError';
}

/** Runs `read`, and turns a `FormatError` into a problem. */
export function orProblem(read: () => ImportItem[]): ImportItem[] {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return [{ problem: error.message }];
  }
}
