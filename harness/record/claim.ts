export const CLAIM_STATUSES = ['contradicted', 'unverified', 'unchecked', 'supported'] as const;
export type ClaimStatus = (typeof CLAIM_STATUSES)[number];
export type ClaimCounts = Record<ClaimStatus, number>;

/** A line of the page, and the range in it that shows a value. */
export interface PageMark {
  line: string;
  start: number;
  end: number;
}

/** The second part of a finding's name, as in `grounding.number`. */
export type ClaimKind = 'number' | 'time' | 'reference' | 'state' | 'text' | 'completion';

/** One claim, with its place in the redacted answer. */
export interface ClaimDigest {
  status: ClaimStatus;
  kind: ClaimKind;
  /** The rule that decided its status. */
  rule: string;
  text: string;
  start: number;
  end: number;
  /** For a contradiction: the true value and its path in the result, and where the page shows it. */
  source?: { path: string; shown: string } | undefined;
  onPage?: PageMark | undefined;
}
