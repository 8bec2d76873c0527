import { createHash } from 'node:crypto';
import { canonical } from '../base/json.js';
import type { Rules, Scenario } from './schema.js';
import type { Step } from './step-schema.js';

/** Changes whenever what a scenario does or demands changes, but not with its script or the site's address. */
export function scenarioVersion(
  { path, setup, steps }: Pick<Scenario, 'path' | 'setup' | 'steps'>,
  { tools, writes, gates, words }: Rules,
): string {
  const unscripted = (step: Step): Step => ('user' in step ? { ...step, script: undefined } : step);
  const judged = {
    path,
    setup: setup.map(unscripted),
    steps: steps.map(unscripted),
    tools,
    writes,
    gates,
    words,
  };
  return createHash('sha256').update(canonical(judged)).digest('hex').slice(0, 12);
}
