import { groundingOf } from '../checks/answer/claims.js';
import type { JavascriptResults } from '../checks/assertions/javascript.js';
import { evaluate } from '../checks/evaluate.js';
import { needsJudge } from '../suite/schema/assertion.js';
import type { Step } from '../suite/schema/step.js';
import type { Rules, Scenario } from '../suite/schema/suite.js';
import type { Trace } from '../trace/events.js';

/** Whether the attempt passes every check that needs no model. If not, a judge could change nothing. */
export function passesWithoutJudges(
  trace: Trace,
  scenario: Scenario | undefined,
  rules: Rules,
  javascript: JavascriptResults,
): boolean {
  // The second opinion decides unverified claims, so `strict` must not fail them here.
  const mode = groundingOf({ scenario, rules });
  const grounding = mode === 'strict' && rules.judges?.secondOpinion ? 'standard' : mode;
  const free = scenario && { ...scenario, grounding, steps: scenario.steps.map(withoutJudges) };
  const freeRules = { ...rules, grounding, judges: undefined, checks: undefined } as const;
  const { verdict, outcome } = evaluate(trace, free, freeRules, { javascript });
  // A contract violation alone still needs the judges, since its `outcome` says that everything else passed.
  return verdict === 'passed' || outcome !== null;
}

function withoutJudges(step: Step): Step {
  if (step.kind !== 'user' || !step.expect?.answer) return step;
  const answer = step.expect.answer.filter((assertion) => !needsJudge(assertion));
  return { ...step, expect: { ...step.expect, answer } };
}
