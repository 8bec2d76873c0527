import { isList, isObject, type JsonObject } from '../../base/json.js';
import { show } from '../../base/text.js';
import { ConversationBuilder, inputOf, outcomeOf, toolOf } from './common/conversation.js';
import { unknownPart } from './common/entries.js';
import { bodyOf, importedFrom, objectsIn } from './common/envelope.js';
import { mediaOf, withoutMedia } from './common/results.js';
import { FormatError, type Importer } from './importer.js';

const CHAT_FIELDS = ['tool_calls', 'function_call', 'refusal', 'finish_reason'];

/** A chat transcript: `{ id, messages, tools?, scenario?, attempt? }` with OpenAI chat messages, or only the messages. */
export const transcript: Importer = {
  recognises: (input) =>
    isObject(input) ? 'messages' in input : objectsIn(input).some((item) => 'role' in item),
  read(input, name) {
    const body = bodyOf(input);
    const { messages, tools } = body;
    if (!isList(messages)) throw new FormatError('a transcript needs a list of `messages`');
    const builder = new ConversationBuilder();
    if (isList(tools)) builder.tools(tools.flatMap(toolOf));
    for (const [index, message] of messages.entries()) {
      if (!isObject(message)) throw new FormatError(`message ${index + 1} is not an object`);
      const problem = addMessage(builder, message);
      if (problem !== undefined) throw new FormatError(`message ${index + 1} ${problem}`);
      for (const what of unreadIn(message))
        builder.unread(`${what} in message ${index + 1}`, roleOf(message) === 'assistant');
    }
    return [importedFrom(builder, 'transcript', body, name)];
  },
};

/** Whether a message has a field that only OpenAI's chat format has. */
export function isChatMessage(message: unknown): boolean {
  return (
    isObject(message) &&
    (CHAT_FIELDS.some((key) => message[key]) || (isResult(message) && 'content' in message))
  );
}

function roleOf({ role }: JsonObject): unknown {
  return typeof role === 'string' ? role.trim().toLowerCase() : role;
}

function isResult(message: JsonObject): boolean {
  return roleOf(message) === 'tool' || roleOf(message) === 'function';
}

function unreadIn(message: JsonObject): string[] {
  const { content, audio } = message;
  if (isResult(message)) return withoutMedia(content).media;
  if (content === undefined && 'parts' in message) return ['the field `parts`'];
  if (isObject(content)) return ['content that is neither text nor a list'];
  return [
    ...objectsIn(content)
      .filter((part) => (part['text'] ?? part['refusal']) === undefined)
      .map((part) => mediaOf(part) ?? unknownPart(part['type'])),
    ...(isObject(audio) ? ['audio'] : []),
  ];
}

/** Returns what is wrong with the message, if anything. */
function addMessage(builder: ConversationBuilder, message: JsonObject): string | undefined {
  const { role, content } = message;
  const text = textOf(content);
  switch (roleOf(message)) {
    case 'system':
    case 'developer':
      builder.system(text);
      return undefined;
    case 'user':
      builder.user(text);
      return undefined;
    case 'assistant':
      return addAssistant(builder, message, text || textOf(message['refusal']));
    case 'tool':
    case 'function': {
      const key = message[/tool/i.test(String(role)) ? 'tool_call_id' : 'name'];
      const isParts =
        isList(content) &&
        content.length > 0 &&
        content.every((part) => isObject(part) && 'text' in part && 'type' in part);
      const answered = builder.result(
        typeof key === 'string' ? key : undefined,
        outcomeOf(isParts ? text : content),
      );
      return answered
        ? undefined
        : `is a result, but no call${key === undefined ? '' : ` ${show(key)}`} waits for one`;
    }
    default:
      return `has the unknown role ${show(role)}`;
  }
}

function addAssistant(builder: ConversationBuilder, message: JsonObject, text: string): string | undefined {
  const { content, tool_calls: listed, function_call: single } = message;
  // Reading this message as plain text would drop its calls, and a failure could pass.
  if (objectsIn(content).some((part) => /tool[-_](?:use|call)/.test(String(part['type'])))) {
    return 'has a call inside its `content`; in OpenAI chat messages calls stand in `tool_calls`';
  }
  const calls = isList(listed) ? listed : isObject(single) ? [{ function: single }] : [];
  // An answer with only an image or audio must not be recorded as an empty answer.
  if (text !== '' || unreadIn(message).length === 0)
    builder.assistant(text, calls.length === 0, message['finish_reason'] === 'length');
  for (const call of calls) {
    const spec = isObject(call) && isObject(call['function']) ? call['function'] : {};
    if (typeof spec['name'] !== 'string' || !isObject(call)) return 'has a call with no `function.name`';
    const key = typeof call['id'] === 'string' ? call['id'] : spec['name'];
    builder.call(spec['name'], inputOf(spec['arguments']), key);
  }
  return undefined;
}

function textOf(content: unknown): string {
  if (typeof content === 'string' || typeof content === 'number') return String(content);
  return isList(content)
    ? content.map((part) => textOf(isObject(part) ? (part['text'] ?? part['refusal']) : part)).join('')
    : '';
}
