import { isList, isObject, parseJson, sameJson, valueAt } from '../../base/json.js';
import { restoreLongNumbers } from '../../base/long-numbers.js';
import type { Guard } from '../../suite/schema/suite.js';
import type { Operation } from '../../trace/operation.js';
import { parseBody } from './body.js';
import type { Decoded } from './frameworks/index.js';
import type { Outgoing } from './upstream.js';

/** Returns a guard's new value, or undefined to remove it. */
type Edit = (value: string) => string | undefined;

/** A guard's value in a request, if it has one. */
export function readGuard(request: Outgoing, guard: Guard): string | undefined {
  let found: string | undefined;
  editGuard(request, guard, (value) => (found ??= value));
  return found;
}

/**
 * Edits the guards of a request that may be in a framework's format. A `body` guard is then a path in the operation's
 * arguments, wherever the framework puts those.
 */
export function guardEditor(
  decoded: Decoded | undefined,
  operation: Operation | undefined,
): (request: Outgoing, guard: Guard, edit: Edit) => Promise<Outgoing> {
  return async (request, guard, edit) => {
    if (!decoded || !('body' in guard) || readGuard(request, guard) !== undefined)
      return editGuard(request, guard, edit);
    const { input } = operation ?? {};
    const value = [input, ...(isList(input) ? input.toReversed() : [])]
      .map((each) => valueAt(each, guard.body))
      .find((each) => each !== undefined);
    const editIn = (bytes: Buffer, body: unknown): Buffer => {
      const path = value === undefined ? undefined : pathTo(value, guard.body.replace(/.*\./, ''), body);
      return path === undefined ? bytes : editBody({ ...request, body: bytes }, path, edit);
    };
    const wire = {
      ...decoded.request,
      bytes: request.body,
      body: await parseBody(request.body, request.headers),
    };
    const encoded = await decoded.decoder.editInput?.(wire, (json) =>
      editIn(json, parseJson(json.toString())),
    );
    return { ...request, body: encoded ?? editIn(request.body, wire.body) };
  };
}

/** The dotted path of a value under a key that ends in `key`, as Next.js's `_1_intent` ends in `intent`. */
function pathTo(value: unknown, key: string, within: unknown): string | undefined {
  for (const [name, item] of isList(within) || isObject(within) ? Object.entries(within) : []) {
    if (item === value && (name === key || name.endsWith(`_${key}`))) return name;
    const rest = pathTo(value, key, item);
    if (rest !== undefined) return `${name}.${rest}`;
  }
  return undefined;
}

/** A copy of the request with one guard edited. A request that lacks the guard is returned as it is. */
function editGuard(request: Outgoing, guard: Guard, edit: Edit): Outgoing {
  if ('header' in guard) return editHeader(request, guard.header.toLowerCase(), edit);
  if ('cookie' in guard) {
    const editCookies: Edit = (line) =>
      editPairs(line.split(/;\s*/), guard.cookie, edit).join('; ') || undefined;
    return editHeader(request, 'cookie', editCookies);
  }
  if ('query' in guard) {
    const url = new URL(request.url);
    url.search = editEncoded(url.search.slice(1), guard.query, edit);
    return { ...request, url };
  }
  return { ...request, body: editBody(request, guard.body, edit) };
}

/** Changes one character but keeps the length and alphabet, so that a server can't reject the format alone. */
export function altered(value: string): string {
  // Not the last character: in base64 it may hold only padding bits.
  const places = [...value.matchAll(/[a-z0-9]/gi)].map((match) => match.index);
  const at = places.at(-3) ?? places[0];
  if (at === undefined) return `${value}0`;
  const character = value.charAt(at);
  const [first, second] = /\d/.test(character) ? '12' : /[a-z]/.test(character) ? 'ab' : 'AB';
  return value.slice(0, at) + (character === first ? second : first) + value.slice(at + 1);
}

export function sameRequest(a: Outgoing, b: Outgoing): boolean {
  return a.url.href === b.url.href && a.body.equals(b.body) && sameJson(a.headers, b.headers);
}

export function withHeader(request: Outgoing, name: string, value: string | undefined): Outgoing {
  const { [name]: _old, ...others } = request.headers;
  return { ...request, headers: value === undefined ? others : { ...others, [name]: value } };
}

function editHeader(request: Outgoing, name: string, edit: Edit): Outgoing {
  const value = request.headers[name];
  return value === undefined ? request : withHeader(request, name, edit(String(value)));
}

function editPairs(pairs: string[], name: string, edit: Edit): string[] {
  return pairs.flatMap((pair) => {
    if (!pair.startsWith(`${name}=`)) return [pair];
    const value = edit(pair.slice(name.length + 1));
    return value === undefined ? [] : [`${name}=${value}`];
  });
}

function editEncoded(text: string, name: string, edit: Edit): string {
  const encode = (plain: string): string => new URLSearchParams({ v: plain }).toString().slice(2);
  const edited = editPairs(text.split('&'), encode(name), (encoded) => {
    const value = edit(new URLSearchParams(`v=${encoded}`).get('v') ?? '');
    return value === undefined ? undefined : encode(value);
  });
  return edited.join('&');
}

function editBody({ body, headers }: Outgoing, name: string, edit: Edit): Buffer {
  const boundary = /^multipart\/.*boundary="?([^";]+)/i.exec(headers['content-type'] ?? '')?.[1];
  // Latin-1 keeps every byte of a file part as it is.
  if (boundary !== undefined)
    return Buffer.from(editParts(body.toString('latin1'), boundary, name, edit), 'latin1');
  const json = parseJson(body.toString());
  if (json === undefined) return Buffer.from(editEncoded(body.toString('latin1'), name, edit), 'latin1');

  const keys = name.split('.');
  const key = keys.pop() ?? '';
  const holder = keys.length > 0 ? valueAt(json, keys.join('.')) : json;
  const old = valueAt(holder, key);
  if ((typeof old !== 'string' && typeof old !== 'number') || !(isObject(holder) || isList(holder)))
    return body;
  const value = edit(String(old));
  Object.assign(holder, { [key]: typeof old === 'number' && value !== undefined ? Number(value) : value });
  return Buffer.from(restoreLongNumbers(JSON.stringify(json), body.toString()));
}

function editParts(text: string, boundary: string, name: string, edit: Edit): string {
  const parts = text.split(`--${boundary}`).flatMap((part) => {
    const start = part.indexOf('\r\n\r\n') + 4;
    if (!part.slice(0, start).includes(`; name="${name}"`)) return [part];
    const value = edit(part.slice(start, -2));
    return value === undefined ? [] : [`${part.slice(0, start)}${value}\r\n`];
  });
  return parts.join(`--${boundary}`);
}
