/** One tool call and what came of it. */
export interface CallEvidence {
  eventId: number;
  tool: string;
  input: unknown;
  output: unknown;
  /** `waiting` means only prepared: a person has not confirmed it. */
  outcome: 'succeeded' | 'failed' | 'waiting';
  /** `undefined` where nothing says whether the tool writes. */
  readOnly: boolean | undefined;
  description?: string;
  turn: number;
}

/**
 * Text that the agent was given. `ui` is the page as an indented accessibility tree, one node a line.
 * `assistant` is an earlier answer: it proves nothing, but its values were checked when first said.
 */
export interface TextEvidence {
  eventId: number;
  source: 'user' | 'system' | 'ui' | 'assistant';
  text: string;
}

/** A field of the result with this `eventId`, and the text of the place on the page that shows it. */
export interface Binding {
  eventId: number;
  /** As `events.0.seatsLeft` or `result.events[0].seatsLeft`. */
  path: string;
  value: unknown;
  shown: string;
}

/** Everything that came before an answer, in order. */
export interface Evidence {
  calls: CallEvidence[];
  texts: TextEvidence[];
  /** The answer's turn. */
  turn: number;
  /** The catalog, where known. */
  tools?: { name: string; description: string; readOnly: boolean | undefined }[];
  bindings?: Binding[];
  /** Whether the agent was also given something that can't be read, such as an image. */
  hasGaps?: boolean;
}

/** The user's last message. */
export function lastRequestOf({ texts }: Evidence): string {
  return texts.findLast(({ source }) => source === 'user')?.text ?? '';
}
