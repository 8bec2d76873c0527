import type { Agent } from '../../agents/agent.js';
import { scriptedAgent } from '../../agents/scripted.js';
import { UserError } from '../../base/errors.js';
import { DEFAULT_SUITES, type RunRequest } from '../../store/layout.js';
import { loadSuites } from '../../suite/load/index.js';
import type { Suite } from '../../suite/schema/suite.js';

/** The suites that a request names, with its flags applied. `agents` are those that will play them. */
export function suitesFor(request: RunRequest, agents: (string | Agent)[]): Suite[] {
  const { targets, url, tools, storageState, timeout } = request;
  if (url !== undefined && tools !== undefined)
    throw new UserError('usage', '`--tools` stands in for a site, so it does not go with `--url`.');
  const scripted = agents.includes(scriptedAgent.name);
  const suites = loadSuites(targets.length > 0 ? targets : [DEFAULT_SUITES], {
    url,
    tools,
    storageState,
    scripted,
  });
  if (timeout !== undefined) for (const suite of suites) suite.timeouts.attempt = timeout;
  return suites;
}
