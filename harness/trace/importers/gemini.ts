import * as z from 'zod';
import { isObject, ownValue, valueAt, type JsonObject } from '../../base/json.js';
import { callStatusOf } from '../outcome.js';
import { inputOf } from './common/conversation.js';
import {
  catalogOf,
  cutOff,
  joinTexts,
  messageEntries,
  unknownPart,
  unread,
  type Entry,
  type Speaker,
} from './common/entries.js';
import { bodyOf, importedFrom, messagesOf, objectsIn } from './common/envelope.js';
import { resultOf } from './common/results.js';
import { anything, maybeList, maybeText, parse, readEach, reader, roleAmong } from './common/shapes.js';
import { conversationOf } from './common/turns.js';
import { declaredTools, fieldsOf } from './gemini-fields.js';
import type { Importer } from './importer.js';
import { isChatMessage } from './transcript.js';

const SPEAKERS = {
  user: 'user',
  function: 'user',
  tool: 'user',
  model: 'assistant',
  assistant: 'assistant',
  system: 'system',
} as const;
/** A response must be an object, so clients put any other value under one of these keys. */
const WRAPPERS = ['output', 'result', 'return_value'];
const MEDIA_KINDS: Record<string, string> = { image: 'an image', audio: 'audio', video: 'a video' };

const content = z.object({
  role: roleAmong('user', 'model', 'function', 'tool', 'assistant', 'system').nullish(),
  parts: anything,
});

/** Gemini's `contents`: a request body with the reply appended or beside it as `candidates`, or only the list. */
export const gemini: Importer = {
  recognises(input) {
    const { messages, contents, history } = bodyOf(input);
    if (messages === undefined) return contents !== undefined || objectsIn(history).some(isContent);
    return messagesOf(input).some(isContent) && !messagesOf(input).some(isChatMessage);
  },
  read(input, name) {
    const body = bodyOf(input);
    const entries = [...readRequest(body), ...readReply(body)];
    const names = { model: fieldsOf(body)['modelVersion'], ...body };
    return [importedFrom(conversationOf(joinTexts(entries, 'assistant', '')), 'gemini', names, name)];
  },
};

/** Gemini's parts have no `type`, unlike those of other formats. */
function isContent({ parts }: JsonObject): boolean {
  return [parts].flat().some((part) => typeof part === 'string' || (isObject(part) && !('type' in part)));
}

/** A request as the REST API takes it, or as the SDKs do, with `config`. */
export function readRequest(request: unknown): Entry[] {
  const fields = { ...fieldsOf(valueAt(request, 'config')), ...fieldsOf(request) };
  const { messages, contents, history, systemInstruction, tools, cachedContent } = fields;
  const groups = [tools ?? []].flat().map(fieldsOf);
  const contentList = [messages ?? contents ?? history ?? []].flat();
  const instructions = [valueAt(systemInstruction, 'parts') ?? systemInstruction ?? []].flat();
  const system = instructions.flatMap((part) => readPart(part, 'system'));
  // Streamed replies are kept as several contents.
  const said = joinTexts(readEach(contentList, 'content', readContent), 'assistant', '');
  // The actions of computer use come as function calls that no declaration names.
  const builtIn = groups.some((group) => 'computerUse' in group);
  return [
    ...catalogOf(groups.flatMap(declaredTools)),
    ...messageEntries('system', system),
    ...(cachedContent === undefined ? [] : [unread('the cached content, which the provider keeps')]),
    ...said.map((entry) => (builtIn && entry.kind === 'call' ? { ...entry, builtIn } : entry)),
  ];
}

/** A response's first candidate, or a candidate by itself. */
export function readReply(response: unknown): Entry[] {
  const candidate = valueAt(response, 'candidates.0') ?? response;
  const { content: reply, finishReason, groundingMetadata } = fieldsOf(candidate);
  const entries = [
    ...(isObject(reply) ? readContent({ ...reply, role: 'model' }) : []),
    ...(groundingMetadata === undefined ? [] : [unread('the sources in `groundingMetadata`')]),
  ];
  return finishReason === 'MAX_TOKENS' ? cutOff(entries) : entries;
}

function readContent(item: unknown): Entry[] {
  // The SDKs take a user's text or part in place of a content.
  const isBare = typeof item === 'string' || (isObject(item) && !('parts' in item) && !('role' in item));
  const { role, parts } = isBare ? { role: undefined, parts: item } : parse(content, item);
  const all = [parts ?? valueAt(item, 'content') ?? []].flat();
  const speaker = SPEAKERS[role ?? (all.some((part) => 'functionCall' in fieldsOf(part)) ? 'model' : 'user')];
  const entries = (all.length > 0 ? all : ['']).flatMap((part) => readPart(part, speaker));
  return messageEntries(speaker, entries);
}

function readPart(part: unknown, speaker: Speaker): Entry[] {
  const fields = typeof part === 'string' ? { text: part } : fieldsOf(part);
  const { text, thought, thoughtSignature: _signature, ...rest } = fields;
  const kind = thought === true ? 'thought' : speaker;
  const said: Entry[] = typeof text === 'string' ? [{ kind, text }] : [];
  const read = [
    ...Object.entries(rest).flatMap(([key, value]) => ownValue(PARTS, key)?.(fieldsOf(value)) ?? []),
    ...mediaIn(part).map(unread),
  ];
  const [other] = Object.keys(rest);
  if (said.length + read.length > 0 || other === undefined) return [...said, ...read];
  return [unread(unknownPart(other))];
}

export function mediaIn(part: unknown): string[] {
  const { inlineData, fileData } = fieldsOf(part);
  return objectsIn([inlineData, fileData]).map((data) => {
    const { mimeType } = fieldsOf(data);
    return (
      ownValue(MEDIA_KINDS, typeof mimeType === 'string' ? mimeType.replace(/\/.*/s, '') : '') ?? 'a file'
    );
  });
}

const PARTS: Record<string, (value: unknown) => Entry[]> = {
  functionCall: reader({ id: maybeText, name: z.string(), args: anything }, ({ id, name, args }) => [
    { kind: 'call', id, tool: name, input: inputOf(args) },
  ]),
  functionResponse: reader(
    { id: maybeText, name: maybeText, response: anything, parts: maybeList },
    ({ id, name, response, parts }) => [
      ...readResponse({ id, tool: name }, response),
      ...(parts ?? []).flatMap(mediaIn).map(unread),
    ],
  ),
  toolCall: reader({ id: maybeText, toolType: z.string(), args: anything }, ({ id, toolType, args }) => [
    { kind: 'call', id, tool: toolType, input: inputOf(args), builtIn: true },
  ]),
  toolResponse: reader(
    { id: maybeText, toolType: maybeText, response: anything },
    ({ id, toolType, response }) => readResponse({ id, tool: toolType }, response),
  ),
  executableCode: reader({ language: maybeText, code: z.string() }, (input) => [
    { kind: 'call', tool: 'code_execution', input, builtIn: true },
  ]),
  codeExecutionResult: reader({ outcome: maybeText, output: maybeText }, ({ outcome, output }) =>
    resultOf({ tool: 'code_execution' }, output ?? '', /FAILED|DEADLINE/.test(outcome ?? '')),
  ),
};

/** A function's response: a failure under `error`, a value under a wrapping key, or else the value itself. */
export function readResponse(call: Parameters<typeof resultOf>[0], response: unknown): Entry[] {
  const [only, ...others] = isObject(response)
    ? Object.entries(response).filter(([, value]) => value !== null)
    : [];
  if (!only || others.length > 0) return resultOf(call, response ?? {});
  const [key, value] = only;
  if (key !== 'error') return resultOf(call, WRAPPERS.includes(key) ? value : response);
  const outcome = { status: 'completed', output: response } as const;
  return callStatusOf(outcome).is === 'failed' ? resultOf(call, value, true) : resultOf(call, response);
}
