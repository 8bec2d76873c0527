import { isList, isObject, parseJson, valueAt, type JsonObject } from '../../../base/json.js';
import { inputOf, redirectTo, type Decoder } from './decoder.js';
import { readRows, resolveRow } from './next-flight.js';

/** Next.js server actions. Each is a POST to the page's own address, and only an id says which action it is. */
export const next: Decoder = {
  protocol: 'next',
  async request(request, context) {
    const { method, headers, body } = request;
    const fields = isObject(body) ? body : {};
    const header = headers['next-action'];
    const id = typeof header === 'string' ? header : idInForm(fields);
    if (method !== 'POST' || id === undefined) return undefined;
    const name = await context.actionName(id, request);
    const input = header === undefined ? formInput(fields) : callInput(body, fields);
    return [{ name: name ?? id, isId: name === undefined || undefined, input }];
  },
  reply({ status, headers, bytes }) {
    const redirect = headers['x-action-redirect'];
    if (typeof redirect === 'string') return [redirectTo(redirect.replace(/;(?:push|replace)$/, ''))];
    if (!headers['content-type']?.startsWith('text/x-component')) return undefined;
    const rows = readRows(bytes);
    const root = rows.get('0');
    // The value's row is named by `a`, or by the first item in Next.js 14.
    const pointer = isList(root) ? root[0] : valueAt(root, 'a');
    const id = /^\$@(\w+)$/.exec(String(pointer))?.[1];
    if (id === undefined || !rows.has(id)) throw new Error('The reply has no value.');
    return [{ status, body: resolveRow(id, rows) }];
  },
  emptyReply: () => ({ type: 'text/x-component', text: '0:{"a":"$@1","f":"","q":"","i":false}\n1:{}\n' }),
};

/** A form that is sent without script has the id in a field's name, or in JSON in a field. */
function idInForm(fields: JsonObject): string | undefined {
  // The last one counts, since a button's own action follows its form's.
  const ids = Object.entries(fields).map(([name, value]) =>
    /^\$ACTION_\w+:0$/.test(name)
      ? valueAt(parseJson(String(value)), 'id')
      : /^\$ACTION_ID_(.+)/.exec(name)?.[1],
  );
  return ids.findLast((id) => typeof id === 'string');
}

/** Its fields, after any arguments that were bound to the action. */
function formInput(fields: JsonObject): unknown {
  const bound = Object.entries(fields).flatMap(([name, value]) =>
    /^\$ACTION_\w+:1$/.test(name) ? parseJson(String(value)) : [],
  );
  return inputOf([...bound, fieldsUnder('', fields)]);
}

/** The arguments are a JSON list, or the field `0` of a form whose other fields they refer to. */
function callInput(body: unknown, fields: JsonObject): unknown {
  const rows = new Map<string, unknown>([['0', body]]);
  for (const [name, value] of Object.entries(fields)) {
    if (/^\d+$/.test(name)) rows.set(Number(name).toString(16), parseJson(String(value)));
    const [prefix, form] = /^_?(\d+)_/.exec(name) ?? [];
    const key = `K${Number(form).toString(16)}`;
    if (prefix !== undefined && !rows.has(key)) rows.set(key, fieldsUnder(prefix, fields));
  }
  const args = resolveRow('0', rows);
  return isList(args) ? inputOf(args) : undefined;
}

function fieldsUnder(prefix: string, fields: JsonObject): JsonObject {
  const own = Object.entries(fields).filter(
    ([name]) => name.startsWith(prefix) && !name.includes('$ACTION_'),
  );
  return Object.fromEntries(own.map(([name, value]) => [name.slice(prefix.length), value]));
}
