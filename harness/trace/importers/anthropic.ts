import * as z from 'zod';
import { isList, isObject, valueAt, type JsonObject } from '../../base/json.js';
import { inputOf, toolOf } from './common/conversation.js';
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
import { mediaOf, resultOf } from './common/results.js';
import {
  anything,
  maybeList,
  maybeText,
  parse,
  readEach,
  reader,
  roleAmong,
  textOrList,
} from './common/shapes.js';
import { conversationOf } from './common/turns.js';
import type { Importer } from './importer.js';
import { isChatMessage } from './transcript.js';

const ANTHROPIC_BLOCK = /(?:^|_)(?:tool_use|tool_result|thinking)$|^(?:document|search_result|compaction)$/;

const request = z.object({ messages: z.array(z.unknown()), system: textOrList, tools: maybeList });
const textBlock = z.object({ text: z.string() });

/** Anthropic's Messages: a request body with the reply appended to its `messages`, or only those. */
export const anthropic: Importer = {
  recognises(input) {
    const messages = messagesOf(input);
    const { system, tools } = bodyOf(input);
    if (messages.length === 0 || messages.some(isChatMessage)) return false;
    if (
      messages.some(
        (message) => 'stop_reason' in message || objectsIn(message['content']).some(isAnthropicBlock),
      )
    )
      return true;
    // A chat transcript may have these fields too.
    const hasAnthropicField =
      typeof system === 'string' || isList(system) || objectsIn(tools).some((tool) => 'input_schema' in tool);
    return hasAnthropicField && messages.every(({ role }) => role === 'user' || role === 'assistant');
  },
  read(input, name) {
    const body = bodyOf(input);
    const { messages, system, tools } = parse(request, body);
    const entries = [
      ...catalogOf(toolsIn(tools ?? [], messagesOf(input))),
      ...messageEntries('system', readContent(system, 'system')),
      // The API continues an assistant's message in the next one.
      ...joinTexts(readEach(messages, 'message', readMessage), 'assistant', ''),
    ];
    return [importedFrom(conversationOf(entries), 'anthropic', body, name)];
  },
};

function isAnthropicBlock({ type, source }: JsonObject): boolean {
  return typeof type === 'string' && (ANTHROPIC_BLOCK.test(type) || (type === 'image' && isObject(source)));
}

/** A message may declare further tools. */
function toolsIn(declared: unknown[], messages: JsonObject[]): ReturnType<typeof toolOf> {
  const added = messages
    .flatMap(({ content }) => objectsIn(content))
    .flatMap((block) => (block['type'] === 'tool_addition' ? [valueAt(block, 'tool.definition')] : []));
  return [...added.toReversed(), ...declared].flatMap(toolOf);
}

const readMessage = reader(
  { role: roleAmong('user', 'assistant', 'system'), content: textOrList, stop_reason: maybeText },
  ({ role, content, stop_reason: reason }) => {
    const entries = messageEntries(role, readContent(content, role));
    return reason === 'max_tokens' || reason === 'model_context_window_exceeded' ? cutOff(entries) : entries;
  },
);

function readContent(content: z.infer<typeof textOrList>, speaker: Speaker): Entry[] {
  if (!isList(content) || content.length === 0)
    return [{ kind: speaker, text: isList(content) ? '' : (content ?? '') }];
  return content.flatMap((block) => readBlock(block, speaker));
}

/** One content block. Traces of other formats quote these too. */
export function readBlock(block: unknown, speaker: Speaker): Entry[] {
  if (typeof block === 'string') return [{ kind: speaker, text: block }];
  if (!isObject(block)) return [unread(unknownPart(undefined))];
  const type = typeof block['type'] === 'string' ? block['type'] : '';
  if (type === 'text') return [{ kind: speaker, text: parse(textBlock, block).text }];
  if (type === 'thinking') return readThinking(block);
  if (type.endsWith('tool_use')) return readCall(block);
  if (type.endsWith('tool_result')) return readResult(block);
  if (['redacted_thinking', 'tool_addition', 'tool_removal'].includes(type)) return [];
  const attached = attachedText(block);
  // Recorded as a system message: the model may use it, but the user did not say it.
  if (attached !== undefined) return [{ kind: 'system', text: attached }];
  return [unread(mediaOf(block) ?? unknownPart(block['type']))];
}

const readThinking = reader({ thinking: anything }, ({ thinking }) =>
  typeof thinking === 'string' ? [{ kind: 'thought', text: thinking }] : [],
);

const readCall = reader(
  { type: z.string(), id: maybeText, name: z.string(), input: anything, toolset_name: maybeText },
  ({ type, id, name, input, toolset_name: toolset }) => [
    { kind: 'call', id, tool: name, input: inputOf(input), builtIn: type !== 'tool_use' || Boolean(toolset) },
  ],
);

const readResult = reader(
  { tool_use_id: maybeText, content: anything, is_error: z.boolean().nullish() },
  ({ tool_use_id: id, content, is_error: isError }) => {
    // The provider's own tools fail with a content such as `web_search_tool_result_error`.
    const type = valueAt(content, 'type');
    const failed = isError === true || (typeof type === 'string' && type.endsWith('_error'));
    return resultOf({ id }, content ?? '', failed);
  },
);

/** The text of a plain document, a search result or a summary of earlier messages, if it is all text. */
function attachedText(block: JsonObject): string | undefined {
  const { type, title, source, content } = block;
  const plain = valueAt(source, 'type') === 'text' ? valueAt(source, 'data') : valueAt(source, 'content');
  const body =
    type === 'document' ? plain : type === 'search_result' || type === 'compaction' ? content : undefined;
  const texts = [body].flat().map((part) => (isObject(part) ? part['text'] : part));
  if (!texts.every((text) => typeof text === 'string')) return undefined;
  return [title, ...texts].filter((text) => typeof text === 'string').join('\n');
}
