import type { Readable, Writable } from 'node:stream';
import {
  isSpecType,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type CallToolResult,
  type Tool as McpTool,
} from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { asText, isList, isObject, mapValues } from '../base/json.js';
import { VERSION } from '../base/version.js';
import type { Outcome, Tool } from '../trace/events.js';
import { callStatusOf, replyOf } from '../trace/outcome.js';

/** The tools behind an MCP server: a gateway, or a wrapper around one. */
export interface ToolSource {
  instructions?: string | undefined;
  onInitialized?: () => void;
  settledTools(): Promise<Tool[]>;
  call(name: string, input: unknown): Promise<Outcome>;
  /** Returns a function that removes the listener. */
  onCatalogChange(listener: () => void): () => void;
}

/** Serves one client over a pair of streams, in whichever version of the protocol it opens with. */
export function serveMcpOnStreams(
  source: ToolSource,
  input: Readable,
  output: Writable,
): { close(): Promise<void> } {
  return serveStdio(({ era }) => mcpServerFor(source, era), {
    transport: new StdioServerTransport(input, output),
  });
}

/** An MCP server for one client, or for one request of a `modern` client. The caller connects it to a transport. */
export function mcpServerFor(source: ToolSource, era: 'legacy' | 'modern'): Server {
  const capabilities = { tools: { listChanged: true } };
  const server = new Server(
    { name: 'stopline', version: VERSION },
    { capabilities, instructions: source.instructions },
  );
  server.oninitialized = source.onInitialized;
  server.setRequestHandler('tools/list', async () => ({
    tools: (await source.settledTools()).map(asMcpTool),
  }));
  // The SDK's `tools/call` handler would reject bad input before it reached the trace.
  server.fallbackRequestHandler = async ({ method, params }, { mcpReq }) => {
    if (method !== 'tools/call')
      throw new ProtocolError(ProtocolErrorCode.MethodNotFound, `Unknown method ${method}`);
    let changed = false;
    const stop = source.onCatalogChange(() => (changed = true));
    const outcome = await source.call(String(params?.['name']), params?.['arguments'] ?? {}).finally(stop);
    // Sent on the call's stream, before the result, so that a client with no other stream gets it too.
    if (changed && era === 'legacy') await mcpReq.notify({ method: 'notifications/tools/list_changed' });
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
      properties: mapValues(properties, (value) =>
        isObject(value) ? value : {},
      ) as McpTool['inputSchema']['properties'],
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
  if (isObject(reply) && isList(reply['content']) && isSpecType.CallToolResult(reply))
    return reply as CallToolResult;
  const failed = outcome.status !== 'completed' && callStatusOf(outcome).is === 'failed';
  return {
    content: [{ type: 'text', text: asText(reply ?? null) }],
    ...(failed && { isError: true }),
  };
}
