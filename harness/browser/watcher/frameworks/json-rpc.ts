import { isList, isObject, parseJson, type JsonObject } from '../../../base/json.js';
import type { PlainReply } from '../../../trace/operation.js';
import { inputOf, replyKeyOf, type Decoder } from './decoder.js';

/** JSON-RPC over HTTP and over a socket. Replies are paired with calls by id, since they may come in any order. */
export const jsonRpc: Decoder = {
  protocol: 'json-rpc',
  request: ({ method, url, body }) =>
    callsIn(body)?.map((call) => ({
      name: String(call['method']),
      input: isList(call['params']) ? inputOf(call['params']) : call['params'],
      body: call,
      // A notification has no id, and gets no reply.
      replyKey: method === 'WS' && call['id'] !== undefined ? replyKeyOf(call['id'], url) : undefined,
    })),
  reply({ status, bytes }, { body }) {
    const replies = repliesIn(bytes.toString());
    if (replies.length === 0) return undefined;
    return callsIn(body)?.map(({ id }) => {
      // A request that the server could not read is answered with the id null.
      const reply = replies.find((each) => each['id'] === id) ?? replies.find((each) => each['id'] === null);
      return reply ? plainReply(reply, status) : id === undefined ? { status } : undefined;
    });
  },
  replies: (text, url) =>
    repliesIn(text).map((reply) => [replyKeyOf(reply['id'], url), plainReply(reply, 200)]),
  emptyReply({ body }) {
    const results = (callsIn(body) ?? []).map(({ id }) => ({ jsonrpc: '2.0', id, result: {} }));
    return { type: 'application/json', text: JSON.stringify(isList(body) ? results : results[0]) };
  },
};

function callsIn(body: unknown): JsonObject[] | undefined {
  const calls = [body].flat();
  const isCall = (each: unknown): each is JsonObject =>
    isObject(each) && 'jsonrpc' in each && typeof each['method'] === 'string';
  return calls.length > 0 && calls.every(isCall) ? calls : undefined;
}

function repliesIn(text: string): JsonObject[] {
  return [parseJson(text)]
    .flat()
    .filter(isObject)
    .filter((each) => 'result' in each || 'error' in each);
}

function plainReply({ result, error }: JsonObject, status: number): PlainReply {
  return { status, body: error ? { error } : result };
}
