import { fingerprint } from '../base/hash.js';
import { ownValue } from '../base/json.js';
import { withoutKind, type Step, type Turn, type WrittenStep } from './schema/step.js';
import type { Rules, Scenario } from './schema/suite.js';

/** A hash of what a scenario does and expects. It leaves out the script and the site's address. */
export function scenarioVersion(
  scenario: Omit<Scenario, 'id' | 'tags' | 'vars'>,
  { tools, writes, gates, words, judges, contracts = {}, detectors = {}, checks, grounding }: Rules,
): string {
  const { path, setup, steps, system, plant, contract, history, mocks } = scenario;
  const unscripted = (step: Step): WrittenStep =>
    withoutKind(step.kind === 'user' ? { ...step, script: undefined, ...userOf(step) } : step);
  const failing = Object.entries(detectors).filter(([, setting]) => setting?.level === 'fail');
  return fingerprint({
    path,
    setup: setup.map(unscripted),
    steps: steps.map(unscripted),
    tools,
    writes,
    gates,
    words,
    grounding: [scenario.grounding ?? grounding].find((mode) => mode !== 'standard'),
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
  });
}

/** What the user may say, without the scripts of its replies, and without the address and price of its model. */
function userOf({ replies, simulate }: Turn): Pick<Turn, 'replies' | 'simulate'> {
  return {
    replies: replies?.map(({ when, say }) => ({ when, say })),
    simulate: simulate && { ...simulate, model: { model: simulate.model.model } },
  };
}

/** The judges' models are part of the version. Their addresses and prices are not. */
function modelsOf({ panel, embedding, secondOpinion }: NonNullable<Rules['judges']>): unknown {
  return [panel?.map(({ model }) => model), embedding?.model, secondOpinion];
}
