import type { AttemptRecord } from '../record/record.js';
import type { Outcome } from './worker.js';

const watched = new WeakMap<Outcome, { plain: Outcome; excuse: () => void }>();

/** Keeps a test from being green over an attempt that didn't pass, unless the test has taken that verdict in hand. */
export class VerdictGuard {
  readonly #unexcused = new Set<AttemptRecord>();

  /** The outcome as the test gets it. A test that reads its `record` judges for itself. */
  over(plain: Outcome): Outcome {
    const { record } = plain;
    if (record.verdict !== 'passed') this.#unexcused.add(record);
    const excuse = (): void => void this.#unexcused.delete(record);
    const outcome = {
      ...plain,
      get record() {
        excuse();
        return record;
      },
    };
    watched.set(outcome, { plain, excuse });
    return outcome;
  }

  get unexcused(): AttemptRecord[] {
    return [...this.#unexcused];
  }
}

/** For a matcher, whose look at the record excuses nothing. */
export function unwatched(outcome: Outcome): { plain: Outcome; excuse: () => void } {
  return watched.get(outcome) ?? { plain: outcome, excuse: () => {} };
}
