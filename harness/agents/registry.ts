import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { ownValue } from '../base/json.js';
import { suggest } from '../base/text.js';
import { fillPath } from '../suite/environment.js';
import { isEntry } from '../suite/formats/corpus-entry.js';
import { PROVIDERS, type AgentSpec } from '../suite/schema/agent.js';
import type { Suite } from '../suite/schema/suite.js';
import type { Agent } from './agent.js';
import { scriptedAgent } from './scripted.js';

const REPLAY = 'replay';
const PREFIXES = [...PROVIDERS, 'exec', 'acp'];

/** The agent that `--agent` names: one of the suite's, or `PREFIX:…`. Each kind's module is loaded on demand. */
export async function agentNamed(
  name: string,
  { name: file, agents: declared }: Pick<Suite, 'name' | 'agents'>,
  cwd: string | undefined,
): Promise<Agent> {
  if (name === scriptedAgent.name) return scriptedAgent;
  if (name === REPLAY && !ownValue(declared, name)) {
    if (isEntry(path.dirname(file))) return (await import('./replay.js')).replayAgent(path.dirname(file));
    throw new UserError(
      'usage',
      `The agent \`replay\` needs an entry of the failure corpus, and ${file} is none.`,
      'Make one with `stopline promote`, and run `scenarios/regressions`.',
    );
  }
  const written = ownValue(declared, name);
  const spec = written
    ? withFilledPaths(written, `The agent \`${name}\``)
    : parseAgentName(name, Object.keys(declared), cwd && path.resolve(cwd));
  if ('cwd' in spec && spec.cwd !== undefined && !existsSync(spec.cwd)) {
    throw new UserError('usage', `The folder of the agent \`${name}\` does not exist: ${spec.cwd}`);
  }
  return { ...(await agentOf(name, spec)), browser: spec.browser || undefined };
}

async function agentOf(name: string, spec: AgentSpec): Promise<Agent> {
  if ('model' in spec) return (await import('./model.js')).modelAgent(name, spec);
  if ('exec' in spec) return (await import('./exec.js')).execAgent(name, spec);
  if ('acp' in spec) return (await import('./acp/index.js')).acpAgent(name, spec);
  if ('promptfoo' in spec) return (await import('./promptfoo/index.js')).promptfooAgent(name, spec);
  if ('http' in spec) return (await import('./http.js')).httpAgent(name, spec);
  return (await import('./module.js')).moduleAgent(name, spec);
}

function withFilledPaths(spec: AgentSpec, owner: string): AgentSpec {
  if ('module' in spec) return { ...spec, module: fillPath(spec.module, owner) };
  return 'cwd' in spec && spec.cwd !== undefined ? { ...spec, cwd: fillPath(spec.cwd, owner) } : spec;
}

function parseAgentName(name: string, declared: string[], cwd: string | undefined): AgentSpec {
  const [, prefix = '', rest = ''] = /^(\w+):(.*)$/s.exec(name) ?? [];
  if (!PREFIXES.includes(prefix)) {
    const hint =
      prefix === '' ? suggest(name, [scriptedAgent.name, REPLAY, ...declared]) : suggest(prefix, PREFIXES);
    throw new UserError(
      'usage',
      `Unknown agent \`${name}\`. ${hint}`,
      `An agent is \`scripted\`, \`replay\`, a name under the suite's \`agents\`, or starts with ${PREFIXES.map((each) => `${each}:`).join(' ')}`,
    );
  }
  if (rest.trim() === '')
    throw new UserError(
      'usage',
      `The agent \`${name}\` needs a ${PROVIDERS.includes(prefix) ? 'model' : 'command'} after the colon.`,
    );
  return prefix === 'exec' ? { exec: rest, cwd } : prefix === 'acp' ? { acp: rest, cwd } : { model: name };
}
