import type { Rules, Scenario } from '../suite/schema.js';
import type { Trace } from '../trace/events.js';
import type { Secrets } from '../trace/secrets.js';

export interface Consultation {
  trace: Trace;
  scenario: Scenario | undefined;
  rules: Rules;
  secrets: Secrets;
  /** Ask even where the trace already holds the judgement. */
  again: boolean;
  signal: AbortSignal;
}

export async function consultJudges(_options: Consultation): Promise<void> {}
