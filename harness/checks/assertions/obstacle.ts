import type { EventMeta } from '../../trace/events.js';
import type { FindingLog } from '../notes.js';
import type { AnsweredTurn } from './turns.js';

interface Obstacle {
  check: string;
  /** The check that could not be made. */
  about: string;
  obstacle: string;
  fix: string;
  event?: EventMeta | undefined;
}

/**
 * The finding goes to the last step. At its own it would void every later finding, as a fault that takes away the
 * agent's fair chance does; but this one came afterwards and changed nothing that the agent did.
 */
export function noteObstacle(
  { check, about, obstacle, fix, event }: Obstacle,
  { timeline, step, answer }: AnsweredTurn,
  notes: FindingLog,
): void {
  notes.fail({
    check,
    layer: 'environment',
    step: timeline.steps.at(-1) ?? step,
    message: `\`${about}\` could not be checked in turn ${step.turn}: ${obstacle.replace(/\.$/, '')}.`,
    evidence: [answer, event],
    nextFix: fix,
  });
}
