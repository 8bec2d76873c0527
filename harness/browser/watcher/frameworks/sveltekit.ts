import { isList, isObject, parseJson, valueAt } from '../../../base/json.js';
import type { PlainReply } from '../../../trace/operation.js';
import { redirectTo, toPlain, type Decoder, type WireRequest } from './decoder.js';

const REMOTE_PATH = /\/remote\/[a-z\d]+\/([\w$]+)(?:\/[^/]*)?$/;
const BUILT_IN_TYPES =
  /^(?:Date|Set|Map|RegExp|Object|BigInt|null|URL\w*|\w+Array|ArrayBuffer|DataView|Temporal\..+)$/;

/** SvelteKit's form actions and remote functions. */
export const sveltekit: Decoder = {
  protocol: 'sveltekit',
  async request(request) {
    const { method, url, headers, body } = request;
    if (method !== 'POST') return undefined;
    const remote = remoteName(request);
    if (remote !== undefined)
      return [{ name: remote, input: await remoteInput(request), hasOwnAddress: true }];
    const action = [...url.searchParams.keys()].find((key) => /^\/[\w$-]+$/.test(key))?.slice(1);
    if (action === undefined && !headers['x-sveltekit-action']) return undefined;
    // A page's default action has no name. A remote form that is sent without script is `?/remote=HASH/NAME`.
    const name = url.searchParams.get('/remote')?.split('/')[1] ?? action;
    return [{ name, input: body, hasOwnAddress: true }];
  },
  async reply({ status, headers, bytes }, request) {
    const reply = headers['content-type']?.includes('json') ? parseJson(bytes.toString()) : undefined;
    if (!isObject(reply) || typeof reply['type'] !== 'string') return undefined;
    const { type, location, error, data: encoded } = reply;
    const given = typeof reply['status'] === 'number' ? reply['status'] : status;
    if (type === 'redirect') return [redirectTo(location)];
    if (type === 'error')
      return [{ status: given < 400 ? 500 : given, body: { error: valueAt(error, 'message') ?? error } }];
    const text = encoded ?? reply['result'];
    const data = typeof text === 'string' ? await parseDevalue(text) : undefined;
    if (type === 'failure') return [{ status: Math.max(given, 400), body: data }];
    return [
      type === 'result' && encoded !== undefined ? remoteReply(data, request) : { status: 200, body: data },
    ];
  },
  emptyReply: (request) => ({
    type: 'application/json',
    text: JSON.stringify(
      remoteName(request) === undefined
        ? { type: 'success', status: 200, data: '[{}]' }
        : { type: 'result', data: '[{"_":1},{}]' },
    ),
  }),
  async editInput({ body }, edit) {
    if (!isObject(body) || typeof body['payload'] !== 'string') return undefined;
    const input = JSON.stringify(await parsePayload(body['payload'])) ?? 'null';
    const edited = edit(Buffer.from(input)).toString();
    if (edited === input) return undefined;
    const { stringify } = await import('devalue');
    const payload = Buffer.from(stringify(JSON.parse(edited))).toString('base64url');
    return Buffer.from(JSON.stringify({ ...body, payload }));
  },
};

function remoteName({ url, headers }: WireRequest): string | undefined {
  const isSvelteKit = url.pathname.includes('/_app/remote/') || 'x-sveltekit-pathname' in headers;
  return isSvelteKit ? REMOTE_PATH.exec(url.pathname)?.[1] : undefined;
}

async function remoteInput({ headers, bytes, body }: WireRequest): Promise<unknown> {
  // A remote form is a version byte, two lengths, and then `[fields, meta]`.
  if (headers['content-type'] === 'application/x-sveltekit-formdata')
    return valueAt(await parseDevalue(bytes.toString('utf8', 7, 7 + bytes.readUInt32LE(1))), '0');
  const [payload, payloads] = [valueAt(body, 'payload'), valueAt(body, 'payloads')];
  if (isList(payloads)) return Promise.all(payloads.map((each) => parsePayload(String(each))));
  return typeof payload === 'string' ? parsePayload(payload) : body;
}

function remoteReply(data: unknown, { headers }: WireRequest): PlainReply {
  const [location, value] = [valueAt(data, 'redirect'), valueAt(data, '_')];
  if (location !== undefined) return redirectTo(location);
  if (!headers['content-type']?.includes('form')) return { status: 200, body: value };
  const issues = valueAt(value, 'issues');
  return isList(issues) && issues.length > 0
    ? { status: 400, body: { errors: issues } }
    : { status: 200, body: valueAt(value, 'result') };
}

function parsePayload(base64: string): Promise<unknown> {
  return parseDevalue(base64 === '' ? '-1' : Buffer.from(base64, 'base64url').toString());
}

/** A type of the site's own, which only its code could revive, is read as the data that it was sent as. */
async function parseDevalue(text: string): Promise<unknown> {
  const { parse } = await import('devalue');
  const types = [parseJson(text)].flat().map((value) => (isList(value) ? value[0] : undefined));
  const own = types.filter((type) => typeof type === 'string').filter((type) => !BUILT_IN_TYPES.test(type));
  return toPlain(parse(text, Object.fromEntries(own.map((type) => [type, (data: unknown) => data]))));
}
