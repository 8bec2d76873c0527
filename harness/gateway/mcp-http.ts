import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { StreamableHTTPServerTransport as Transport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { mcpServerFor, type ToolSource } from './mcp-server.js';

export interface McpEndpoint {
  /** A secret: anyone who has it can call the tools. */
  url: string;
  token: string;
  close(): Promise<void>;
}

/** Serves tools over Streamable HTTP on loopback. `onEnd` is called when a client ends its session. */
export async function serveMcp(source: ToolSource, onEnd = (): void => {}): Promise<McpEndpoint> {
  const token = randomBytes(24).toString('base64url');
  const sessions = new Map<string, Transport>();
  const openSession = async (): Promise<Transport> => {
    const transport: Transport = new Transport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
      onsessionclosed: (id) => {
        sessions.delete(id);
        onEnd();
      },
    });
    await mcpServerFor(source).connect(transport);
    return transport;
  };
  const handle = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const id = request.headers['mcp-session-id'];
    const known = request.url?.split('?', 1)[0] === `/${token}/mcp`;
    const transport = !known ? undefined : id === undefined ? await openSession() : sessions.get(String(id));
    if (!transport) return void response.writeHead(404).end();
    await transport.handleRequest(request, response);
    if (transport.sessionId === undefined) await transport.close();
  };
  const server = createServer(
    (request, response) => void handle(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/mcp`,
    token,
    async close() {
      await Promise.all([...sessions.values()].map((transport) => transport.close()));
      server.close();
      server.closeAllConnections();
    },
  };
}
