import type { Rules, Scenario } from '../../suite/schema/suite.js';
import { labelOf } from '../../suite/steps.js';
import type { Trace } from '../../trace/events.js';
import { REDACTED } from '../../trace/secrets.js';
import type { FindingLog } from '../notes.js';
import { readTimeline } from '../read-timeline.js';
import type { Timeline } from '../timeline.js';

/**
 * Reads a trace against a scenario. If it recorded other steps, `mismatch` says how, and it is read against none:
 * the expectations of other steps would give false findings.
 */
export function readAgainst(
  trace: Trace,
  scenario: Scenario | undefined,
  rules: Rules,
): { timeline: Timeline; mismatch?: string } {
  const timeline = readTimeline(trace, scenario, rules);
  const mismatch = mismatchIn(timeline);
  return mismatch === undefined
    ? { timeline }
    : { timeline: readTimeline(trace, undefined, rules), mismatch };
}

function mismatchIn({ live, scenario, steps }: Timeline): string | undefined {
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
export function requireWholeAttempt(
  timeline: Timeline,
  mismatch: string | undefined,
  notes: FindingLog,
): void {
  const step = timeline.steps.at(-1);
  const message = mismatch ?? gapIn(timeline);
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

export function isWhole(timeline: Timeline): boolean {
  return gapIn(timeline) === undefined;
}

function gapIn({ live, scenario, steps, watched }: Timeline): string | undefined {
  const played = steps.filter(({ start, complete }) => start.phase === 'scenario' && complete).length;
  const owed = Math.max(1, scenario?.steps.filter((step) => live || step.kind === 'user').length ?? 0);
  if (played < owed)
    return `The trace ends early: ${played} of ${owed} ${live ? 'steps' : 'turns'} took place.`;
  return live && !watched ? 'The trace ends early: writes were not watched to the end.' : undefined;
}
