import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { capBody, decompress } from './body.js';
import { endToEnd, replyBody } from './upstream.js';

const MAX_KEPT_BYTES = 256 * 1024;

interface RelayOptions {
  /** Whether to resolve with the body, for the trace. */
  keep: boolean;
  /** Script to put in front of a worker's script. Nothing else is sure to run before its first line. */
  prelude: string | undefined;
  /** Called when the server breaks off, before the page is told. */
  onBreak(error: unknown): Promise<void>;
}

/** Streams a server's reply to the browser, byte for byte but for a prelude. */
export function relay(
  reply: IncomingMessage,
  response: ServerResponse,
  options: RelayOptions,
): Promise<unknown> {
  return new Promise((resolve) => {
    const prelude = reply.statusCode === 200 ? options.prelude : undefined;
    const chunks: Buffer[] = [];
    let size = 0;
    const hangUp = (): void => {
      reply.destroy();
      response.destroy();
      resolve(undefined);
    };
    reply.once('error', (error) => void options.onBreak(error).finally(hangUp));
    reply.once('end', () => {
      const { location } = reply.headers;
      if (location !== undefined && (reply.statusCode ?? 0) >= 300) return resolve({ location });
      const text = decompress(Buffer.concat(chunks), reply.headers['content-encoding']).toString();
      const isHtml = /html/.test(reply.headers['content-type'] ?? '');
      resolve(text === '' || isHtml ? undefined : capBody(replyBody(text)).body);
    });
    response.on('error', hangUp).once('close', () => reply.complete || hangUp());
    try {
      if (prelude !== undefined) return void sendScript(reply, response, prelude).then(resolve, hangUp);
      response.writeHead(reply.statusCode ?? 502, endToEnd(reply.headers));
      response.flushHeaders();
    } catch {
      return hangUp();
    }
    if (isGone(response)) return hangUp();
    if (options.keep)
      reply.on('data', (chunk: Buffer) => (size += chunk.length) <= MAX_KEPT_BYTES && chunks.push(chunk));
    reply.pipe(response);
    response.once('close', () => resolve(undefined));
  });
}

async function sendScript(reply: IncomingMessage, response: ServerResponse, prelude: string): Promise<void> {
  const { 'content-length': _length, 'content-encoding': encoding, ...headers } = endToEnd(reply.headers);
  const script = decompress(await buffer(reply), encoding)
    .toString()
    .replace(/^\uFEFF?(?:#!.*)?/, '');
  // "use strict" works only at the very start, so it is repeated before the prelude.
  const strict = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*["']use strict["']/.test(script.slice(0, 4000))
    ? '"use strict";'
    : '';
  response.writeHead(200, headers).end(strict + prelude + script);
}

/** Answers instead of the server, with CORS headers so that any origin can read it. */
export function answer(
  request: IncomingMessage,
  response: ServerResponse,
  status: number,
  body?: unknown,
): void {
  request.resume();
  if (isGone(response)) return;
  response.writeHead(status, {
    'content-type': typeof body === 'string' ? 'text/plain; charset=utf-8' : 'application/json',
    'cache-control': 'no-store',
    'access-control-allow-origin': request.headers.origin ?? '*',
    'access-control-allow-credentials': 'true',
  });
  response.end(typeof body === 'string' ? body : (JSON.stringify(body) ?? ''));
}

/** An HTTP/2 response keeps this on its stream. */
function isGone(response: ServerResponse & { stream?: { destroyed: boolean } }): boolean {
  return response.stream?.destroyed ?? response.destroyed;
}
