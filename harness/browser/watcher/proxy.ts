import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { createSecureServer, type Http2SecureServer } from 'node:http2';
import type { AddressInfo, Socket } from 'node:net';
import { proxyCredentials } from './certificate.js';

interface ProxyHandlers {
  request(url: URL, request: IncomingMessage, response: ServerResponse): void;
  upgrade(url: URL, request: IncomingMessage, socket: Socket, head: Buffer): void;
  /** A connection opened. `connectionUsed` follows when it carries a request or closes. */
  connectionOpened(connection: object): void;
  connectionUsed(connection: object): void;
  /** The proxy stopped listening though nobody closed it. */
  failed(error: unknown): void;
}

const TLS_HANDSHAKE = 0x16;

/** An HTTP proxy on loopback that decrypts every tunnel, so that its handlers see each request. */
export class Proxy {
  readonly #plain: Server = createServer({
    requestTimeout: 0,
    keepAliveTimeout: 0,
    maxHeaderSize: 256 * 1024,
  });
  readonly #sockets = new Map<number | undefined, Socket>();
  #secure: Promise<Http2SecureServer> | undefined;
  #closed = false;

  private constructor(readonly handlers: ProxyHandlers) {}

  static async start(handlers: ProxyHandlers): Promise<Proxy> {
    const proxy = new Proxy(handlers);
    await proxy.#listen();
    return proxy;
  }

  get url(): string {
    const { address, port } = this.#plain.address() as AddressInfo;
    return `http://${address}:${port}`;
  }

  close(): void {
    this.#closed = true;
    this.#plain.close();
    for (const socket of this.#sockets.values()) socket.destroy();
  }

  async #listen(): Promise<void> {
    const server = this.#plain;
    this.#serve(server, 'http');
    server.on('connection', (socket: Socket) => this.#trackSocket(socket));
    server.on('connect', (_request, socket: Socket) => this.#openTunnel(socket));
    server.listen(0, '127.0.0.1');
    await once(server, 'listening');
    server.on('error', (error) => this.handlers.failed(error));
  }

  #trackSocket(socket: Socket): void {
    // A tunnel's socket arrives twice. Its port identifies it, even when it is wrapped in TLS.
    const port = socket.remotePort;
    if (this.#sockets.get(port) === socket) return;
    this.#sockets.set(port, socket);
    this.handlers.connectionOpened(socket);
    // The browser drops connections as it likes; each request reports its own failure.
    socket.on('error', () => {});
    socket.once('close', () => {
      if (this.#sockets.get(port) === socket) this.#sockets.delete(port);
      this.handlers.connectionUsed(socket);
    });
  }

  #serve(server: Server | Http2SecureServer, scheme: 'http' | 'https'): void {
    const addressOf = (request: IncomingMessage): URL | null => {
      const target = request.url ?? '';
      const host = String(request.headers[':authority'] ?? request.headers.host);
      const address = target.startsWith('/') ? `${scheme}://${host}${target}` : target;
      return URL.parse(address);
    };
    const markUsed = (request: IncomingMessage): void =>
      this.handlers.connectionUsed(this.#sockets.get(request.socket.remotePort) ?? request);
    server.on('request', (request: IncomingMessage, response: ServerResponse) => {
      const url = addressOf(request);
      if (url) this.handlers.request(url, request, response);
      else response.writeHead(400).end();
      markUsed(request);
    });
    server.on('upgrade', (request: IncomingMessage, socket: Socket, head: Buffer) => {
      const url = addressOf(request);
      if (url) this.handlers.upgrade(url, request, socket, head);
      else socket.destroy();
      markUsed(request);
    });
  }

  /** A tunnel carries TLS, or plain HTTP for a `ws:` socket. No server is dialled until a request is let through. */
  #openTunnel(socket: Socket): void {
    socket.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    socket.once('data', (first: Buffer) => {
      socket.pause();
      socket.unshift(first);
      if (first[0] !== TLS_HANDSHAKE) {
        this.#plain.emit('connection', socket);
        socket.resume();
        return;
      }
      (this.#secure ??= this.#startSecure()).then(
        (server) => server.emit('connection', socket),
        (error: unknown) => this.#closed || this.handlers.failed(error),
      );
    });
  }

  /** Uses HTTP/2: over HTTP/1.1 a browser can't stream uploads, and opens at most six connections. */
  async #startSecure(): Promise<Http2SecureServer> {
    const server = createSecureServer({
      ...(await proxyCredentials()),
      allowHTTP1: true,
      maxSessionMemory: 100,
    });
    this.#serve(server, 'https');
    return server;
  }
}
