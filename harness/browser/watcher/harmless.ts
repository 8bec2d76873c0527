import type { IncomingHttpHeaders } from 'node:http';
import { isList, isObject } from '../../base/json.js';
import { matchesLine } from '../../suite/patterns/request-pattern.js';
import { GRAPHQL_QUERY, isReadMethod, KEEP_ALIVE } from '../../suite/patterns/write-rules.js';
import {
  ENGINE_IO_CONTROL,
  KEEP_ALIVE_FRAME,
  KEEP_ALIVE_TYPES,
  KNOWN_TRAFFIC,
  RELOAD_PROTOCOLS,
} from './known-traffic.js';

interface ParsedRequest {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  /** Parsed. */
  body: unknown;
}

type Inspection = { harmless?: string; mutates?: boolean };

const GRAPHQL_KEYS = ['query', 'variables', 'operationName', 'extensions', 'id'];

/** Finds the exceptions to the method: a harmless POST or frame, or a GET with a GraphQL mutation. */
export async function inspectRequest(parsed: ParsedRequest): Promise<Inspection> {
  const { method, url, headers, body } = parsed;
  if (isReadMethod(method)) {
    const query = url.searchParams.get('query');
    const operationName = url.searchParams.get('operationName');
    return method === 'GET' && (await operationOf({ query, operationName })) === 'mutation'
      ? { mutates: true }
      : {};
  }
  const secure = { method, url: url.href.replace(/^(?:http|ws)s?:/, 'https:') };
  const [known] =
    Object.entries(KNOWN_TRAFFIC).find(([, lines]) => lines.some((line) => matchesLine(line, secure))) ?? [];
  if (known !== undefined) return { harmless: known };
  // Script can't set this header, so only the browser's own reports carry it.
  if (headers['sec-fetch-dest'] === 'report') return { harmless: "the browser's own traffic" };
  if (method === 'WS') return inspectFrame(parsed);
  const isGraphqlText =
    headers['content-type']?.startsWith('application/graphql') && typeof body === 'string';
  const operations = isGraphqlText ? [{ query: body }] : isList(body) ? body : [body];
  return method === 'POST' && (await onlyReads(operations)) ? { harmless: GRAPHQL_QUERY } : {};
}

async function inspectFrame({ url, headers, body }: ParsedRequest): Promise<Inspection> {
  const protocols = (headers['sec-websocket-protocol'] ?? '').split(/\s*,\s*/);
  if (protocols.some((protocol) => RELOAD_PROTOCOLS.includes(protocol))) {
    return { harmless: "a dev server's reload channel" };
  }
  if (typeof body === 'string') {
    const control =
      KEEP_ALIVE_FRAME.test(body) || (url.searchParams.has('EIO') && ENGINE_IO_CONTROL.test(body));
    return control ? { harmless: KEEP_ALIVE } : {};
  }
  if (!isObject(body)) return {};
  const type = String(body['type']).toLowerCase();
  // `complete` could be an app's own command, so it is harmless only on a GraphQL socket.
  const speaksGraphql = protocols.some((protocol) => protocol.startsWith('graphql'));
  if (KEEP_ALIVE_TYPES.includes(type) && (type !== 'complete' || speaksGraphql))
    return { harmless: KEEP_ALIVE };
  const subscribes = (type === 'subscribe' || type === 'start') && (await onlyReads([body['payload']]));
  return subscribes ? { harmless: GRAPHQL_QUERY } : {};
}

async function onlyReads(operations: unknown[]): Promise<boolean> {
  const kinds = await Promise.all(operations.map(operationOf));
  return kinds.length > 0 && kinds.every((kind) => kind === 'query' || kind === 'subscription');
}

/** The kind of a GraphQL request's operation. A persisted query has no text, so it counts as a write. */
async function operationOf(request: unknown): Promise<string | undefined> {
  if (!isObject(request) || Object.keys(request).some((key) => !GRAPHQL_KEYS.includes(key))) return undefined;
  const { query, operationName } = request;
  if (typeof query !== 'string' || !query.includes('{')) return undefined;
  const [{ parse }, { getOperationAST }] = await Promise.all([
    import('graphql/language/parser.js'),
    import('graphql/utilities/getOperationAST.js'),
  ]);
  try {
    const document = parse(query, { noLocation: true, maxTokens: 100_000 });
    return getOperationAST(document, typeof operationName === 'string' ? operationName : undefined)
      ?.operation;
  } catch {
    return undefined;
  }
}
