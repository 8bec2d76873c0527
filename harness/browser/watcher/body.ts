import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { brotliDecompressSync, unzipSync } from 'node:zlib';
import { isList, parseJson, type JsonObject } from '../../base/json.js';
import { clip } from '../../base/text.js';

/** Only this much of a body is read for matching. The rest is streamed through. */
const MAX_HELD_BYTES = 1024 * 1024;
const MAX_STORED_CHARACTERS = 16_000;
const MAX_STORED_STRING = 2000;
const MAX_STORED_DEPTH = 32;

/** Reads a request's body, or its start. `rest` is the unread part. */
export function readBody(request: IncomingMessage): Promise<{ body: Buffer; rest?: Readable }> {
  // An upload of unknown length may go on for as long as the page likes.
  const streamed = request.headers['content-length'] === undefined;
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (rest?: Readable): void => {
      request.off('data', onData).off('end', onEnd).off('close', onEnd);
      resolve({ body: Buffer.concat(chunks), rest });
    };
    const onEnd = (): void => finish();
    const onData = (chunk: Buffer): void => {
      chunks.push(chunk);
      if ((size += chunk.length) > MAX_HELD_BYTES || streamed) finish(request.pause());
    };
    request.on('data', onData).once('end', onEnd).once('close', onEnd);
  });
}

/** A body as patterns see it: JSON and forms as data, other text as text, and anything else by its size. */
export async function parseBody(bytes: Buffer, headers: IncomingHttpHeaders): Promise<unknown> {
  if (bytes.length === 0) return undefined;
  const type = headers['content-type'] ?? '';
  const plain = decompress(bytes, headers['content-encoding']);
  if (/^multipart\/form-data/i.test(type)) {
    const form = await new Response(new Uint8Array(plain), { headers: { 'content-type': type } })
      .formData()
      .catch(() => undefined);
    if (!form) return `[a form upload of which ${bytes.length} bytes were read]`;
    return fieldsOf(
      [...form].map(([name, value]) => [
        name,
        typeof value === 'string' ? value : `[file ${value.name}, ${value.size} bytes]`,
      ]),
    );
  }
  const text = plain.toString();
  if (text.includes('\0') || text.slice(0, -4).includes('\uFFFD'))
    return `[${bytes.length} bytes of binary data]`;
  // Beacons send JSON and forms as plain text, so the declared type is only a hint.
  const json = parseJson(text);
  if (typeof json === 'object' && json !== null) return json;
  const isForm = /x-www-form-urlencoded/i.test(type) || /^[\w.%[\]-]+=[^\s=]/.test(text);
  return isForm ? fieldsOf([...new URLSearchParams(text)]) : text;
}

/** Truncates a parsed body for the trace. It keeps its shape, so that secrets can still be found by key. */
export function capBody(body: unknown): { body: unknown; capped: boolean } {
  let left = MAX_STORED_CHARACTERS;
  let capped = false;
  const hasRoom = (size: number): boolean => {
    left -= size + 4;
    capped ||= left < 0;
    return left >= 0;
  };
  const cap = (value: unknown, depth: number): unknown => {
    if (typeof value === 'string') {
      const kept = clip(value, MAX_STORED_STRING);
      capped ||= kept !== value;
      left -= kept.length;
      return kept;
    }
    if (typeof value !== 'object' || value === null) return value;
    if (depth >= MAX_STORED_DEPTH) {
      capped = true;
      return '…';
    }
    if (isList(value)) return value.flatMap((item) => (hasRoom(0) ? [cap(item, depth + 1)] : []));
    return Object.fromEntries(
      Object.entries(value).flatMap(([key, item]) =>
        hasRoom(key.length) ? [[key, cap(item, depth + 1)]] : [],
      ),
    );
  };
  return { body: cap(body, 0), capped };
}

function fieldsOf(pairs: [string, string][]): JsonObject {
  const values = new Map<string, string[]>();
  for (const [name, value] of pairs) values.set(name, [...(values.get(name) ?? []), value]);
  return Object.fromEntries([...values].map(([name, all]) => [name, all.length === 1 ? all[0] : all]));
}

export function decompress(bytes: Buffer, encoding: string | undefined): Buffer {
  if (encoding === undefined) return bytes;
  try {
    return (encoding === 'br' ? brotliDecompressSync : unzipSync)(bytes, {
      maxOutputLength: 8 * MAX_HELD_BYTES,
    });
  } catch {
    return bytes;
  }
}
