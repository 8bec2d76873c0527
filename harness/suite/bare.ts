import { NO_RULES } from './no-rules.js';
import { DEFAULT_TIMEOUTS, type Scenario, type Site, type Suite } from './schema/suite.js';

/** A site with no rules and no scenario. */
export function bareSuite(site: Site): Suite {
  return { ...NO_RULES, name: '', site, timeouts: DEFAULT_TIMEOUTS, agents: {}, prompts: {}, scenarios: [] };
}

/** One turn in which nobody has said what the agent should do. */
export function unscriptedScenario(id: string, user: string, path?: string): Scenario {
  return { id, path, tags: [], vars: {}, setup: [], steps: [{ kind: 'user', user }] };
}
