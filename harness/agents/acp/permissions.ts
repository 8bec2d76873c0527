import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { propertyOf } from '../../base/json.js';
import type { AgentContext } from '../agent.js';

/** The name under which the agent is given the page's tools. */
export const SERVER_NAME = 'stopline';
const TOUCHES_MACHINE = ['execute', 'edit', 'delete', 'move'];
const OUR_TOOL = new RegExp(`^(?:Tool: |mcp[._]+)?${SERVER_NAME}(?:: |[./]|__)(.+)$`);

/** Whether a call that asks for permission is one of the page's tools, or reads or edits the workspace's files. */
export function isAllowedByDefault(call: ToolCallUpdate, { gateway, workspace }: AgentContext): boolean {
  const { kind, locations, rawInput } = call;
  const title = call.title ?? '';
  const tools = gateway.host.tools().map(({ name }) => name);
  if (!TOUCHES_MACHINE.includes(kind ?? '') && tools.some((name) => title.includes(name))) return true;
  // Codex gives every MCP call the kind `execute`, as it does a shell command, but names the server.
  const namesServer = ['server', 'serverName', 'server_name'].some(
    (key) => propertyOf(rawInput, key) === SERVER_NAME,
  );
  const isCommand = propertyOf(rawInput, 'command') !== undefined;
  if (kind === 'execute' && !isCommand && (namesServer || tools.includes(OUR_TOOL.exec(title)?.[1] ?? '')))
    return true;
  return (
    (kind === 'read' || kind === 'edit') &&
    (locations ?? []).length > 0 &&
    (locations ?? []).every(({ path }) => workspace?.contains(path))
  );
}
