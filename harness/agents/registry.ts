import { UserError } from '../base/errors.js';
import { suggest } from '../base/text.js';
import type { Agent } from './agent.js';
import { scriptedAgent } from './scripted.js';

const AGENTS = [scriptedAgent];

export function agentNamed(name: string): Agent {
  const agent = AGENTS.find((each) => each.name === name);
  if (agent) return agent;
  const known = AGENTS.map((each) => each.name);
  throw new UserError('usage', `Unknown agent \`${name}\`. ${suggest(name, known)}`);
}
