import * as z from 'zod';
import { isList, isObject, ownValue, valueAt, type JsonObject } from '../../../base/json.js';
import { show } from '../../../base/text.js';
import { readBlock } from '../anthropic.js';
import { inputOf } from '../common/conversation.js';
import { cutOff, messageEntries, unread, type Entry, type Speaker } from '../common/entries.js';
import { objectsIn } from '../common/envelope.js';
import { resultOf } from '../common/results.js';
import { anything, maybeText, parse, reader } from '../common/shapes.js';
import { jsonOf } from './spans.js';

/** The convention lets an instrumentation keep its provider's roles. */
const ROLES: Record<string, Speaker | 'tool' | 'thought'> = {
  system: 'system',
  developer: 'system',
  user: 'user',
  human: 'user',
  assistant: 'assistant',
  model: 'assistant',
  ai: 'assistant',
  tool: 'tool',
  function: 'tool',
  thinking: 'thought',
};
/** A text may happen to be JSON, so it counts as a list of parts only if every item looks like a part. */
const PART_TYPE = /text$|^(?:input_)?(?:image|audio|file)|^document$|thinking$|tool_(?:use|result|call)/;
const BEDROCK_KEYS = ['text', 'toolUse', 'toolResult', 'image', 'document', 'reasoningContent'];

const message = z.object({
  role: maybeText,
  parts: anything,
  content: anything,
  refusal: anything,
  name: maybeText,
  id: anything,
  tool_call_id: maybeText,
  tool_calls: anything,
  function_call: anything,
  finish_reason: maybeText,
});

/** One message: the convention's `{ role, parts }`, or the `{ role, content, tool_calls }` of older instrumentations. */
export function readMessage(value: unknown, defaultRole: Speaker): Entry[] {
  const given = parse(message, typeof value === 'string' ? { content: value } : value);
  const role = given.role ? ownValue(ROLES, given.role.toLowerCase()) : defaultRole;
  if (role === undefined) return [unread(`the role ${show(given.role, 40)}`)];
  const content = given.parts ?? given.content ?? given.refusal ?? undefined;
  if (role === 'thought') return typeof content === 'string' ? [{ kind: role, text: content }] : [];
  const speaker = role === 'tool' ? 'user' : role;
  const parts = (isList(given.parts) ? given.parts : partsOf(content)).flatMap((part) =>
    readPart(part, speaker),
  );
  if (role === 'tool' && !parts.some(({ kind }) => kind === 'result')) {
    const id = given.tool_call_id ?? (typeof given.id === 'string' ? given.id : undefined);
    if (content === undefined || (given.parts && parts.length === 0)) return [];
    const texts = parts.flatMap((part) => (part.kind === 'user' ? [{ type: 'text', text: part.text }] : []));
    return resultOf(
      { id, tool: id ? undefined : given.name },
      given.parts && texts.length === parts.length ? texts : content,
    );
  }
  const calls = objectsIn([jsonOf(given.tool_calls), given.function_call].flat()).flatMap((call) =>
    readCall({ ...call, ...(isObject(call['function']) && call['function']) }),
  );
  // Some instrumentations list the calls that the content has already.
  const entries = messageEntries(
    speaker,
    parts.some(({ kind }) => kind === 'call') ? parts : [...parts, ...calls],
  );
  return /^(?:length|max_tokens)$/i.test(given.finish_reason ?? '') ? cutOff(entries) : entries;
}

function partsOf(content: unknown): unknown[] {
  // Python's instrumentations write a missing content as the text `null` or `None`.
  if (content === undefined || content === 'null' || content === 'None') return [];
  if (typeof content !== 'string')
    return isList(content) ? content : [isPart(content) ? content : JSON.stringify(content)];
  const parsed = jsonOf(content);
  return isList(parsed) && parsed.length > 0 && parsed.every(isPart) ? parsed : [content];
}

function isPart(value: unknown): boolean {
  if (!isObject(value)) return false;
  const { type } = value;
  if (typeof type === 'string') return PART_TYPE.test(type);
  return Object.keys(value).length === 1 && BEDROCK_KEYS.some((key) => key in value);
}

function readPart(part: unknown, speaker: Speaker): Entry[] {
  if (!isObject(part)) return readBlock(part, speaker);
  const text = part['content'] ?? part['text'];
  switch (part['type']) {
    case 'text':
    case 'input_text':
    case 'output_text':
    case 'refusal': {
      const words = text ?? part['refusal'];
      return typeof words === 'string' ? [{ kind: speaker, text: words }] : [unread('a text (not recorded)')];
    }
    case 'reasoning':
    case 'thinking':
      return typeof text === 'string' ? [{ kind: 'thought', text }] : readThinking(part);
    case 'tool_call':
      return readCall(part);
    case 'server_tool_call':
      return readCall({ ...part, arguments: part['server_tool_call'], builtin: true });
    case 'tool_call_response':
    case 'server_tool_call_response':
      return readResponse(part);
    case undefined:
      return readBedrockPart(part, speaker);
    default:
      return readBlock(part, speaker);
  }
}

const readThinking = (part: JsonObject): Entry[] => readBlock({ ...part, type: 'thinking' }, 'assistant');

const readCall = reader(
  { id: maybeText, name: z.string(), arguments: anything, builtin: anything },
  ({ id, name, arguments: input, builtin }) => [
    { kind: 'call', id, tool: name, input: inputOf(input), builtIn: builtin === true },
  ],
);

const readResponse = reader(
  {
    id: maybeText,
    name: maybeText,
    response: anything,
    result: anything,
    server_tool_call_response: anything,
  },
  ({ id, name, response, result, server_tool_call_response: served }) => {
    const given = [response, result, served].find((each) => each !== undefined);
    return given === undefined
      ? []
      : resultOf({ id, tool: name }, isList(given) ? given.map(withPartType) : given);
  },
);

/** Bedrock's parts have no `type`, and its instrumentations record them as they are. */
function readBedrockPart(part: JsonObject, speaker: Speaker): Entry[] {
  const { toolUse, toolResult, reasoningContent } = part;
  if (isObject(toolUse))
    return readCall({ id: toolUse['toolUseId'], name: toolUse['name'], arguments: toolUse['input'] });
  if (reasoningContent) return readThinking({ thinking: valueAt(reasoningContent, 'reasoningText.text') });
  if (!isObject(toolResult)) return readBlock(withPartType(part), speaker);
  const { toolUseId, content, status } = toolResult;
  const block = {
    type: 'tool_result',
    tool_use_id: toolUseId,
    content: objectsIn(content).map(withPartType),
    is_error: status === 'error',
  };
  return readBlock(block, speaker);
}

/** Gives a part of Bedrock's the `type` that other formats' parts have. */
export function withPartType(part: unknown): unknown {
  return isPart(part) && isObject(part) ? { type: Object.keys(part)[0], ...part } : part;
}
