import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { capBody, decompress } from './body.js';
import type { WireReply } from './frameworks/decoder.js';
import { endToEnd, replyBody } from './upstream.js';

/** A server action's value may come behind a whole page. */
const MAX_KEPT_BYTES = 4 * 1024 * 1024;

interface RelayOptions {
  /** Whether to resolve with the body. */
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
): Promise<Buffer | undefined> {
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
    reply.once('end', () => resolve(decompress(Buffer.concat(chunks), reply.headers['content-encoding'])));
    response.on('error', hangUp).once('close', () => reply.complete || hangUp());
    try {
      if (prelude !== undefined)
        return void sendScript(reply, response, prelude).then(() => resolve(undefined), hangUp);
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

/** A reply as the trace keeps it. A page is left out. */
export function storedReply({ status, headers, bytes }: WireReply): unknown {
  const { location, 'content-type': type = '' } = headers;
  if (location !== undefined && status >= 300) return { location };
  return bytes.length === 0 || type.includes('html') ? undefined : capBody(replyBody(bytes.toString())).body;
}

async function sendScript(reply: IncomingMessage, response: ServerResponse, prelude: string): Promise<void> {
  const { 'content-length': _length, 'content-encoding': encoding, ...headers } = endToEnd(reply.headers);
  const script = new TextDecoder().decode(decompress(await buffer(reply), encoding)).replace(/^#!.*/, '');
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
  type = typeof body === 'string' ? 'text/plain; charset=utf-8' : 'application/json',
): void {
  request.resume();
  if (isGone(response)) return;
  response.writeHead(status, {
    'content-type': type,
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
