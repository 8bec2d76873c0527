import { groupBy } from '../../../base/group.js';
import { isList, isObject, type JsonObject } from '../../../base/json.js';
import { toolOf } from '../common/conversation.js';
import { catalogOf, cutOff, unread, type Entry, type Speaker } from '../common/entries.js';
import { readEach } from '../common/shapes.js';
import { readReply, readRequest } from '../gemini.js';
import { readMessage } from './messages.js';
import { jsonOf, type Span, type SpanEvent } from './spans.js';

/** What one span says that a model was given, and what it replied. */
export interface ModelCall {
  span: Span;
  input: Entry[];
  output: Entry[];
}

const MESSAGE_EVENT = /^gen_ai\.(system|user|assistant|tool)\.message$/;

/** Reads a span by the newest attribute convention that it uses. Undefined if it records no message. */
export function modelCallOf(span: Span): ModelCall | undefined {
  // An event may carry the attributes that are too large for its span.
  const fields = Object.fromEntries(
    [...span.events.map((event) => event.fields), span.attributes].flatMap((each) => Object.entries(each)),
  );
  const input = firstReadable(
    () => readMessages(fields, 'gen_ai.input.messages', 'user'),
    () => readMessages(fields, 'gen_ai.prompt', 'user'),
    () => readEach(span.events.flatMap(promptOf), 'message', (each) => readMessage(each, 'user')),
    () => readAgentKit(fields, 'gcp.vertex.agent.llm_request', readRequest),
  );
  const output = firstReadable(
    () => readMessages(fields, 'gen_ai.output.messages', 'assistant'),
    () => readMessages(fields, 'gen_ai.completion', 'assistant'),
    () => readEach(span.events.flatMap(choiceOf), 'reply', (each) => readMessage(each, 'assistant')),
    () => readAgentKit(fields, 'gcp.vertex.agent.llm_response', readReply),
  );
  if (input.length + output.length === 0) return undefined;
  const instructions = jsonOf(fields['gen_ai.system_instructions']);
  const declared = [
    jsonOf(fields['gen_ai.tool.definitions']) ?? numbered(fields, 'llm.request.functions'),
  ].flat();
  const reasons = [jsonOf(fields['gen_ai.response.finish_reasons'])].flat();
  return {
    span,
    input: [
      ...(instructions ? readMessage({ content: instructions }, 'system') : []),
      ...input.map(asContext),
      ...catalogOf(declared.map(jsonOf).flatMap(toolOf)),
    ],
    output: reasons.some((each) => typeof each === 'string' && /^(?:length|max_tokens)$/i.test(each))
      ? cutOff(output)
      : output,
  };
}

/** The first result with readable entries, or else the first that says what can't be read. */
function firstReadable(...readers: (() => Entry[])[]): Entry[] {
  let found: Entry[] = [];
  for (const read of readers) {
    const entries = read();
    if (entries.some(({ kind }) => kind !== 'unread')) return entries;
    if (found.length === 0) found = entries;
  }
  return found;
}

/** Messages in one attribute, or spread over `KEY.0.role`, `KEY.0.content` and so on. */
function readMessages(fields: JsonObject, key: string, defaultRole: Speaker): Entry[] {
  const spread = numbered(fields, key).map((each) => ({
    content: each['user'],
    tool_calls: numbered(each, 'tool_calls').map((call) => ({ ...call, ...under(call, 'function') })),
    function_call: 'function_call.name' in each ? under(each, 'function_call') : undefined,
    ...each,
  }));
  const given = spread.length > 0 ? spread : jsonOf(fields[key] ?? []);
  if (isCutShort(given)) return [notJson(key)];
  const messages = isObject(given) && isList(given['messages']) ? given['messages'] : [given].flat();
  return readEach(messages, defaultRole === 'user' ? 'message' : 'reply', (each) =>
    readMessage(jsonOf(each), defaultRole),
  );
}

/** Google's Agent Development Kit records Gemini's request and response, whatever the model. */
function readAgentKit(fields: JsonObject, key: string, read: (value: unknown) => Entry[]): Entry[] {
  const given = jsonOf(fields[key]);
  return isCutShort(given) ? [notJson(key)] : read(given);
}

/** The Agent Development Kit reports what other agents did in user messages. They are context, and start no turn. */
function asContext(entry: Entry): Entry {
  return entry.kind === 'user' && /^For context:\s*\[/.test(entry.text)
    ? { kind: 'system', text: entry.text }
    : entry;
}

/** Exporters cut long attributes short. */
function isCutShort(value: unknown): boolean {
  return typeof value === 'string' && /^\s*(?:\[\s*)?\{/.test(value);
}

function notJson(key: string): Entry {
  return unread(`\`${key}\`, which is cut short or not valid JSON`);
}

function bodyOf({ fields }: SpanEvent): JsonObject {
  const body = jsonOf(fields['gen_ai.event.content']);
  return isObject(body) ? body : fields;
}

function promptOf(event: SpanEvent): JsonObject[] {
  const role = MESSAGE_EVENT.exec(event.name)?.[1];
  return role ? [{ role, ...bodyOf(event) }] : [];
}

function choiceOf(event: SpanEvent): JsonObject[] {
  if (event.name !== 'gen_ai.choice') return [];
  const { message, ...rest } = bodyOf(event);
  const parsed = jsonOf(message);
  const isMessage = isObject(parsed) && ['role', 'content', 'tool_calls'].some((key) => key in parsed);
  return [
    { ...rest, ...(isMessage ? parsed : { content: typeof message === 'string' ? message : undefined }) },
  ];
}

/** The fields whose keys start with `PREFIX.`, without it. */
function under(fields: JsonObject, prefix: string): JsonObject {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([key, value]) =>
      key.startsWith(`${prefix}.`) ? [[key.slice(prefix.length + 1), value]] : [],
    ),
  );
}

/** Builds a list from the keys `PREFIX.0.a`, `PREFIX.1.a` and so on. */
function numbered(fields: JsonObject, prefix: string): JsonObject[] {
  const pairs = Object.entries(under(fields, prefix)).filter(([key]) => /^\d+\./.test(key));
  return groupBy(
    pairs.toSorted(([a], [b]) => parseInt(a) - parseInt(b)),
    ([key]) => parseInt(key),
  ).map((group) => Object.fromEntries(group.map(([key, value]) => [key.replace(/^\d+\./, ''), value])));
}
