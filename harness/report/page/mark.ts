import type { Verdict } from '../../record/verdict.js';
import type { AttemptView } from '../formats/html/page-data.js';
import { severity } from '../grid.js';

/** A verdict as the page shows it. A pass that could be checked only in part is `partial`. */
export type Mark = Verdict | 'partial';

export const MARK_NAMES: Record<Mark, string> = {
  passed: 'Passed',
  partial: 'Partial',
  failed: 'Failed',
  not_run: 'Not run',
};

export function markOf({ verdict, partial }: Pick<AttemptView, 'verdict' | 'partial'>): Mark {
  return verdict === 'passed' && partial ? 'partial' : verdict;
}

/** Higher is worse. A missing attempt stands between a pass and a partial one. */
export function rankOf(attempt: AttemptView | undefined): number {
  if (!attempt) return 0.25;
  return markOf(attempt) === 'partial' ? 0.5 : severity(attempt);
}

export function worstAttempt(attempts: AttemptView[]): AttemptView | undefined {
  return attempts.toSorted((a, b) => rankOf(b) - rankOf(a))[0];
}
