import dns from 'node:dns';
import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { connect, type LookupFunction } from 'node:net';
import type { Readable } from 'node:stream';
import { codeOf } from '../../base/errors.js';
import { parseJson } from '../../base/json.js';
import { isLoopback, proxyFor } from '../../base/system/network.js';
import { clip } from '../../base/text.js';
import { isReadMethod } from '../../suite/patterns/write-rules.js';
import { asksForPassword, type SitePassword } from '../basic-auth.js';
import type { WireReply } from './frameworks/decoder.js';

export interface Outgoing {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  /** The body, or its start where `rest` follows. */
  body: Buffer;
  rest?: Readable | undefined;
}

export interface Reply extends WireReply {
  /** Parsed where it is JSON. For a redirect it is `{ location }`. */
  body: unknown;
}

/** Headers that describe one connection, and so don't cross a proxy. */
const HOP_BY_HOP =
  /^(?::.*|connection|proxy-.*|keep-alive|te|trailer|transfer-encoding|upgrade|alt-svc|http2-settings)$/;

export function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));
}

/** A browser resolves every `*.localhost` to this machine, but the system's resolver may not. */
const lookup: LookupFunction = (hostname, options, callback) =>
  dns.lookup(isLoopback(hostname) ? 'localhost' : hostname, options, callback);

/** Sends the watcher's requests to real servers. It verifies certificates and honours the proxy variables. */
export class Upstream {
  /** The last page that asked for a password. */
  lockedPage: URL | undefined;
  readonly #agents = new Map<string, http.Agent>();
  readonly #open = new Set<http.ClientRequest>();

  /** `selfSignedHost` is the one host whose certificate is taken on trust. */
  constructor(
    readonly selfSignedHost: string | undefined,
    readonly password?: SitePassword,
  ) {}

  /** Adds the site's password to a request for its origin, unless the request has an `Authorization` of its own. */
  withPassword({ origin }: URL, headers: IncomingHttpHeaders): IncomingHttpHeaders {
    return origin === this.password?.origin ? { authorization: this.password.header, ...headers } : headers;
  }

  /** Connection options for a URL. Writes don't `reuse` a connection: if it were stale, a retry would be unsafe. */
  async route(
    url: URL,
    reuse: boolean,
  ): Promise<{ agent: http.Agent; lookup: LookupFunction; rejectUnauthorized: boolean }> {
    const secure = url.protocol === 'https:';
    const via = proxyFor(url);
    const key = `${secure} ${reuse} ${via}`;
    const agent = this.#agents.get(key) ?? (await makeAgent(secure, via, reuse));
    this.#agents.set(key, agent);
    return { agent, lookup, rejectUnauthorized: url.hostname !== this.selfSignedHost };
  }

  async send(
    outgoing: Outgoing,
    signal?: AbortSignal,
    reuse = isReadMethod(outgoing.method),
  ): Promise<IncomingMessage> {
    const { method, url, body, rest } = outgoing;
    const length =
      rest || (body.length === 0 && isReadMethod(method)) ? {} : { 'content-length': `${body.length}` };
    const headers = { ...this.withPassword(url, endToEnd(outgoing.headers)), host: url.host, ...length };
    const options = { method, headers, signal, maxHeaderSize: 256 * 1024, ...(await this.route(url, reuse)) };
    const request = (url.protocol === 'https:' ? https : http).request(url, options);
    this.#open.add(request);
    request.once('close', () => this.#open.delete(request));
    const response = new Promise<IncomingMessage>((resolve, reject) => {
      request.once('response', resolve).on('error', reject);
    });
    if (rest) {
      request.write(body);
      rest.pipe(request);
    } else {
      request.end(body);
    }
    try {
      const reply = await response;
      if (!asksForPassword(reply.statusCode, reply.headers)) return reply;
      const { authorization, ...others } = outgoing.headers;
      // A browser, too, answers the challenge in place of a page's own token.
      if (url.origin === this.password?.origin && /^(?!basic )./i.test(authorization ?? '') && !rest) {
        reply.resume();
        return await this.send({ ...outgoing, headers: others }, signal, reuse);
      }
      if (isPageLoad(outgoing)) this.lockedPage = url;
      return reply;
    } catch (error) {
      if (request.reusedSocket && !rest && codeOf(error) === 'ECONNRESET')
        return this.send(outgoing, signal, false);
      throw error;
    }
  }

  /** Sends a request of the harness's own, and reads the whole reply. */
  async sendAndRead(outgoing: Outgoing, limitMs: number): Promise<Reply> {
    const headers = { ...outgoing.headers, 'accept-encoding': 'identity' };
    const response = await this.send({ ...outgoing, headers }, AbortSignal.timeout(limitMs), false);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((size += chunk.length) > 8_000_000) break;
    }
    const [status, { location }, bytes] = [response.statusCode ?? 0, response.headers, Buffer.concat(chunks)];
    const body = location !== undefined && status >= 300 ? { location } : replyBody(bytes.toString());
    return { status, headers: response.headers, bytes, body };
  }

  close(): void {
    for (const request of this.#open) request.destroy();
    for (const agent of this.#agents.values()) agent.destroy();
  }
}

/** A browser says what a request is for only to a secure origin. */
function isPageLoad({ headers }: Outgoing): boolean {
  return (
    (headers['sec-fetch-dest'] ?? (headers.accept?.startsWith('text/html') && 'document')) === 'document'
  );
}

export function replyBody(text: string): unknown {
  return parseJson(text) ?? clip(text, 20_000);
}

export function acceptsConnections(url: URL): Promise<boolean> {
  const port = Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
  return new Promise((resolve) => {
    const socket = connect({ host: url.hostname.replace(/^\[|\]$/g, ''), port, lookup, timeout: 3000 });
    const finish = (accepted: boolean): void => {
      socket.destroy();
      resolve(accepted);
    };
    socket.once('connect', () => finish(true));
    socket.once('error', () => finish(false)).once('timeout', () => finish(false));
  });
}

async function makeAgent(secure: boolean, via: string, keepAlive: boolean): Promise<http.Agent> {
  if (via === '') return secure ? new https.Agent({ keepAlive }) : new http.Agent({ keepAlive });
  return secure
    ? new (await import('https-proxy-agent')).HttpsProxyAgent(via, { keepAlive })
    : new (await import('http-proxy-agent')).HttpProxyAgent(via, { keepAlive });
}
