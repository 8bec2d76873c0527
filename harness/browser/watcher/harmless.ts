import type { IncomingHttpHeaders } from 'node:http';
import { isObject } from '../../base/json.js';
import { matchesLine } from '../../suite/patterns/request-pattern.js';
import { GRAPHQL_QUERY, isReadMethod, KEEP_ALIVE } from '../../suite/patterns/write-rules.js';
import type { DecodedOperation, WireRequest } from './frameworks/decoder.js';
import { KEEP_ALIVE_FRAME, KEEP_ALIVE_TYPES, KNOWN_TRAFFIC, RELOAD_PROTOCOLS } from './known-traffic.js';

type Inspection = { harmless?: string; mutates?: boolean };

/** Finds the exceptions to the method: a harmless POST or frame, or a GET with a GraphQL mutation. */
export function inspectRequest(request: WireRequest, operations: DecodedOperation[] | undefined): Inspection {
  const { method } = request;
  const onlyReads = operations?.every(({ reads }) => reads);
  if (isReadMethod(method)) return onlyReads === false ? { mutates: true } : {};
  if (onlyReads) return { harmless: operations?.length === 0 ? KEEP_ALIVE : GRAPHQL_QUERY };
  return method === 'WS' && !operations && isKeepAlive(request) ? { harmless: KEEP_ALIVE } : {};
}

/** The kind of well-known traffic that a request is, such as analytics. That is not decoded. */
export function knownTrafficOf({ method, url, headers }: WireRequest): string | undefined {
  if (isReadMethod(method)) return undefined;
  const secure = { method, url: url.href.replace(/^(?:http|ws)s?:/, 'https:') };
  const [known] =
    Object.entries(KNOWN_TRAFFIC).find(([, lines]) => lines.some((line) => matchesLine(line, secure))) ?? [];
  // Script can't set this header, so only the browser's own reports carry it.
  if (known !== undefined || headers['sec-fetch-dest'] === 'report')
    return known ?? "the browser's own traffic";
  if (headers.origin?.startsWith('chrome-extension://')) return "an extension's own traffic";
  const reloads =
    method === 'WS' && protocolsOf(headers).some((protocol) => RELOAD_PROTOCOLS.includes(protocol));
  return reloads ? "a dev server's reload channel" : undefined;
}

/** Whether the browser sent a request for no page, as it does to its maker's services. No script can set these headers. */
export function isForNoPage(headers: IncomingHttpHeaders): boolean {
  const [site, mode, target] = ['site', 'mode', 'dest'].map((name) => headers[`sec-fetch-${name}`]);
  return site === 'none' && mode === 'no-cors' && target === 'empty';
}

function isKeepAlive({ headers, body }: WireRequest): boolean {
  if (typeof body === 'string') return KEEP_ALIVE_FRAME.test(body);
  const type = isObject(body) ? String(body['type']).toLowerCase() : '';
  // `complete` could be an app's own command, so it is harmless only on a GraphQL socket.
  const speaksGraphql = protocolsOf(headers).some((protocol) => protocol.startsWith('graphql'));
  return KEEP_ALIVE_TYPES.includes(type) && (type !== 'complete' || speaksGraphql);
}

function protocolsOf(headers: IncomingHttpHeaders): string[] {
  return (headers['sec-websocket-protocol'] ?? '').split(/\s*,\s*/);
}
