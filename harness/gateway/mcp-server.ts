import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolResultSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type CallToolResult,
  type Tool as McpTool,
} from '@modelcontextprotocol/sdk/types.js';
import { isList, isObject } from '../base/json.js';
import { VERSION } from '../base/version.js';
import type { Outcome, Tool } from '../trace/events.js';
import { callStatusOf, replyOf } from '../trace/outcome.js';

/** What an MCP client is given: a gateway, or something that stands in front of one. */
export interface Offer {
  instructions?: string | undefined;
  settledTools(): Promise<Tool[]>;
  call(name: string, input: unknown): Promise<Outcome>;
  /** Returns a function that stops the listening. */
  onCatalogChange(listener: () => void): () => void;
}

/** One client's connection to an offer, not yet on any transport. */
export function mcpServerFor(offer: Offer): Server {
  const capabilities = { tools: { listChanged: true } };
  const server = new Server(
    { name: 'stopline', version: VERSION },
    { capabilities, instructions: offer.instructions },
  );
  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: (await offer.settledTools()).map(asMcpTool),
  }));
  // The SDK's own handler would turn bad input away before the trace had it.
  server.fallbackRequestHandler = async ({ method, params }, { sendNotification }) => {
    if (method !== 'tools/call') throw new McpError(ErrorCode.MethodNotFound, `Unknown method ${method}`);
    let changed = false;
    const stop = offer.onCatalogChange(() => (changed = true));
    const outcome = await offer.call(String(params?.['name']), params?.['arguments'] ?? {}).finally(stop);
    // On the call's own stream, so that even a client with no other hears of it, and before the result.
    if (changed) await sendNotification({ method: 'notifications/tools/list_changed' });
    return asMcpResult(outcome);
  };
  // A client that has gone hears nothing more.
  server.onclose = offer.onCatalogChange(() => void server.sendToolListChanged().catch(() => {}));
  return server;
}

function asMcpTool({ name, description, inputSchema, hints }: Tool): McpTool {
  const schema = isObject(inputSchema) ? inputSchema : {};
  // Clients refuse the whole list if one schema is malformed at its top, as a page's may be.
  const properties = isObject(schema['properties']) ? Object.entries(schema['properties']) : [];
  return {
    name,
    description,
    inputSchema: {
      ...schema,
      type: 'object',
      properties: Object.fromEntries(properties.map(([key, value]) => [key, isObject(value) ? value : {}])),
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
  const content =
    isObject(reply) && isList(reply['content']) ? CallToolResultSchema.safeParse(reply).data : undefined;
  const failed = outcome.status !== 'completed' && callStatusOf(outcome).is === 'failed';
  return (
    content ?? {
      content: [{ type: 'text', text: JSON.stringify(reply ?? null) }],
      ...(failed ? { isError: true } : {}),
    }
  );
}
