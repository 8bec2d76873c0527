import type { EventMeta } from '../../trace/events.js';
import type { FindingLog } from '../findings.js';
import type { AnsweredTurn } from './turns.js';

interface CheckError {
  check: `environment.${string}`;
  /** The check that could not run. */
  about: string;
  error: string;
  fix: string;
  event?: EventMeta;
}

/**
 * Reports an assertion that could not be checked. The finding goes on the last step, because an environment finding
 * drops the findings of all later steps, and this error did not affect what the agent did.
 */
export function logCheckError(
  { check, about, error, fix, event }: CheckError,
  { timeline, step, answer }: AnsweredTurn,
  log: FindingLog,
): void {
  const message = `\`${about}\` could not be checked in turn ${step.turn}: ${error.replace(/\.$/, '')}.`;
  log.fail({ check, step: timeline.steps.at(-1) ?? step, message, evidence: [answer, event], nextFix: fix });
}
