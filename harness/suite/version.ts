import { fingerprint } from '../base/hash.js';
import { ownValue } from '../base/json.js';
import { withoutKind, type Step, type WrittenStep } from './schema/step.js';
import type { Rules, Scenario } from './schema/suite.js';

/** Changes whenever what a scenario does or demands changes, but not with its script or the site's address. */
export function scenarioVersion(
  {
    path,
    setup,
    steps,
    system,
    plant,
    contract,
    history,
    mocks,
    grounding,
  }: Omit<Scenario, 'id' | 'tags' | 'vars'>,
  { tools, writes, gates, words, judges, contracts = {}, detectors = {}, checks, grounding: usual }: Rules,
): string {
  const unscripted = (step: Step): WrittenStep =>
    withoutKind(step.kind === 'user' ? { ...step, script: undefined } : step);
  const failing = Object.entries(detectors).filter(([, setting]) => setting?.level === 'fail');
  const judged = {
    path,
    setup: setup.map(unscripted),
    steps: steps.map(unscripted),
    tools,
    writes,
    gates,
    words,
    grounding: [grounding ?? usual].find((mode) => mode !== 'standard'),
    system,
    plant,
    history,
    mocks,
    checks: checks?.map(({ name }) => name),
    contract: contract && { ...ownValue(contracts, contract), seed: undefined },
    // A warning changes no verdict, and the baseline moves with each release.
    detectors:
      failing.length > 0
        ? failing.map(([name, setting]) => [name, { ...setting, baseline: undefined }])
        : undefined,
    judges: judges && modelsOf(judges),
  };
  return fingerprint(judged);
}

/** Which models judge counts, and where they are reached or what they cost doesn't. */
function modelsOf({ panel, embedding, secondOpinion }: NonNullable<Rules['judges']>): unknown {
  return [panel?.map(({ model }) => model), embedding?.model, secondOpinion];
}
