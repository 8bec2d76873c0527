import { canonical, isList, type JsonObject } from '../../base/json.js';
import { suggest } from '../../base/text.js';
import { isQuery, operationsIn } from './batches.js';
import { matches } from './value-pattern.js';

/** `METHOD /path` or `METHOD https://host/path`, alone or with patterns for the body and the headers. */
export type RequestPattern =
  | string
  | { request: string; body?: unknown; headers?: JsonObject | undefined; operation?: undefined }
  /** `body` is then a pattern for the operation's arguments. */
  | { operation: string; request?: string | undefined; body?: unknown; headers?: undefined };

/** What patterns need of a trace's `Operation`, where each field is described. */
interface OperationFacts {
  name?: string | undefined;
  isId?: boolean | undefined;
  input?: unknown;
  reads?: boolean | undefined;
  url?: string | undefined;
  hasOwnAddress?: boolean | undefined;
  matched?: Record<string, boolean> | undefined;
}

/** A live or stored request. A stored one has no headers, so `matched` keeps the result for each pattern. */
export interface RequestFacts<Operation = OperationFacts> {
  method: string;
  url: string;
  body?: unknown;
  headers?: JsonObject;
  matched?: Record<string, boolean> | undefined;
  operations?: Operation[] | undefined;
}

/** The `request` of a pattern that gives only an operation. */
export const ANY_REQUEST = '* /**';

const METHODS = ['GET', 'HEAD', 'OPTIONS', 'POST', 'PUT', 'PATCH', 'DELETE', 'WS', '*'];
const LINE = /^(\S+) +((?:https?|wss?):\/\/[^/\s]+)?(\/[^?\s]*)?(?:\?(\S*))?$/;

export function lineOf(pattern: RequestPattern): string {
  return typeof pattern === 'string' ? pattern : (pattern.request ?? ANY_REQUEST);
}

/** The pattern as JSON, which is its key in a trace. */
export function patternKey(pattern: RequestPattern): string {
  return typeof pattern === 'string' ? pattern : canonical(pattern);
}

/** For messages: an operation by its name, and any other pattern as its key. */
export function describePattern(pattern: RequestPattern): string {
  return (typeof pattern !== 'string' && pattern.operation) || patternKey(pattern);
}

export function splitLine(line: string): { method: string; target: string } {
  const [, method = '', target = ''] = /^(\S*) *(.*)$/s.exec(line) ?? [];
  return { method, target };
}

/** `filled` is the line with a stand-in for each part that is filled in later. */
export function lineProblem(line: string, filled = line): string | undefined {
  const [, method = '', origin, path] = LINE.exec(filled) ?? [];
  if (origin === undefined && path === undefined) {
    return `\`${line}\` is no request. Write a method and a path, such as \`POST /api/orders\`.`;
  }
  return METHODS.includes(method) ? undefined : `Unknown method \`${method}\`. ${suggest(method, METHODS)}`;
}

/** Whether method and address match. A pattern with no host matches any host, since an API often has its own. */
export function matchesLine(line: string, request: RequestFacts): boolean {
  const [, method, origin, path = '/**', query = ''] = LINE.exec(line) ?? [];
  if (method !== '*' && method !== request.method) return false;
  const asHttp = (text: string): string => text.replace(/^ws/, 'http').toLowerCase();
  const fits = (url: URL): boolean =>
    (origin === undefined || glob(asHttp(origin)).test(asHttp(url.origin))) &&
    glob(normalizePath(path)).test(normalizePath(url.pathname)) &&
    [...new URLSearchParams(query)].every(([name, wanted]) =>
      url.searchParams.getAll(name).some((value) => glob(wanted).test(value)),
    );
  return [request.url, operationOf(request)?.url ?? ''].some(
    (url) => URL.canParse(url) && fits(new URL(url)),
  );
}

/** The operation of a request that has just one, as each result of `splitRequest` has. */
export function operationOf<Operation>({
  operations,
}: Pick<RequestFacts<Operation>, 'operations'>): Operation | undefined {
  return operations?.length === 1 ? operations[0] : undefined;
}

/** A decoded batch as one request for each operation. Any other request stays whole. */
export function splitRequest<Request extends RequestFacts>(request: Request): Request[] {
  const { operations = [] } = request;
  if (operations.length < 2) return [request];
  const parts = operationsIn(request);
  return operations.map((operation, index) => ({
    ...request,
    url: operation.url ?? request.url,
    body: parts.length === operations.length ? parts[index]?.body : request.body,
    matched: operation.matched,
    operations: [operation],
  }));
}

/** Whether the request, or any operation in its batch, matches. */
export function matchesRequest(pattern: RequestPattern, request: RequestFacts): boolean {
  if ((request.operations?.length ?? 0) > 1)
    return splitRequest(request).some((part) => matchesRequest(pattern, part));
  const stored = typeof pattern === 'string' ? undefined : request.matched?.[patternKey(pattern)];
  return stored ?? [request, ...operationsOf(request)].some((part) => matchesOne(pattern, part));
}

/** Whether every operation of a request matches. Ignoring or allowing needs this, or a batch could hide a write. */
export function coversRequest(pattern: RequestPattern, request: RequestFacts): boolean {
  if ((request.operations?.length ?? 0) > 1)
    return splitRequest(request).every((part) => coversRequest(pattern, part));
  const parts = operationsOf(request);
  if (parts.length === 1) return matchesRequest(pattern, request);
  const writing = parts.every(isQuery) ? parts : parts.filter((part) => !isQuery(part));
  return (
    request.matched?.[coverKey(pattern)] ??
    (typeof pattern !== 'string' && isList(pattern.body) ? [request] : writing).every((part) =>
      matchesOne(pattern, part),
    )
  );
}

/** The operations of a batch that match on their own, with their indexes. A list that is only data has none. */
export function matchingOperations(
  patterns: RequestPattern[],
  request: RequestFacts,
): { place: number; body: unknown }[] {
  const parts = operationsOf(request);
  const picks = (pattern: RequestPattern, part: RequestFacts): boolean =>
    typeof pattern === 'string' || pattern.body === undefined
      ? !matchesLine(lineOf(pattern), request) && matchesLine(lineOf(pattern), part)
      : matchesOne({ ...pattern, headers: undefined }, part);
  return parts.flatMap((part, place) =>
    parts.length > 1 && patterns.some((pattern) => picks(pattern, part)) ? { place, body: part.body } : [],
  );
}

/** The entries of `matched` for a pattern. A stored request loses its headers and the end of its body. */
export function matchesToStore(
  pattern: RequestPattern,
  request: RequestFacts,
): [key: string, holds: boolean][] {
  const parts = operationsOf(request);
  if (typeof pattern === 'string' || ![request, ...parts].some((part) => matchesLine(lineOf(pattern), part)))
    return [];
  // The trace has the operation's name, so only a pattern for its arguments needs storing.
  if (pattern.operation !== undefined && pattern.body === undefined) return [];
  const found: [string, boolean][] = [[patternKey(pattern), matchesRequest(pattern, request)]];
  return parts.length === 1 ? found : [...found, [coverKey(pattern), coversRequest(pattern, request)]];
}

function coverKey(pattern: RequestPattern): string {
  return `all of ${patternKey(pattern)}`;
}

/** The parts of a body that no decoder has read, as in a trace of release 0.1.0. A list of arguments has its own. */
function operationsOf(request: RequestFacts): RequestFacts[] {
  return operationsIn(request).map((operation) => ({ ...request, ...operation }));
}

function matchesOne(pattern: RequestPattern, request: RequestFacts): boolean {
  if (!matchesLine(lineOf(pattern), request)) return false;
  if (typeof pattern === 'string') return true;
  if (pattern.operation !== undefined) {
    const { name, input } = operationOf(request) ?? {};
    // `FILE#NAME` is an action whose name another has too.
    const isNamed = name === pattern.operation || name?.endsWith(`#${pattern.operation}`) === true;
    return isNamed && (pattern.body === undefined || matches(pattern.body, input));
  }
  const headers = Object.entries(pattern.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
  return (
    (pattern.body === undefined || matches(pattern.body, request.body)) &&
    matches(Object.fromEntries(headers), request.headers ?? {})
  );
}

/** Higher for a pattern that says more, so that the narrower of two overlapping rules wins. */
export function specificity(pattern: RequestPattern): number {
  const [, , origin, path = '', query = ''] = LINE.exec(lineOf(pattern)) ?? [];
  const literal = `${path}${query}`.replaceAll('*', '').length;
  const kind =
    typeof pattern === 'string'
      ? 0
      : pattern.operation === undefined
        ? 1
        : pattern.body === undefined
          ? 2
          : 3;
  return 10_000 * kind + literal + (origin === undefined ? 0 : 0.5);
}

/** Servers treat `/a/`, `//a`, `/a;jsessionid=1` and `/%61` as `/a`, so patterns must too. */
function normalizePath(path: string): string {
  const single = path
    .replace(/;[^/]*/g, '')
    .replace(/\/{2,}/g, '/')
    .replace(/(?<=.)\/$/, '');
  try {
    return decodeURI(single);
  } catch {
    return single;
  }
}

function glob(pattern: string): RegExp {
  const source = pattern.replace(/\/\*\*(?=\/|$)|\*\*|\*|[^\w/]/gu, (token) => {
    if (token === '/**') return '(?:/.*)?';
    if (token === '**') return '.*';
    return token === '*' ? '[^/]*' : `\\u{${token.codePointAt(0)?.toString(16)}}`;
  });
  return new RegExp(`^${source}$`, 'iu');
}
