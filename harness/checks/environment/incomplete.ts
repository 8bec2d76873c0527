import type { Rules, Scenario } from '../../suite/schema/suite.js';
import { labelOf } from '../../suite/steps.js';
import type { Trace } from '../../trace/events.js';
import { REDACTED } from '../../trace/secrets.js';
import type { FindingLog } from '../findings.js';
import { readTimeline } from '../read-timeline.js';
import type { Timeline } from '../timeline.js';

/**
 * Reads a trace against a scenario. If the trace has other steps, `mismatch` says how they differ and the scenario is
 * ignored, because its expectations would give false findings.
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
  const different = steps.find(
    ({ start, spec }) =>
      start.phase === 'scenario' &&
      !(spec && (labelOf(spec) === start.label || start.label.includes(REDACTED))),
  );
  if (!different) return undefined;
  return `Step ${(different.start.index ?? 0) + 1} of the trace is "${different.start.label}", but the scenario has ${different.spec ? `"${labelOf(different.spec)}"` : 'no such step'}.`;
}

/** Keeps an incomplete or mismatched trace from passing. */
export function requireComplete(timeline: Timeline, mismatch: string | undefined, log: FindingLog): void {
  const step = timeline.steps.at(-1);
  const message = mismatch ?? gapIn(timeline);
  if (log.findings.length > 0 || !step || message === undefined) return;
  const nextFix = 'Run or record it again.';
  log.fail({ check: 'environment.incomplete', step, message, evidence: [step.start], nextFix });
}

export function isComplete(timeline: Timeline): boolean {
  return gapIn(timeline) === undefined;
}

function gapIn({ live, scenario, steps, watched }: Timeline): string | undefined {
  const played = steps.filter(({ start, complete }) => start.phase === 'scenario' && complete).length;
  const expected = Math.max(1, scenario?.steps.filter((step) => live || step.kind === 'user').length ?? 0);
  if (played < expected)
    return `The trace ends early: ${played} of ${expected} ${live ? 'steps' : 'turns'} took place.`;
  return live && !watched ? 'The trace ends early: writes were not watched to the end.' : undefined;
}
