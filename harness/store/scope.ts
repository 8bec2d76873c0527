import { distinct } from '../base/group.js';
import { fingerprint } from '../base/hash.js';
import { expectedTools } from '../suite/expected-calls.js';
import type { Step } from '../suite/schema/step.js';
import type { Suite } from '../suite/schema/suite.js';
import { decisionsOf } from '../suite/steps.js';
import { scenarioVersion } from '../suite/version.js';

/** What a suite asks of a release. A run keeps it for every suite that it loaded, even one that its flags left out. */
export interface SuiteScope {
  name: string;
  /** A hash of its site's address. Missing where `--url` replaced that. */
  site?: string | undefined;
  gates: { name: string; tool: string }[];
  /** `gates` names those that the scenario means to meet. */
  scenarios: { id: string; version?: string | undefined; gates: string[]; isSkipped: boolean }[];
}

export function scopeOf(suite: Suite, hasOwnAddress: boolean): SuiteScope {
  const gates = Object.entries(suite.gates).map(([name, { tool }]) => ({ name, tool }));
  const gatesOf = (step: Step): string[] => [
    ...decisionsOf(step).map(({ gate }) => gate),
    ...gates.flatMap(({ name, tool }) => (toolsOf(step).includes(tool) ? name : [])),
  ];
  return {
    name: suite.name,
    site:
      hasOwnAddress && suite.site
        ? fingerprint([suite.site.url.replace(/\/\/[^/]*@/, '//'), suite.site.start])
        : undefined,
    gates,
    scenarios: suite.scenarios.map((scenario) => ({
      id: scenario.id,
      version: scenarioVersion(scenario, suite),
      gates: distinct(scenario.steps.flatMap(gatesOf)),
      isSkipped: scenario.skip !== undefined,
    })),
  };
}

function toolsOf(step: Step): string[] {
  if (step.kind === 'call') return [step.call.tool];
  if (step.kind !== 'user') return [];
  return [...expectedTools(step.expect?.calls), ...(step.script?.calls ?? []).map(({ tool }) => tool)];
}
