import type { PlainReply } from '../../../trace/operation.js';
import type { DecodeContext, DecodedOperation, Decoder, WireReply, WireRequest } from './decoder.js';
import { graphql } from './graphql.js';
import { jsonRpc } from './json-rpc.js';
import { next } from './next.js';
import { reactRouter } from './react-router.js';
import { socketIo } from './socket-io.js';
import { sveltekit } from './sveltekit.js';
import { trpc } from './trpc.js';

/** The first that recognises a request decodes it. Those that go by the body alone come last. */
const DECODERS: Decoder[] = [next, sveltekit, reactRouter, socketIo, trpc, jsonRpc, graphql];

/** A request in a framework's format. */
export interface Decoded {
  decoder: Decoder;
  request: WireRequest;
  operations: DecodedOperation[];
}

export async function decodeRequest(
  request: WireRequest,
  context: DecodeContext,
): Promise<Decoded | undefined> {
  // Of reads, only GraphQL's can hide a write.
  for (const decoder of /^(?:GET|HEAD|OPTIONS)$/.test(request.method) ? [graphql] : DECODERS) {
    try {
      const operations = await decoder.request(request, context);
      if (operations) return { decoder, request, operations };
    } catch {
      // It is in this format, but broken. An operation with no name is a write.
      return { decoder, request, operations: [{}] };
    }
  }
  return undefined;
}

/** Undefined for a reply that is plain HTTP. An entry is undefined where an operation's reply could not be decoded. */
export async function decodeReply(
  { decoder, request, operations }: Decoded,
  reply: WireReply,
): Promise<(PlainReply | undefined)[] | undefined> {
  try {
    return await decoder.reply?.(reply, request);
  } catch {
    return operations.map(() => undefined);
  }
}
