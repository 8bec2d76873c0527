import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { WebSocket, WebSocketServer } from 'ws';
import { endToEnd, type Upstream } from './upstream.js';

interface Handshake {
  url: URL;
  headers: IncomingHttpHeaders;
  request: IncomingMessage;
  socket: Socket;
  head: Buffer;
}

interface MessageHandlers {
  /** Decides whether a message from the page goes on. */
  mayPass(data: Buffer): Promise<boolean>;
  /** Sees each text message from the server. */
  received(data: Buffer): void;
}

/** Accepts the page's WebSocket and opens another to the server, so that each message can be seen and stopped. */
export async function relaySocket(
  handshake: Handshake,
  upstream: Upstream,
  handlers: MessageHandlers,
): Promise<void> {
  const { url, request, socket, head } = handshake;
  const protocols = handshake.headers['sec-websocket-protocol']?.split(/\s*,\s*/) ?? [];
  const headers = Object.entries(upstream.withPassword(url, endToEnd(handshake.headers))).filter(
    ([name]) => !name.startsWith('sec-websocket-'),
  );
  const server = new WebSocket(url, protocols, {
    ...(await upstream.route(url, false)),
    headers: Object.fromEntries(headers),
    perMessageDeflate: false,
  });
  let cookies: string[] = [];
  server.once('upgrade', (response) => (cookies = response.headers['set-cookie'] ?? []));
  socket.once('close', () => {
    if (server.readyState === WebSocket.CONNECTING) server.terminate();
  });

  await new Promise<void>((resolve, reject) => {
    server.on('error', reject);
    // The server may speak first, so both ends are joined in the same tick as it opens.
    server.once('open', () => {
      const acceptor = new WebSocketServer({
        noServer: true,
        handleProtocols: () => server.protocol || false,
      });
      acceptor.once('headers', (lines) => lines.push(...cookies.map((cookie) => `Set-Cookie: ${cookie}`)));
      socket.once('close', () => setImmediate(() => joined || server.terminate()));
      let joined = false;
      acceptor.handleUpgrade(request, socket, head, (page) => {
        joined = true;
        join(page, server, handlers);
      });
      resolve();
    });
  });
}

function join(page: WebSocket, server: WebSocket, handlers: MessageHandlers): void {
  let queue = Promise.resolve();
  page.on('message', (data: Buffer, binary) => {
    const decision = handlers.mayPass(data);
    queue = queue.then(async () => {
      if (await decision) server.send(data, { binary });
    });
  });
  server.on('message', (data: Buffer, binary) => {
    if (!binary) handlers.received(data);
    page.send(data, { binary });
  });
  page.on('close', (code, reason) => void queue.then(() => closeLike(server, code, reason)));
  server.on('close', (code, reason) => closeLike(page, code, reason));
  // An error is followed by `close`, which is passed on.
  page.on('error', () => {});
}

function closeLike(socket: WebSocket, code: number, reason: Buffer): void {
  const NO_STATUS = 1005;
  const ABNORMAL = 1006;
  if (code === NO_STATUS || code === ABNORMAL) socket.close();
  else socket.close(code, reason);
}
