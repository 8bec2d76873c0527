import { DEFAULT_TIMEOUTS, type Rules, type Scenario, type Site, type Suite } from './schema/suite.js';

/** The rules for a trace that has no suite. */
export const NO_RULES: Rules = { tools: {}, gates: {}, writes: { ignore: [], also: [] } };

/** A suite that has a site, but no rules and no scenario. */
export function emptySuite(site: Site): Suite {
  return { ...NO_RULES, name: '', site, timeouts: DEFAULT_TIMEOUTS, agents: {}, prompts: {}, scenarios: [] };
}

/** A scenario of one turn, with no script and no expectation. */
export function unscriptedScenario(id: string, user: string, path?: string): Scenario {
  return { id, path, tags: [], vars: {}, setup: [], steps: [{ kind: 'user', user }] };
}
