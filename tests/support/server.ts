import 'reflect-metadata';
import { KeyObject, webcrypto } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { SubjectAlternativeNameExtension, X509CertificateGenerator } from '@peculiar/x509';
import { WebSocketServer } from 'ws';

export async function selfSignedCertificate() {
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
  const keys = await webcrypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
  const names = new SubjectAlternativeNameExtension([
    { type: 'dns', value: 'localhost' },
    { type: 'dns', value: 'shop.test' },
    { type: 'ip', value: '127.0.0.1' },
  ]);
  const certificate = await X509CertificateGenerator.createSelfSigned({
    name: 'CN=Test site',
    signingAlgorithm: algorithm,
    keys,
    extensions: [names],
  });
  return {
    key: KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }),
    cert: certificate.toString('pem'),
  };
}

/**
 * A real server on loopback. `routes` maps a path to text, or to a handler that may return JSON. Any other path
 * answers `{}`. `log` is the truth about what reached it, WebSocket frames included.
 */
export async function serve(routes, { tls = undefined as https.ServerOptions | undefined } = {}) {
  const log: { method: string; path: string; headers: http.IncomingHttpHeaders; body: Buffer }[] = [];
  const heard = new EventEmitter();
  const note = (method, request, body) => {
    const entry = {
      method,
      path: new URL(request.url, 'http://host').pathname,
      headers: request.headers,
      body,
    };
    log.push(entry);
    heard.emit(entry.path);
    return entry;
  };
  const handle = async (request, response) => {
    const entry = note(request.method, request, await buffer(request).catch(() => Buffer.alloc(0)));
    const route = routes[entry.path] ?? (() => ({}));
    const reply = typeof route === 'string' ? route : await route(entry, response);
    if (reply === undefined) return;
    const type =
      typeof reply !== 'string'
        ? 'application/json'
        : entry.path.endsWith('.js')
          ? 'text/javascript'
          : 'text/html; charset=utf-8';
    response.setHeader('content-type', type).end(typeof reply === 'string' ? reply : JSON.stringify(reply));
  };
  const server = tls ? https.createServer(tls, handle) : http.createServer(handle);
  const sockets = new WebSocketServer({ server }).on('connection', (socket, request) => {
    socket.on('error', () => {});
    socket.on('message', (data: Buffer) => socket.send(`echo ${note('WS', request, data).body.toString()}`));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`,
    port,
    log,
    /** Resolves when a request for this path next arrives. */
    hears: (path: string) => once(heard, path),
    writes: () => log.filter(({ method }) => !['GET', 'OPTIONS'].includes(method)),
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close();
      server.closeAllConnections();
    },
  };
}

/** A page whose script has `tool(name, execute, more)`, `post(url, body)` and `$(selector)` at hand. */
export function page(script: string, html = '') {
  return `<!doctype html><title>Test page</title><body>${html}<script type="module">
    const $ = (selector) => document.querySelector(selector);
    const post = (url, body = {}) => fetch(url, { method: 'POST', body: JSON.stringify(body) });
    const tool = (name, execute, { signal, ...more } = {}) =>
      document.modelContext.registerTool({ name, description: 'The tool ' + name, execute, ...more }, { signal });
    const readOnly = { annotations: { readOnlyHint: true } };
    ${script}
  </script>`;
}
