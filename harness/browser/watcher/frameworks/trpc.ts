import { isList, isObject, parseJson, valueAt } from '../../../base/json.js';
import type { PlainReply } from '../../../trace/operation.js';
import { replyKeyOf, type DecodedOperation, type Decoder, type WireRequest } from './decoder.js';

/** tRPC. A query by GET is a plain read, but one by POST looks just like a mutation. */
export const trpc: Decoder = {
  protocol: 'trpc',
  request(request, { namedInSuite }) {
    const { method, url, headers, body } = request;
    if (method === 'WS') return socketCalls(body, url);
    const names = namesIn(url);
    const isTrpc =
      isBatch(request) ||
      /\/trpc\/[^/]+$/.test(url.pathname) ||
      'x-trpc-source' in headers ||
      // Without batching, and under a prefix of the site's own, only the suite can say that this is a procedure.
      names.some((name) => name.includes('.') && namedInSuite.has(name));
    if (method !== 'POST' || !isTrpc) return undefined;
    return names.map((name, index) => {
      // A lone input may be a string or a number, which `body` has as its text.
      const lone = typeof body === 'string' ? (parseJson(body) ?? body) : body;
      const own = isBatch(request) ? valueAt(body, String(index)) : lone;
      const alone = names.length > 1 ? new URL(`./${name}${url.search}`, url).href : undefined;
      return { name, input: unwrap(own), body: own, url: alone, hasOwnAddress: true };
    });
  },
  reply({ status, headers, bytes }, request) {
    if (!headers['content-type']?.includes('json')) return undefined;
    const isStream = isStreamed(request) && status === 200;
    const whole = isStream ? readStream(bytes.toString()) : parseJson(bytes.toString());
    // An error of the whole batch comes as one object.
    return namesIn(request.url).map((_name, index) =>
      plainReply(isStream || isList(whole) ? valueAt(whole, String(index)) : whole),
    );
  },
  replies: (text, url) =>
    [parseJson(text)].flat().flatMap((message) => {
      const reply = plainReply(message);
      return reply ? [[replyKeyOf(valueAt(message, 'id'), url), reply]] : [];
    }),
  emptyReply(request) {
    // `json` is for a client with superjson, which takes the value from there.
    const usesSuperjson = JSON.stringify(request.body ?? '').includes('{"json":');
    const wrap = (value: unknown): unknown => (usesSuperjson ? { json: value } : value);
    const places = namesIn(request.url).map((_name, index) => index);
    if (!isStreamed(request)) {
      const results = places.map(() => ({ result: { data: wrap({}) } }));
      return { type: 'application/json', text: JSON.stringify(isBatch(request) ? results : results[0]) };
    }
    const head = Object.fromEntries(places.map((place) => [place, [[0], [null, 0, place]]]));
    const lines = [head, ...places.map((place) => [place, 0, [[{ result: { data: {} } }]]])];
    return {
      type: 'application/json',
      text: lines.map((line) => `${JSON.stringify(wrap(line))}\n`).join(''),
    };
  },
};

function namesIn({ pathname }: URL): string[] {
  return pathname.slice(pathname.lastIndexOf('/') + 1).split(/,|%2C/i);
}

/** A batch numbers its inputs. */
function isBatch({ url, body = {} }: WireRequest): boolean {
  return (
    url.searchParams.get('batch') === '1' &&
    isObject(body) &&
    Object.keys(body).every((key) => /^\d+$/.test(key))
  );
}

function isStreamed({ headers }: WireRequest): boolean {
  return [headers['trpc-accept'], headers.accept].includes('application/jsonl');
}

function socketCalls(body: unknown, url: URL): DecodedOperation[] | undefined {
  const calls = [body].flat().map((message) => {
    const [method, name] = [String(valueAt(message, 'method')), valueAt(message, 'params.path')];
    if (typeof name !== 'string' || !/^(?:query|mutation|subscription)$/.test(method)) return undefined;
    const input = unwrap(valueAt(message, 'params.input'));
    const replyKey = replyKeyOf(valueAt(message, 'id'), url);
    return { name, input, body: message, reads: method !== 'mutation' || undefined, replyKey };
  });
  return calls.length > 0 && calls.every((call) => call !== undefined) ? calls : undefined;
}

/** superjson keeps a value as plain JSON under `json`, and only its types under `meta`. */
function unwrap(value: unknown): unknown {
  const isWrapped =
    isObject(value) && 'json' in value && Object.keys(value).every((key) => key === 'json' || key === 'meta');
  return isWrapped ? value['json'] : value;
}

function plainReply(envelope: unknown): PlainReply | undefined {
  if (!isObject(envelope)) return undefined;
  if (isObject(envelope['result'])) return { status: 200, body: unwrap(envelope['result']['data']) };
  const error = unwrap(envelope['error']);
  const status = valueAt(error, 'data.httpStatus');
  return isObject(error)
    ? { status: typeof status === 'number' ? status : 500, body: { error: error['message'] ?? error } }
    : undefined;
}

/**
 * The head line gives each place as `[[value], ...holes]`. A hole `[key, type, id]` is filled by the later line
 * `[id, status, [[value], ...holes]]`. tRPC's own reader of this is not among its stable exports.
 */
function readStream(text: string): unknown {
  const [head, ...lines] = text.split('\n').map((line) => unwrap(parseJson(line)));
  const chunks = new Map(lines.filter(isList).map(([id, status, encoded]) => [id, { status, encoded }]));
  const fill = (encoded: unknown): unknown => {
    const [wrapped, ...holes] = isList(encoded) ? encoded : [];
    let value = valueAt(wrapped, '0');
    for (const [key, , id] of holes.filter(isList)) {
      const chunk = chunks.get(id);
      // Each is used once, so that a stream that refers to itself ends.
      chunks.delete(id);
      if (!chunk) throw new Error('The stream is cut short.');
      if (chunk.status !== 0) return { error: { message: 'The procedure failed in mid-stream.' } };
      value =
        typeof key === 'string' && isObject(value)
          ? { ...value, [key]: fill(chunk.encoded) }
          : fill(chunk.encoded);
    }
    return value;
  };
  return Object.values(isObject(head) ? head : {}).map(fill);
}
