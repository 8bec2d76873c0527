import * as z from 'zod';
import { isObject, ownValue, type JsonObject } from '../../base/json.js';
import { inputOf } from './common/conversation.js';
import { unread, type Entry } from './common/entries.js';
import { resultOf, unapproved } from './common/results.js';
import { anything, maybeText, parse, reader } from './common/shapes.js';

/** For each request to approve an MCP call, the last item that refers to it: the person's response, or the call. */
export type Approvals = Map<unknown, JsonObject>;

/**
 * The provider's built-in tools: which fields of an item hold the input and, if the provider runs the tool, the
 * result.
 */
const BUILT_IN: Record<string, { input: string[]; result?: string }> = {
  web_search_call: { input: ['action'], result: 'results' },
  file_search_call: { input: ['queries'], result: 'results' },
  code_interpreter_call: { input: ['code'], result: 'outputs' },
  image_generation_call: { input: ['revised_prompt'], result: 'result' },
  computer_call: { input: ['action', 'actions'] },
  local_shell_call: { input: ['action'] },
  shell_call: { input: ['action'] },
  apply_patch_call: { input: ['operation'] },
  tool_search_call: { input: ['arguments'] },
};

const ids = { id: maybeText, call_id: maybeText, status: maybeText };
const builtInItem = z.object(ids);
const approvalRequest = z.object({ id: z.string(), name: z.string(), arguments: anything });

export function approvalsIn(items: JsonObject[]): Approvals {
  return new Map(items.map((item) => [item['approval_request_id'], item]));
}

/** An item that is a call, a result or both. Undefined for any other. */
export function readToolItem(type: string, item: JsonObject, approvals: Approvals): Entry[] | undefined {
  if (type === 'function_call') return readFunctionCall(item);
  if (type === 'custom_tool_call') return readCustomCall(item);
  if (type === 'mcp_call') return readMcpCall(item);
  if (type === 'mcp_approval_request') return readApprovalRequest(item, approvals);
  if (type.endsWith('_call_output') || type === 'tool_search_output') return readOutput(item);
  return readBuiltIn(type, item);
}

const readFunctionCall = reader({ ...ids, name: z.string(), arguments: anything }, (item) => [
  { kind: 'call', id: item.call_id ?? item.id, tool: item.name, input: inputOf(item.arguments) },
]);

/** A custom tool takes free text, and the checks take an object. */
const readCustomCall = reader({ ...ids, name: z.string(), input: anything }, (item) => [
  { kind: 'call', id: item.call_id ?? item.id, tool: item.name, input: { input: item.input } },
]);

const readOutput = reader({ ...ids, type: z.string(), output: anything, tools: anything }, (item) =>
  resultOf(
    item.type === 'tool_search_output'
      ? { id: item.call_id, tool: 'tool_search' }
      : { id: item.call_id ?? item.id },
    item.output ?? item.tools ?? '',
    item.status === 'failed',
  ),
);

const readMcpCall = reader(
  { ...ids, name: z.string(), arguments: anything, output: anything, error: anything },
  ({ id, name: tool, arguments: input, output, error, status }) => {
    const failed = Boolean(error) || status === 'failed';
    const result = error || (output ?? undefined);
    return [
      { kind: 'call', id, tool, input: inputOf(input), builtIn: true },
      ...(failed || result !== undefined ? resultOf({ id, tool }, result, failed) : []),
    ];
  },
);

function readApprovalRequest(item: JsonObject, approvals: Approvals): Entry[] {
  const { id, name, arguments: input } = parse(approvalRequest, item);
  const { type, approve, reason } = approvals.get(id) ?? {};
  if (type === 'mcp_call') return [];
  const call: Entry = { kind: 'call', id, tool: name, input: inputOf(input), builtIn: true };
  const denial = { reason: typeof reason === 'string' ? reason : undefined };
  return approve === true ? [call] : [call, unapproved(id, approve === false ? denial : undefined)];
}

function readBuiltIn(type: string, item: JsonObject): Entry[] | undefined {
  const fields = ownValue(BUILT_IN, type);
  if (!fields) return undefined;
  const { id: itemId, call_id: callId, status } = parse(builtInItem, item);
  const [id, tool] = [callId ?? itemId, type.replace(/_call$/, '')];
  const given = fields.input.flatMap((key) => (item[key] ? [[key, item[key]] as const] : []));
  const input = given.map(([, value]) => value).find(isObject) ?? Object.fromEntries(given);
  const call: Entry = { kind: 'call', id, tool, input, builtIn: true };
  if (fields.result === undefined) return [call];
  const result = item[fields.result] ?? undefined;
  if (status === 'failed') return [call, ...resultOf({ id, tool }, result, true)];
  if (status && status !== 'completed' && result === undefined) return [call];
  if (result !== undefined && tool !== 'image_generation') return [call, ...resultOf({ id, tool }, result)];
  const what = result === undefined ? `what \`${tool}\` returned (not recorded)` : 'an image';
  return [call, ...resultOf({ id, tool }, { status: 'completed' }), unread(what)];
}
