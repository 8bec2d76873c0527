import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport as Transport,
} from '@modelcontextprotocol/server';
import { isLoopback } from '../base/system/network.js';
import { mcpServerFor, serveMcpOnStreams, type ToolSource } from './mcp-server.js';

export interface McpEndpoint {
  /** A secret: anyone who has it can call the tools. */
  url: string;
  token: string;
  close(): Promise<void>;
}

/** Well above a call's own limit, so that input which is too large still reaches the trace. */
const SIZE = { maxRequestBodySize: 64 * 1024 * 1024 };

/** Serves tools over Streamable HTTP on loopback. `onEnd` is called when a client ends its session. */
export async function serveMcp(source: ToolSource, onEnd = (): void => {}): Promise<McpEndpoint> {
  const token = randomBytes(24).toString('base64url');
  const sessions = new Sessions(source, onEnd);
  // From 2026-07-28 on, the protocol has no sessions.
  const stateless = createMcpHandler(({ era }) => mcpServerFor(source, era), { legacy: 'reject', ...SIZE });
  const stopListening = source.onCatalogChange(() => stateless.notify.toolsChanged());
  const route = async (request: Request): Promise<Response> =>
    (await isLegacyRequest(request, undefined, SIZE)) ? sessions.handle(request) : stateless.fetch(request);
  const handle = toNodeHandler({ fetch: route }, SIZE);
  const refusalOf = ({ url, headers: { origin } }: IncomingMessage): number | undefined => {
    if (origin !== undefined && !isLoopback(URL.parse(origin)?.hostname ?? '')) return 403;
    return url?.split('?', 1)[0] === `/${token}/mcp` ? undefined : 404;
  };
  const server = createServer((request, response) => {
    const refusal = refusalOf(request);
    if (refusal !== undefined) return void response.writeHead(refusal).end();
    handle(request, response).catch(() => response.destroy());
  });
  const bridges: Duplex[] = [];
  // This is how `mcp-bridge` connects.
  server.on('connect', (request: IncomingMessage, socket: Duplex) => {
    if (refusalOf(request) !== undefined) return void socket.destroy();
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    const served = serveMcpOnStreams(source, socket, socket);
    bridges.push(socket.once('close', () => void served.close()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/mcp`,
    token,
    async close() {
      stopListening();
      await Promise.all([sessions.close(), stateless.close()]);
      for (const socket of bridges) socket.destroy();
      server.close();
      server.closeAllConnections();
    },
  };
}

/** The clients that speak a version with sessions, which is 2025-11-25 or earlier. */
class Sessions {
  readonly #transports = new Map<string, Transport>();

  constructor(
    readonly source: ToolSource,
    readonly onEnd: () => void,
  ) {}

  async handle(request: Request): Promise<Response> {
    const id = request.headers.get('mcp-session-id');
    const transport = id === null ? await this.#open() : this.#transports.get(id);
    if (!transport) return new Response(null, { status: 404 });
    const response = await transport.handleRequest(request);
    if (transport.sessionId === undefined) await transport.close();
    return response;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#transports.values()].map((transport) => transport.close()));
  }

  async #open(): Promise<Transport> {
    const transport: Transport = new Transport({
      ...SIZE,
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void this.#transports.set(id, transport),
      onsessionclosed: (id) => {
        this.#transports.delete(id);
        this.onEnd();
      },
    });
    await mcpServerFor(this.source, 'legacy').connect(transport);
    return transport;
  }
}
