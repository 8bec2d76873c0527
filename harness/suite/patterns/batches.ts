import { isList, isObject, parseJson } from '../../base/json.js';

interface Operation {
  url: string;
  body?: unknown;
}

/** Splits a batched request into its operations, each as it would be sent alone. */
export function operationsIn({ url, body }: Operation): Operation[] {
  // GraphQL sends an upload as a form, with the request in this field.
  const uploaded =
    isObject(body) && typeof body['operations'] === 'string' ? parseJson(body['operations']) : undefined;
  const sent = uploaded ?? body;
  if (isList(sent) && sent.length > 0) return sent.map((each) => ({ url, body: withOperationName(each) }));
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address?.searchParams.has('batch')) return [{ url, body: withOperationName(sent) }];
  // tRPC lists its procedures in the last segment, and numbers their inputs.
  const start = address.pathname.lastIndexOf('/') + 1;
  return address.pathname
    .slice(start)
    .split(/,|%2C/i)
    .map((procedure, index) => ({
      url: address.origin + address.pathname.slice(0, start) + procedure + address.search,
      body: isObject(sent) ? (sent[index] ?? sent) : sent,
    }));
}

/** Whether an operation is a GraphQL document that can change nothing. */
export function isQuery({ body }: Operation): boolean {
  const document = isObject(body) ? body['query'] : undefined;
  return (
    typeof document === 'string' && /^\s*(?:query\b|\{)/.test(document) && !/\bmutation\b/.test(document)
  );
}

/** Adds `operationName`, which a client may omit if the GraphQL document has one operation. */
function withOperationName(body: unknown): unknown {
  if (!isObject(body) || typeof body['query'] !== 'string' || body['operationName']) return body;
  const operationName = /(?:^|[\s}])(?:mutation|query|subscription)\s+(\w+)\s*[({@]/.exec(body['query'])?.[1];
  return operationName === undefined ? body : { ...body, operationName };
}
