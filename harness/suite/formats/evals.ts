import { z } from 'zod';
import { UserError } from '../../base/errors.js';
import { takeFirst } from '../../base/group.js';
import { propertyOf, isObject, mapStrings } from '../../base/json.js';
import { clip } from '../../base/text.js';
import { escapeReferences } from '../environment.js';
import type { Source } from '../load/source.js';
import { asLiteral } from '../patterns/template.js';
import type { CallNode } from '../schema/expect.js';
import { objectPattern, text, valuePattern } from '../schema/fields.js';
import type { HistoryEntry } from '../schema/history.js';
import type { WrittenStep } from '../schema/step.js';
import type { Rules, WrittenScenario } from '../schema/suite.js';

// The formats of Google's webmcp-evals. That tool accepts an unknown key, but here it is an error.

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

const role = z.enum(['user', 'model']);
const message = z.union([
  z.strictObject({
    type: z.literal('message').optional(),
    role,
    content: z.union([z.string(), text]).nullish(),
  }),
  z.strictObject({
    type: z.literal('functioncall'),
    role: role.optional(),
    name: text,
    arguments: z.record(z.string(), z.unknown()).nullish(),
  }),
  z.strictObject({
    type: z.literal('functionresponse'),
    role: role.optional(),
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

const schema = z.record(z.string(), z.unknown()).nullish();
const toolsFile = z.strictObject({
  $schema: z.string().optional(),
  tools: z.array(
    z.strictObject({
      name: text,
      title: z.string().optional(),
      description: z.string().optional(),
      inputSchema: schema,
      outputSchema: schema,
      annotations: z.looseObject({ readOnlyHint: z.boolean().optional() }).nullish(),
    }),
  ),
});

/** The static tools in a file of `{ "tools": [...] }`. */
export function readTools(source: Source): Rules['tools'] {
  if (!isObject(source.value))
    throw new UserError(
      'usage',
      `${source.name} is no file of tools.`,
      '`--tools` takes `{ "tools": [...] }`.',
    );
  return Object.fromEntries(
    source
      .parse(toolsFile)
      .tools.map(({ name, description, inputSchema, annotations }) => [
        name,
        { description, inputSchema: inputSchema ?? undefined, readOnly: annotations?.readOnlyHint },
      ]),
  );
}

/** A scenario for each case. With a site, the calls in its history are replayed as set-up. */
export function readEvals(source: Source, hasSite: boolean): WrittenScenario[] {
  const ids = new Set<string>();
  return source.parse(evalsFile).map(({ name, messages, expectedCall }, index) => {
    const all = historyOf(messages);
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
      history: history.length > 0 ? escaped(history) : undefined,
      mocks: !hasSite && mocks.some(({ result }) => result !== undefined) ? escaped(mocks) : undefined,
      setup: hasSite ? replayOf(history) : [],
      user: escaped(lastMessage?.user ?? ''),
      expect: { calls: (expectedCall ?? []).map(toCallNode), extraCalls: 'none' },
      script: { fillRequired: true },
    };
  });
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
