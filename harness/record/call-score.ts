interface CallCounts {
  /** The agent's calls, and those of them that are an expected call with its arguments. */
  made: number;
  right: number;
  /** The expected calls that are not optional, and those of them that the agent made rightly. */
  required: number;
  found: number;
}

/** Partial credit for calls. It stands beside the verdict, and never changes it. */
export interface CallScore extends CallCounts {
  /** `right / made`. Null if no call was made. */
  precision: number | null;
  /** `found / required`. Null if no call was required. */
  recall: number | null;
}

export function callScoreOf({ made, right, required, found }: CallCounts): CallScore {
  const share = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);
  return { made, right, required, found, precision: share(right, made), recall: share(found, required) };
}

/** Adds up the counts, so that each call weighs the same. */
export function sumCallScores(scores: CallScore[]): CallScore | undefined {
  const total = (key: keyof CallCounts): number => scores.reduce((sum, score) => sum + score[key], 0);
  if (scores.length === 0) return undefined;
  return callScoreOf({
    made: total('made'),
    right: total('right'),
    required: total('required'),
    found: total('found'),
  });
}
