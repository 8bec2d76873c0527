import {
  asText,
  isList,
  isObject,
  mapValues,
  ownValue,
  parseJson,
  valueAt,
  type JsonObject,
} from '../../../base/json.js';
import type { Outcome } from '../../events.js';
import { callStatusOf } from '../../outcome.js';
import { outcomeOf } from './conversation.js';
import { unread, type Entry, type ResultEntry } from './entries.js';

/** How a record describes each type of media part. */
const MEDIA: [type: RegExp, what: string][] = [
  [/^(?:input_)?image(?:[-_](?:url|data|file-id))?$|^computer_screenshot$/, 'an image'],
  [/^(?:input_|output_)?audio(?:-url)?$/, 'audio'],
  [/^(?:input_)?video(?:[-_]url)?$/, 'a video'],
  [
    /^(?:input_)?file(?:-(?:url|data|id))?$|^(?:document(?:-url)?|container_upload|media|blob|binary|uri)$/,
    'a file',
  ],
];
/** Only a media part has one of these fields. A tool's data, such as a folder listing, may have `type: 'file'` too. */
const PAYLOADS = ['data', 'source.type', 'image_url', 'image_url.url', 'file_data', 'file_url', 'file_id'];
const TEXT_TYPES = ['text', 'input_text', 'output_text'];
const NOT_READ = '[not read]';

export function mediaOf({ type }: JsonObject): string | undefined {
  return typeof type === 'string' ? MEDIA.find(([pattern]) => pattern.test(type))?.[1] : undefined;
}

/** A copy of a result without its media and encrypted text, and a description of each removed piece. */
export function withoutMedia(result: unknown): { value: unknown; media: string[] } {
  const media: string[] = [];
  const visit = (value: unknown, key = ''): unknown => {
    if (isList(value)) return value.map((item) => visit(item));
    const isEncrypted = typeof value === 'string' && /^encrypted(?:_content|_stdout|Content)$/.test(key);
    const medium = isObject(value) && isPart(value) ? mediaOf(value) : undefined;
    const what = isEncrypted ? 'encrypted text' : medium;
    if (what === undefined) return isObject(value) ? mapValues(value, visit) : value;
    media.push(what);
    return NOT_READ;
  };
  return { value: visit(result), media };
}

function isPart(value: JsonObject): boolean {
  const isText = ['text', 'content'].some((type) => type === valueAt(value, 'source.type'));
  return !isText && PAYLOADS.some((path) => typeof valueAt(value, path) === 'string');
}

/** The entries for a call's result (data, text or a list of parts), and for the parts that can't be read. */
export function resultOf(call: Pick<ResultEntry, 'id' | 'tool'>, logged: unknown, failed = false): Entry[] {
  const { value, media } = withoutMedia(logged);
  const content = isList(value) ? fromParts(value) : value;
  return [
    { kind: 'result', ...call, outcome: failed ? failureOf(content) : outcomeOf(content) },
    ...media.map(unread),
  ];
}

/** The result of a call that waits for a person's approval, or that they denied. */
export function unapproved(id: string, denial?: { reason?: string | null }): Entry {
  const error = ['The user denied the call', denial?.reason].filter(Boolean).join(': ');
  const outcome: Outcome = denial ? { status: 'canceled', error } : { status: 'waiting', on: 'dialog' };
  return { kind: 'result', id, outcome };
}

function fromParts(parts: unknown[]): unknown {
  const textOf = (part: unknown): unknown =>
    isObject(part) && TEXT_TYPES.some((type) => type === part['type']) ? ownValue(part, 'text') : undefined;
  const texts = parts.filter((part) => part !== NOT_READ).map(textOf);
  if (texts.length === 0 || !texts.every((text) => typeof text === 'string')) return parts;
  const values = texts.map((text) => parseJson(text) ?? text);
  return texts.length === 1 || values.every((value) => typeof value === 'string') ? texts.join('\n') : values;
}

function failureOf(content: unknown): Outcome {
  // A tool may use an error to say that a person must confirm.
  const asReturned = outcomeOf(content);
  if (callStatusOf(asReturned).is === 'waiting') return asReturned;
  return { status: 'error', error: asText(content ?? '') || 'The trace gives no reason' };
}
