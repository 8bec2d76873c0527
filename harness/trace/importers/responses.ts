import * as z from 'zod';
import { isList, isObject, valueAt, type JsonObject } from '../../base/json.js';
import { show } from '../../base/text.js';
import type { Tool } from '../events.js';
import { toolOf } from './common/conversation.js';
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
import { mediaOf } from './common/results.js';
import { maybeList, maybeText, parse, readEach, reader, roleAmong, textOrList } from './common/shapes.js';
import { conversationOf } from './common/turns.js';
import type { Importer } from './importer.js';
import { approvalsIn, readToolItem, type Approvals } from './responses-calls.js';
import { isChatMessage } from './transcript.js';

const RESPONSES_ITEM = /_call(?:_output)?$|^mcp_|^(?:message|reasoning|item_reference)$/;
const RESPONSES_PART = /^(?:input|output)_(?:text|image|file)$/;
/** These hold tools or settings, and nothing that was said. */
const SETTINGS = ['mcp_list_tools', 'mcp_approval_response', 'configuration_update'];

const request = z.object({
  messages: maybeList,
  items: maybeList,
  input: textOrList,
  output: maybeList,
  instructions: textOrList,
  tools: maybeList,
});
const anyItem = z.looseObject({ type: maybeText });

/** OpenAI's Responses: a request body with the reply appended to its `input` or beside it as `output`, or only the items. */
export const responses: Importer = {
  recognises(value) {
    const { messages, items, input, output } = bodyOf(value);
    if (messages === undefined)
      return (
        (typeof input === 'string' && isList(output)) ||
        [items, output].flatMap(objectsIn).some(isResponsesItem) ||
        objectsIn(input).some((item) => 'role' in item || isResponsesItem(item))
      );
    return messagesOf(value).some(isResponsesItem) && !messagesOf(value).some(isChatMessage);
  },
  read(value, name) {
    const body = bodyOf(value);
    const { messages, items, input, output, instructions, tools } = parse(request, body);
    const all = messages ?? [...(items ?? itemsOf(input, 'user')), ...(output ?? [])];
    const approvals = approvalsIn(objectsIn(all));
    const read = (item: unknown): Entry[] => readItem(parse(anyItem, item), approvals);
    const found = objectsIn(all).flatMap((item) => objectsIn(item['tools']));
    const said = joinTexts(readEach(all, 'item', read), 'assistant', '\n\n');
    const error = valueAt(body, 'error.message');
    const entries: Entry[] = [
      // The tools that an MCP server listed are only part of the catalog, so they count only if the request has
      // `tools`.
      ...catalogOf(tools ? [...tools, ...found].flatMap(toolsOf) : []),
      ...readEach(itemsOf(instructions, 'system'), 'instruction', read),
      ...(body['previous_response_id'] || body['conversation']
        ? [unread('the earlier messages, which the provider keeps')]
        : []),
      ...(valueAt(body, 'incomplete_details.reason') === 'max_output_tokens' ? cutOff(said) : said),
      ...(typeof error === 'string' ? [{ kind: 'provider-error', message: error } as const] : []),
    ];
    return [importedFrom(conversationOf(entries), 'responses', body, name)];
  },
};

function isResponsesItem({ type, content }: JsonObject): boolean {
  const is = (pattern: RegExp, word: unknown): boolean => typeof word === 'string' && pattern.test(word);
  return is(RESPONSES_ITEM, type) || objectsIn(content).some((part) => is(RESPONSES_PART, part['type']));
}

function itemsOf(given: z.infer<typeof textOrList>, role: Speaker): unknown[] {
  return typeof given === 'string' ? [{ role, content: given }] : (given ?? []);
}

function toolsOf(declared: unknown): Tool[] {
  const members = valueAt(declared, 'tools');
  return isList(members) ? members.flatMap(toolOf) : toolOf(declared);
}

function readItem(item: z.infer<typeof anyItem>, approvals: Approvals): Entry[] {
  const type = item.type ?? (item['role'] === undefined && 'id' in item ? 'item_reference' : 'message');
  if (type === 'message') return readMessage(item);
  if (type === 'reasoning') return readReasoning(item);
  if (type === 'item_reference') return [unread('a reference to a stored item')];
  if (SETTINGS.includes(type)) return [];
  return readToolItem(type, item, approvals) ?? [unread(`an item of type ${show(type, 60)}`)];
}

const readMessage = reader(
  {
    role: roleAmong('user', 'assistant', 'system', 'developer'),
    content: textOrList,
    status: maybeText,
    phase: maybeText,
  },
  ({ role, content, status, phase }) => {
    const speaker = role === 'developer' ? 'system' : role;
    const parts = (isList(content) ? content : [content ?? '']).map((part): Entry => {
      const text = isObject(part) ? (part['text'] ?? part['refusal']) : part;
      if (typeof text === 'string') return { kind: speaker, text, interim: phase === 'commentary' };
      return unread((isObject(part) ? mediaOf(part) : undefined) ?? unknownPart(valueAt(part, 'type')));
    });
    const entries = messageEntries(speaker, parts);
    return speaker === 'assistant' && status === 'incomplete' ? cutOff(entries) : entries;
  },
);

const readReasoning = reader({ summary: maybeList, content: maybeList }, ({ summary, content }) =>
  [...objectsIn(summary), ...objectsIn(content)].flatMap(({ text }) =>
    typeof text === 'string' ? [{ kind: 'thought', text }] : [],
  ),
);
