import { isList, isObject, type JsonObject } from '../../base/json.js';
import { show } from '../../base/text.js';
import {
  ConversationBuilder,
  inputOf,
  outcomeOf,
  toolOf,
  type Imported,
  type Unreadable,
} from './conversation.js';

/** One chat transcript: `{ id, messages, tools?, scenario?, attempt? }`, with OpenAI chat messages. */
export function importTranscript(value: unknown, fallbackId: string): Imported | Unreadable {
  if (!isObject(value) || !isList(value['messages']))
    return { problem: 'a transcript needs a list of `messages`' };
  const builder = new ConversationBuilder();
  if (isList(value['tools'])) builder.tools(value['tools'].flatMap(toolOf));
  for (const [index, message] of value['messages'].entries()) {
    const problem = isObject(message) ? addMessage(builder, message) : 'is not an object';
    if (problem !== undefined) return { problem: `message ${index + 1} ${problem}` };
  }
  if (!builder.hasTurn) return { problem: 'the transcript has no user message' };

  const named = (key: string): string | undefined => {
    const field = value[key];
    return (typeof field === 'string' && field !== '') || typeof field === 'number'
      ? String(field)
      : undefined;
  };
  const scenario = named('scenario');
  const attempt = named('attempt');
  if (attempt !== undefined && !/^\d+$/.test(attempt))
    return { problem: `\`attempt\` must be a whole number, not ${show(attempt)}` };
  const agent = named('agent') ?? named('model') ?? 'transcript';
  const trace = builder.finish({
    source: 'transcript',
    scenario: scenario ?? named('id') ?? fallbackId,
    agent,
  });
  return { trace, scenario, attempt: attempt === undefined ? undefined : Number(attempt) };
}

/** Returns what is wrong with the message, if anything. */
function addMessage(builder: ConversationBuilder, message: JsonObject): string | undefined {
  const { role, content } = message;
  const text = textOf(content);
  switch (typeof role === 'string' ? role.trim().toLowerCase() : role) {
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
  // Reading such a message as plain text would drop its calls, and pass what should fail.
  if (
    isList(content) &&
    content.some((part) => isObject(part) && /tool[-_](?:use|call)/.test(String(part['type'])))
  ) {
    return 'has a call inside its `content`; in OpenAI chat messages calls stand in `tool_calls`';
  }
  const calls = isList(listed) ? listed : isObject(single) ? [{ function: single }] : [];
  builder.assistant(text, calls.length === 0, message['finish_reason'] === 'length');
  for (const call of calls) {
    const spec = isObject(call) && isObject(call['function']) ? call['function'] : {};
    if (typeof spec['name'] !== 'string' || !isObject(call)) return 'has a call with no `function.name`';
    builder.call(
      spec['name'],
      inputOf(spec['arguments']),
      typeof call['id'] === 'string' ? call['id'] : spec['name'],
    );
  }
  return undefined;
}

function textOf(content: unknown): string {
  if (typeof content === 'string' || typeof content === 'number') return String(content);
  return isList(content)
    ? content.map((part) => textOf(isObject(part) ? (part['text'] ?? part['refusal']) : part)).join('')
    : '';
}
