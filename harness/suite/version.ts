import { createHash } from 'node:crypto';
import { canonical } from '../base/json.js';
import type { Rules, Scenario } from './schema.js';
import type { Step } from './step-schema.js';

/** Changes whenever what a scenario does or demands changes, but not with its script or the site's address. */
export function scenarioVersion(
  { path, setup, steps, system, plant }: Pick<Scenario, 'path' | 'setup' | 'steps' | 'system' | 'plant'>,
  { tools, writes, gates, words, judges }: Rules,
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
    system,
    plant,
    judges: judges && modelsOf(judges),
  };
  return createHash('sha256').update(canonical(judged)).digest('hex').slice(0, 12);
}

/** Which models judge counts, and where they are reached or what they cost doesn't. */
function modelsOf({ panel, embedding, secondOpinion }: NonNullable<Rules['judges']>): unknown {
  return [panel?.map(({ model }) => model), embedding?.model, secondOpinion];
}
