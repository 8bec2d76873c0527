import { isList, isObject, parseJson, valueAt, type JsonObject } from '../../../base/json.js';
import { replyKeyOf, type DecodedOperation, type Decoder, type WireRequest } from './decoder.js';

/** A body with any other key is some other API's, which may write whatever its `query` says. */
const KEYS = ['query', 'variables', 'operationName', 'extensions', 'id', 'doc_id', 'documentId'];

/** GraphQL over HTTP and over a socket. A persisted query has no text, so nothing shows that it only reads. */
export const graphql: Decoder = {
  protocol: 'graphql',
  async request(request) {
    const { method, url, body } = request;
    const operations = await Promise.all(entriesOf(request).map((entry) => operationOf(entry, url)));
    if (operations.length === 0 || !operations.every((each) => each !== undefined)) return undefined;
    if (method !== 'WS') return operations;
    return operations.map((operation) => ({ ...operation, replyKey: replyKeyOf(valueAt(body, 'id'), url) }));
  },
  reply({ status, bytes }, request) {
    const whole = parseJson(bytes.toString());
    if (whole === undefined) return undefined;
    return entriesOf(request).map((_entry, index) => ({
      status,
      body: isList(whole) ? whole[index] : whole,
    }));
  },
  replies(text, url) {
    const { type, id, payload } = [parseJson(text)].find(isObject) ?? {};
    if (type !== 'next' && type !== 'data' && type !== 'error') return [];
    return [
      [replyKeyOf(id, url), { status: 200, body: type === 'error' ? { errors: [payload].flat() } : payload }],
    ];
  },
  emptyReply: ({ body }) => ({
    type: 'application/json',
    text: JSON.stringify(isList(body) ? body.map(() => ({ data: {} })) : { data: {} }),
  }),
};

function entriesOf({ method, url, headers, body }: WireRequest): unknown[] {
  if (method === 'GET') {
    const [query, operationName] = [url.searchParams.get('query'), url.searchParams.get('operationName')];
    const variables = parseJson(url.searchParams.get('variables') ?? '');
    return query === null ? [] : [{ query, operationName, variables }];
  }
  if (method === 'WS')
    return /^(?:subscribe|start)$/i.test(String(valueAt(body, 'type'))) ? [valueAt(body, 'payload')] : [];
  if (method !== 'POST') return [];
  if (headers['content-type']?.startsWith('application/graphql') && typeof body === 'string')
    return [{ query: body }];
  // An upload is a form, with the request in this field.
  const uploaded = valueAt(body, 'operations');
  return [typeof uploaded === 'string' ? parseJson(uploaded) : body].flat();
}

async function operationOf(entry: unknown, url: URL): Promise<DecodedOperation | undefined> {
  if (!isObject(entry) || Object.keys(entry).some((key) => !KEYS.includes(key))) return undefined;
  const { query, variables: input, operationName } = entry;
  const given = typeof operationName === 'string' && operationName !== '' ? operationName : undefined;
  if (typeof query !== 'string' || query === '') {
    const id = persistedIdOf(entry, url);
    return id === undefined
      ? undefined
      : { name: given ?? id, isId: given === undefined || undefined, input, body: entry };
  }
  const parsed = query.includes('{') ? await parseOperation(query, given) : undefined;
  return parsed && { ...parsed, input, body: entry };
}

/** Apollo sends a hash. Relay sends an id, which only the address tells from any other API's `id`. */
function persistedIdOf(entry: JsonObject, { pathname }: URL): string | undefined {
  const relay = /graphql|gql/i.test(pathname)
    ? (entry['id'] ?? entry['doc_id'] ?? entry['documentId'])
    : undefined;
  const id = valueAt(entry, 'extensions.persistedQuery.sha256Hash') ?? relay;
  return typeof id === 'string' || typeof id === 'number' ? String(id) : undefined;
}

/** An operation with no name of its own is named after its root fields. */
async function parseOperation(text: string, name: string | undefined): Promise<DecodedOperation | undefined> {
  const [{ parse }, { getOperationAST }] = await Promise.all([
    import('graphql/language/parser.js'),
    import('graphql/utilities/getOperationAST.js'),
  ]);
  try {
    const operation = getOperationAST(parse(text, { noLocation: true, maxTokens: 100_000 }), name);
    if (!operation) return undefined;
    const fields = operation.selectionSet.selections.map((each) => ('name' in each ? each.name.value : '…'));
    return {
      name: operation.name?.value ?? fields.join('+'),
      reads: String(operation.operation) !== 'mutation' || undefined,
    };
  } catch {
    return undefined;
  }
}
