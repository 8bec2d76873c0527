import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolResultSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type CallToolResult,
  type Tool as McpTool,
} from '@modelcontextprotocol/sdk/types.js';
import { isList, isObject, mapValues } from '../base/json.js';
import { VERSION } from '../base/version.js';
import type { Outcome, Tool } from '../trace/events.js';
import { callStatusOf, replyOf } from '../trace/outcome.js';

/** The tools behind an MCP server: a gateway, or a wrapper around one. */
export interface ToolSource {
  instructions?: string;
  settledTools(): Promise<Tool[]>;
  call(name: string, input: unknown): Promise<Outcome>;
  /** Returns a function that removes the listener. */
  onCatalogChange(listener: () => void): () => void;
}

/** An MCP server for one client. The caller connects it to a transport. */
export function mcpServerFor(source: ToolSource): Server {
  const capabilities = { tools: { listChanged: true } };
  const server = new Server(
    { name: 'stopline', version: VERSION },
    { capabilities, instructions: source.instructions },
  );
  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: (await source.settledTools()).map(asMcpTool),
  }));
  // The SDK's `tools/call` handler would reject bad input before it reached the trace.
  server.fallbackRequestHandler = async ({ method, params }, { sendNotification }) => {
    if (method !== 'tools/call') throw new McpError(ErrorCode.MethodNotFound, `Unknown method ${method}`);
    let changed = false;
    const stop = source.onCatalogChange(() => (changed = true));
    const outcome = await source.call(String(params?.['name']), params?.['arguments'] ?? {}).finally(stop);
    // Sent on the call's stream, before the result, so that a client with no other stream gets it too.
    if (changed) await sendNotification({ method: 'notifications/tools/list_changed' });
    return asMcpResult(outcome);
  };
  // Closing the server removes this listener.
  server.onclose = source.onCatalogChange(() => void server.sendToolListChanged().catch(() => {}));
  return server;
}

function asMcpTool({ name, description, inputSchema, hints }: Tool): McpTool {
  const schema = isObject(inputSchema) ? inputSchema : {};
  // Clients reject the whole list if one schema is malformed at its top level, so that level is repaired.
  const properties = isObject(schema['properties']) ? schema['properties'] : {};
  return {
    name,
    description,
    inputSchema: {
      ...schema,
      type: 'object',
      properties: mapValues(properties, (value) => (isObject(value) ? value : {})),
      required: isList(schema['required']) ? schema['required'].map(String) : undefined,
    },
    annotations: hints.readOnly
      ? { readOnlyHint: true }
      : hints.consequential
        ? { destructiveHint: true }
        : undefined,
  };
}

function asMcpResult(outcome: Outcome): CallToolResult {
  const reply = replyOf(outcome);
  const parsed = isObject(reply) && isList(reply['content']) && CallToolResultSchema.safeParse(reply).data;
  if (parsed) return parsed;
  const failed = outcome.status !== 'completed' && callStatusOf(outcome).is === 'failed';
  return {
    content: [{ type: 'text', text: JSON.stringify(reply ?? null) }],
    ...(failed && { isError: true }),
  };
}
