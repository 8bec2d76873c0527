import * as z from 'zod';
import { UserError } from '../../base/errors.js';
import { takeFirst } from '../../base/group.js';
import { isList, isObject, mapStrings, mapValues, ownValue, parseJson, propertyOf } from '../../base/json.js';
import { clip } from '../../base/text.js';
import { escapeReferences } from '../environment.js';
import type { Source } from '../load/source.js';
import { asLiteral } from '../patterns/template.js';
import type { CallNode } from '../schema/expect.js';
import { objectPattern, text, valuePattern } from '../schema/fields.js';
import type { HistoryEntry } from '../schema/history.js';
import type { WrittenStep } from '../schema/step.js';
import type { Rules, WrittenScenario } from '../schema/suite.js';
import { UnreadKeys } from './unread-keys.js';

// The formats of Google's webmcp-evals. That tool passes over any unknown key. Here a near miss is an error.

const call = z.strictObject({
  functionName: text,
  arguments: objectPattern.nullish(),
  result: valuePattern.optional(),
  optional: z.boolean().optional(),
  mockOutput: z.unknown().optional(),
});
type Call = z.output<typeof call>;
type Node = Call | { ordered: Node[] } | { unordered: Node[] };
const node: z.ZodType<Node> = z.lazy(() =>
  z.union([
    call,
    z.strictObject({ ordered: z.array(node), optional: z.boolean().optional() }),
    z.strictObject({ unordered: z.array(node), optional: z.boolean().optional() }),
  ]),
);

const role = z.enum(['user', 'model', 'assistant', 'system']);
const message = z.union([
  z.strictObject({
    type: z.literal('message').optional(),
    role,
    content: z.union([z.string(), text]).nullish(),
  }),
  z.strictObject({
    type: z.literal('functioncall'),
    role: z.string().optional(),
    name: text,
    arguments: z.record(z.string(), z.unknown()).nullish(),
  }),
  z.strictObject({
    type: z.literal('functionresponse'),
    role: z.string().optional(),
    name: text,
    response: z.unknown().optional(),
  }),
]);
type Message = z.output<typeof message>;

const evalsFile = z.array(
  z.strictObject({
    name: z.union([z.string(), text]).nullish(),
    messages: z.array(message).refine((all) => all.some(isFromUser), 'A case needs a message from the user.'),
    expectedCall: z.array(node).nullish(),
  }),
);

/** The browser's own list gives a schema as text. */
const schema = z.preprocess(
  (value) => (typeof value === 'string' ? (parseJson(value || 'null') ?? (value || null)) : value),
  z.record(z.string(), z.unknown()).nullish(),
);
const tool = z.strictObject({
  name: text,
  description: z.string().nullish(),
  inputSchema: schema.optional(),
  outputSchema: z.unknown().optional(),
  annotations: z.looseObject({ readOnlyHint: z.boolean().optional() }).nullish(),
});

/** The static tools in a file of `{ "tools": [...] }`, or in a bare list of them. */
export function readTools(source: Source): Rules['tools'] {
  const list = isList(source.value) ? source.value : propertyOf(source.value, 'tools');
  if (!isList(list) || list.some((item) => propertyOf(item, 'messages')))
    throw new UserError(
      'usage',
      `${source.name} is no file of tools.`,
      '`--tools` takes `{ "tools": [...] }`, or that list alone.',
    );
  // What else a browser or a server says of a tool, such as its `origin`, changes nothing here.
  const kept = list.map((item) =>
    new UnreadKeys().strip(item, Object.keys(tool.shape), /^(?:param|schema$|input)/i),
  );
  const tools = isList(source.value)
    ? source.parse(z.array(tool), kept)
    : source.parse(z.object({ tools: z.array(tool) }), { tools: kept }).tools;
  return Object.fromEntries(
    tools.map(({ name, description, inputSchema, annotations }) => [
      name,
      {
        description: description ?? undefined,
        inputSchema: inputSchema ?? undefined,
        readOnly: annotations?.readOnlyHint,
      },
    ]),
  );
}

/** A scenario for each case. With a site, the calls in its history are replayed as set-up. */
export function readEvals(source: Source, hasSite: boolean, unread: UnreadKeys): WrittenScenario[] {
  const ids = new Set<string>();
  return source
    .parse(evalsFile, withoutUnread(source.value, unread))
    .map(({ name, messages, expectedCall }, index) => {
      const all = historyOf(messages.filter((each) => !isSystem(each)));
      const system = messages
        .flatMap((each) => (isSystem(each) && 'content' in each && each.content) || [])
        .join('\n\n');
      const lastMessage = all.findLast((entry) => 'user' in entry);
      const history = lastMessage === all.at(-1) ? all.slice(0, -1) : all;
      const label =
        name?.trim() ||
        clip(all.find((entry) => 'user' in entry)?.user.trim() ?? '', 80) ||
        `Test ${index + 1}`;
      let id = label;
      for (let number = 2; ids.has(id); number++) id = `${label} (${number})`;
      ids.add(id);
      const mocks = callsIn(expectedCall ?? []).map((each) => ({
        tool: each.functionName,
        result: each.mockOutput,
      }));
      const escaped = <T>(value: T): T => mapStrings(value, escapeReferences) as T;
      return {
        id,
        ...(system !== '' && { system: escaped(system) }),
        history: history.length > 0 ? escaped(history) : undefined,
        mocks: !hasSite && mocks.some(({ result }) => result !== undefined) ? escaped(mocks) : undefined,
        setup: hasSite ? replayOf(history) : [],
        user: escaped(lastMessage?.user ?? ''),
        expect: { calls: (expectedCall ?? []).map(toCallNode), extraCalls: 'none' },
        script: { fillRequired: true },
      };
    });
}

function withoutUnread(cases: unknown, unread: UnreadKeys): unknown {
  const strip = (
    items: unknown,
    known: string[],
    lists: Record<string, (inner: unknown) => unknown> = {},
  ): unknown =>
    isList(items)
      ? items.map((item) => {
          const kept = unread.strip(item, known);
          return isObject(kept)
            ? mapValues(kept, (value, key) => ownValue(lists, key)?.(value) ?? value)
            : kept;
        })
      : items;
  const nodes = (items: unknown): unknown =>
    strip(items, [...Object.keys(call.shape), 'ordered', 'unordered'], { ordered: nodes, unordered: nodes });
  const messages = (items: unknown): unknown =>
    strip(items, ['type', 'role', 'content', 'name', 'arguments', 'response']);
  return strip(cases, ['name', 'messages', 'expectedCall'], { messages, expectedCall: nodes });
}

function isSystem({ role, type = 'message' }: Message): boolean {
  return role === 'system' && type === 'message';
}

function isFromUser(each: Message): boolean {
  return each.role === 'user' && (each.type ?? 'message') === 'message';
}

function historyOf(messages: Message[]): HistoryEntry[] {
  const history: HistoryEntry[] = [];
  const unanswered: Extract<HistoryEntry, { call: unknown }>['call'][] = [];
  for (const each of messages) {
    if (each.type === 'functioncall') {
      const made = { tool: each.name, args: each.arguments ?? {}, result: {} };
      unanswered.push(made);
      history.push({ call: made });
    } else if (each.type === 'functionresponse') {
      const result = propertyOf(each.response, 'result') ?? each.response ?? {};
      const made = takeFirst(unanswered, ({ tool }) => tool === each.name);
      if (made) made.result = result;
      else history.push({ call: { tool: each.name, result } });
    } else history.push(each.role === 'user' ? { user: each.content ?? '' } : { agent: each.content ?? '' });
  }
  return history;
}

/** Leaves out a call that failed, since it changed nothing, and one whose arguments are unknown. */
function replayOf(history: HistoryEntry[]): WrittenStep[] {
  return history.flatMap((entry) => {
    if (!('call' in entry) || !entry.call.args) return [];
    const { tool, args, result } = entry.call;
    return isObject(result) && result['error'] ? [] : [{ call: { tool, args: asLiteral(args) } }];
  });
}

function callsIn(nodes: Node[]): Call[] {
  return nodes.flatMap((each) =>
    'functionName' in each ? each : callsIn('ordered' in each ? each.ordered : each.unordered),
  );
}

function toCallNode(each: Node): CallNode {
  if ('unordered' in each) return { unordered: each.unordered.map(toCallNode) };
  if ('ordered' in each) return { ordered: each.ordered.map(toCallNode) };
  const { functionName: tool, arguments: args, result, optional } = each;
  return { tool, args: asLiteral(args ?? undefined), result: asLiteral(result), optional };
}
