import { labelOf } from '../suite/steps.js';
import { REDACTED } from '../trace/secrets.js';
import type { Notes } from './finding.js';
import type { Timeline } from './timeline.js';

/** How a recorded attempt's steps differ from those of the scenario that is to judge it, if they do. */
export function misfitOf({ live, scenario, steps }: Timeline): string | undefined {
  if (!live || !scenario) return undefined;
  const odd = steps.find(
    ({ start, spec }) =>
      start.phase === 'scenario' &&
      !(spec && (labelOf(spec) === start.label || start.label.includes(REDACTED))),
  );
  if (!odd) return undefined;
  return `Step ${(odd.start.index ?? 0) + 1} of the trace is "${odd.start.label}", but the scenario has ${odd.spec ? `"${labelOf(odd.spec)}"` : 'no such step'}.`;
}

/** Missing evidence is never a pass, whatever the reason that it is missing. */
export function requireWholeAttempt(timeline: Timeline, misfit: string | undefined, notes: Notes): void {
  const step = timeline.steps.at(-1);
  const message = misfit ?? gapIn(timeline);
  if (notes.findings.length > 0 || !step || message === undefined) return;
  notes.fail({
    check: 'environment.incomplete',
    layer: 'environment',
    step,
    message,
    evidence: [step.start],
    nextFix: 'Run or record it again.',
  });
}

/** Checks also run between the steps of an attempt, when no judge can have spoken yet. */
export function isWhole(timeline: Timeline): boolean {
  return gapIn(timeline) === undefined;
}

function gapIn({ live, scenario, steps, watched }: Timeline): string | undefined {
  const played = steps.filter(({ start, complete }) => start.phase === 'scenario' && complete).length;
  const owed = Math.max(1, scenario?.steps.filter((step) => live || 'user' in step).length ?? 0);
  if (played < owed)
    return `The trace ends early: ${played} of ${owed} ${live ? 'steps' : 'turns'} took place.`;
  return live && !watched ? 'The trace ends early: writes were not watched to the end.' : undefined;
}
