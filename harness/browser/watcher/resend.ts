import type { Operation, PlainReply } from '../../trace/operation.js';
import { matchesRequest, splitRequest, type RequestPattern } from '../../suite/patterns/request-pattern.js';
import { decodeReply } from './frameworks/index.js';
import type { Outgoing, Upstream } from './upstream.js';
import type { LoggedRequest } from './write-log.js';

/** The operation of a write that one of the patterns matches, with its place in the batch. */
export function operationMatching(
  { facts }: LoggedRequest,
  patterns: RequestPattern[],
): { operation: Operation | undefined; place: number } {
  const place = splitRequest(facts).findIndex((part) =>
    patterns.some((pattern) => matchesRequest(pattern, part)),
  );
  return { operation: facts.operations?.[place], place };
}

/** Sends a copy of a write, and gives the reply to the operation at `place`. `protocol` is set if that was decoded. */
export async function sendCopy(
  { decoded }: LoggedRequest,
  place: number,
  copy: Outgoing,
  upstream: Upstream,
  limitMs: number,
): Promise<PlainReply & { protocol?: Operation['protocol'] }> {
  const reply = await upstream.sendAndRead(copy, limitMs);
  const replies = decoded && (await decodeReply(decoded, reply));
  if (!decoded || !replies) return { status: reply.status, body: reply.body };
  const own = replies[place];
  if (own) return { ...own, protocol: decoded.decoder.protocol };
  if (reply.status < 400) throw new Error('its reply could not be decoded');
  return { status: reply.status, body: reply.body };
}
